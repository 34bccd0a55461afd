"""Both sides' average morale by day, and when the garrison would yield."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from morale.core.inputs import Values
from morale.play.siege.state import Side, Siege, Unit
from morale.play.siege.timeline import Phase, Timeline, situation, timeline
from morale.play.siege.troops import LOSS_TERMS, Ledger, ledger
from morale.rules import siege as rules

# Units of one sort, by side and whether they thirst, share their side's modifiers.
SORTS: tuple[tuple[Side, bool], ...] = (("defender", True), ("defender", False), ("attacker", False))
# For each sort: how many units count, and the sum of their ratings less their losses.
Muster = tuple[tuple[int, int], ...]


class Point(NamedTuple):
    """Holds from `day` until the next point. A side with no units has no average."""

    day: int
    defender: Fraction | None
    attacker: Fraction | None
    # The garrison yields at or below this.
    threshold: Fraction
    yields: bool


@lru_cache(maxsize=4096)
def _by_the_book(facts: Values, side: Side, day: int, dry: int) -> int:
    return rules.assess(situation(facts, side, day, dry)).modifier


def _band_start(table: Sequence[tuple[int, int]], number: int) -> int:
    """Days in one band give one answer, so they share it."""
    return max(start for start, _ in table if start <= number)


def _average(muster: Muster, phase: Phase, day: int, side: Side) -> Fraction | None:
    total = units = 0
    for (of, thirsts), (count, ratings) in zip(SORTS, muster, strict=True):
        if of == side and count:
            dry = _band_start(rules.THIRST, phase.without("water", day) if thirsts else 0)
            modifier = _by_the_book(phase.facts_on(day), side, _band_start(rules.DAYS[side], day), dry)
            modifier += sum(term.value for term in phase.extras(side, day, thirsts))
            total, units = total + ratings + count * modifier, units + count
    return Fraction(total, units) if units else None


@lru_cache(maxsize=8192)
def _point(muster: Muster, phase: Phase, day: int) -> Point:
    defender, attacker = _average(muster, phase, day, "defender"), _average(muster, phase, day, "attacker")
    threshold = max(Fraction(rules.YIELDS_AT), (attacker or Fraction(0)) - rules.YIELDS_BELOW)
    return Point(day, defender, attacker, threshold, defender is not None and defender <= threshold)


def _scores(unit: Unit, book: Ledger) -> Iterator[tuple[int, int | None]]:
    """A unit's rating less its losses, from each day on which that may change. None while it does not count."""
    stages = dict(tally.stages) if (tally := book.of(unit)) else {}
    ends = [last for last, _ in unit.ratings] + ([] if unit.until is None else [unit.until])
    losses: rules.Losses | None = "none"
    for day in sorted({unit.since, *stages, *(last + 1 for last in ends)}):
        losses = stages.get(day, losses)
        yield day, unit.rating_on(day) + LOSS_TERMS[losses].value if losses and unit.present(day) else None


@lru_cache(maxsize=4)
def _musters(units: tuple[Unit, ...], book: Ledger) -> tuple[tuple[int, Muster], ...]:
    """From each day on which it changes."""
    changes = []
    for unit in units:
        sort, was = SORTS.index((unit.side, unit.thirsts)), None
        for day, score in _scores(unit, book):
            changes.append((day, sort, (score is not None) - (was is not None), (score or 0) - (was or 0)))
            was = score
    totals = [(0, 0)] * len(SORTS)
    by_day = {-rules.LAST_DAY: tuple(totals)}
    for day, sort, count, ratings in sorted(changes):
        totals[sort] = totals[sort][0] + count, totals[sort][1] + ratings
        by_day[day] = tuple(totals)
    return tuple(by_day.items())


@lru_cache(maxsize=4)
def _curve(
    line: Timeline, musters: tuple[tuple[int, Muster], ...], first: int, last: int
) -> tuple[Point, ...]:
    starts = [day for day, _ in musters]
    points: list[Point] = []
    for day in sorted(day for day in {first, *line.changes(first, last), *starts} if first <= day <= last):
        point = _point(musters[bisect_right(starts, day) - 1][1], line.on(day), day)
        if not points or point[1:3] != points[-1][1:3]:
            points.append(point)
    return tuple(points)


def curve(siege: Siege, first: int = 0, last: int = rules.LAST_DAY) -> tuple[Point, ...]:
    """Past today it is what will happen if nothing more is entered."""
    return _curve(timeline(siege.entries), _musters(siege.units, ledger(siege)), first, last)


class Outlook(NamedTuple):
    points: tuple[Point, ...]
    now: Point
    # Today, if the garrison would yield already.
    yields_on: int | None


def outlook(siege: Siege) -> Outlook:
    points = curve(siege)
    at = bisect_right(points, siege.day, key=lambda point: point.day) - 1
    yields_on = next((max(point.day, siege.day) for point in points[at:] if point.yields), None)
    return Outlook(points, points[at], yields_on)
