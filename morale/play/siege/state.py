"""A siege at one moment. Saves and links hold these fields by name, so a name never changes."""

from typing import Annotated, Literal, NamedTuple

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.siege.facts import SiegeFact, describe
from morale.rules.siege import LAST_DAY

MOST_UNITS = 100
MOST_ENTRIES = 2000

Side = Literal["defender", "attacker"]
SIDES: tuple[Side, ...] = ("defender", "attacker")
Order = Literal["good", "shaken", "routed"]
ORDERS: dict[Order, str] = {"good": "in good order", "shaken": "shaken", "routed": "routed"}
Day = Annotated[int, range(LAST_DAY + 1)]
Rating = Annotated[int, range(2, 21)]


class Rolled(NamedTuple):
    """A check as it was rolled. No later correction changes it."""

    unit: int
    day: Day
    rally: bool
    held: bool
    sums: str
    faces: tuple[int, ...] = ()
    # The day of the thirst check that it answers.
    forced: int | None = None


class Move(NamedTuple):
    """A roll or a ruling that bears on a unit's order. An order stands for the referee's setting it."""

    day: int
    what: Literal["stood", "broke", "rallied", "good", "shaken", "routed"]
    # For a thirst check, rolled or skipped: which day of the thirst it was. It is dated when it fell due.
    dry: int = 0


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
    last: Rolled | None = None
    # Earlier ratings, oldest first, each with its last day.
    ratings: tuple[tuple[Day, Rating], ...] = ()
    # In the order made. With the siege's facts they give `order`, and the checks that it owes.
    moves: Annotated[tuple[Move, ...], range(100_000)] = ()

    def moved(self, *moves: Move) -> "Unit":
        return self._replace(moves=self.moves + moves)

    def rating_on(self, day: int) -> int:
        return next((rating for last, rating in self.ratings if day <= last), self.rating)

    def rated(self, rating: int, day: int) -> "Unit":
        """With a new rating from that day on."""
        kept = [(last, old) for last, old in self.ratings if last < day - 1]
        kept += [(day - 1, self.rating_on(day - 1))] * (day > 0)
        return self._replace(rating=rating, ratings=tuple(kept))

    def present(self, day: int) -> bool:
        return self.since <= day and (self.until is None or day <= self.until)

    @property
    def thirsts(self) -> bool:
        return self.side == "defender" and not self.immune


class Siege(NamedTuple):
    name: str = "Siege"
    day: Day = 1
    units: Annotated[tuple[Unit, ...], range(MOST_UNITS + 1)] = ()
    entries: Annotated[tuple[SiegeFact, ...], range(MOST_ENTRIES + 1)] = ()
    player_commands: bool = False
    # No check is owed from before this day.
    began: Day | None = None
    # The highest ids of a unit and of an entry that are gone, so that neither is given out again.
    disbanded: int = 0
    erased: int = 0

    @property
    def when(self) -> str:
        return f"Day {self.day}"

    @property
    def summary(self) -> tuple[str, str]:
        return self.name, f"Siege, day {self.day}, {plural(len(self.units), 'unit')}"

    @property
    def line_up(self) -> list[str]:
        units = [
            f"{unit.name}: {unit.side}, rating {unit.rating}, {ORDERS[unit.order]}." for unit in self.units
        ]
        return units + [f"{describe(entry)} (day {entry.day})." for entry in self.entries]

    def unit(self, id: int) -> Unit:
        for unit in self.units:
            if unit.id == id:
                return unit
        raise MoraleError("That unit is no longer in the siege.")

    @property
    def all_routed(self) -> bool:
        return {unit.order for unit in self.units if unit.side == "defender" and unit.present(self.day)} == {
            "routed"
        }

    def with_unit(self, changed: Unit) -> "Siege":
        return self._replace(units=tuple([changed if unit.id == changed.id else unit for unit in self.units]))

    def verify(self) -> None:
        if any(len({each.id for each in group}) != len(group) for group in (self.units, self.entries)):
            raise ValueError("ids")
        if list(self.entries) != sorted(self.entries):
            raise ValueError("order")
        for entry in self.entries:
            entry.verify()
