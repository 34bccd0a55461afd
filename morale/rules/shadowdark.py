"""Shadowdark: a Wisdom check."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.bands import Band
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import procedures
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_figure, unless_mindless
from morale.engine.game import Game, Procedure, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS
from morale.engine.tracker import Scene, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE, DIFFICULTY = Dice(1, 20), 15
REACTIONS = (
    procedures.HOSTILE,
    Band(7, "suspicious", "Suspicious", "They keep their distance, and watch you closely."),
    procedures.NEUTRAL.at(9),
    procedures.CURIOUS.at(10),
    procedures.FRIENDLY.at(12),
)
# The licensor prescribes these words.
CREDIT = (
    "Morale is an independent product published under the Shadowdark RPG Third-Party License and is not affiliated "
    "with The Arcane Library, LLC. Shadowdark RPG © 2023 The Arcane Library, LLC."
)


class Situation(Inputs):
    wisdom: Annotated[
        int, Number("Wisdom modifier", -5, 10, hint="A group uses its leader's", section=CREATURE)
    ] = 0
    mindless: Annotated[bool, Switch("Immune to morale checks")] = False
    other: Annotated[int, own_modifier(20)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()


def assess(situation: Situation) -> Check:
    working, bands = (Term("Wisdom modifier", situation.wisdom),), (FLEE.at(None), HOLDS.at(DIFFICULTY))
    check = Check(DICE, Method.TOTAL, working, bands)
    return (
        check._replace(fixed=FEARLESS) if situation.mindless else check._replace(modifiers=situation.terms())
    )


def _adopt(creature: Creature) -> Adoption:
    """Only a block with a level is this game's. Any other's Wisdom is a save."""
    if creature.hit_dice_from == "level":
        creature = creature.with_figures({"wisdom_modifier": creature.wisdom})
    return unless_mindless(
        creature, by_figure(creature, "wisdom_modifier", Situation.fields["wisdom"], range(-2, 4))
    )


def _triggers(scene: Scene) -> Iterator[Trigger]:
    yield from tracking.half_gone(scene)
    yield from tracking.half_hurt(scene)


MORALE = Procedure(
    id="shadowdark",
    title="Shadowdark",
    how=f"Roll d20 and add Wisdom: {DIFFICULTY} or more holds, and otherwise they flee. A group rolls "
    "once, with its leader's.",
    when="Check a group at half its number, and a loner at half its hit points.",
    credit=CREDIT,
    situation=Situation,
    assess=assess,
    score_field="wisdom",
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    figures={"wisdom_modifier": "wisdom"},
    printed="Wisdom",
    tracker=Tracker(
        _triggers,
        wounds=(Wound.HALF,),
        led="wisdom",
        lends=True,
        count_by="group",
        rulings=tracking.NEWCOMERS,
    ),
    procedures={
        "reaction": lambda: procedures.totalled(
            "shadowdark/reaction", "Shadowdark", procedures.CharmedReaction, REACTIONS, credit=CREDIT
        )
    },
)
