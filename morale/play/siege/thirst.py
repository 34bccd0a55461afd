"""Each unit's order and the thirst checks that it owes, worked out from the facts and its own moves.

Nothing here knows when a fact was entered, so a late or corrected one comes to the same as a prompt one.
"""

from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from morale.play.siege.state import ORDERS, Move, Order, Siege, Unit
from morale.play.siege.timeline import Timeline, timeline
from morale.rules import siege as rules


def stepped(order: Order, down: int) -> Order:
    steps = list(ORDERS)
    return steps[min(max(steps.index(order) + down, 0), len(steps) - 1)]


def parched(line: Timeline, day: int) -> bool:
    return line.on(day).without("water", day) >= rules.THIRST_COLLAPSE


def _answers(line: Timeline, move: Move) -> int | None:
    """The day on which the check that a move answered falls now, since a correction may have shifted it.

    Its drought is the one that holds the day on which it was then thought to begin, or else the one that
    begins nearest, so long as their first twelve days overlap.
    """
    began = move.day - move.dry + 1
    at = bisect_right(line.droughts, began, key=lambda days: days.start)
    near = line.droughts[max(at - 1, 0) : at + 1]
    near = [days for days in near if began in days or abs(days.start - began) < rules.THIRST_COLLAPSE]
    days = min(near, key=lambda days: (began not in days, abs(days.start - began)), default=range(0))
    return days[move.dry - 1] if 0 < move.dry <= len(days) else None


class Course(NamedTuple):
    """Where a unit's moves have left it."""

    order: Order
    # The next day on which thirst shakes it, and the days of the checks that it has yet to answer.
    collapse: int | None
    checks: tuple[int, ...]
    # It owes no check of any kind from before this day.
    owing_from: int


@lru_cache(maxsize=256)
def _course(line: Timeline, moves: tuple[Move, ...], here: range, began: int) -> Course:
    """`here` is the days on which the unit feels thirst."""
    collapses = [day for day in line.collapses if max(day, 0) in here]
    order: Order = "good"
    passed, answered = 0, set()
    for move in moves:
        check = _answers(line, move) if move.dry else None
        answered.add(check)
        if (reached := bisect_right(collapses, move.day if check is None else check)) > passed:
            passed, order = reached, "shaken" if order == "good" else order
        if order == "routed" and not move.causes:
            began = max(began, move.day)  # What it owed lapsed while it ran.
        if move.what == "broke":
            order = stepped(order, 1)
        elif move.what == "rallied":
            order = "shaken" if here and order != "good" and parched(line, move.day) else stepped(order, -1)
        elif move.what != "stood":
            order = move.what
    checks = tuple(day for day in line.checks if day >= began and day in here and day not in answered)
    return Course(order, collapses[passed] if collapses[passed:] else None, checks, began)


def _of(siege: Siege, unit: Unit) -> Course:
    last = rules.LAST_DAY if unit.until is None else unit.until
    here = range(unit.since, last + 1) if unit.thirsts else range(0)
    return _course(timeline(siege.entries), unit.moves, here, siege.began or 0)


def order_of(siege: Siege, unit: Unit) -> Order:
    order, collapse, *_ = _of(siege, unit)
    return "shaken" if order == "good" and collapse is not None and collapse <= siege.day else order


def unanswered(siege: Siege, unit: Unit) -> tuple[int, ...]:
    """The days, past and to come, of the thirst checks that a unit has yet to make."""
    return _of(siege, unit).checks if unit.thirsts and unit.order != "routed" else ()


def owing_from(siege: Siege, unit: Unit) -> int:
    return _of(siege, unit).owing_from


def answering(siege: Siege, unit: Unit, move: Move) -> Move:
    """The move, as an answer to any thirst check that the unit owes for its day."""
    if move.day not in unanswered(siege, unit):
        return move
    return move._replace(dry=timeline(siege.entries).on(move.day).without("water", move.day))


def followed(siege: Siege) -> tuple[Siege, list[str]]:
    """With each unit in the order that the facts now give it, and words for any that this changes."""
    orders = ((unit, order_of(siege, unit)) for unit in siege.units)
    units = [unit if order == unit.order else unit._replace(order=order) for unit, order in orders]
    changed = [new for old, new in zip(siege.units, units, strict=True) if old.order != new.order]
    lines = []
    for order, words in ORDERS.items():
        if names := [unit.name for unit in changed if unit.order == order]:
            lines.append(
                f"Going by the days of thirst, {', '.join(names)} {'are' if names[1:] else 'is'} {words}."
            )
    return siege._replace(units=tuple(units)) if changed else siege, lines
