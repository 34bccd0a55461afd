"""One campaign's records in the database. docs/formats.md gives their keys."""

import json
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from morale.core.errors import MoraleError
from morale.play.campaign.deeds import Deed, is_evening
from morale.play.campaign.labels import label_of
from morale.play.campaign.state import PARTY, Label, Log, Sections, Settings, Step, id_of, kind_of
from morale.store.records.database import Database
from morale.store.records.envelope import (
    KINDS,
    Record,
    Unreadable,
    dump,
    new_id,
    read_value,
    stamp,
    unwrap,
    wrap,
)
from morale.store.records.packing import read_json, reading
from morale.store.records.patches import difference, patched
from morale.store.records.shapes import from_json, to_json

DATED = '{"saved":"2'
LISTED = ("fight", "captives", "siege", "adventure", "follower", "patron")


class Opened(NamedTuple):
    """A record's text, and what it was read as. It stands until the text changes."""

    text: str | None = None
    record: Record = Record("", None)
    value: Any = None


@lru_cache(maxsize=8192)
def _label(text: str) -> Label:
    try:
        return from_json(Label, json.loads(text))
    except (ValueError, MoraleError):
        return Label("?", "A damaged record")


def _deeds(rows: Any) -> tuple[Deed, ...]:
    """Damaged ones are left out, since neither Undo nor the home should fail for a line of the recap."""
    try:
        return tuple(from_json(Deed, dict(zip(Deed._fields, row, strict=True))) for row in rows)
    except (ValueError, TypeError, MoraleError):
        return ()


@lru_cache(maxsize=2048)
def _filed_deeds(text: str) -> tuple[Deed, ...]:
    try:
        return _deeds(read_json(text))
    except (ValueError, MoraleError):
        return ()


@lru_cache(maxsize=64)
def _step(text: str) -> Step | None:
    try:
        data: Any = read_json(text)
        lines = {screen: (str(when), list(map(str, said))) for screen, (when, said) in data["lines"].items()}
        changes = {key: (patch, str(last)) for key, (patch, last) in data["changes"].items()}
        if not all(kind_of(key) in KINDS for key in changes):
            return None
        after, along = dict(data.get("after", {})), tuple(data.get("along", ()))
        deeds, evening = _deeds(data.get("deeds", ())), str(data.get("evening", ""))
        return Step(str(data["says"]), lines, changes, after, along, evening, deeds)
    except (ValueError, TypeError, LookupError, AttributeError):
        return None


