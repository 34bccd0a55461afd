"""A device with no page: its database is a dict, and each tab knows only what it has fetched."""

from morale.store.records.database import Database, Unread
from morale.store.records.shelf import Shelf


class WriteFailed(Exception):
    pass


class Settings(dict):
    """In place of `localStorage`."""

    set = dict.__setitem__


class Tab(Database):
    def __init__(self, disk, tabs=()):
        """`tabs` are told of what this one writes."""
        super().__init__(self._commit)
        self.disk, self.tabs, self.shelf = disk, tabs, Shelf(self, Settings())
        # Which write of a tap fails, from 1. Each key is a write, and so is the commit at the end.
        self.fails_at, self.written = None, []

    def _count(self, key):
        self.written.append(key)
        if len(self.written) == self.fails_at:
            raise WriteFailed

    def put(self, key, text):
        self._count(key)
        super().put(key, text)

    def _commit(self, writes):
        self._count("the commit")
        self.disk.update(writes)
        for key in [key for key, text in writes.items() if text is None]:
            del self.disk[key]
        for other in self.tabs:
            if other is not self:
                other.forget(writes)

    def _found(self, query):
        keys = [key for key in self.disk if key.startswith(query[:-1])] if query.endswith("*") else [query]
        return {key: self.disk[key] for key in keys if key in self.disk}

    def tap(self, action):
        """Tries until all that it reads has been fetched. No transaction is put around it, so it needs its own."""
        while True:
            self.written = []
            try:
                return action()
            except Unread as lacking:
                self.receive({query: self._found(query) for query in lacking.queries})


def opened(disk):
    """A new tab that has fetched everything."""
    tab = Tab(disk)
    tab.receive({"*": dict(disk)})
    return tab
