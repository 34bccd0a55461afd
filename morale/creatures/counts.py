"""The count that a referee types beside a name: `8 goblins`, `goblin x8`, `eight goblins`, `2d4 goblins`."""

import re

from morale.creatures.reader.vocabulary.counts import LOTS, NUMBERS

_DIGITS = r"[0-9]{0,2}d[1-9][0-9]{0,2}(?: ?[+-] ?[0-9]{1,3})?|[1-9][0-9]{0,3}"
# The space may be left out, as in `8goblins`, but `2nd Guard` is a name.
_BEFORE = re.compile(rf"({_DIGITS})(?:(?: ?[x×])? |(?=[a-z]{{3}}))(.+)", re.IGNORECASE)
_RANGE = re.compile(r"([1-9][0-9]{0,2}) ?(?:[-–]|to) ?([1-9][0-9]{0,2}) (.+)")
_HALF_DOZEN = re.compile(r"^(?:a )?half[ -](?:a[ -])?dozen\b", re.IGNORECASE)
_AFTER = re.compile(rf"(.+?),? (?:[x×] ?|\()?({_DIGITS})\)?", re.IGNORECASE)


def _in_words(query: str) -> tuple[int, str]:
    """The number that the query begins with, or 0, and the rest."""
    number, rest = 0, query
    while found := re.fullmatch(r"(\w+)[ -](.+)", rest):
        word = found[1].lower()
        if word in ("a", "an") and not number:
            number = 1
        elif word in NUMBERS and (not number or (number >= 20 and not number % 10)):
            number += NUMBERS[word]
        elif word in LOTS:
            number = (number or 1) * LOTS[word]
        elif word not in ("of", "and") or not number:
            break
        rest = found[2]
    return number, rest


def dice_for_range(low: int, high: int) -> str:
    """The older books print the range of the dice: 2-8 for 2d4, and 2-5 for 1d4+1."""
    number, sides = 1, high - low + 1
    for dice in (low, *range(1, min(low, 6))):
        faces, rest = divmod(high - low + dice, dice)
        if not rest and (faces in (4, 6, 8, 10, 12, 20, 100) or (dice == 1 and faces < 4)):
            number, sides = dice, faces
            break
    return f"{number}d{sides}+{low - number}".removesuffix("+0")


def counted(query: str) -> tuple[int | None, str | None, str]:
    """The count, or else the dice for it, and the name. `query` is one short line with single spaces."""
    if (found := _RANGE.fullmatch(query)) and int(found[1]) < int(found[2]):
        return None, dice_for_range(int(found[1]), int(found[2])), found[3]
    query = _HALF_DOZEN.sub("six", query)
    if found := _BEFORE.fullmatch(query):
        amount, name = found.groups()
    elif (found := _AFTER.fullmatch(query)) and found[1].count("(") == found[1].count(")"):
        name, amount = found.groups()
    else:
        number, name = _in_words(query)
        return number or None, None, name
    return (int(amount), None, name) if amount.isdigit() else (None, amount.lower().replace(" ", ""), name)
