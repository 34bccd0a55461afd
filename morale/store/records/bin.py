"""Where a deleted record of any kind waits for 30 days. Its text is untouched: its name says what and when."""

import re
import time
from typing import NamedTuple
from urllib.parse import quote, unquote

from morale.core.errors import MoraleError
from morale.store.records.inspection import beside, contents, look
from morale.store.records.kinds import KINDS, is_game
from morale.store.records.saves import copy_key
from morale.store.records.shelf import BIN, Shelf, StorageError, kind_of

DAYS = 30
DAY = 86_400_000


class Binned(NamedTuple):
    # In milliseconds.
    when: int
    key: str

    @property
    def name(self) -> str:
        return f"{BIN}{self.when}/{quote(self.key, safe='')}"

    @property
    def days_left(self) -> int:
        return min(DAYS - (_now() - self.when) // DAY, DAYS)


def _now() -> int:
    return time.time_ns() // 1_000_000


def _drop(shelf: Shelf, entry: Binned) -> None:
    shelf.spilt.pop(entry.name, None)
    shelf.storage.remove(entry.name)


def text_of(shelf: Shelf, entry: Binned) -> str:
    return shelf.spilt.get(entry.name) or shelf.storage.get(entry.name) or ""


def binned(shelf: Shelf) -> list[Binned]:
    """Newest first. Looking is what clears out those whose time is up."""
    names = (re.fullmatch(BIN + r"(\d{1,15})/(.+)", name) for name in {*shelf.storage.names(), *shelf.spilt})
    found = sorted((Binned(int(name[1]), unquote(name[2])) for name in names if name), reverse=True)
    for entry in found:
        if entry.days_left <= 0:
            _drop(shelf, entry)
    return [entry for entry in found if entry.days_left > 0]


def latest(shelf: Shelf, key: str) -> Binned | None:
    return next((entry for entry in binned(shelf) if entry.key == key), None)


def copy_of(shelf: Shelf, key: str, text: str) -> Binned | None:
    own = (entry for entry in binned(shelf) if entry.key == key)
    return next((e for e in own if contents(key, text_of(shelf, e)) == contents(key, text)), None)


def _store(shelf: Shelf, entry: Binned, text: str) -> None:
    try:
        shelf.storage.set(entry.name, text)
    except StorageError:
        shelf.spilt[entry.name] = text
    else:
        shelf.spilt.pop(entry.name, None)


def _entry(shelf: Shelf, key: str, text: str) -> Binned:
    """A new entry, in place of any that holds the same."""
    last, same = latest(shelf, key), copy_of(shelf, key, text)
    if same:
        _drop(shelf, same)
    return Binned(max(_now(), last.when + 1 if last else 0), key)


def put_in(shelf: Shelf, key: str, text: str) -> Binned:
    _store(shelf, entry := _entry(shelf, key, text), text)
    return entry


def delete(shelf: Shelf, key: str) -> Binned | None:
    if (text := shelf.get(key)) is None:
        return None
    entry = _entry(shelf, key, text)
    # Into the bin first, so that another tab never finds it in neither place. But held work has first claim on room.
    if not shelf.held:
        _store(shelf, entry, text)
    shelf.remove(key)
    _store(shelf, entry, text)
    return entry


def swaps(shelf: Shelf, entry: Binned) -> bool:
    """Whether bringing it back takes the place of another version. Only games are kept side by side."""
    texts = (shelf.get(entry.key) or "", text_of(shelf, entry))
    return not is_game(entry.key) and not any(look(entry.key, text).problem for text in texts)


def _refuse_namesake(shelf: Shelf, key: str, text: str) -> None:
    if (name := look(key, text).name) and (kind := KINDS[kind_of(key)]).unique:
        others = (look(each, shelf.get(each) or "") for each in shelf.keys_of(kind_of(key)) if each != key)
        if any(other.name.casefold() == name.casefold() for other in others):
            raise MoraleError(f"You have another {kind.one} called “{name}”. Rename or delete it first.")


def bring_back(shelf: Shelf, name: str) -> None:
    if not (entry := next((each for each in binned(shelf) if each.name == name), None)):
        raise MoraleError("That is no longer in the bin.")
    key, text, ours = entry.key, text_of(shelf, entry), shelf.get(entry.key)
    _refuse_namesake(shelf, key, text)
    if ours is not None:
        if contents(key, ours) == contents(key, text):
            return _drop(shelf, entry)
        if swaps(shelf, entry):
            put_in(shelf, key, ours)
        else:
            key, text = copy_key(shelf, key), beside(key, text, ours)
    spilt = name in shelf.spilt
    _drop(shelf, entry)
    shelf.put(key, text)
    if key in shelf.held and not spilt:  # Or a reload would find it nowhere.
        _store(shelf, entry, text)
    return None


def empty(shelf: Shelf) -> None:
    for entry in binned(shelf):
        _drop(shelf, entry)
    shelf.flush()
