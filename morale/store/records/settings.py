"""Conveniences in `localStorage`, such as the last game picked. They are in no backup, and any may be lost."""

from typing import Protocol

# All of an owner's sites on GitHub Pages share one storage. The browser puts this copy's path before it.
PREFIX = "morale:"


class Storage(Protocol):
    """Where it is blocked or full, reading finds nothing and writing does nothing."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, value: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def names(self) -> list[str]: ...


def recall(storage: Storage, name: str) -> str:
    return storage.get(PREFIX + name) or ""


def remember(storage: Storage, name: str, value: str) -> None:
    storage.set(PREFIX + name, value)
