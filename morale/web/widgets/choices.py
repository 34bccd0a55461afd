"""What the referee has chosen to show the players."""

from morale.store.records.settings import Storage, recall, remember


class Choices:
    """Shared by every tab. Where storage is blocked or full, a choice still holds in the tab that made it."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._unstored: dict[str, str] = {}

    def get(self, name: str) -> str:
        return self._unstored[name] if name in self._unstored else recall(self._storage, f"players.{name}")

    def set(self, name: str, value: str) -> None:
        self._unstored.pop(name, None)
        remember(self._storage, f"players.{name}", value)
        if self.get(name) != value:
            self._unstored[name] = value
