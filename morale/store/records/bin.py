"""Where whatever is deleted waits for 30 days. The record stays where it is: a key beside it says that it is binned."""

import time
from contextlib import suppress
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.play.campaign.state import id_of, kind_of
from morale.store.records.campaign import StoredCampaign
from morale.store.records.creatures import own_creature, own_creatures
from morale.store.records.envelope import Unreadable, dump
from morale.store.records.games import after_the_bin
from morale.store.records.shelf import Shelf

DAYS = 30
DAY = 86_400_000


class Binned(NamedTuple):
    # In milliseconds.
    when: int
    # Its key in the database.
    name: str

    @property
    def days_left(self) -> int:
        return min(DAYS - (_now() - self.when) // DAY, DAYS)

    @property
    def campaign(self) -> str:
        """The id of the campaign that it is in, if it is in one."""
        return self.name.split("/")[1] if self.name.startswith("in/") else ""

    @property
    def key(self) -> str:
        return self.name.split("/", 2)[2] if self.campaign else self.name


def _now() -> int:
    return time.time_ns() // 1_000_000


def binned(shelf: Shelf) -> list[Binned]:
    """Newest first. One whose date is damaged waits until the bin is emptied."""
    marks = shelf.database.under("bin/").items()
    return sorted(
        (Binned(int(when) if when.isdecimal() else _now(), name[4:]) for name, when in marks), reverse=True
    )


def delete(shelf: Shelf, name: str) -> None:
    shelf.database.put(f"bin/{name}", str(_now()))


def bring_back(shelf: Shelf, name: str) -> None:
    if f"bin/{name}" not in shelf.database.under("bin/"):
        raise MoraleError("That is no longer in the bin.")
    if kind_of(name) == "creature" and (returning := own_creature(shelf.database, name)):
        for other in own_creatures(shelf.database).values():
            if other.name.casefold() == returning.name.casefold():
                raise MoraleError(
                    f"You have another creature called “{other.name}”. Rename or delete it first."
                )
    shelf.database.put(f"bin/{name}", None)


def _unlogged(campaign: StoredCampaign, key: str, logged: tuple[str, ...]) -> list[str]:
    """The ids of the steps that changed a record and are in no log, such as the one that made it."""
    ids = {step.changes[key][1] for id in logged if (step := campaign.step(id)) and key in step.changes}
    with suppress(Unreadable):
        ids.add(campaign.last(key))
    campaign.expect(f"step:{id}" for id in ids)
    return [id for id in ids if (step := campaign.step(id)) and not step.lines]


def _names_in(campaign: StoredCampaign, key: str) -> list[str]:
    """What goes with a record: its label, its log, the steps that are in no other log, and an adventure's rooms."""
    database, prefix = campaign.database, campaign.prefix
    done, undone = campaign.log(key)
    campaign.expect(f"step:{id}" for id in done + undone)
    steps = [f"step/{id}" for id in done + undone if (step := campaign.step(id)) and len(step.lines) == 1]
    steps += [f"step/{id}" for id in _unlogged(campaign, key, done + undone)]
    rooms = database.under(f"{prefix}room:{id_of(key)}.") if kind_of(key) == "adventure" else ()
    # A patron's Charisma still counts for those who served them.
    record = [] if kind_of(key) == "patron" else [key]
    return [
        *rooms,
        *(prefix + name for name in (*record, f"label/{key}", f"log/{key}", f"opening/{key}", *steps)),
    ]


def _keep_prisoners(campaign: StoredCampaign, key: str) -> None:
    """They are with the party, so they outlast their fight."""
    from morale.play.campaign.prisoners import only_prisoners

    with suppress(Unreadable):
        campaign.write(f"captives:{id_of(key)}", only_prisoners(campaign.get(key)), "")


def purge(shelf: Shelf, entries: list[Binned]) -> None:
    """Deletes them for good."""
    database = shelf.database
    inside = [(shelf.campaign(each.campaign), each.key) for each in entries if each.campaign]
    database.expect(
        f"{campaign.prefix}{part}{key}" for campaign, key in inside for part in ("", "log/", "label/")
    )
    database.expect(
        f"{campaign.prefix}step/{id}" for campaign, key in inside for id in sum(campaign.log(key), ())
    )
    with database.transaction():
        for campaign, key in inside:
            label = campaign.label(key)
            if label and label.prisoners:
                _keep_prisoners(campaign, key)
            for name in _names_in(campaign, key):
                database.put(name, None)
            if label and label.state and kind_of(label.place) == "room" and kind_of(key) == "fight":
                # Its room still says how it ended.
                database.put(f"{campaign.prefix}label/{key}", dump({"state": label.state}))
        for entry in entries:
            if kind_of(entry.name) == "campaign":
                prefix = shelf.campaign(id_of(entry.name)).prefix
                for name in [*database.under(prefix), *database.under(f"bin/{prefix}")]:
                    database.put(name, None)
            if kind_of(entry.name) == "game":
                database.put(entry.name, after_the_bin(database, entry.name))
            elif not entry.campaign:
                database.put(entry.name, None)
            database.put(f"bin/{entry.name}", None)
