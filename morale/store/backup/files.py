"""The backup file: writing one, and reading one."""

import re
import zlib
from contextlib import suppress
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.store.records.envelope import dump, stamp
from morale.store.records.inspection import brought_in, look
from morale.store.records.kinds import KINDS
from morale.store.records.packing import Newer, read_json, reading
from morale.store.records.shapes import TooLarge
from morale.store.records.shelf import Shelf

FORMAT, VERSION = "morale-backup", 1
MOST_BYTES = 20_000_000
# More than a browser's storage has room for.
MOST_RECORDS = 100_000
KEY = r"[a-z]{1,40}:[a-z0-9]{1,40}"


def _file(entries: list[str]) -> str:
    return f'{{"format":"{FORMAT}","version":{VERSION},"saved":"{stamp()}","records":[{",".join(entries)}]}}'


def _as_it_is(key: str, text: str) -> str:
    return dump({"key": key, "unreadable": text})


def _entry(key: str, text: str) -> str:
    if not look(key, text).problem:
        with suppress(ValueError):
            entry = dump({"key": key, "record": read_json(text)})
            read_json(_file([entry]))  # One record nested too deeply would spoil the whole file.
            return entry
    return _as_it_is(key, text)


def one_record(shelf: Shelf, key: str) -> str:
    """A backup of a record that does not open, letter for letter."""
    return _file([_as_it_is(key, shelf.get(key) or "")])


def file_of(key: str, text: str) -> str:
    return _file([_entry(key, text)])


def back_up(shelf: Shelf) -> list[str]:
    """One file, or as many as keep each within what can be read back."""
    files: list[list[str]] = [[]]
    size = bare = len(_file([]))
    for key in shelf.keys_of():
        entry = _entry(key, shelf.get(key) or "")
        if files[-1] and (size + len(entry) > MOST_BYTES or len(files[-1]) == MOST_RECORDS):
            files.append([])
            size = bare
        files[-1].append(entry)
        size += len(entry) + 1
    return [_file(entries) for entries in files]


class Backup(NamedTuple):
    # Each key and text.
    records: list[tuple[str, str]]
    # Why each of the others is left out.
    refused: list[str]


def _bare(text: str) -> list[object]:
    """The first release downloaded a record without its key, so its shape has to tell its kind."""
    for kind in KINDS:
        with suppress(MoraleError):
            brought_in(key := f"{kind}:{zlib.crc32(text.encode()):x}", text)
            return [{"key": key, "record": read_json(text)}]
    raise MoraleError("It holds one record, which is damaged or comes from a newer Morale.")


def _entries(text: str) -> list[object]:
    with reading("This backup"):
        if len(text) > MOST_BYTES:
            raise TooLarge(f"It is past the limit of {MOST_BYTES // 10**6} MB.")
        match read_json(text):
            case {"format": "morale-backup", "version": int(version)} if version > VERSION:
                raise Newer
            case {"format": "morale-backup", "records": list(entries)}:
                if len(entries) > MOST_RECORDS:
                    raise TooLarge(f"It is past the limit of {MOST_RECORDS:,} records.")
                return entries
            case {"version": int(), "label": dict(), "data": _}:
                return _bare(text)
    raise MoraleError("That file is not a Morale backup.")


def _record(entry: object) -> tuple[str, str]:
    match entry:
        case {"key": str(key), "record": dict(record)} if re.fullmatch(KEY, key):
            return key, brought_in(key, dump(record))
        case {"key": str(key), "unreadable": str(text)} if re.fullmatch(KEY, key):
            # This release may open what the one that wrote the file could not.
            with suppress(MoraleError):
                return key, brought_in(key, text)
            return key, text.encode(errors="replace").decode()
    raise MoraleError("A record is damaged.")


def read_backup(text: str) -> Backup:
    backup = Backup([], [])
    for entry in _entries(text):
        try:
            backup.records.append(_record(entry))
        except MoraleError as error:
            backup.refused.append(str(error))
    return backup