class StoredCampaign:
    def __init__(self, database: Database, id: str, unmade: Settings | None = None) -> None:
        """One that is `unmade` has those settings, and is stored when the first thing is put in it."""
        self.database, self.id, self.prefix, self._unmade = database, id, f"in/{id}/", unmade
        self.key = f"campaign:{id}"
        self._opened: dict[str, Opened] = {}
        if unmade:
            database.receive({f"{self.prefix}*": {}})

    @contextmanager
    def _reading(self, name: str, kind: str) -> Iterator[None]:
        try:
            with reading(f"This {kind}"):
                yield
        except MoraleError as error:
            raise Unreadable(name, str(error)) from None

    def _open(self, name: str, kind: str) -> Opened:
        """`name` is its key in the database."""
        if (text := self.database.get(name)) is None:
            return Opened()
        if (known := self._opened.get(name)) and known.text == text:
            return known
        with self._reading(name, kind):
            record = unwrap(kind, text)
            self._opened[name] = Opened(text, record, read_value(kind, record.data))
        return self._opened[name]

    def _store(self, name: str, kind: str, record: Record, value: Any) -> None:
        self._opened[name] = Opened(text := wrap(kind, record), record, value)
        self.database.put(name, text)

    @property
    def made(self) -> bool:
        return self.database.get(self.key) is not None

    @property
    def settings(self) -> Settings:
        settings: Settings | None = self._open(self.key, "campaign").value or self._unmade
        if not settings:
            raise MoraleError("That campaign is no longer on this device.")
        return settings

    @property
    def opens(self) -> bool:
        """False if its settings are damaged, or from a newer release."""
        try:
            return bool(self.settings)
        except MoraleError:
            return False

    def put_settings(self, settings: Settings) -> None:
        self._store(self.key, "campaign", Record("", to_json(settings)), settings)

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    def new_key(self, kind: str) -> str:
        key = f"{kind}:{(id := new_id())}"
        names = [f"step/{id}"] if kind == "step" else [key, f"label/{key}", f"log/{key}", f"opening/{key}"]
        rooms = [f"room:{id}.*"] if kind == "adventure" else []
        self.database.receive({self.prefix + name: {} for name in names + rooms})
        return key

    def expect(self, keys: Iterable[str]) -> None:
        self.database.expect(self.prefix + key.replace("step:", "step/") for key in keys)

    def _record(self, key: str) -> Opened:
        """Every fight needs the party, so one that does not open counts as none. `_replace` keeps its text."""
        try:
            return self._open(self.prefix + key, kind_of(key))
        except Unreadable:
            if key == PARTY:
                return Opened()
            raise

    def _known_unreadable(self, key: str) -> bool:
        """Fetches nothing: whoever wants the record fetches it, and the tap is then played again."""
        try:
            if self.database.knows(self.prefix + key):
                self._open(self.prefix + key, kind_of(key))
        except Unreadable:
            return True
        return False

    def get(self, key: str) -> Any:
        return self._record(key).value

    def last(self, key: str) -> str:
        return self._record(key).record.last

    def _replace(self, key: str, old: Opened, record: Record, value: Any) -> Any:
        if not self.made:
            self.put_settings(self.settings)
        if key == PARTY and self._known_unreadable(key):
            self.database.put(f"unreadable/{key}:{new_id()}", self.database.get(self.prefix + key))
        self._store(self.prefix + key, kind_of(key), record, value)
        if kind_of(key) in LISTED:
            self._put_label(key, None if value is None else label_of(key, value))
        return difference(record.data, old.record.data)

    def write(self, key: str, value: Any, last: str) -> Any:
        old = self._record(key)
        return self._replace(key, old, Record(last, to_json(value, old.value, old.record.data)), value)

    def swap(self, key: str, patch: Any, last: str) -> Any:
        old = self._record(key)
        with reading("That step"):
            data = patched(old.record.data, patch)
            value = read_value(kind_of(key), data)
        return self._replace(key, old, Record(last, data), value)

    def is_binned(self, key: str) -> bool:
        return f"bin/{self.prefix}{key}" in self.database.under("bin/")

    def label(self, key: str) -> Label | None:
        text = self.database.get(f"{self.prefix}label/{key}")
        return None if text is None else _label(text)

    def labels(self, kind: str, most: int | None = None) -> dict[str, Label]:
        """With `most`, only so many of the latest are read."""
        start, binned = f"{self.prefix}label/", self.database.under("bin/")
        texts = list(self.database.under(f"{start}{kind}:").items())
        if most is not None and len(texts) > most:
            # A label begins with its date, so its text sorts by that.
            listed = (each for each in texts if f"bin/{each[0].replace('/label/', '/')}" not in binned)
            texts = sorted(listed, key=lambda each: (each[1].startswith(DATED), each[1][:32], each[0]))[
                -most:
            ]
        found = {name[len(start) :]: _label(text) for name, text in texts}
        # These are read together, so one that does not open would stop the rest.
        if kind in ("follower", "patron"):
            found = {key: label for key, label in found.items() if not self._known_unreadable(key)}
        # One with no date only tells a room how its fight ended. The fight itself is gone.
        return {
            key: found[key]
            for key in sorted(found)
            if found[key].saved and f"bin/{self.prefix}{key}" not in binned
        }

    def damaged(self, kind: str) -> dict[str, Label]:
        """The followers or patrons that `labels` leaves out because they do not open, by key in the database."""
        start = f"{self.prefix}label/"
        found = {name[len(start) :]: text for name, text in self.database.under(f"{start}{kind}:").items()}
        return {
            self.prefix + key: _label(text)
            for key, text in found.items()
            if self._known_unreadable(key) and not self.is_binned(key)
        }

    def fights_with(self, field: str) -> dict[str, Label]:
        start, mark, kinds = f"{self.prefix}label/", f'"{field}":', ("fight", "captives")
        self.expect(f"label/{kind}:*" for kind in kinds)
        # A field at its default is not written, so no other label need be parsed.
        found = {
            name[len(start) :]: _label(text)
            for kind in kinds
            for name, text in self.database.under(f"{start}{kind}:").items()
            if mark in text
        }
        return {key: found[key] for key in sorted(found, key=id_of, reverse=True)}

    def _put_label(self, key: str, label: Label | None) -> None:
        """A fight that is over keeps its date until it is touched, whatever befalls its prisoners."""
        old = self.label(key)  # The database takes a write only over what has been read.
        if label:
            over = old.saved if old and old.state and label.state and kind_of(key) == "fight" else ""
            label = label._replace(saved=over or stamp())
        self.database.put(f"{self.prefix}label/{key}", label and dump(to_json(label)))

    def touch(self, key: str) -> None:
        if key != PARTY and (label := self.label(key)):
            self.database.put(f"{self.prefix}label/{key}", dump(to_json(label._replace(saved=stamp()))))

    def log(self, screen: str) -> Log:
        done, _, undone = (self.database.get(f"{self.prefix}log/{screen}") or "").partition("|")
        return Log(tuple(done.split()), tuple(undone.split()))

    def put_log(self, screen: str, log: Log) -> None:
        self.database.put(f"{self.prefix}log/{screen}", "|".join(map(" ".join, log)))

    def opening(self, screen: str) -> Sections:
        sections: Any = self.database.get(f"{self.prefix}opening/{screen}") or "[]"
        try:
            sections = read_json(sections)
            return [(str(when), list(map(str, lines))) for when, lines in sections]
        except (ValueError, TypeError):
            return []

    def put_opening(self, screen: str, sections: Sections) -> None:
        self.database.put(f"{self.prefix}opening/{screen}", dump(sections))

    def step(self, id: str) -> Step | None:
        text = self.database.get(f"{self.prefix}step/{id}")
        return None if text is None else _step(text)

    def put_step(self, id: str, step: Step | None) -> None:
        fields = step and {
            name: value for name, value in step._asdict().items() if value or name in Step._fields[:3]
        }
        self.database.put(f"{self.prefix}step/{id}", None if fields is None else dump(fields))

    def deeds_of(self, evening: str, step: str) -> tuple[Deed, ...]:
        return _filed_deeds((evening and self.database.get(f"{self.prefix}deeds/{evening}/{step}")) or "[]")

    def put_deeds(self, evening: str, step: str, deeds: tuple[Deed, ...]) -> None:
        """Each step has a key of its own, so a tap reads no earlier deed, and two tabs do not collide."""
        if not is_evening(evening):
            return
        if deeds and self.database.get(mark := f"{self.prefix}evening/{evening}") is None:
            self.database.put(mark, "1")
        self.database.put(f"{self.prefix}deeds/{evening}/{step}", dump(deeds) if deeds else None)

    def evenings(self) -> list[str]:
        """The dates on which anything was done, even if it was then undone. The oldest is first."""
        start = f"{self.prefix}evening/"
        return sorted(filter(is_evening, (name[len(start) :] for name in self.database.under(start))))

    def deeds(self, evening: str) -> list[Deed]:
        """In the order that they were done."""
        filed = self.database.under(f"{self.prefix}deeds/{evening}/")
        return [deed for name in sorted(filed) for deed in _filed_deeds(filed[name])]
