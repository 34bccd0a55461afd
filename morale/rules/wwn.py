"""Worlds Without Number: 2d6 against morale, as often as there is cause."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Ruling, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_morale
from morale.engine.game import Game, Procedure, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import HOLDS, failure
from morale.engine.tracker import Flag, Scene, Tracker, Trigger

__all__ = ["Situation", "assess"]

DICE = Dice(2, 6)
FLAGS = {
    "threatened": Flag("Civilians under threat this round", passing=True),
    "losing": Flag("Visibly losing this round", passing=True),
    "terror": Flag("Terrified this round", passing=True),
}
IN_A_FIGHT = (
    Ruling("To go down is to be slain or disabled, for a leader too.", "Those who ran were not struck down."),
    *tracking.NEWCOMERS,
)


class Situation(Inputs):
    score: Annotated[int, Number("Morale score", 2, 12, hint="From 2 to 12", section=CREATURE)] = 7
    cornered: Annotated[bool, Switch("Cornered", hint="cannot flee")] = False
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


def assess(situation: Situation) -> Check:
    working = (Term("Morale score", situation.score),)
    return Check(DICE, Method.ADJUST_SCORE, working, (HOLDS, failure(situation.cornered)), situation.terms())


def _adopt(creature: Creature) -> Adoption:
    return by_morale(
        creature,
        Situation.fields["score"],
        DICE,
        {str(score): {"score": str(score)} for score in range(6, 13)},
    )


def _triggers(scene: Scene) -> Iterator[Trigger]:
    yield from tracking.first_loss(scene, "The first goes down", slain_only=False)
    for flag, since in scene.flags.items():
        if flag in FLAGS:
            yield Trigger(f"{flag}:{since}", FLAGS[flag].label.removesuffix(" this round"))


MORALE = Procedure(
    id="wwn",
    title="Worlds Without Number",
    how="Roll 2d6. At or under the score holds. Otherwise they flee, or surrender if cornered. Checks never run out.",
    when="Check when the first goes down, and for civilians under threat, visibly losing, or terror.",
    credit="Compatible with Worlds Without Number by Kevin Crawford, whose reference document is under CC0.",
    situation=Situation,
    assess=assess,
    score_field="score",
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    printed="morale",
    tracker=Tracker(
        _triggers,
        flags=FLAGS,
        wounds=(),
        led="score",
        count_by="group",
        place=("cornered",),
        rulings=IN_A_FIGHT,
    ),
)
