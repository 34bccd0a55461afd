"""A browser under plain CPython: its storage, its database and its page."""

import json
import re

from morale.store.records.settings import PREFIX
from morale.web.widgets.screen import Event

SITE = "https://example.test/morale/"


class FakeStorage:
    """A device: its `localStorage` in `data`, and its database in `disk`. Give two tabs the same one.

    While it is `full` or `blocked`, each tab holds what it writes, as static/js/database.js does.
    """

    def __init__(self, *, full=False, blocked=False):
        self.data, self.disk, self.full, self.blocked = {}, {}, full, blocked

    def get(self, key):
        return None if self.blocked else self.data.get(key)

    def set(self, key, value):
        if not self.blocked and not (self.full and len(value) > len(self.data.get(key, ""))):
            self.data[key] = value

    def remove(self, key):
        if not self.blocked:
            self.data.pop(key, None)

    def names(self):
        return [] if self.blocked else list(self.data)

    def records(self, kind="(fight|siege|adventure|follower|patron|creature)"):
        """The text of each record of a kind that is there and not in the bin, by its key in the database."""
        found = {name: text for name, text in sorted(self.disk.items()) if f"bin/{name}" not in self.disk}
        pattern = re.compile(rf"(in/\w+/)?{kind}:")
        return {
            name: text for name, text in found.items() if pattern.match(name) and '"data":null' not in text
        }

    def plant(self, key, text):
        """As a release before campaigns stored it. The next start takes it in."""
        self.data[PREFIX + key] = text


class FakeHost:
    def __init__(self, storage, session=None):
        self.storage, self.session = storage, session or FakeStorage()
        self.old_storage = storage
        self.fragment = self.title = self.clipboard = self.visited = ""
        self.regions, self.downloads, self.asked = {}, [], []
        # Every message that the players' window has been sent.
        self.to_window = []
        self.persisted = self.is_wide = self.awake = self.idle = False
        # What the database has yet to tell the app, what it could not yet store, and the texts that the app knows.
        self.told, self.pending, self.seen, self.trouble = [], [], {}, ""
        self.fetched, self.wanted, self.heard = [], [], storage.disk

    def read(self, queries):
        self.fetched += queries
        texts = {} if self.storage.blocked else dict(self.storage.disk)
        for writes, _ in self.pending:
            texts |= writes
        rows = {}
        for query in queries:
            keys = [key for key in texts if key.startswith(query[:-1])] if query.endswith("*") else [query]
            rows[query] = {key: texts[key] for key in keys if texts.get(key) is not None}
            self.seen |= rows[query]
        self.told.append(Event("rows", value=json.dumps(rows)))

    def write(self, writes):
        expected = {
            key: self.seen.get(key) for key, text in writes.items() if text is not None or key in self.seen
        }
        self.pending.append((dict(writes), expected))
        self.seen |= writes
        self.flush()

    def flush(self):
        storage, refused = self.storage, []
        trouble = "blocked" if storage.blocked else "full" if storage.full and self.pending else ""
        while self.pending and not trouble:
            writes, expected = self.pending.pop(0)
            if all(storage.disk.get(key) == text for key, text in expected.items()):
                storage.disk = {
                    key: text for key, text in (storage.disk | writes).items() if text is not None
                }
            else:
                refused.append(writes)
        if trouble != self.trouble:
            self.told.append(Event("stored", value=trouble and f"This browser's storage is {trouble}."))
        if refused or self.trouble == "blocked" != trouble:
            self.seen = {}
            self.told.append(Event("stale", value="null"))
        if refused:
            self.told.append(Event("conflict", value=json.dumps(refused)))
        self.trouble = trouble

    def hear(self):
        """Of what other tabs have stored since. A browser hears within a moment; a test, before its next tap."""
        disk, held = self.storage.disk, {key for writes, _ in self.pending for key in writes}
        changed = (
            [] if self.storage.blocked else [k for k in disk.keys() | self.heard.keys() if k not in held]
        )
        changed = [
            key for key in changed if disk.get(key) not in (self.heard.get(key), self.seen.get(key, ...))
        ]
        self.heard = disk
        for key in changed:
            self.seen.pop(key, None)
        if changed:
            self.told.append(Event("stale", value=json.dumps(changed)))

    def release_old(self, names):
        for name in names:
            if self.storage.disk.get(f"old/{name}") == self.storage.get(name):
                self.storage.remove(name)

    def location(self):
        return SITE + self.fragment

    def set_address(self, fragment, *, push):
        self.fragment = fragment

    def paint(self, regions, title, focus, wanted):
        self.regions |= regions
        self.title, self.wanted = title, wanted

    def can(self, feature):
        return False

    def wide(self):
        return self.is_wide

    def visit(self, page):
        self.visited = page

    def copy(self, text):
        self.clipboard = text

    share = copy

    def open_window(self):
        self.told.append(Event("players_window", value="1"))

    def show_players(self, message):
        self.to_window.append(message)

    def players_see(self):
        return self.to_window[-1]

    def keep_awake(self, on):
        self.awake = on

    def download(self, name, text):
        self.downloads.append((name, text))

    def load(self, name):
        self.asked.append(name)

    def report(self, error):
        raise error

    def later(self, delay):
        self.idle = True

    def persist(self):
        self.persisted = True
