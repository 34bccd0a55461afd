"""Cairn: a Willpower save."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.bands import Band, Natural
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Ruling
from morale.core.inputs import Inputs
from morale.engine import procedures
from morale.engine import tracker as tracking
from morale.engine.adoption import by_figure
from morale.engine.game import Game, Procedure, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FLEE, HOLDS
from morale.engine.tracker import Scene, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE = Dice(1, 20)
REACTIONS = (
    procedures.HOSTILE,
    Band(3, "wary", "Wary", "They keep their distance, and watch you closely."),
    procedures.CURIOUS.at(6),
    Band(9, "kind", "Kind", "They meet you gently, and mean you well.", hue="violet"),
    procedures.HELPFUL.at(12),
)
CREDIT = "Compatible with Cairn by Yochai Gal (cairnrpg.com), which is under CC BY-SA 4.0. None of its text is used."
IN_A_FIGHT = (
    Ruling(
        "A casualty is one who is slain or disabled, a leader too.", "Those who ran were not struck down."
    ),
    Ruling(
        "Hit points are hit protection: at 0 a creature stands until you mark it down.",
        "Further damage comes off Strength.",
    ),
    *tracking.NEWCOMERS,
)


class Situation(Inputs):
    willpower: Annotated[
        int, Number("Willpower", 1, 20, hint="A group may use its leader's", section=CREATURE)
    ] = 10
    other: Annotated[int, own_modifier(20)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()


def assess(situation: Situation) -> Check:
    working, always = (Term("Willpower", situation.willpower),), (Natural(1, HOLDS), Natural(20, FLEE))
    return Check(DICE, Method.ADJUST_SCORE, working, (HOLDS, FLEE), situation.terms(), always)


def _triggers(scene: Scene) -> Iterator[Trigger]:
    yield from tracking.first_loss(scene, "First casualty", slain_only=False)
    yield from tracking.half_gone(scene)
    if scene.lone and scene.wound >= Wound.ALL:
        yield Trigger("exposed", "No hit protection left")


MORALE = Procedure(
    id="cairn",
    title="Cairn",
    how="Roll d20. At or under Willpower holds, and otherwise they flee. A 1 always holds, and a 20 always fails.",
    when="Check a group at its first casualty and at half, and a loner at 0 hit protection.",
    credit=CREDIT,
    situation=Situation,
    assess=assess,
    score_field="willpower",
)
GAME = Game(
    MORALE,
    adopt=lambda creature: by_figure(
        creature, "willpower", Situation.fields["willpower"], (6, 8, 10, 12, 14)
    ),
    figures={"willpower": "willpower"},
    printed="Willpower",
    tracker=Tracker(
        _triggers,
        wounds=(Wound.ALL,),
        led="willpower",
        lends=True,
        stands_at_zero=True,
        count_by="group",
        rulings=IN_A_FIGHT,
    ),
    procedures={
        "reaction": lambda: procedures.totalled(
            "cairn/reaction", "Cairn", procedures.Reaction, REACTIONS, credit=CREDIT
        )
    },
)
