"""Dungeon Crawl Classics: a Will save."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Ruling, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_figure, unless_mindless
from morale.engine.game import Game, Procedure, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS
from morale.engine.tracker import Scene, Service, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE, DIFFICULTY = Dice(1, 20), 11
IN_A_FIGHT = (
    Ruling(
        "A retainer's check for the first danger of an adventure is offered in each fight, to be "
        "waved off after the first.",
        "Only the referee knows where an adventure begins.",
    ),
    *tracking.NEWCOMERS,
)


class Situation(Inputs):
    will_save: Annotated[int, Number("Will save", -10, 30, section=CREATURE)] = 0
    personality_modifier: Annotated[
        int, Number("Employer's Personality", -3, 3, modifier=1, hint="The modifier, for a retainer")
    ] = 0
    mindless: Annotated[bool, Switch("Mindless", hint="never checks")] = False
    other: Annotated[int, own_modifier(4)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()


class _Retainer(Inputs):
    will_save: Annotated[int, Number("Will save", -10, 30, section=CREATURE)] = 0
    personality_modifier: Annotated[
        int, Number("Employer's Personality modifier", -3, 3, modifier=1, section=CREATURE)
    ] = 0


SERVICE = Service(
    _Retainer,
    lambda who: (Term("Will save", who.will_save), *who.terms()),
    "will_save",
    checks_after_adventure=True,
)


def assess(situation: Situation) -> Check:
    working, bands = (Term("Will save", situation.will_save),), (FLEE.at(None), HOLDS.at(DIFFICULTY))
    check = Check(DICE, Method.TOTAL, working, bands)
    return (
        check._replace(fixed=FEARLESS) if situation.mindless else check._replace(modifiers=situation.terms())
    )


def _adopt(creature: Creature) -> Adoption:
    return unless_mindless(
        creature, by_figure(creature, "will_save", Situation.fields["will_save"], range(-2, 4))
    )


def _triggers(scene: Scene) -> Iterator[Trigger]:
    if scene.follower:
        yield Trigger("first_danger", "The adventure's first danger")
    else:
        yield from tracking.first_loss(scene, "First death", slain_only=True)
        yield from tracking.half_gone(scene)
        yield from tracking.half_hurt(scene)


MORALE = Procedure(
    id="dcc",
    title="Dungeon Crawl Classics",
    how=f"Roll d20 and add the Will save: {DIFFICULTY} or more holds, and otherwise they flee. A retainer adds the "
    "employer's Personality modifier, and checks at each adventure's first danger and at its end.",
    when="Check a group at its first death and at half, and a loner at half its hit points.",
    credit="Compatible with Dungeon Crawl Classics, a trademark of Goodman Games, who have no part in Morale.",
    situation=Situation,
    assess=assess,
    score_field="will_save",
    usual_scores=range(-4, 11),
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    figures={"will_save": "will_save"},
    printed="Will save",
    tracker=Tracker(_triggers, wounds=(Wound.HALF,), count_by="group", service=SERVICE, rulings=IN_A_FIGHT),
)
