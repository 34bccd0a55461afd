"""The backup file: writing one, and reading one."""

import re
from collections.abc import Mapping

from morale.core.errors import MoraleError
from morale.play.campaign.state import id_of
from morale.store.records.campaign import StoredCampaign
from morale.store.records.database import Database
from morale.store.records.envelope import dump, stamp
from morale.store.records.packing import Newer, read_json, reading
from morale.store.records.shapes import TooLarge

FORMAT, VERSION = "morale-backup", 2
# Ten years of weekly play come to less than a fifth of it.
MOST_BYTES = 200_000_000
# What is the device's, and no campaign's.
SHARED = ("creature:", "game:", "unreadable/")
_ID = "[a-z0-9]{1,60}"
_KEY = re.compile(
    rf"(?:bin/)?(?:campaign:{_ID}|creature:{_ID}|game:own_{_ID}"
    rf"|in/{_ID}/[a-z0-9:./]{{1,120}}|unreadable/.{{1,200}})"
)


def file_of(records: Mapping[str, str]) -> str:
    return dump(
        {"format": FORMAT, "version": VERSION, "saved": stamp(), "records": dict(sorted(records.items()))}
    )


def records_of(campaign: StoredCampaign) -> dict[str, str]:
    """A campaign whole: its settings, its records, its steps and its bin."""
    database = campaign.database
    settings = {campaign.key: text} if (text := database.get(campaign.key)) else {}
    return {**settings, **database.under(campaign.prefix), **database.under(f"bin/{campaign.prefix}")}


def back_up(database: Database, campaigns: list[StoredCampaign]) -> str:
    """Those campaigns, the referee's own creatures and games, and whatever does not open."""
    stored = (StoredCampaign(database, id_of(key)) for key in database.under("campaign:"))
    campaigns = [*campaigns, *(each for each in stored if not each.opens)]
    database.expect(f"{prefix}*" for prefix in (*SHARED, *(each.prefix for each in campaigns)))
    binned = database.under("bin/")
    records = {
        key: text
        for each in SHARED
        for key, text in database.under(each).items()
        if f"bin/{key}" not in binned
    }
    # A deleted game goes too, with its mark, since something may have been played in it.
    for mark in (mark for mark in binned if mark.startswith("bin/game:")):
        if text := database.get(key := mark.removeprefix("bin/")):
            records |= {key: text, mark: binned[mark]}
    for campaign in campaigns:
        records |= records_of(campaign)
    return file_of(records)


def _migrated(entries: list[object] | None, text: str) -> dict[str, str]:
    from morale.store.migrations.campaigns import backup_entries, bare, migrate

    return migrate(bare(text) if entries is None else backup_entries(entries))


def read_backup(text: str) -> dict[str, str]:
    """Its texts by their keys in the database, as this release stores them."""
    if not text.lstrip("\ufeff \r\n\t").startswith("{"):
        raise MoraleError("That file is not a Morale backup." if text.strip() else "That file is empty.")
    with reading("This backup"):
        if len(text) > MOST_BYTES:
            raise TooLarge(f"It is past the limit of {MOST_BYTES // 10**6} MB.")
        match read_json(text := text.lstrip("\ufeff")):
            case {"format": "morale-backup", "version": int(version)} if version > VERSION:
                raise Newer
            case {"format": "morale-backup", "records": dict(records)}:
                for key, each in records.items():
                    if not _KEY.fullmatch(key) or not isinstance(each, str):
                        raise ValueError("a record")
                    each.encode()  # Refuses half of a surrogate pair.
                return records
            case {"format": "morale-backup", "records": list(entries)}:
                return _migrated(entries, text)
            case {"version": int(), "label": dict(), "data": _}:
                return _migrated(None, text)
    raise MoraleError("That file is not a Morale backup.")
