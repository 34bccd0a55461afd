"""Taking in what earlier releases left in `localStorage`, where any of them may write again at any time.

Their keys do not say which copy of Morale wrote them, and another copy on this origin may still need them.
So they are left where they are, unless they take up too much room.
"""

import re
import zlib

from morale.store.records.database import Database
from morale.store.records.settings import Storage, remember

# A record such as `morale:fight:ID`, or a bin entry.
_RECORD = re.compile(r"morale:(?:[a-z]+:[^/]*\Z|bin/)")
_SETTING = re.compile(r"morale:(?:foreign\Z|last-party\Z|rules\Z|former\.)")
# `morale:fight` names the fight last opened, and so on. These go when the records do:
# while it has them, an old tab takes a record that has gone for one that was deleted, and stops playing it.
_LAST_OPENED = {f"morale:{kind}": kind for kind in ("fight", "siege", "adventure")}
# The database's key for a checksum of what was last taken in. static/js/database.js fetches it at every start.
TAKEN_IN = "taken-in"
# In characters. Safari has room for 2.6 million, and drafts and taps not yet stored need their share.
MOST_LEFT = 1_000_000


def take_in(database: Database, old: Storage, settings: Storage) -> list[str]:
    """Returns the names to remove from `old`, each once its copy has been read back from the database."""
    names = sorted(old.names())
    if not any(map(_RECORD.match, names)):
        return []
    wanted = [name for name in names if _RECORD.match(name) or _SETTING.match(name) or name in _LAST_OPENED]
    found = {name: old.get(name) or "" for name in wanted}
    everything = "\n".join(f"{name}\n{text}" for name, text in found.items())
    checksum = f"{len(everything)} {zlib.crc32(everything.encode(errors='replace'))}"
    if database.get(TAKEN_IN) != checksum:
        with database.transaction():
            _migrate(database, found)
            database.put(TAKEN_IN, checksum)
        for name, kind in _LAST_OPENED.items():
            if found.get(name):
                remember(settings, f"last..{kind}", found[name])
    if len(everything) <= MOST_LEFT:
        return []
    # static/js/local.js may not yet have had room to copy the last game picked.
    return [name for name in found if name != "morale:rules"]


def _migrate(database: Database, found: dict[str, str]) -> None:
    from morale.store.migrations.campaigns import taken_in  # Most starts have nothing to migrate.

    def read(keys: list[str]) -> dict[str, str | None]:
        database.expect(keys)
        return {key: database.get(key) for key in keys}

    archived = {key.removeprefix("old/"): text for key, text in database.under("old/").items()}
    # Fetched first, so that the migration, which is slow, runs only once.
    database.expect(f"in/{key.partition(':')[2]}/*" for key in database.under("campaign:old"))
    if not archived and not database.under("campaign:old"):
        database.receive({"in/old*": {}})
    for key, text in taken_in(archived, found, read).items():
        database.put(key, text)
