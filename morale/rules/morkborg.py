"""Mörk Borg: 2d6 against morale, and a d6 for what a failure comes to."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.bands import Band, Effect, FollowUp
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import procedures
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_morale, unless_mindless
from morale.engine.game import Game, Procedure, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS, SURRENDER
from morale.engine.tracker import Scene, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE = Dice(2, 6)
ROUT = FollowUp("rout_roll", Dice(1, 6), (FLEE.at(None), SURRENDER.at(4)))
BANDS = (
    HOLDS,
    Band(1, "demoralised", "Demoralised", "Their nerve is gone.", Effect.WAVERS, "orange", then=ROUT),
)
REACTIONS = (
    procedures.ATTACKS,
    Band(4, "angered", "Angered", "They snarl at the sight of you.", hue="orange"),
    procedures.INDIFFERENT.at(7),
    Band(
        9,
        "almost_friendly",
        "Almost friendly",
        "They are civil, after a fashion.",
        hue="violet",
        short="Civil",
    ),
    procedures.HELPFUL.at(11),
)
# The licensor prescribes these words.
CREDIT = (
    "Morale is an independent production by its developers and is not affiliated with Ockult Örtmästare Games or "
    "Stockholm Kartell. It is published under the MÖRK BORG Third Party License. MÖRK BORG is copyright Ockult "
    "Örtmästare Games and Stockholm Kartell."
)


class Situation(Inputs):
    score: Annotated[int, Number("Morale score", 2, 12, hint="From 2 to 12", section=CREATURE)] = 7
    mindless: Annotated[bool, Switch("Morale “–”", hint="never checks")] = False
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


def assess(situation: Situation) -> Check:
    check = Check(DICE, Method.ADJUST_SCORE, (Term("Morale score", situation.score),), BANDS)
    return (
        check._replace(fixed=FEARLESS) if situation.mindless else check._replace(modifiers=situation.terms())
    )


def _adopt(creature: Creature) -> Adoption:
    usual = {str(score): {"score": str(score)} for score in range(5, 11)}
    found = by_morale(creature, Situation.fields["score"], DICE, usual)
    # This game has no hit dice, so they mark a creature from another.
    if creature.hit_dice and not found.question and creature.figure(f"morale on {DICE}") is None:
        question = "Its morale is another game's. Pick one, or set the score below."
        found = Adoption({"score": ""}, question=question, answers=("score",), choices=usual)
    return unless_mindless(creature, found)


def _triggers(scene: Scene) -> Iterator[Trigger]:
    if scene.leader_slain:
        yield Trigger("leader", "Leader killed")
    yield from tracking.half_gone(scene)
    if scene.lone and scene.wound >= Wound.TWO_THIRDS:
        yield Trigger("third_left", "A third of its hit points left")


MORALE = Procedure(
    id="morkborg",
    title="Mörk Borg",
    how="Roll 2d6. At or under the score holds. Otherwise roll d6: on 1 to 3 they flee, and on 4 to 6 they surrender.",
    when="Check when the leader is killed or half the group is gone, and a loner with a third of its hit points left.",
    credit=CREDIT,
    situation=Situation,
    assess=assess,
    bands=BANDS,
    score_field="score",
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    printed="morale",
    tracker=Tracker(
        _triggers,
        wounds=(Wound.TWO_THIRDS,),
        led="score",
        mourns=True,
        count_by="group",
        rulings=tracking.NEWCOMERS,
    ),
    procedures={
        "reaction": lambda: procedures.totalled(
            "morkborg/reaction", "Mörk Borg", procedures.Reaction, REACTIONS, credit=CREDIT
        )
    },
)
