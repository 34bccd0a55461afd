"""An adventure at one moment. Saves hold these fields by name, so a name never changes."""

from typing import Annotated, NamedTuple

from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import plural
from morale.creatures.creature import Creature
from morale.engine.registry import PICKER, preset
from morale.play.fight.state import MOST_GROUPS, Fight, Group, Met

MOST_ROOMS = 5000
MOST_FOES = 2000


class Foe(NamedTuple):
    """A creature as it was printed, and the fields of a fight's form that the referee has set."""

    creature: Creature
    corrections: Values = ()
    # The referee has looked it over.
    seen: bool = False

    @property
    def name(self) -> str:
        return dict(self.corrections).get("name", self.creature.name) or ""


class Room(NamedTuple):
    id: int
    key: str = ""
    title: str = ""
    foes: Annotated[tuple[Foe, ...], range(MOST_FOES + 1)] = ()
    note: str = ""
    # Survivors of other fights who wait here.
    arrivals: Annotated[tuple[Group, ...], range(MOST_GROUPS + 1)] = ()
    # The id of its fight, once that has begun, and how it ended.
    fight: str = ""
    ended: str = ""
    # Its creatures are a table, met one entry at a time and as often as need be.
    wanders: bool = False
    # Once survivors have moved in after its own fight: who was here first, and how that ended.
    former: Annotated[tuple[Foe, ...], range(MOST_FOES + 1)] = ()
    earlier: str = ""
    reaction: Met | None = None

    @property
    def done(self) -> bool:
        return bool(self.ended) and not self.wanders

    def unplayed(self) -> "Room":
        return self._replace(
            foes=self.former + self.foes, former=(), earlier="", fight="", ended="", reaction=None
        )

    @property
    def name(self) -> str:
        return ". ".join(filter(None, (self.key, self.title))) or "Room"


class Adventure(NamedTuple):
    name: str
    # Its rules, as the picker names them.
    entry: str
    rooms: Annotated[tuple[Room, ...], range(MOST_ROOMS + 1)] = ()

    @property
    def when(self) -> str:
        return "Since then"

    @property
    def summary(self) -> tuple[str, str]:
        done = sum(room.done for room in self.rooms)
        return self.name, f"{PICKER[self.entry]} adventure, {plural(len(self.rooms), 'room')}, {done} done"

    @property
    def line_up(self) -> list[str]:
        return [f"{plural(len(self.rooms), 'room')}."]

    def room(self, id: int) -> Room:
        for room in self.rooms:
            if room.id == id:
                return room
        raise MoraleError("That room is no longer in the adventure.")

    def verify(self) -> None:
        if self.entry not in PICKER or len({room.id for room in self.rooms}) != len(self.rooms):
            raise ValueError("rules or ids")
        Fight(rules := preset(self.entry)[0]).verify()
        for group in (group for room in self.rooms for group in room.arrivals):
            Fight(rules, groups=(group,)).verify()
