"""A number as a referee writes one: `7`, `3+4`, `2d6+1` or `1d6×10`."""

import re
from random import Random
from typing import NamedTuple

from morale.core.errors import MoraleError, quoted
from morale.core.fields import plain

MOST_TERMS, MOST_DICE = 20, 200
_TERM = r"([+-]?)(?:([0-9]{0,3})d([0-9]{1,3})(?:[x×*]([0-9]{1,3}))?|([0-9]{1,4}))"


class Amount(NamedTuple):
    # Each kind of die: how many, their sides, and what each point counts for.
    dice: tuple[tuple[int, int, int], ...]
    fixed: int

    def roll(self, rng: Random, least: int = 1) -> int:
        """Dice never come to less than `least`."""
        faces = (rng.randint(1, sides) * worth for number, sides, worth in self.dice for _ in range(number))
        return max(sum(faces) + self.fixed, least) if self.dice else self.fixed

    @property
    def average(self) -> int:
        return max(
            sum(number * (sides + 1) * worth for number, sides, worth in self.dice) // 2 + self.fixed, 1
        )


def read_amount(text: str) -> Amount:
    # A space between digits is two numbers, not one.
    bare = re.sub(r"(?<![0-9]) | (?![0-9])", "", plain(text[:200]))
    if not re.fullmatch(rf"(?:(?:\A|(?=[+-])){_TERM}){{1,{MOST_TERMS}}}", bare):
        raise MoraleError(f"{quoted(text)} is no amount. Write it as 7, 3+4 or 2d6+1.")
    dice, fixed = [], 0
    for sign, number, sides, times, whole in re.findall(_TERM, bare):
        if whole:
            fixed += int(sign + whole)
        else:
            dice.append((int(number or 1), int(sides), int(sign + (times or "1"))))
    if not all(0 < number <= MOST_DICE and sides for number, sides, _ in dice):
        raise MoraleError(f"{quoted(text)} cannot be rolled: use 1 to {MOST_DICE} dice, of 1 side or more.")
    return Amount(tuple(dice), fixed)


def has_dice(text: str) -> bool:
    return bool(re.search(r"d ?[0-9]", plain(text[:200])))


def roll_damage(text: str, rng: Random) -> int:
    """A minus in front heals by all that follows, and gives a number below 0."""
    if not (text := plain(text)):
        raise MoraleError("Type the damage first: 7, 3+4 or 2d6. A minus in front heals.")
    if (points := read_amount(text.removeprefix("-")).roll(rng)) < 1:
        raise MoraleError(f"{quoted(text)} comes to no damage. To heal, put the minus in front.")
    return -points if text.startswith("-") else points
