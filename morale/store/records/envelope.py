"""A stored value with its version and its label."""

import json
import time
from typing import Any, NamedTuple, Protocol, TypeVar

from morale.core.errors import MoraleError
from morale.store.migrations import migrated, version_of
from morale.store.records.packing import Newer, read_json, reading
from morale.store.records.shapes import from_json, to_json
from morale.store.records.shelf import Shelf, kind_of


class Verified(Protocol):
    def verify(self) -> None: ...


T = TypeVar("T", bound=Verified)


class Label(NamedTuple):
    """What a list shows of a record without opening it. `name` is the referee's, and stands before `title`."""

    saved: str
    title: str = ""
    line: str = ""
    name: str = ""


def stamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def wrap(kind: str, label: Label, data: str) -> str:
    """A record's text, around data that is already JSON."""
    return f'{{"version":{version_of(kind)},"label":{dump(to_json(label))},"data":{data}}}'


class Record(NamedTuple):
    kind: str
    version: int
    label: Label
    stored: Any

    def data(self) -> Any:
        """At the present version."""
        return migrated(self.kind, self.version, self.stored)


def unwrap(key: str, text: str) -> Record:
    record, kind = read_json(text), kind_of(key)
    if not isinstance(record, dict) or type(record.get("version")) is not int:
        raise ValueError("not a record")
    if record["version"] > version_of(kind):
        raise Newer
    return Record(kind, record["version"], from_json(Label, record.get("label")), record.get("data"))


def read_item(kind: type[T], data: object) -> T:
    item = from_json(kind, data)
    item.verify()
    return item


def read_items(shelf: Shelf, name: str, kind: type[T]) -> dict[str, T]:
    """The readable records of a kind. The Saved screen offers the others for download."""
    found = {}
    for key in shelf.keys_of(name):
        try:
            with reading(key):
                found[key] = read_item(kind, unwrap(key, shelf.get(key) or "").data())
        except MoraleError:
            continue
    return found


def put_item(shelf: Shelf, key: str, item: Verified) -> None:
    shelf.put(key, wrap(kind_of(key), Label(stamp()), dump(to_json(item))))
