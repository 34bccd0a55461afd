"""Which units can roll, and at what odds."""

from bisect import bisect_right

from morale.core.check import Check
from morale.play.siege import losses, thirst, troops
from morale.play.siege.state import Move, Siege, Unit
from morale.play.siege.timeline import side_check, timeline


def unanswered(siege: Siege, unit: Unit) -> tuple[int, ...]:
    """The days, past and to come, for which a unit has yet to check. All that falls on one day shares a roll."""
    days = thirst.unanswered(siege, unit)
    if not unit.strength or not (tally := troops.ledger(siege).of(unit)):
        return days
    if tally.ever_empty:
        days = tuple(day for day in days if tally.on(day).heads)
    shocks = losses.unanswered(siege, unit)
    return tuple(sorted({*days, *(shock.day for shock in shocks)})) if shocks else days


def due(siege: Siege, unit: Unit) -> tuple[int, ...]:
    days = unanswered(siege, unit)
    days = days[: bisect_right(days, siege.day)]
    return days if days and troops.in_the_field(siege, unit) else ()


def owed(siege: Siege, unit: Unit) -> int | None:
    """The day of the first check that is due."""
    return next(iter(due(siege, unit)), None)


def answer(siege: Siege, unit: Unit, day: int, *, held: bool = True) -> Move:
    """To what the unit owes for that day."""
    move = Move(day, "stood" if held else "broke")
    return losses.answering(siege, unit, thirst.answering(siege, unit, move))


def unit_check(siege: Siege, unit: Unit, *, rally: bool = False) -> Check:
    """A check that was put off is made at the odds of the day on which it fell due."""
    late = None if rally else owed(siege, unit)
    day = siege.day if late is None else late
    check = side_check(timeline(siege.entries).on(day), day, unit.side, unit.thirsts)
    if (count := troops.count(siege, unit, day)) and count.losses != "none":
        check = check._replace(modifiers=(*check.modifiers, troops.LOSS_TERMS[count.losses]))
    return check._replace(working=(check.working[0]._replace(value=unit.rating_on(day)),))


def all_routed(siege: Siege) -> bool:
    defenders = (unit for unit in siege.units if unit.side == "defender")
    return {unit.order for unit in defenders if troops.in_the_field(siege, unit)} == {"routed"}


def can_rally(siege: Siege, unit: Unit) -> bool:
    return unit.order != "good" and not (unit.thirsts and thirst.parched(timeline(siege.entries), siege.day))


def able(siege: Siege, who: str, *, rally: bool) -> list[Unit]:
    """The units that can roll, of one id, one side, or those with a check `due`."""
    if who == "due":
        return [unit for unit in siege.units if not rally and owed(siege, unit) is not None]
    here = [
        unit for unit in siege.units if who in (unit.side, str(unit.id)) and troops.in_the_field(siege, unit)
    ]
    return [unit for unit in here if (can_rally(siege, unit) if rally else unit.order != "routed")]
