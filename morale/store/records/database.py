"""The device's database of texts by key, as far as this tab has read it.

The real one (static/js/database.js) answers later, and Python cannot wait. So reading what has not been fetched
raises `Unread`. The router then gives up the tap, fetches what it lacked, and plays the tap again.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import EllipsisType

# By key, its new text, or None to remove it.
Writes = Mapping[str, str | None]
# By query, what it found. A query is a key, or a prefix and `*`.
Rows = Mapping[str, Mapping[str, str]]


class Unread(Exception):
    def __init__(self, queries: list[str]) -> None:
        super().__init__(queries)
        self.queries = queries


class Database:
    def __init__(self, write: Callable[[Writes], None]) -> None:
        """`write` stores a transaction whole. If it cannot yet, it holds it and tries again."""
        self._write = write
        self._texts: dict[str, str | None] = {}
        # The prefixes under which every key is known, and of those that were listed, their texts.
        self._whole: tuple[str, ...] = ()
        self._listed: dict[str, dict[str, str]] = {}
        # In a transaction, the text that each key had before it. `...` stands for one that was never read.
        self._before: dict[str, str | EllipsisType | None] | None = None
        # What has been asked for lately, from which the next start knows what to fetch.
        self._asked: dict[str, None] = {}

    def knows(self, query: str) -> bool:
        return query in self._texts or query.startswith(self._whole)

    def expect(self, queries: Iterable[str]) -> None:
        wanted = dict.fromkeys(queries)
        self._asked |= wanted
        if lacking := [query for query in wanted if not self.knows(query)]:
            raise Unread(lacking)

    def get(self, key: str) -> str | None:
        self._asked[key] = None
        if not self.knows(key):
            raise Unread([key])
        return self._texts.get(key)

    def under(self, prefix: str) -> Mapping[str, str]:
        self.expect([f"{prefix}*"])
        if prefix not in self._listed:
            self._listed[prefix] = {
                key: text for key, text in self._texts.items() if text is not None and key.startswith(prefix)
            }
        return self._listed[prefix]

    def wanted(self) -> list[str]:
        """The queries made since the last call, less those that another of them covers."""
        asked, self._asked = self._asked, {}
        prefixes = tuple(query[:-1] for query in asked if query.endswith("*"))
        return [query for query in asked if query.endswith("*") or not query.startswith(prefixes)]

    def _set(self, key: str, text: str | None) -> None:
        self._texts[key] = text
        for prefix, listed in self._listed.items():
            if key.startswith(prefix) and text is None:
                listed.pop(key, None)
            elif key.startswith(prefix) and text is not None:
                listed[key] = text

    def receive(self, rows: Rows) -> None:
        """Takes in what was fetched. A query that found nothing says that nothing is there."""
        for query, found in rows.items():
            if not query.endswith("*"):
                self._set(query, found.get(query))
            elif not self.knows(query):
                self._whole += (query[:-1],)
            for key, text in found.items():
                self._set(key, text)

    def forget(self, keys: Iterable[str] | None = None) -> None:
        """Another tab has changed these, or with None perhaps any."""
        if keys is None:
            self._texts, self._whole, self._listed = {}, (), {}
            return
        for key in keys:
            self._texts.pop(key, None)
            self._whole = tuple(prefix for prefix in self._whole if not key.startswith(prefix))
            self._listed = {
                prefix: each for prefix, each in self._listed.items() if not key.startswith(prefix)
            }

    def put(self, key: str, text: str | None) -> None:
        with self.transaction():
            assert self._before is not None
            self._before.setdefault(key, self._texts.get(key) if self.knows(key) else ...)
            self._set(key, text)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is put within it is written together, or if it raises, not at all. An inner one is part of it."""
        outer, self._before = self._before, {}
        before = self._before
        try:
            yield
            if outer is not None:
                outer.update(before | outer)
            elif writes := {key: self._texts[key] for key, old in before.items() if self._texts[key] != old}:
                self._write(writes)
        except BaseException:
            for key, old in before.items():
                self._set(key, None if old is ... else old)
                if old is ...:
                    del self._texts[key]
            raise
        finally:
            self._before = outer
