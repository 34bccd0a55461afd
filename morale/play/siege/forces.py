"""A side's troops as a referee writes them in a line: `300 orcs of morale 8, 40 wolf riders`."""

import re
from typing import Any, NamedTuple

from morale.core.errors import MoraleError, quoted
from morale.core.fields import Count, plain
from morale.creatures.counts import counted
from morale.play.siege.facts import MOST_TROOPS

# 1,200 or 1 200, but not the score in `morale 8, 120 archers`.
_THOUSANDS = re.compile(r"(?<![\d,])(?<!morale )(?<!ml )\b\d{1,3}(?:[, ]\d{3})+\b", re.IGNORECASE)
# `and` parts two units only before a number, so that `Sword and Buckler Men` is one.
_BETWEEN = re.compile(r"[,;](?! ?\(?(?:morale|ml)\b)|(?: and | ?[&+] ?)(?=\d+(?: |$))", re.IGNORECASE)
_MORALE = re.compile(
    r"[,;]? ?\(?(?:\b(?:of|with|at) )?\b(?:morale|ml) ?(?:[:=]|of)? ?(\d{1,9})\b\)?", re.IGNORECASE
)
_LARGE = re.compile(r"(\d+)(?: (?![x×] )(.*))?|(.+) (\d{5,})")


class Troops(Count):
    """A number of heads, which may be written 1,200."""

    def __init__(self, label: str, low: int, **more: Any) -> None:
        super().__init__(label, low, MOST_TROOPS, **more)

    def parse(self, text: str) -> int:
        return super().parse(_joined(plain(text)))


class Force(NamedTuple):
    name: str
    strength: int | None
    # As written, for whichever dice.
    morale: int | None


def _joined(text: str) -> str:
    return _THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), text)


def _strength_and_name(words: str) -> tuple[int | None, str]:
    if found := _LARGE.fullmatch(words):
        return int(found[1] or found[4]), found[2] or found[3] or ""
    bare = re.sub(r"(?i)^(?:an?|the) (?=.* of \d+$)", "", words)
    strength, dice, name = counted(bare)
    if dice:
        raise MoraleError(f"Give {quoted(name)} a number, not dice or a range.")
    return strength, name.removesuffix(" of")


def _force(words: str) -> Force:
    morale = _MORALE.search(words)
    strength, name = _strength_and_name(" ".join(_MORALE.sub(" ", words, count=1).split()))
    if strength is not None and not 0 < strength <= MOST_TROOPS:
        raise MoraleError(f"{quoted(words)}: a unit has 1 to {MOST_TROOPS:,} heads.")
    if re.search(r"(?i)(?<!\S)\d+(?!\S)|\bmorale\b", name) or len(name) > 80:
        raise MoraleError(
            f"{quoted(words)} is not one unit. Write them as: 300 orcs morale 8, 40 wolf riders."
        )
    return Force(name[:1].upper() + name[1:], strength, int(morale[1]) if morale else None)


def read_forces(line: str) -> list[Force]:
    parts = (
        re.sub(r"(?i)^and ", "", part.strip(" .")) for part in _BETWEEN.split(_joined(" ".join(line.split())))
    )
    return [_force(part) for part in parts if part]
