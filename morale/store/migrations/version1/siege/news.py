"""The log's lines for what changed by itself while days passed."""

from collections.abc import Iterator
from fractions import Fraction

from morale.core.wording import signed
from morale.store.migrations.version1.siege.state import Side, Siege
from morale.store.migrations.version1.siege.timeline import timeline, without

SIDES: tuple[Side, ...] = ("defender", "attacker")
# A non-player commander yields at this average morale, or this far below the attackers'.
YIELDS_AT, YIELDS_BELOW = 4, 10


def _modifiers(siege: Siege, day: int, side: Side) -> dict[str, tuple[str, int]]:
    """By name, less any count of days."""
    found = timeline(siege.entries).on(day).modifiers(day, side, thirsts=side == "defender")
    return {name.rstrip(": 0123456789"): (name, value) for name, value in found}


def _average(siege: Siege, day: int, side: Side) -> Fraction | None:
    units = [each for each in siege.units if each.side == side and each.present(day)]
    phase = timeline(siege.entries).on(day)
    modifier = {
        thirsts: sum(value for _, value in phase.modifiers(day, side, thirsts=thirsts))
        for thirsts in {each.thirsts for each in units}
    }
    total = sum(each.rating_on(day) + modifier[each.thirsts] for each in units)
    return Fraction(total, len(units)) if units else None


def _yields_on(siege: Siege, after: int, changes: set[int]) -> int | None:
    """The first day on which an average changes, and leaves the garrison low enough to yield."""
    days = set(changes)
    for unit in siege.units:
        days.update([unit.since, *(last + 1 for last, _ in unit.ratings)])
        if unit.until is not None:
            days.add(unit.until + 1)
    before = [_average(siege, after, side) for side in SIDES]
    for day in sorted(day for day in days if after < day <= siege.day):
        defenders, attackers = now = [_average(siege, day, side) for side in SIDES]
        low = defenders is not None and (
            defenders <= YIELDS_AT or defenders <= (attackers or 0) - YIELDS_BELOW
        )
        if low and now != before:
            return day
        before = now
    return None


def since(siege: Siege, day: int) -> Iterator[str]:
    """What is different today from that earlier day."""
    line = timeline(siege.entries)
    if not (changes := line.changes(day, siege.day)):
        return
    for side in SIDES:
        old, new = _modifiers(siege, day, side), _modifiers(siege, siege.day, side)
        said = [
            f"{new[name][0]} ({signed(new[name][1])})" if name in new else f"no longer {name}"
            for name in old | new
            if name not in old or name not in new or old[name][1] != new[name][1]
        ]
        if said:
            yield f"{side.capitalize()}s: {'; '.join(said).lower()}."
    if without(line.on(siege.day).food, siege.day) and not without(line.on(day).food, day):
        yield "The food is gone."
    if not siege.player_commands and (yields := _yields_on(siege, day, changes)):
        yield f"On day {yields} the commander would surrender."
