"""How a creature from a stat block or the bestiary fills a rule set's form."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from morale.core.dice import Dice
from morale.core.errors import quoted
from morale.core.fields import Field, Number
from morale.core.wording import signed
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDiceField
from morale.creatures.leaders import scores_by_leader

# A button's words, and the fields that it sets.
Choices = Mapping[str, Mapping[str, str]]
# What a text may be written for, and the dice that its scores are then for.
EDITIONS = MappingProxyType({"Basic (2d6)": "2d6", "2nd edition (2d10)": "2d10"})


class Adoption(NamedTuple):
    # Fields as typed. A blank clears what the last creature left.
    values: Mapping[str, str]
    notes: tuple[str, ...] = ()
    # What must be asked before any roll, and the fields of which one answers it.
    question: str = ""
    answers: tuple[str, ...] = ()
    choices: Choices = MappingProxyType({})
    # The score while a leader stands, and the score with none.
    led: tuple[int, int] | None = None
    # Those of the notes that the referee must have seen before the creature joins a fight.
    doubts: tuple[str, ...] = ()
    # Buttons that answer the question for a whole text, each with the dice to give to `on_dice`.
    editions: Mapping[str, str] = MappingProxyType({})
    # Whether the choices hold the game's own conversion of another game's score.
    converted: bool = False

    def plus(self, other: "Adoption") -> "Adoption":
        values = {**self.values, **other.values}
        return self._replace(values=values, notes=self.notes + other.notes, doubts=self.doubts + other.doubts)

    def doubting(self, doubt: str) -> "Adoption":
        return self.plus(Adoption({}, (doubt,), doubts=(doubt,)))


def lacks_dice(creature: Creature) -> bool:
    """It has a score, and the text does not show which dice that is for."""
    return bool(creature.morale or creature.second_morale) and not creature.morale_dice


def on_dice(creature: Creature, dice: str) -> Creature:
    """Once the referee has said what the text is for. A creature that shows its own dice keeps them."""
    return creature._replace(morale_dice=dice) if lacks_dice(creature) else creature


def _second(creature: Creature) -> str:
    return (
        f"{creature.second_morale} {creature.morale_condition or ''}".strip()
        if creature.second_morale
        else ""
    )


def printed_morale(creature: Creature) -> str:
    """As in `7 (9 with king)` or `11–12`."""
    if creature.morale is None:
        return creature.unread_morale or _second(creature)
    text = str(creature.morale) + (f"–{creature.morale_high}" if creature.morale_high else "")
    aside = ", ".join(filter(None, [_second(creature), creature.unread_morale]))
    return f"{text} ({aside})" if aside else text


def morale_aside(creature: Creature) -> str:
    """The words after a morale that was read. Those of a modifier are kept with the modifier before them."""
    words = creature.unread_morale or ""
    if creature.morale:
        return words
    if creature.morale_modifier is None:
        return ""
    rest = re.sub(r"^[-+−–]? ?\d\b", "", words).strip(" .,;")
    return rest[1:-1] if rest[:1] + rest[-1:] == "()" else rest


def _why_unusable(creature: Creature, dice: Dice, *, has_second: bool) -> str:
    printed = printed_morale(creature)
    if creature.morale and creature.morale_dice != str(dice):
        why = f"Its morale, {printed}, is for {creature.morale_dice}, and these rules roll {dice}."
    elif has_second and not creature.morale:
        why = f"Its only morale is {_second(creature)}."
    else:
        why = f"Its morale, {quoted(printed)}, is not a {dice} score." if printed else "No morale is given."
    return f"{why} It is non-intelligent." if creature.non_intelligent else why


def _with_doubts(found: Adoption, creature: Creature, dice: Dice, *, second_fits: bool) -> Adoption:
    """Says what else was printed beside the score, and is not in use."""
    if creature.second_morale and not second_fits:
        found = found.doubting(f"{quoted(_second(creature))} is not a {dice} score, and is not counted.")
    elif creature.second_morale and not found.led:
        found = found.doubting(
            f"Its morale is {creature.morale}, or {_second(creature)}. Choose which holds here."
        )
    if aside := creature.unread_morale:
        found = found.doubting(f"{quoted(aside)} is not counted. Where it applies, change the score.")
    return found


def by_morale(creature: Creature, field: Field, dice: Dice, presets: Choices) -> Adoption:
    """For a game that rolls against a printed score. Another game's score is asked about, never used."""
    if (own := creature.figure(f"morale on {dice}")) is not None:
        return Adoption({field.name: str(own)})
    answers = tuple({field.name, *(name for values in presets.values() for name in values)})
    asking = Adoption({field.name: ""}, answers=answers)
    if lacks_dice(creature):
        printed = printed_morale(creature)
        question = f"Its morale, {printed}, could be for 2d6 or 2d10. Which game is this text for?"
        return asking._replace(question=question, editions=EDITIONS)
    morale, ours = creature.morale, creature.morale_dice == str(dice)
    fits = ours and creature.second_morale in dice.totals
    second = {_second(creature): {field.name: str(creature.second_morale)}} if fits else {}
    if morale is None or not ours or (creature.morale_high or morale) not in dice.totals:
        question = f"{_why_unusable(creature, dice, has_second=fits)} Pick one, or set the score below."
        return asking._replace(question=question, choices={**second, **presets})
    scores = range(morale, (creature.morale_high or morale) + 1)
    choices = {str(each): {field.name: str(each)} for each in scores} | second
    led = scores_by_leader(creature) if fits else None
    found = Adoption({field.name: str(morale)}, choices=choices if len(choices) > 1 else {}, led=led)
    return _with_doubts(found, creature, dice, second_fits=fits)


def by_figure(creature: Creature, key: str, field: Field, usual: Iterable[int]) -> Adoption:
    if (figure := creature.figure(key)) is not None:
        return Adoption({field.name: str(figure)})
    write = signed if isinstance(field, Number) and field.low < 0 else str
    choices = {write(value): {field.name: str(value)} for value in usual}
    return Adoption(
        {field.name: ""}, (), f"No {field.label} is given. Pick one, or set it below.", (field.name,), choices
    )


def unless_mindless(creature: Creature, found: Adoption) -> Adoption:
    """For a game with the switch `mindless`. One that never checks needs no score."""
    if not creature.non_intelligent:
        return found._replace(answers=(*found.answers, "mindless") if found.question else ()).plus(
            Adoption({"mindless": ""})
        )
    return Adoption({**found.values, "mindless": "1"}, ("By its block, it never checks morale.",))


def by_hit_dice(creature: Creature) -> Adoption:
    dice, notes = creature.hit_dice, list[str]()
    if dice and creature.hit_dice_from == "level":
        notes.append("Its level is taken as its hit dice.")
    if dice and creature.hit_dice_from == "hit_points":
        left_out = f", without their {dice.bonus:+}, which is no old-school bonus" if dice.bonus else ""
        notes.append(f"Hit dice are taken from its hit points{left_out}.")
        dice = dice._replace(bonus=0)
    found = Adoption({"hit_dice": HitDiceField("").write(dice)}, tuple(notes))
    if unread := creature.unread_hit_dice:
        return found.doubting(f"Its hit dice are given as {quoted(unread)}, and were not filled in.")
    return found
