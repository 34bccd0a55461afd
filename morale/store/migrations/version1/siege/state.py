"""A version 1 siege at one moment."""

from typing import Annotated, Literal, NamedTuple

from morale.store.migrations.version1.siege.facts import Entry
from morale.store.migrations.version1.siege.stores import LAST_DAY

MOST_UNITS, MOST_ENTRIES = 100, 2000

Side = Literal["defender", "attacker"]
Order = Literal["good", "shaken", "routed"]
ORDERS: dict[Order, str] = {"good": "in good order", "shaken": "shaken", "routed": "routed"}
Day = Annotated[int, range(LAST_DAY + 1)]
Rating = Annotated[int, range(2, 21)]


class Rolled(NamedTuple):
    unit: int
    day: Day
    rally: bool
    held: bool
    sums: str
    faces: tuple[int, ...] = ()
    # The day of the thirst check that it answers.
    forced: int | None = None


class Unit(NamedTuple):
    id: int
    side: Side
    name: str
    rating: Rating
    order: Order = "good"
    immune: bool = False
    # Its first and last days at the siege.
    since: Day = 0
    until: Day | None = None
    # Thirst checks up to this day are settled.
    answered: int = -1
    last: Rolled | None = None
    # Earlier ratings, oldest first, each with its last day.
    ratings: tuple[tuple[Day, Rating], ...] = ()
    # The day on which thirst alone shook it.
    parched: int | None = None

    @property
    def thirsts(self) -> bool:
        return self.side == "defender" and not self.immune

    def present(self, day: int) -> bool:
        return self.since <= day and (self.until is None or day <= self.until)

    def rating_on(self, day: int) -> int:
        return next((rating for last, rating in self.ratings if day <= last), self.rating)


class Siege(NamedTuple):
    name: str = "Siege"
    day: Day = 1
    units: Annotated[tuple[Unit, ...], range(MOST_UNITS + 1)] = ()
    entries: Annotated[tuple[Entry, ...], range(MOST_ENTRIES + 1)] = ()
    player_commands: bool = False
    # The days on which thirst has shaken the garrison.
    collapsed: tuple[int, ...] = ()

    def unit(self, id: int) -> Unit:
        for unit in self.units:
            if unit.id == id:
                return unit
        raise ValueError("no such unit")

    def with_unit(self, changed: Unit) -> "Siege":
        return self._replace(units=tuple(changed if each.id == changed.id else each for each in self.units))

    def verify(self) -> None:
        if any(len({each.id for each in group}) != len(group) for group in (self.units, self.entries)):
            raise ValueError("ids")
        if list(self.entries) != sorted(self.entries):
            raise ValueError("order")
        for entry in self.entries:
            entry.describe()  # Refuses one that cannot be read.
