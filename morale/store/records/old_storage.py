"""Taking in what earlier releases left in `localStorage`. A tab of such a release may write there again at any time."""

import re

from morale.store.records.database import Database
from morale.store.records.settings import Storage, remember

# A record such as `morale:fight:ID`, or a bin entry.
_RECORD = re.compile(r"morale:(?:[a-z]+:[^/]*\Z|bin/)")
_SETTING = re.compile(r"morale:(?:foreign\Z|last-party\Z|rules\Z|former\.)")
# While it has these, an old tab takes a record that has gone for one that was deleted, and stops playing it.
_OPEN_IN_AN_OLD_TAB = ("morale:fight", "morale:siege", "morale:adventure")


def take_in(database: Database, storage: Storage) -> list[str]:
    """Returns the names to remove from `localStorage`, each once its copy has been read back from the database."""
    names = storage.names()
    if not (records := [name for name in names if _RECORD.match(name)]):
        return []
    from morale.store.migrations.campaigns import taken_in  # Most starts have nothing to migrate.

    def read(keys: list[str]) -> dict[str, str | None]:
        database.expect(keys)
        return {key: database.get(key) for key in keys}

    found = {name: storage.get(name) or "" for name in names if name in records or _SETTING.match(name)}
    archived = {key.removeprefix("old/"): text for key, text in database.under("old/").items()}
    # Fetched first, so that the migration, which is slow, runs only once.
    database.expect(f"in/{key.partition(':')[2]}/*" for key in database.under("campaign:old"))
    if not archived and not database.under("campaign:old"):
        database.receive({"in/old*": {}})
    with database.transaction():
        for key, text in taken_in(archived, found, read).items():
            database.put(key, text)
    for name in _OPEN_IN_AN_OLD_TAB:
        if id := storage.get(name):
            remember(storage, f"last..{name.partition(':')[2]}", id)
        storage.remove(name)
    return [name for name in found if name != "morale:rules"]
