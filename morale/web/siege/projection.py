"""How long the garrison will last, in words."""

from fractions import Fraction

from morale.play.siege import timeline, troops
from morale.play.siege.checks import able, all_routed
from morale.play.siege.outlook import Outlook
from morale.play.siege.state import SIDES, Side, Siege


def average(value: Fraction | None) -> str:
    return "none" if value is None else f"{float(value):.2f}".rstrip("0").removesuffix(".").replace("-", "−")


def _wiped_out(siege: Siege, side: Side) -> bool:
    here = (unit for unit in siege.units if unit.side == side and unit.present(siege.day))
    return next(here, None) is not None and not any(
        troops.in_the_field(siege, unit) for unit in siege.units if unit.side == side
    )


def waits_on_hunger(siege: Siege, outlook: Outlook) -> int | None:
    """The first day without food, if a famine with no penalty yet could bring the surrender forward."""
    first = timeline.hunger_ahead(siege)
    if first is None or outlook.now.defender is None:
        return None
    return first if outlook.yields_on is None or outlook.yields_on > max(first, siege.day) else None


def projection(siege: Siege, outlook: Outlook) -> str:
    for side in SIDES:
        if getattr(outlook.now, side) is None and _wiped_out(siege, side):
            return f"No {side} is left."
    if outlook.now.defender is None:
        return "Add defending units to see how long they last."
    if all_routed(siege) and not outlook.now.yields:
        return "With every defender routed, there is nothing to project until one rallies."
    hungry = waits_on_hunger(siege, outlook)
    if outlook.yields_on is None and hungry is not None:
        food = f"The food runs out on day {hungry}" if hungry > siege.day else "The food is gone"
        return f"{food}. Whether the garrison yields depends on a penalty for hunger."
    if outlook.yields_on is None:
        if able(siege, "due", rally=False):
            return "No surrender is in sight, but a check is due."
        return "If nothing changes, the garrison never yields."
    when = "now" if outlook.yields_on == siege.day else f"on day {outlook.yields_on}"
    when += "" if hungry is None else ", not counting hunger"
    if siege.player_commands:
        return f"A player commands, and never has to yield. Anyone else would {when}."
    return (
        "The garrison would yield now."
        if when == "now"
        else f"If nothing changes, the garrison yields {when}."
    )
