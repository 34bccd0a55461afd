"""Hit dice and morale, each read from what follows its label. A doubtful number is left unread."""

import re

from morale.creatures.creature import Creature
from morale.creatures.hit_dice import MOST_BONUS, MOST_DICE, HitDice
from morale.creatures.reader.blocks.labels import LABEL, Block
from morale.creatures.reader.vocabulary.figures import CONDITIONS, MORALE_BANDS

_FLAGS = re.IGNORECASE | re.ASCII
# In `HD 1d4 hp` this is a unit; in `HD 1 hp 4` it is the next label.
_UNIT = r" ?(?:hps?|h\.p\.?|hit ?points?|points?)\b(?![:= ]{0,3}\d)"
_POINTS = re.compile(rf"\(?(?:(\d{{1,3}}) ?(?:-|d|to) ?|d)?(\d{{1,3}})(?: ?- ?1)?{_UNIT}", _FLAGS)
_FRACTION = re.compile(r"(?:1 ?/ ?[2348]|0?[.,]5|0|half|< ?1|less than (?:1|one))(?![\d/])", _FLAGS)
_DICE = re.compile(r"(\d{1,3})?(?:d(\d{1,2})|d(?=[+-]))?(?: ?([+-]) ?\n?(\d{1,3}))?", _FLAGS)
# What was read is only a part: of a range, a list, a sum, or a number that was badly scanned or decoded.
_VARIES = re.compile(
    r"\d|[.,]\d\b|d\d|\+(?!\))|, ?\d{1,2} ?(?:,? ?or |[,;] ?\d)| 1/[24]| ?\(d\d{1,2}\) ?[-+]"
    r"|(?: ?[-+/]\s?| {0,2}(?:to|or|plus|minus)\s{0,2})(?:\d|[il]\b)|(?:\?|[^\0-~][^\s\d]{0,7})\d|[ilo]\b",
    _FLAGS,
)
_ROLLED = re.compile(r"(?:\d{1,4}\s{0,2}[(\[] ?)?(\d{1,3})d(\d{1,2})(?:\s?([+-])\s{0,2}(\d{1,3}))?", _FLAGS)


def _whole(found: re.Match[str]) -> HitDice | None:
    dice, bonus = int(found[1] or 1), int(found[3] + found[4]) if found[3] else 0
    return HitDice(dice, bonus) if 1 <= dice <= MOST_DICE and bonus <= MOST_BONUS else None


def hit_dice(text: str) -> HitDice | None:
    if found := _POINTS.match(text):
        most = int(found[2])
        if found[1] not in (None, "1") or most > 8:
            return None
        if found[1] and most == 1:
            return HitDice(1, -1)
        return HitDice(1) if most == 8 else HitDice(0, ceiling=max(most, 4))
    if found := _FRACTION.match(text):
        return None if _VARIES.match(text, found.end()) else HitDice(0)
    found = _DICE.match(text)
    if not found or not (found[1] or found[2]) or _VARIES.match(text, found.end()):
        return None
    whole, sides = _whole(found), int(found[2] or 8)
    if whole == HitDice(1) and sides < 8:
        return HitDice(0, ceiling=max(sides, 4))
    # `4-6` is a range, where `2-1` is a minus.
    return None if whole and not found[2] and whole.bonus < -1 and -whole.bonus >= whole.dice else whole


def with_hit_dice(creature: Creature, block: Block) -> Creature:
    if "dice" in block.labels:
        if found := hit_dice(block.value("dice")):
            # In DCC every creature has dice of its own size, so 1d6 is a whole one.
            whole = creature.will_save is not None and re.match(r"1?d\d", block.value("dice"))
            found = HitDice(1) if whole and not found.dice else found
            return creature._replace(hit_dice=found, hit_dice_from="hit_dice")
        return creature._replace(unread_hit_dice=block.printed("dice") or None)
    if found := hit_dice(block.value("level")):
        return creature._replace(hit_dice=found, hit_dice_from="level")
    if "level" in block.labels and "hp" in block.labels and "d" not in block.value("hp")[:8]:
        return creature._replace(unread_hit_dice=block.printed("level") or None)
    rolled = _ROLLED.match(points := block.value("hp"))
    if rolled and not _VARIES.match(points, rolled.end()) and (found := _whole(rolled)):
        return creature._replace(hit_dice=found, hit_dice_from="hit_points")
    return creature


