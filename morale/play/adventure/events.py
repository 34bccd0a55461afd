"""Changes to an adventure."""

from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import plural
from morale.creatures.search import Hit, same_name
from morale.engine.adoption import on_dice
from morale.play.adventure.state import MOST_ROOMS, Adventure, Foe, Room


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
        said = adventure.with_each_foe(lambda foe: foe._replace(creature=on_dice(foe.creature, self.dice)))
        bestiary = tuple(on_dice(each, self.dice) for each in adventure.bestiary)
        return said._replace(bestiary=bestiary), [f"The text's scores are for {self.dice}."]


def _printed(foe: Foe) -> object:
    """Two of one name may still have been given different figures."""
    return foe.source, foe.book, foe.creature.morale, foe.creature.stat_line


class Answer(NamedTuple):
    """The figures that the referee gave one foe, for every other of that name that lacks them too."""

    # As it was before the answer.
    asked: Foe
    # The creature that was picked for it, if any, and the fields that were set.
    picked: Hit | None
    figures: Values

    def _filled(self, foe: Foe) -> Foe:
        if _printed(foe) != _printed(self.asked) or foe.taken or not same_name(foe.name, self.asked.name):
            return foe
        figures = dict(self.figures)
        if foe.creature.hit_points or "," in figures.get("hit_points", ""):  # Those are one band's own.
            figures.pop("hit_points", None)
        foe = foe.figured(self.picked) if self.picked else foe
        return foe._replace(corrections=tuple((figures | dict(foe.corrections)).items()))

    def apply(self, adventure: Adventure) -> tuple[Adventure, list[str]]:
        after = adventure.with_each_foe(self._filled)
        rooms = sum(old != new for old, new in zip(adventure.rooms, after.rooms, strict=True))
        return after, [
            f"{self.asked.name}: the same figures in {plural(rooms, 'more room')}."
        ] if rooms else []
