"""What can be told of a record of any kind: whether it opens, its name, and whether another is the same."""

import json
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.store.records.envelope import Label, dump, read_item, unwrap, wrap
from morale.store.records.kinds import KINDS
from morale.store.records.packing import Newer, reading
from morale.store.records.saves import read_game
from morale.store.records.shelf import kind_of

LONGEST_NAME = 80


class Look(NamedTuple):
    label: Label = Label("")
    # Why it cannot be opened.
    problem: str = ""

    @property
    def name(self) -> str:
        return self.label.name or self.label.title


def look(key: str, text: str) -> Look:
    """Quick: a game's steps are not read."""
    try:
        with reading(f"A saved {kind_of(key)[:20]}"):
            record = unwrap(key, text)
            if not (kind := KINDS.get(record.kind)):
                raise Newer
            if kind.game:
                return Look(record.label)
            item = read_item(kind.shape, record.data())
            return Look(record.label._replace(title=getattr(item, "name", "")))
    except MoraleError as error:
        return Look(problem=str(error))


def brought_in(key: str, text: str) -> str:
    """A record at the present version. Raises if any of it cannot be opened."""
    if problem := look(key, text).problem:
        raise MoraleError(problem)
    with reading(f"A saved {kind_of(key)}"):
        record = unwrap(key, text)
        data = record.data()
        if KINDS[record.kind].game:
            read_game(record.kind, data)
        return wrap(record.kind, record.label, dump(data))


def contents(key: str, text: str) -> str:
    """What makes two records the same, whenever each was saved and whatever a game has been renamed."""
    try:
        return kind_of(key) + json.dumps(unwrap(key, text).data(), sort_keys=True)
    except ValueError:
        return kind_of(key) + text


def renamed(key: str, text: str, name: str, mark: str = "") -> str:
    with reading("That save"):
        record = unwrap(key, text)
        name = f"{name[: LONGEST_NAME - len(mark) - 3]} ({mark})" if mark else name
        return wrap(record.kind, record.label._replace(name=name), dump(record.data()))


def which_copy(other: Look, ours: Look) -> str:
    return "newer copy" if other.label.saved > ours.label.saved else "older copy"


def beside(key: str, text: str, ours: str) -> str:
    """A record as it is kept beside another version of itself: marked, if both open."""
    other, here = look(key, text), look(key, ours)
    return text if other.problem or here.problem else renamed(key, text, other.name, which_copy(other, here))
