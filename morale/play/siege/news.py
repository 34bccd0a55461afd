"""What changed by itself while days passed."""

from collections.abc import Iterator

from morale.core.check import Term
from morale.core.wording import signed
from morale.play.siege import troops
from morale.play.siege.outlook import curve
from morale.play.siege.state import SIDES, Side, Siege
from morale.play.siege.timeline import side_check, timeline


def _terms(siege: Siege, day: int, side: Side) -> dict[str, Term]:
    """By name, less any count of days."""
    check = side_check(timeline(siege.entries).on(day), day, side, side == "defender")
    return {term.label.rstrip(": 0123456789"): term for term in check.modifiers}


def heads(siege: Siege) -> dict[int, troops.Count]:
    return {unit.id: count for unit in siege.units if (count := troops.count(siege, unit))}


def of_heads(before: dict[int, troops.Count], siege: Siege) -> list[str]:
    """A line for each unit whose heads are no longer as they were `before`."""
    lines = []
    for id, now in heads(siege).items():
        if (was := before.get(id, now)) != now:
            left = f"{now.heads:,} of {now.strength:,} left" if now.heads else "no one left"
            toll = troops.toll(now) if now.heads and now.losses != was.losses else ""
            lines.append(f"{siege.unit(id).name}: {left}{toll and f', {toll}'}.")
    return lines


def since(siege: Siege, day: int) -> Iterator[str]:
    """What is different today from that earlier day."""
    line = timeline(siege.entries)
    if not line.changes(day, siege.day):
        return
    for side in SIDES:
        old, new = _terms(siege, day, side), _terms(siege, siege.day, side)
        changes = [
            f"{new[name].label} ({signed(new[name].value)})" if name in new else f"no longer {name}"
            for name in old | new
            if name not in old or name not in new or old[name].value != new[name].value
        ]
        if changes:
            yield f"{side.capitalize()}s: {'; '.join(changes).lower().replace(': ', ' ')}."
    if line.on(siege.day).without("food", siege.day) and not line.on(day).without("food", day):
        yield "The food is gone."
    for point in curve(siege, day, siege.day)[1:]:
        if point.yields and not siege.player_commands:
            yield f"On day {point.day} the commander would surrender."
            break
