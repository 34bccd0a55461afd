"""Reads what was in localStorage. Whatever comes out has been checked, so that no later stage can fail."""

import re
import zlib
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from morale.core.errors import MoraleError
from morale.store.migrations import siege_moves, version1
from morale.store.migrations.campaigns import words
from morale.store.migrations.campaigns.shapes import Checker, Json, changed, checked
from morale.store.records.packing import read_json, unpack

PREFIX = "morale:"
KEY = r"[a-z]{1,40}:[a-z0-9]{1,40}"
# The last version of each kind. A record without a key is tried as each, in this order.
VERSIONS = {
    "fight": 2,
    "siege": 2,
    "adventure": 1,
    "follower": 2,
    "patron": 1,
    "creature": 1,
    "house": 1,
    "party": 1,
}
SCREENS = ("fight", "siege", "adventure")
MOST_STEPS = 5000
MOST_HEADS = 1000
# What reading a damaged record can raise.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError, MoraleError)


class Old(NamedTuple):
    """A record. One that has no log has one state."""

    kind: str
    id: str
    label: Json
    # The start, and then the state after each step, with that step's lines. Those of the start are its line-up.
    states: list[Json]
    lines: list[list[str]]
    # How many steps are in effect.
    cursor: int
    text: str
    # When it went into the bin, in milliseconds.
    binned: str = ""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def now(self) -> Json:
        return self.states[self.cursor]

    @property
    def recency(self) -> tuple[str, str]:
        return self.label["saved"], self.id


class Unreadable(NamedTuple):
    text: str
    binned: str = ""


class Device(NamedTuple):
    records: dict[str, Old]
    unreadable: dict[str, Unreadable]
    # By their names less the prefix.
    settings: dict[str, str]

    def of_kind(self, *kinds: str) -> list[Old]:
        return [old for _, old in sorted(self.records.items()) if old.kind in kinds]

    @property
    def foreign(self) -> set[str]:
        """The keys of the games that came by link or backup."""
        return set(self.settings.get("foreign", "").split())


def derived(id: str, reason: str) -> str:
    """A new id that sorts beside the old one, and is the same each time."""
    return f"{id[:32]}{zlib.crc32(f'{id} {reason}'.encode(errors='replace')):08x}"


def _check_group(group: Json) -> None:
    spec, size = group["spec"], len(group["members"])
    members = [
        *(at for at, _ in group.get("damage", ())),
        *(each["member"] for each in group.get("panics", ())),
    ]
    if (
        size != spec.get("count", 1)
        or group["members"].strip("upkdfs")
        or group["side"] not in ("foes", "party")
        or len(group.get("nerves", [{}])) != (size if spec.get("singly") else 1)
        or not all(0 <= at < size for at in (*members, *group.get("sent", ())))
        or not all(points > 0 for points in spec.get("hit_points", ()))
    ):
        raise ValueError("group")


def _check_ids(parts: list[Json]) -> None:
    if len({part["id"] for part in parts}) != len(parts):
        raise ValueError("ids")


def check(kind: str, state: Json) -> None:
    """Raises ValueError for a state that has the right shape and still makes no sense."""
    if kind in ("fight", "follower", "patron") and state["rules"] not in words.RULE_SETS:
        raise ValueError("rules")
    if kind == "house" and words.rules_of(state["rules"]) not in (*words.RULE_SETS, "siege"):
        raise ValueError("rules")
    if kind == "follower" and not 0 <= state.get("company", 0) <= MOST_HEADS:
        raise ValueError("company")
    if kind == "fight":
        words.told(state)
        _check_ids(state.get("groups", []))
        for group in state.get("groups", ()):
            _check_group(group)
    if kind == "adventure":
        if state["entry"] not in words.GAMES:
            raise ValueError("rules")
        _check_ids(state.get("rooms", []))
        for group in (group for room in state.get("rooms", ()) for group in room.get("arrivals", ())):
            _check_group(group)


def _played(kind: str, version: int, data: Any) -> tuple[list[Json], list[list[str]], Any]:
    if version == 1 and kind != "adventure":
        replayed, cursor = version1.replay(kind, data)
        checker = Checker()
        return (
            [checker.checked(kind, state) for state, _ in replayed],
            [[*said] for _, said in replayed],
            cursor,
        )
    states: list[Json] = [checked(kind, data["start"])]
    lines: list[list[str]] = [[]]
    if type(steps := data.get("steps", [])) is not list or len(steps) > MOST_STEPS:
        raise ValueError("steps")
    for written in steps:
        match unpack(written)[1] if isinstance(written, str) else written:
            case [dict(effects), *said]:
                states.append(changed(kind, states[-1], effects))
                lines.append(checked([str], said))
            case _:
                raise ValueError("not a step")
    return states, lines, data.get("cursor", 0)


def read_record(key: str, text: str, binned: str = "") -> Old | None:
    """None if it is damaged, newer, or of an unknown kind."""
    kind, _, id = key.partition(":")
    try:
        record: Any = read_json(text)
        version, data = record["version"], record["data"]
        if not re.fullmatch(KEY, key) or type(version) is not int or not 1 <= version <= VERSIONS[kind]:
            return None
        if kind in SCREENS:
            states, lines, cursor = _played(kind, version, data)
            lines[0] = words.line_up(kind, states[0])
        else:
            data = version1.follower(data) if (kind, version) == ("follower", 1) else data
            states, lines, cursor = [checked(kind, data)], [[]], 0
        if type(cursor) is not int or not 0 <= cursor < len(states):
            return None
        for state in states:
            check(kind, state)
        if kind == "siege":
            checker = Checker()
            states = [checker.checked(kind, siege_moves.adopted(state)) for state in states]
        return Old(kind, id, checked("label", record["label"]), states, lines, cursor, text, binned)
    except DAMAGE:
        return None


def key_of(name: str) -> str:
    """The key of the live record under a name in localStorage, or nothing if the name is not that of one."""
    is_record = name.startswith(PREFIX) and name.count(":") > 1 and not name.startswith(f"{PREFIX}bin/")
    return name.removeprefix(PREFIX) if is_record else ""


def read_device(stored: Mapping[str, str]) -> Device:
    device = Device({}, {}, {})
    entries, binned = [], []
    for name, text in sorted(stored.items()):
        if key := key_of(name):
            entries.append((key, text, ""))
        elif found := re.fullmatch(PREFIX + r"bin/([0-9]{1,15})/(.+)", name):
            binned.append((unquote(found[2]), text, found[1]))
        elif name.startswith(PREFIX):
            device.settings[name.removeprefix(PREFIX)] = text
    # A live record keeps its key, and failing that the one that was binned last.
    for key, text, when in entries + sorted(binned, key=lambda entry: -int(entry[2])):
        while key in device.records or key in device.unreadable:
            kind, _, id = key.partition(":")
            key = f"{kind}:{derived(id, when)}"
        old = read_record(key, text, when)
        # A campaign has one set of house rules and one party, so a binned one can only be kept as its text.
        if old and not (when and old.kind in ("house", "party")):
            device.records[key] = old
        else:
            device.unreadable[key] = Unreadable(text, when)
    return device
