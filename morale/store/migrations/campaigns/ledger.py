"""One campaign's records and steps, gathered as whole values and written out as patches."""

import json
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from morale.store.migrations.campaigns import words
from morale.store.migrations.campaigns.old_records import Old
from morale.store.migrations.campaigns.shapes import Json, given
from morale.store.records.patches import difference

VERSIONS = {"fight": 3, "siege": 3, "adventure": 2, "room": 1, "follower": 3, "patron": 1, "party": 2}


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def campaign_id(game: str) -> str:
    return "old" + "".join(filter(str.isalnum, game))


class Ledger:
    def __init__(self, game: str) -> None:
        self.game, self.prefix = game, f"in/{campaign_id(game)}/"
        self._texts: dict[str, str] = {}
        # Each record's first value, under no step, and then each step that changed it with what it became.
        self._values: dict[str, list[tuple[str, Any]]] = {}
        self._steps: dict[str, Json] = {}
        self._undone: set[str] = set()
        self._ids: dict[str, list[str]] = {}

    def add_screen(self, old: Old, shared: Mapping[int, str]) -> None:
        """Its log, and its steps as yet without their changes. `shared` has those that another screen has too."""
        stem = f"0{old.id}"
        # Records of two kinds may share an id.
        while f"{stem}0001" in self._steps:
            stem += "x"
        ids = self._ids[old.key] = ["", *(f"{stem}{at:04x}" for at in range(1, len(old.states)))]
        if shared:
            # A log is in the order of its ids, so its own steps have to sort between the shared ones.
            first = shared[min(shared)]
            since = f"{first[:-4]}{int(first[-4:], 16) - 1:04x}"
            for at in range(1, len(ids)):
                since = shared.get(at, since)
                ids[at] = shared.get(at, since + ids[at])
        for id, state, lines in zip(ids[1:], old.states[1:], old.lines[1:], strict=True):
            step = self._steps.setdefault(id, {"says": lines[0] if lines else "", "lines": {}, "changes": {}})
            step["lines"][old.key] = [words.heading(old.kind, state), lines]
        done, undone = ids[1 : old.cursor + 1], ids[: old.cursor : -1]
        self._undone.update(undone)
        self._texts[f"log/{old.key}"] = f"{' '.join(done)}|{' '.join(undone)}"
        self._texts[f"opening/{old.key}"] = dump([["At the start", old.lines[0]]])

    def step(self, screen: str, at: int) -> str:
        """The id of the step that led to this state of a screen. The start has none."""
        return self._ids[screen][at]

    def put(self, key: str, data: Any, step: str = "", *, always: bool = False) -> None:
        """A record's next value. Unless `always`, a step that leaves it as it was does not touch it."""
        if not step:
            self._values[key] = [("", data)]
            return
        values = self._values.setdefault(key, [("", None)])
        if always or data != values[-1][1]:
            values.append((step, data))

    def label(self, key: str, saved: str, **fields: Any) -> None:
        self._texts[f"label/{key}"] = dump({"saved": saved} | given(**fields))

    def written(self) -> dict[str, str]:
        texts = dict(self._texts)
        for key, values in self._values.items():
            last, data = [value for value in values if value[0] not in self._undone][-1]
            texts[key] = dump({"version": VERSIONS[key.partition(":")[0]], "last": last, "data": data})
            for (earlier, before), (id, after) in pairwise(values):
                step = self._steps[id]
                if id in self._undone:
                    step["changes"][key] = [difference(before, after), id]
                    step.setdefault("after", {})[key] = earlier
                else:
                    step["changes"][key] = [difference(after, before), earlier]
        texts |= {f"step/{id}": dump(step) for id, step in self._steps.items()}
        return {self.prefix + key: text for key, text in texts.items()}
