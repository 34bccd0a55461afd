"""A stored value with its version."""

import json
import os
import time
from importlib import import_module
from typing import Any, NamedTuple

from morale.core.errors import MoraleError
from morale.store.records.packing import Newer, read_json
from morale.store.records.shapes import from_json


class Kind(NamedTuple):
    version: int
    # Under `morale`, the NamedTuple that it holds. Imported on first use, so that a fight does not pay for sieges.
    path: str

    @property
    def shape(self) -> Any:
        module, _, name = self.path.rpartition(".")
        return getattr(import_module(f"morale.{module}"), name)


KINDS = {
    "campaign": Kind(1, "play.campaign.state.Settings"),
    "party": Kind(2, "play.campaign.state.Party"),
    "fight": Kind(3, "play.fight.state.Fight"),
    # What is left of a fight that was deleted for good while the party held its prisoners.
    "captives": Kind(1, "play.fight.state.Fight"),
    "siege": Kind(3, "play.siege.state.Siege"),
    "adventure": Kind(2, "play.adventure.state.Contents"),
    "room": Kind(1, "play.adventure.state.Room"),
    "follower": Kind(3, "play.party.followers.Follower"),
    "patron": Kind(1, "play.party.followers.Patron"),
    "creature": Kind(1, "store.records.creatures.OwnCreature"),
}


class Unreadable(MoraleError):
    """`record` is its key in the database, so that it can be downloaded."""

    def __init__(self, record: str, message: str) -> None:
        super().__init__(f"{message} It is kept as it is.")
        self.record = record


class Record(NamedTuple):
    last: str
    # As JSON. None if a step has removed it.
    data: Any


_latest_id = [0]


def new_id() -> str:
    """Ids sort by when they were made."""
    _latest_id[0] = max(time.time_ns() // 1_000_000, _latest_id[0] + 1)
    return f"{_latest_id[0]:x}{os.urandom(3).hex()}"


def stamp() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def wrap(kind: str, record: Record) -> str:
    return dump({"version": KINDS[kind].version, "last": record.last, "data": record.data})


def unwrap(kind: str, text: str) -> Record:
    match read_json(text):
        case {"version": int(version)} if version > KINDS[kind].version:
            raise Newer
        case {"version": int(version), "data": data, **rest} if version == KINDS[kind].version:
            return Record(str(rest.get("last", "")), data)
    raise ValueError("not a record")


def read_value(kind: str, data: Any) -> Any:
    """Checks its shape, and asks no rule."""
    if data is None:
        return None
    value = from_json(KINDS[kind].shape, data)
    if hasattr(value, "verify"):
        value.verify()
    return value
