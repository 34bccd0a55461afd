"""Numbers and sums in words. Nothing here decides anything."""

from collections.abc import Sequence
from fractions import Fraction

from morale.core.bands import read_off
from morale.core.check import Check, Method, Result


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def weighed(modifier: int, method: Method) -> str:
    """A modifier with the book's sign, and which way it works."""
    return f"{signed(modifier)} {'helps' if method.helps(modifier) else 'hurts'}" if modifier else "0"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    whole = (chance.numerator * 200 + chance.denominator) // (2 * chance.denominator)
    if whole == 0 and chance:
        return "<1%"
    return ">99%" if whole == 100 and chance != 1 else f"{whole}%"


def percentages(chances: Sequence[Fraction]) -> list[str]:
    """Of chances that add up to 1. Those nearest to the next percent are rounded up, until they make 100."""
    wholes = [int(100 * chance) for chance in chances]
    nearest = sorted(range(len(chances)), key=lambda at: wholes[at] - 100 * chances[at])
    for at in nearest[: 100 - sum(wholes)]:
        wholes[at] += 1
    return [
        f"{whole}%" if 0 < whole < 100 or chance in (0, 1) else ">99%" if whole else "<1%"
        for whole, chance in zip(wholes, chances, strict=True)
    ]


def _sum(number: int, modifier: int) -> str:
    text = f"{number} {'+' if modifier > 0 else '-'} {abs(modifier)} = {number + modifier}"
    return (text if modifier else str(number)).replace("-", "−")


def base(check: Check) -> tuple[str, str]:
    """What to call the base score, and how to print it."""
    if check.method is Method.TOTAL:
        name = check.working[0].label.removesuffix(" modifier") if check.working else "Bonus"
        return name, f"{check.score:+}".replace("-", "−")
    return "Score", _sum(check.score, 0)


def goal(check: Check) -> str:
    """What the dice must show."""
    if check.certain:
        return "No roll"
    if not check.working:
        return ""
    if check.hold_chance in (0, 1):
        return "Cannot fail" if check.hold_chance else "Cannot hold"
    holding = [roll for roll in check.dice.totals if check.band(roll).held]
    return f"Needs {holding[0]} or more" if check.method is Method.TOTAL else f"Needs {holding[-1]} or less"


def _compared(check: Check, roll: int) -> str:
    if check.method is Method.ADJUST_ROLL:
        return f"{_sum(roll, check.modifier)} against {_sum(check.score, 0)}"
    if check.method is Method.ADJUST_SCORE:
        return f"{roll} against {_sum(check.score, check.modifier)}"
    return _sum(roll, check.score + check.modifier) + (
        "" if check.target is None else f" against {check.target}"
    )


def arithmetic(result: Result) -> str:
    """The roll against the score, as in `48 + 35 = 83 against 55: fails by 28`."""
    check, roll = result.check, result.roll
    compared = _compared(check, roll) + (" at disadvantage" if check.dice.keep_lowest else "")
    band, summed = check.band(roll), read_off(check.bands, check.total(roll))
    if not check.fixed and band.outcome != summed.outcome and (band.held or summed.held):
        return f"{compared}, but a natural {roll}: {'holds' if band.held else 'fails'}"
    if check.method is Method.TOTAL and check.target is None:
        return compared
    verdict = "holds" if result.band.held else f"fails by {result.failed_by}".removesuffix(" by 0")
    return f"{compared}: {verdict}" + (f", then {result.follow_up}" if result.follow_up else "")
