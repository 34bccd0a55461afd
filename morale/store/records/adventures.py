"""What passes between an adventure and its fights, and an adventure as a file."""

from contextlib import suppress

from morale.core.errors import MoraleError
from morale.play.adventure.events import Put
from morale.play.adventure.state import Adventure, Room
from morale.play.fight.aftermath import ending
from morale.play.fight.movement import Arrive
from morale.play.fight.state import MOST_GROUPS, Fight, Group
from morale.play.history import History, Together
from morale.store.backup.files import file_of, read_backup
from morale.store.backup.restoration import restore
from morale.store.records.saves import Save
from morale.store.records.shelf import Shelf, kind_of, new_id


def is_running(shelf: Shelf, room: Room) -> bool:
    return bool(room.fight) and not room.ended and shelf.get(f"fight:{room.fight}") is not None


def adventure_of(save: Save[Fight]) -> Save[Adventure] | None:
    with suppress(MoraleError):
        if room := save.history.state.room:
            return Save.open(save.shelf, "adventure", room[0])
    return None


def note_ending(save: Save[Fight]) -> None:
    """The room keeps the words, so that it still knows when the fight has been deleted."""
    fight = save.history.state
    if fight.room and (adventure := adventure_of(save)):
        for room in adventure.history.state.rooms:
            if room.id == fight.room[1] and room.fight == save.id and room.ended != (ended := ending(fight)):
                adventure.push(Put(room._replace(ended=ended), ended or "the fight goes on"))


def send_to_room(adventure: Save[Adventure], room: Room, groups: list[Group]) -> None:
    """Into its fight if that is running, and otherwise to wait there."""
    if is_running(adventure.shelf, room):
        there: Save[Fight] = Save.open(adventure.shelf, "fight", room.fight)
        return there.push(Together(tuple(map(Arrive, groups))))
    # A room that has been fought holds only those who come later.
    if room.ended:
        former = room.unplayed().foes
        room = room._replace(foes=(), arrivals=(), fight="", ended="", former=former, earlier=room.ended)
    if len(room.foes) + len(room.arrivals) + len(groups) > MOST_GROUPS:
        raise MoraleError(f"A fight holds at most {MOST_GROUPS} groups.")
    return adventure.push(Put(room._replace(arrivals=(*room.arrivals, *groups)), "survivors wait here"))


def as_file(save: Save[Adventure]) -> str:
    """A backup of the rooms as they stand, unplayed and with no log."""
    state = save.history.state
    rooms = tuple(room.unplayed()._replace(arrivals=()) for room in state.rooms)
    fresh = Save(
        save.shelf, save.kind, new_id(), History(state._replace(name=save.name or state.name, rooms=rooms))
    )
    return file_of(fresh.key, fresh.text())


def from_file(shelf: Shelf, text: str) -> str:
    """Adds the adventures in a backup, and gives the id of the first."""
    backup = read_backup(text)
    if not (records := [record for record in backup.records if kind_of(record[0]) == "adventure"]):
        raise MoraleError(" ".join(["That file holds no adventure.", *backup.refused[:1]]))
    restore(shelf, backup._replace(records=records))
    return records[0][0].partition(":")[2]
