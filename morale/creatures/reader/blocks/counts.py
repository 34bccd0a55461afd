"""How many creatures there are: a number, a word, or dice that are still to be rolled."""

import re
from typing import NamedTuple

from morale.creatures.creature import MOST_CREATURES
from morale.creatures.reader.vocabulary.counts import NUMBERS
from morale.creatures.reader.vocabulary.phrases import BAND_PARTS

# The Lone of `Lone Wolf` is part of a name.
WORDS = "|".join(word for word, number in NUMBERS.items() if number > 1 or word == "one")
ROLL = r"\d{0,3}d\d{1,3}(?: ?[-+x] ?\d{1,3})?|\d{1,3} ?(?:-|to|or) ?\d{1,3}"

_DICE = re.compile(r"(\d{0,3})d(\d{1,3})(?:([-+x])(\d{1,3}))?")
_RANGE = re.compile(r"(\d{1,3})(?:-|to|or)(\d{1,3})")
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_DOZENS = re.compile(
    rf"\b(?:(half[ -](?:a[ -])?)|(a |\d |(?a:{WORDS}) )|(?:a )?(?:few|several) )?dozen (or so )?", re.I
)
_TWO_PARTS = re.compile(
    rf"\b(\d{{1,3}}|(?a:{WORDS})) (?:{BAND_PARTS}),? and (\d{{1,3}}|(?a:{WORDS})) (?:{BAND_PARTS}) ", re.I
)
_APPEARING = re.compile(rf"(\d{{1,4}})(?: \(\1\))?\Z|({ROLL})(?= ?[(,]| [A-Za-z]|\Z)", re.I)


class Count(NamedTuple):
    exact: int | None = None
    dice: str | None = None
    most: int | None = None

    def __bool__(self) -> bool:
        return self.most is not None


def _rolled(number: int, sides: int, sign: str = "+", by: int = 0) -> Count:
    most = number * sides * by if sign == "x" else number * sides + int(f"{sign}{by}")
    if not number or sides < 2 or not 1 <= most <= MOST_CREATURES:
        return Count()
    return Count(None, f"{number}d{sides}{f'{sign}{by}' if by else ''}", most)


def _ranged(low: int, high: int) -> Count:
    """The older books print the range of the dice: 2-8 for 2d4, and 2-5 for 1d4+1."""
    if not 0 < low < high:
        return Count()
    for number in (low, *range(1, min(low, 6))):
        sides, rest = divmod(high - low + number, number)
        if not rest and sides in (_SIDES if number == 1 else _SIDES[2:]):
            return _rolled(number, sides, "+", low - number)
    return _rolled(1, high - low + 1, "+", low - 1)


def count_of(text: str) -> Count:
    text = text.lower().replace(" ", "").strip("{}")
    if dice := _DICE.fullmatch(text):
        return _rolled(int(dice[1] or 1), int(dice[2]), dice[3] or "+", int(dice[4] or 0))
    if span := _RANGE.fullmatch(text):
        return _ranged(int(span[1]), int(span[2]))
    number = int(text) if text.isdecimal() else NUMBERS.get(text, 0)
    return Count(number, None, number) if 1 <= number <= MOST_CREATURES else Count()


def appearing(printed: str) -> Count:
    """From a field such as `2d4 (6d10)`, where the lair's number comes second."""
    found = _APPEARING.match(printed)
    return count_of(found[1] or found[2]) if found else Count()


def _dozens(found: re.Match[str]) -> str:
    if found[3] or not (found[1] or found[2]):
        return "some "
    return "6 " if found[1] else f"{12 * (count_of(found[2]).exact or 1)} "


def _sum(parts: re.Match[str]) -> str:
    return f"{sum(count_of(part).exact or 0 for part in parts.groups())} "


def in_figures(phrase: str) -> str:
    phrase = _TWO_PARTS.sub(_sum, phrase) if " and " in phrase else phrase
    phrase = _DOZENS.sub(_dozens, phrase) if "dozen" in phrase.lower() else phrase
    phrase = re.sub(r"\b[Aa] (?i:pair of) ", "2 ", phrase)
    return re.sub(r",? \(?(\d{1,4}) of them\)?", r" (\1)", phrase) if "of them" in phrase else phrase