# `7`, `7-9`, `Steady (11-12)`.
_SCORE = re.compile(
    rf"(?:(?P<band>(?:(?:{MORALE_BANDS}|very|to|special)[-/ \n]{{0,2}}){{1,3}})[\s(\[,:]{{0,3}}|[(\[])?"
    r"(?P<low>\d{1,2})(?: ?(?:-|to) ?\n?(?P<high>\d{1,2}))?(?![\d%]|d\d|[.,]\d\b|[+-]\d| %(?! in))",
    _FLAGS,
)
_CONDITION = rf"(?:{CONDITIONS})\b[^\d(),;.|\n]{{0,50}}"
# The end of `(6 if fewer than 4)`.
_NUMBER_IN_CONDITION = r"\d{1,3}[^\d(),;.|\n]{0,30}(?=[)\]])"
# `7 (9 with leader)`, `7, 12 if cornered`, `9 with leader, otherwise 7`.
_SECOND = re.compile(
    rf"\)? ?(?:\(?(?P<first>{_CONDITION})\)?)?"
    r"\s?(?P<open>[(\[/]|[,;]? ?(?:or|otherwise|else)\b|[,;])\s?(?:or )?(?:(?:ml|morale) )?"
    r"(?P<before>[a-z' ]{3,30}?:? )?(?P<score>\d{1,2})(?![\d%/]|d\d|-\d)"
    rf"\s?\(?(?P<after>{_CONDITION}(?:{_NUMBER_IN_CONDITION})?|otherwise|alone)?",
    _FLAGS,
)

_ASIDE = re.compile(
    rf" ?\((?!2d|{MORALE_BANDS.removesuffix('|fearless')})([^()\n]{{0,60}}[a-z]{{2}}[^()\n]{{0,60}})\)",
    _FLAGS,
)
_THIRD = re.compile(r"[,;] ?([^()\n]{1,60})\)")


def _belongs_elsewhere(other: re.Match[str]) -> bool:
    """Whether a second number is the next field's, or on the next line its room's."""
    if (other["open"] in ",;" and not other["after"]) or (other["before"] and other["open"] not in "(["):
        return True
    return not (other["after"] or other["before"] or other["first"]) and "\n" in other[0]


def _with_second_score(creature: Creature, low: int, other: re.Match[str]) -> Creature:
    """As in `7 (9 with chief)`, `9 with chief, 7 otherwise`."""
    second, bracketed = int(other["score"]), other["open"] in "(["
    condition = other["after"] or other["before"]
    if other["first"] and condition in (None, "otherwise") and not bracketed:
        low, second, condition = second, low, other["first"]
    if condition and (label := LABEL.search(condition, 1)) and label[0][0].isupper():
        condition = condition[: label.start()]
    condition = condition and condition.strip(" :]")
    third = _THIRD.match(other.string, other.end()) if bracketed else None
    return creature._replace(
        morale=low, second_morale=second, morale_condition=condition or None, unread_morale=third and third[1]
    )


def with_morale(creature: Creature, text: str) -> Creature:
    found = _SCORE.match(text)
    if not found or not 2 <= (low := int(found["low"])) <= 20:
        return creature
    high = int(found["high"] or 0)
    if found["high"] and not low < high <= 20:
        return creature
    band = found["band"] or re.match(
        rf" ?[(,] ?(?:{MORALE_BANDS.removesuffix('|fearless')})", text[found.end() :], _FLAGS
    )
    creature = creature._replace(morale=low, morale_high=high or None, morale_dice="2d10" if band else None)
    if (other := _SECOND.match(text, found.end())) and 2 <= int(other["score"]) <= 20:
        if _belongs_elsewhere(other):
            return creature
        # A number with other words after it, as in `(20 xp)`, may be anything.
        if other["after"] or other["before"] or not re.match(r" ?[a-z']", text[other.end("score") :]):
            return _with_second_score(creature, low, other)
    aside = _ASIDE.match(text, found.end())
    return creature._replace(unread_morale=aside[1] if aside else None)
