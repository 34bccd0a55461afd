"""Everything that a referee has saved. Each record has a key of its own, so tabs do not erase each other."""

import os
import time
from contextlib import suppress
from typing import Protocol

from morale.core.errors import MoraleError

# All of an owner's sites on GitHub Pages share one storage.
PREFIX = "morale:"
BIN = f"{PREFIX}bin/"


class StorageError(MoraleError):
    """Storage is full or blocked."""


class Storage(Protocol):
    """Reading blocked storage finds nothing. Writing it raises StorageError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, value: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


def new_id() -> str:
    """Ids sort by when they were made."""
    return f"{time.time_ns() // 1_000_000:x}{os.urandom(3).hex()}"


def kind_of(key: str) -> str:
    return key.partition(":")[0]


class Shelf:
    """Keys are `kind:id`. What storage refuses is held in memory, so that play goes on and a backup has it."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.held: dict[str, str] = {}
        # What storage had under each held key when it first refused.
        self._beneath: dict[str, str | None] = {}
        self._refusal = ""
        # What the bin had no room for, by its name there. It lasts as long as the tab.
        self.spilt: dict[str, str] = {}

    @property
    def warning(self) -> str:
        if not self.held:
            return ""
        binned = any(name.startswith(BIN) for name in self.storage.names())
        return self._refusal + " Emptying the bin, under Saved, makes room." * binned

    def keys_of(self, kind: str = "") -> list[str]:
        stored = (name.removeprefix(PREFIX) for name in self.storage.names() if name.startswith(PREFIX))
        return sorted(key for key in {*stored, *self.held} if ":" in key and kind in ("", kind_of(key)))

    def stored(self, key: str) -> str | None:
        return self.storage.get(PREFIX + key)

    def get(self, key: str) -> str | None:
        return self.held.get(key) or self.stored(key)

    def put(self, key: str, text: str) -> None:
        if self._write(key, text):
            self.flush()

    def _write(self, key: str, text: str) -> bool:
        try:
            self.storage.set(PREFIX + key, text)
        except StorageError as error:
            self._beneath.setdefault(key, self.stored(key))
            self.held[key], self._refusal = text, str(error)
            return False
        self.release(key)
        return True

    def release(self, key: str) -> None:
        """Gives up what is held, in favour of what is stored."""
        self.held.pop(key, None)
        self._beneath.pop(key, None)

    def contested(self, key: str) -> bool:
        """Whether another tab has stored its own version of something held here."""
        return key in self.held and self.stored(key) not in (None, self._beneath[key])

    def flush(self) -> None:
        """Writes what is held, if there is room by now."""
        for key, text in list(self.held.items()):
            if not self.contested(key):
                self._write(key, text)

    def remove(self, key: str) -> None:
        """For good. What a referee deletes goes through the bin."""
        self.release(key)
        self.storage.remove(PREFIX + key)
        self.flush()


def recall(storage: Storage, name: str) -> str:
    return storage.get(PREFIX + name) or ""


def remember(storage: Storage, name: str, value: str) -> None:
    """Keeps a convenience, such as the last rule set, whose loss needs no warning."""
    with suppress(StorageError):
        storage.set(PREFIX + name, value)
