"""Each unit's heads by day, worked out from its strength and the entries that change it.

A day's entries are added up, reinforcements first, so the order in which they were made does not matter.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from morale.core.check import Term
from morale.core.wording import signed
from morale.play.siege.facts import SiegeFact, problem
from morale.play.siege.state import SIDES, Mark, Side, Siege, Unit
from morale.rules import siege as rules

MARKS: dict[rules.Losses, tuple[Mark, ...]] = {
    "none": (),
    "quarter": ("quarter",),
    "half": ("quarter", "half"),
}
LOSS_TERMS: dict[rules.Losses, Term] = {
    each: rules.Situation.fields["losses"].term(each, None) for each in MARKS
}
# A day, and all who had joined and been lost by its end. Plain tuples, since a long siege has thousands.
Totals = tuple[int, int, int]


class Count(NamedTuple):
    """A unit on one day. `strength` includes its reinforcements so far."""

    heads: int
    strength: int
    losses: rules.Losses


class Shock(NamedTuple):
    """A day on which a unit's losses reached a mark that they were under."""

    day: int
    mark: Mark


class Tally:
    """One unit over the whole siege."""

    def __init__(self, strength: int, totals: list[Totals]) -> None:
        self.strength, self.totals = strength, totals
        self.shocks: list[Shock] = []
        # Its losses from each day on which they change, or None while it has no one left.
        self.stages: list[tuple[int, rules.Losses | None]] = [(0, "none")]
        # The first day on which it is said to lose more than it has, and by how many.
        self.overdrawn: tuple[int, int] | None = None
        # Its strength so far, and the losses under which nothing changes while that stays the same.
        known, quiet_below = 0, 0
        for at, (day, joined, lost) in enumerate(totals):
            if (whole := strength + joined) == known and lost < quiet_below:
                continue
            losses = rules.losses_of(lost, whole) if lost < whole else None
            known, quiet_below = whole, rules.next_mark(lost, whole)
            if lost > whole and not self.overdrawn:
                self.overdrawn = day, lost - whole
            if losses and losses != "none":
                before = MARKS[rules.losses_of(totals[at - 1][2] if at else 0, whole)]
                self.shocks += [Shock(day, mark) for mark in MARKS[losses][len(before) :]]
            if losses != self.stages[-1][1]:
                self.stages.append((day, losses))
        self.ever_empty = any(losses is None for _, losses in self.stages)

    def _until(self, day: int) -> Totals:
        at = bisect_right(self.totals, day, key=itemgetter(0))
        return self.totals[at - 1] if at else (day, 0, 0)

    def on(self, day: int) -> Count:
        _, joined, lost = self._until(day)
        whole = self.strength + joined
        return Count(max(whole - lost, 0), whole, rules.losses_of(lost, whole))

    def at_dawn(self, day: int) -> int:
        """Its heads with that day's reinforcements, and before its losses."""
        return self.strength + self._until(day)[1] - self._until(day - 1)[2]


class Ledger:
    """The entries that change heads or draw on them, sorted out by unit."""

    def __init__(self, entries: tuple[SiegeFact, ...] = (), earlier: "Ledger | None" = None) -> None:
        """It carries on from an `earlier` one that these entries only add to."""
        self.entries = entries
        shared = earlier if earlier and entries[: len(earlier.entries)] == earlier.entries else None
        self._totals: dict[int, list[Totals]] = (
            {id: list(rows) for id, rows in shared._totals.items()} if shared else {}
        )
        self._tallies: dict[tuple[int, int], Tally] = {}
        for entry in entries[len(shared.entries) if shared else 0 :]:
            for id, change in entry.heads:
                rows = self._totals.setdefault(id, [])
                day, joined, lost = rows[-1] if rows else (None, 0, 0)
                if day == entry.day:
                    rows.pop()
                rows.append(
                    (entry.day, joined + change, lost) if change > 0 else (entry.day, joined, lost - change)
                )

    def of(self, unit: Unit) -> Tally | None:
        """None for a unit whose heads are not counted."""
        if not unit.strength:
            return None
        if (key := (unit.id, unit.strength)) not in self._tallies:
            self._tallies[key] = Tally(unit.strength, self._totals.get(unit.id, []))
        return self._tallies[key]

    @cached_property
    def days(self) -> dict[int, int]:
        """The day of each entry, by its id."""
        return {entry.id: entry.day for entry in self.entries}


_latest: list[tuple[tuple[SiegeFact, ...], Ledger]] = [((), Ledger())]


