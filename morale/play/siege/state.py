"""A siege at one moment. Saves and links hold these fields by name, so a name never changes."""

from typing import Annotated, Literal, NamedTuple

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.siege.facts import MOST_TROOPS, SiegeFact, describe
from morale.rules.siege import LAST_DAY

MOST_UNITS = 100
MOST_ENTRIES = 2000
# An event that changes more units than this is told by side.
MOST_NAMED = 4

Side = Literal["defender", "attacker"]
SIDES: tuple[Side, ...] = ("defender", "attacker")
Order = Literal["good", "shaken", "routed"]
ORDERS: dict[Order, str] = {"good": "in good order", "shaken": "shaken", "routed": "routed"}
Day = Annotated[int, range(LAST_DAY + 1)]
Rating = Annotated[int, range(2, 21)]
Strength = Annotated[int, range(1, MOST_TROOPS + 1)]
# The shares of a unit whose loss calls a check.
Mark = Literal["quarter", "half"]


class Rolled(NamedTuple):
    """A check as it was rolled. No later correction changes it."""

    unit: int
    day: Day
    rally: bool
    held: bool
    sums: str
    faces: tuple[int, ...] = ()
    # The day of the due check that it answers.
    forced: int | None = None


class Move(NamedTuple):
    """A roll or a ruling that bears on a unit's order. An order stands for the referee's setting it."""

    day: int
    what: Literal["stood", "broke", "rallied", "good", "shaken", "routed"]
    # For a thirst check, rolled or skipped: which day of the thirst it was. It is dated when it fell due.
    dry: int = 0
    # For a check of losses: the marks that had been reached, and the id of the entry that reached them.
    marks: tuple[Mark, ...] = ()
    entry: int = 0

    @property
    def causes(self) -> list[str]:
        """What forced the check that it answers, if anything did."""
        return [cause for cause, forced in (("thirst", self.dry), ("losses", self.marks)) if forced]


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
    # Its heads when it came, if they are counted.
    strength: Strength | None = None
    # The other game's score that its rating was converted from, in words.
    converted: str = ""
    # The key of the party's company that it is.
    company: str = ""

    @property
    def figures(self) -> str:
        heads = f"{self.strength:,} strong, " if self.strength else ""
        source = f" (converted from {self.converted})" if self.converted else ""
        return f"{heads}rating {self.rating}{source}"

    def moved(self, *moves: Move) -> "Unit":
        return self._replace(moves=self.moves + moves)

    def rating_on(self, day: int) -> int:
        return next((rating for last, rating in self.ratings if day <= last), self.rating)

    def rated(self, rating: int, day: int) -> "Unit":
        """With a new rating from that day on."""
        kept = [(last, old) for last, old in self.ratings if last < day - 1]
        if day > 0:
            kept.append((day - 1, self.rating_on(day - 1)))
        return self._replace(rating=rating, ratings=tuple(kept), converted="")

    def gone_on(self, day: int) -> "Unit":
        """No longer here from that day on."""
        return self._replace(until=day - 1) if day else self._replace(since=1, until=0)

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
        units = [f"{unit.name}: {unit.side}, {unit.figures}, {ORDERS[unit.order]}." for unit in self.units]
        return units + [f"{self.describe(entry)} (day {entry.day})." for entry in self.entries]

    def describe(self, entry: SiegeFact) -> str:
        """With what it did to the units, or if they are many, to the sides."""
        if not entry.heads:
            return describe(entry)
        heads = dict(entry.heads)
        hit = [unit for unit in self.units if unit.id in heads]
        changes = [(unit.name, heads[unit.id]) for unit in hit]
        if len(hit) > MOST_NAMED:
            changes = [
                (f"{side}s", sum(heads[unit.id] for unit in hit if unit.side == side)) for side in SIDES
            ]
        words = ", ".join(
            f"{who} {change:+,}" if change > 0 else f"{who} −{-change:,}" for who, change in changes if change
        )
        return f"{describe(entry)} ({words})"

    @property
    def counts_heads(self) -> bool:
        return any(unit.strength for unit in self.units)

    def alone(self) -> "Siege":
        """For a copy or a link: the party's companies are plain units."""
        return self._replace(units=tuple(unit._replace(company="") for unit in self.units))

    def unit(self, id: int) -> Unit:
        for unit in self.units:
            if unit.id == id:
                return unit
        raise MoraleError("That unit is no longer in the siege.")

    def with_unit(self, changed: Unit) -> "Siege":
        return self._replace(units=tuple([changed if unit.id == changed.id else unit for unit in self.units]))

    def verify(self) -> None:
        if any(len({each.id for each in group}) != len(group) for group in (self.units, self.entries)):
            raise ValueError("ids")
        if list(self.entries) != sorted(self.entries):
            raise ValueError("order")
        for entry in self.entries:
            entry.verify()
