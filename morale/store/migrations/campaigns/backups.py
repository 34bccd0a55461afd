"""An old backup's records, as they would have stood in localStorage."""

import re
import zlib
from typing import Any

from morale.store.migrations.campaigns.ledger import dump
from morale.store.migrations.campaigns.old_records import KEY, PREFIX, VERSIONS, read_record


def backup_entries(entries: list[Any]) -> dict[str, str]:
    """From the `records` of a version 1 backup. An entry that lacks a sound key or a record is left out."""
    stored = {}
    for entry in entries:
        match entry:
            case {"key": str(key), "record": dict(record)} if re.fullmatch(KEY, key):
                stored[PREFIX + key] = dump(record)
            case {"key": str(key), "unreadable": str(text)} if re.fullmatch(KEY, key):
                stored[PREFIX + key] = text.encode(errors="replace").decode()
    return stored


def bare(text: str) -> dict[str, str]:
    """The first release downloaded a record without its key, so its shape has to tell its kind."""
    for kind in VERSIONS:
        if read_record(key := f"{kind}:{zlib.crc32(text.encode(errors='replace')):x}", text):
            return {PREFIX + key: text}
    raise ValueError("not a record")
