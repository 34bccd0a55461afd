"""The hit points of one creature or of a band, without the numbers that only stand near them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.creatures.creature import MOST_CREATURES
from morale.creatures.hit_dice import HitDice
from morale.creatures.reader.blocks.counts import Count
from morale.creatures.reader.blocks.labels import LABEL

_FLAGS = re.IGNORECASE | re.ASCII
_ROLL_FIRST = re.compile(r"\d{1,3}d\d{1,2}(?: ?[+-] ?\d{1,3})? ?[(\[] ?(?=[\d, ]{1,150}(?:hp)?[)\]])", _FLAGS)
_ITEM = re.compile(r"(\d{1,4})(?: ?x ?(\d{1,3})| ?\( ?x ?(\d{1,3})\))?(?!\d|d\d|-\d|['\"%]|,\d00\b)", _FLAGS)
_BETWEEN = re.compile(
    r" {0,3},[\s,]{0,16}(?:and |& |hp:? {1,2})?| (?:and|&)\s| ?/ ?| {1,2}|\n(?:hp:? )?", _FLAGS
)
_WORD = re.compile(r" ?(?!each|and |ea\b|respectively|hp\b)(?=[a-z])", _FLAGS)
_FIELD = re.compile(r"[A-Z]|[a-z ]{2,12}:? ?\d")
_KEY = re.compile(r"[.:)] {1,2}[A-Z]")
_RUN_ON = re.compile(r" \d|[.:)] (?:[A-Z]{2}[A-Z ']|[A-Z][A-Za-z' ]{1,30}[:.])")
# Boxes to tick off have become a comma by now.
_LISTED = re.compile(r" ?(?:[,;]|and |each)|[.)]{1,2}(?:\n|\Z)")


class _Item(NamedTuple):
    value: int
    times: int
    # `2x9`, which does not say which of its numbers is the points.
    bare: bool
    # Only its place says that it is one of the list. It may be the page's number, or the next room's.
    doubtful: bool


def _items(text: str) -> Iterator[_Item]:
    at = rolled.end() if (rolled := _ROLL_FIRST.match(text)) else 0
    between, wraps = "", False
    while item := _ITEM.match(text, at):
        end = item.end()
        word = _WORD.match(text, end)
        field = word and _FIELD.match(text, word.end()) and LABEL.match(text, word.end())
        if between and word and not field:
            return  # As in `hp 5, 2 attacks`.
        loose = "\n" in between and "h" not in between.lower() and not field and not _LISTED.match(text, end)
        # A list that filled its line may end on the next, with its sentence.
        if _KEY.match(text, end) and (between.isspace() or "\n" in between) and not wraps:
            return
        # Where lines have been run together, a heading or another number follows.
        loose = loose or ("," in between and bool(_RUN_ON.match(text, end)) and not field)
        yield _Item(int(item[1]), int(item[2] or item[3] or 1), bool(item[2]), loose)
        if not (found := _BETWEEN.match(text, end)):
            return
        wraps = between == ", " and found[0] == ",\n"
        between, at = found[0], found.end()


def _certain(items: list[_Item], count: Count, dice: HitDice | None) -> list[_Item]:
    """A doubtful number is kept only if it makes up the count, and the hit dice could roll it."""
    first = next((at for at, item in enumerate(items) if item.doubtful), None)
    if first is None:
        return items
    most = max(8 * dice.dice + dice.bonus, dice.ceiling) if dice else max(8, 2 * items[0].value)
    whole = items[: count.exact or 0]
    fits = len(whole) == count.exact and all(item.value <= most for item in whole[first:])
    return whole if fits else items[:first]


def hit_points(text: str, count: Count, dice: HitDice | None) -> tuple[int, ...]:
    items = _certain(list(_items(text)), count, dice)
    pairs = [(item.value, item.times) for item in items]
    # `2x9` is two creatures of 9, unless only nine creatures of 2 would make up the count.
    if sum(times for _, times in pairs) != count.exact:
        pairs = [(item.times, item.value) if item.bare else (item.value, item.times) for item in items]
    if sum(times for _, times in pairs) > MOST_CREATURES:
        return ()
    points = [value for value, times in pairs for _ in range(times)][: count.most]
    if count.exact != 2 and re.match(r"\d+ ?/ ?\d+(?![\d/])", text):
        points = points[:1]  # Left, out of full.
    return tuple(points) if all(points) else ()
