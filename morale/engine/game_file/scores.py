"""A file's score: its fields, and how a creature fills them."""

from collections.abc import Collection
from typing import Any

from morale.core.bands import Band
from morale.core.check import Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, MORE, Field, Number
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import MOST_DICE, HitDiceField, parse_hit_dice
from morale.engine.adoption import Adoption, by_figure, by_hit_dice, by_morale
from morale.engine.game_file.entries import Entry
from morale.engine.outcomes import FEARLESS, WILL_NOT_FIGHT

_KEYS = "usual least most id name hint charted never_checks never_fights"
_OF_CREATURES = "figure printed offered no_hit_dice from_morale"
_MOST_OFFERED = 7


class Score:
    """A number that is typed, or read from a stat block."""

    def __init__(self, entry: Entry, roll: str, dice: Dice, taken: Collection[str]) -> None:
        entry.table(f"{_KEYS} {_OF_CREATURES if roll == 'morale' else ''}")
        least, most = entry.limits()
        usual = entry["usual"].number(least=least, most=most)
        name = entry["name"].words("Morale score" if roll == "morale" else "Loyalty")
        hint = entry["hint"].words("" if entry["name"] else f"From {least} to {most}")
        self.number = Number(name, least, most, hint=hint, section=CREATURE).named(
            entry["id"].field_id(taken, "score"), usual
        )
        # The first is the one that a referee fills in.
        self.fields: tuple[Field, ...] = (self.number,)
        self.figure = entry["figure"].id("morale")
        self.printed = entry["printed"].words("morale" if self.figure == "morale" else name)
        self.charted = _charted(entry["charted"], least, most)
        # The outcome of each score that never rolls.
        self.certain: dict[int, Band] = {
            entry[key].number(least=least, most=most): band
            for key, band in (("never_checks", FEARLESS), ("never_fights", WILL_NOT_FIGHT))
            if entry[key]
        }
        if entry["never_checks"] and entry["never_checks"].value == entry["never_fights"].value:
            raise entry["never_fights"].error("is the same score as never_checks. Change one of them.")
        nearest = sorted(range(least, most + 1), key=lambda score: abs(score - usual))[:_MOST_OFFERED]
        offered = [each.number(least=least, most=most) for each in entry["offered"].items()]
        self._offered = offered or sorted(nearest)
        self._dice = dice
        self._no_hit_dice = entry["no_hit_dice"].switch()
        self._percent = entry["from_morale"].number(0, least=1)

    def working(self, situation: Any) -> tuple[Term, ...]:
        return (Term(self.number.label, getattr(situation, self.number.name)),)

    def adopt(self, creature: Creature) -> Adoption:
        found = self._by_morale(creature) if self.figure == "morale" else self._by_figure(creature)
        given = found.values.get(self.number.name)
        if given and not self.number.low <= int(given) <= self.number.high:
            return self._asking(f"Its {self.printed}, {given}, is not {self.number.takes}.")
        return self._converted(creature, found) if found.question else found

    def _choices(self) -> dict[str, dict[str, str]]:
        return {str(score): {self.number.name: str(score)} for score in self._offered}

    def _asking(self, why: str) -> Adoption:
        id, question = self.number.name, f"{why} Pick one, or set the score below."
        return Adoption({id: ""}, question=question, answers=(id,), choices=self._choices())

    def _by_morale(self, creature: Creature) -> Adoption:
        found = by_morale(creature, self.number, self._dice, self._choices())
        foreign = self._no_hit_dice and creature.hit_dice
        if foreign and not found.question and creature.figure(f"morale on {self._dice}") is None:
            return self._asking("Its morale is another game's.")
        return found

    def _by_figure(self, creature: Creature) -> Adoption:
        # Only a block with a level prints Wisdom as a modifier. Any other's is a save.
        if self.figure == "wisdom_modifier" and creature.hit_dice_from == "level":
            creature = creature.with_figures({"wisdom_modifier": creature.wisdom})
        return by_figure(creature, self.figure, self.number, self._offered)

    def _converted(self, creature: Creature, asking: Adoption) -> Adoption:
        """Offers the book's own conversion of a 2d6 morale, rounded down."""
        morale, unsure = creature.morale, not creature.morale_dice
        if not (self._percent and morale and (creature.morale_dice == "2d6" or (unsure and morale <= 12))):
            return asking
        score = min(max(morale * self._percent // 100, self.number.low), self.number.high)
        offer = f"{score}, the book's conversion{' from 2d6' if unsure else ''}"
        return asking._replace(
            question=f"Its morale, {morale}, is another game's. Convert it, pick one, or set it below.",
            choices={offer: {self.number.name: str(score)}, **asking.choices},
            converted=True,
        )


class HitDiceScore(Score):
    """A score that is worked out from hit dice, unless a number is given in its place."""

    def __init__(self, entry: Entry) -> None:
        entry.table("base per_hit_die")
        self.base, self.each = entry["base"].number(least=0), entry["per_hit_die"].number(least=1, most=99)
        self.number = Number(
            "Morale score",
            0,
            2 * self.base + self.each * MOST_DICE,
            start=self.base,
            hint="In place of that from hit dice",
            section=MORE,
        ).named("score")
        self.fields = (HitDiceField("Hit dice", section=CREATURE).named("hit_dice", "1"), self.number)
        self.figure, self.printed, self.charted, self.certain = "morale", "", range(0), {}

    def working(self, situation: Any) -> tuple[Term, ...]:
        if getattr(situation, "score", None) is not None:
            return super().working(situation)
        dice = parse_hit_dice(situation.hit_dice).dice
        return (Term("Base", self.base), Term(f"Whole hit dice × {dice}", self.each * dice))

    def adopt(self, creature: Creature) -> Adoption:
        found = by_hit_dice(creature).plus(Adoption({"score": ""}))
        if creature.hit_dice:
            return found
        return found._replace(
            question="No hit dice are given. Pick some, or set them below.",
            answers=("hit_dice", "score"),
            choices={f"{dice} HD": {"hit_dice": dice} for dice in ("1/2", "1", "2", "4", "8")},
        )


def read_score(entry: Entry, roll: str, dice: Dice, taken: Collection[str]) -> Score:
    if roll == "morale" and (entry["base"] or entry["per_hit_die"]):
        return HitDiceScore(entry)
    return Score(entry, roll, dice, taken)


def _charted(entry: Entry, least: int, most: int) -> range:
    if not entry:
        return range(0)
    entry.table("least most")
    first = entry["least"].number(least=least, most=most)
    return range(first, entry["most"].number(least=first, most=most) + 1)
