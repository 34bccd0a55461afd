"""Changes to an adventure."""

from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.engine.adoption import on_dice
from morale.play.adventure.state import MOST_ROOMS, Adventure, Room


class Put(NamedTuple):
    """Changes the room with this one's id, or adds it at the end."""

    room: Room
    news: str

    def apply(self, adventure: Adventure) -> tuple[Adventure, list[str]]:
        rooms = {room.id: room for room in adventure.rooms} | {self.room.id: self.room}
        if len(rooms) > MOST_ROOMS:
            raise MoraleError(f"An adventure holds at most {MOST_ROOMS:,} rooms.")
        return adventure._replace(rooms=tuple(rooms.values())), [f"{self.room.name}: {self.news}."]


class Drop(NamedTuple):
    room: int

    def apply(self, adventure: Adventure) -> tuple[Adventure, list[str]]:
        gone = adventure.room(self.room)
        return adventure._replace(rooms=tuple(room for room in adventure.rooms if room is not gone)), [
            f"Deleted: {gone.name}."
        ]


class Move(NamedTuple):
    room: int
    # Its new place, from 0.
    to: int

    def apply(self, adventure: Adventure) -> tuple[Adventure, list[str]]:
        moved, rooms = adventure.room(self.room), Drop(self.room).apply(adventure)[0].rooms
        return adventure._replace(rooms=(*rooms[: self.to], moved, *rooms[self.to :])), [
            f"{moved.name}: moved to place {self.to + 1}."
        ]


class SayDice(NamedTuple):
    """Which dice the text's scores are for, wherever it does not show."""

    dice: str

    def apply(self, adventure: Adventure) -> tuple[Adventure, list[str]]:
        def said(room: Room) -> Room:
            return room._replace(
                foes=tuple(foe._replace(creature=on_dice(foe.creature, self.dice)) for foe in room.foes)
            )

        return adventure._replace(rooms=tuple(map(said, adventure.rooms))), [
            f"The text's scores are for {self.dice}."
        ]