def ledger(siege: Siege) -> Ledger:
    """The last one is kept, since most events leave it as it is."""
    entries, kept = _latest[0]
    if entries is not siege.entries:
        own = tuple(entry for entry in siege.entries if (entry.changes or entry.drawn) and not problem(entry))
        _latest[0] = siege.entries, (kept := kept if own == kept.entries else Ledger(own, kept))
    return kept


def count(siege: Siege, unit: Unit, day: int | None = None) -> Count | None:
    """A unit's heads today, or on the day given."""
    tally = ledger(siege).of(unit) if unit.strength else None
    return tally.on(siege.day if day is None else day) if tally else None


def toll(count: Count) -> str:
    """As in `half lost −4`. Blank under a quarter."""
    share = {"quarter": "a quarter", "half": "half"}.get(count.losses)
    return f"{share} lost\u00a0{signed(LOSS_TERMS[count.losses].value)}" if share else ""


def is_empty(siege: Siege, unit: Unit, day: int | None = None) -> bool:
    tally = ledger(siege).of(unit) if unit.strength else None
    return bool(tally and tally.ever_empty and not tally.on(siege.day if day is None else day).heads)


def in_the_field(siege: Siege, unit: Unit) -> bool:
    """It is here today, and has someone left."""
    return unit.present(siege.day) and not is_empty(siege, unit)


def has_record(siege: Siege, unit: Unit) -> bool:
    """Whether any entry changes its heads."""
    return any(unit.id in dict(entry.heads) for entry in ledger(siege).entries)


def _days_away(unit: Unit, tally: Tally) -> list[int]:
    """Its first and last changes of heads, if it is not here for them. It may fight on the day that it leaves."""
    days = [day for day, _, _ in tally.totals[:1] + tally.totals[-1:]]
    if unit.until is None:
        return [day for day in days if day < unit.since]
    return [day for day in days if not min(unit.since, unit.until) <= day <= unit.until + 1]


def shortfalls(siege: Siege) -> Iterator[str]:
    """Why the entries cannot all be true, if they take more from a unit than it has, or find it away."""
    book = ledger(siege)
    tallies = {unit.id: tally for unit in siege.units if (tally := book.of(unit))}
    for unit in (unit for unit in siege.units if unit.id in tallies):
        for day in _days_away(unit, tallies[unit.id]):
            yield (
                f"{unit.name} would be away from {siege.name} on day {day}, when its heads change. "
                "Move the siege forward, or correct that event, first."
                if unit.company
                else f"{unit.name} would not be here on day {day}, when its heads change. Correct that event first."
            )
    for id, tally in tallies.items():
        if tally.overdrawn:
            day, excess = tally.overdrawn
            has = tally.at_dawn(day)
            yield f"{siege.unit(id).name} would have only {has:,} on day {day}, and cannot lose {has + excess:,}."
    for entry in book.entries:
        for id, sent in entry.sent:
            if id in tallies and sent > (has := max(tallies[id].at_dawn(entry.day), 0)):
                yield f"{siege.unit(id).name} would have only {has:,} on day {entry.day}, and cannot send {sent:,}."


def _heads_by_day(units: tuple[Unit, ...], book: Ledger) -> list[tuple[int, int]]:
    """The counted heads of these units, from each day on which their number changes."""
    changes = {0: 0}
    for unit in units:
        if (
            not (tally := book.of(unit))
            or (last := rules.LAST_DAY if unit.until is None else unit.until) < unit.since
        ):
            continue
        had = 0
        later = (
            (day, tally.strength + joined - lost)
            for day, joined, lost in tally.totals
            if unit.since < day <= last
        )
        for day, heads in [(unit.since, tally.on(unit.since).heads), *later, (last + 1, 0)]:
            changes[day], had = changes.get(day, 0) + heads - had, heads
    days = sorted(day for day in changes if day <= rules.LAST_DAY)
    return list(zip(days, accumulate(changes[day] for day in days), strict=True))


@lru_cache(maxsize=2)
def _heads_by_side(units: tuple[Unit, ...], book: Ledger) -> dict[Side, list[tuple[int, int]]]:
    counted = {side: tuple(unit for unit in units if unit.side == side and unit.strength) for side in SIDES}
    return {side: _heads_by_day(own, book) for side, own in counted.items() if own}


def heads_by_side(siege: Siege) -> dict[Side, list[tuple[int, int]]]:
    """For each side that has any counted: its heads from each day on which they change."""
    return _heads_by_side(siege.units, ledger(siege))


def side_heads(siege: Siege, day: int) -> dict[Side, int]:
    lines = heads_by_side(siege).items()
    return {side: line[bisect_right(line, day, key=itemgetter(0)) - 1][1] for side, line in lines}
