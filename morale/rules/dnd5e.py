"""D&D 5th edition's optional rule: a Wisdom saving throw."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number, Ruling, Switch
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine import tracker as tracking
from morale.engine.adoption import Adoption, by_figure
from morale.engine.game import Game, Procedure, Table, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import HOLDS, failure
from morale.engine.tracker import Flag, Scene, Service, Tracker, Trigger, Wound

__all__ = ["Situation", "assess"]

DICE, DISADVANTAGE = Dice(1, 20), Dice(2, 20, keep_lowest=True)
DIFFICULTY = 10
WORST_SAVE, BEST_SAVE = -10, 30

IN_A_FIGHT = (
    Ruling("With no leader standing, a group rolls with its own save.", "One of its own has taken over."),
    Ruling(
        "“Down to half” and “losses” count everyone out of the fight. The check falls due only if the other side "
        "has lost nobody by then.",
        "Those who ran or yielded are as gone as the slain.",
    ),
    *tracking.NEWCOMERS,
)


class Situation(Inputs):
    """With `overwhelmed`, a roll is the lower of the two dice."""

    wisdom_save: Annotated[
        int, Number("Wisdom save", WORST_SAVE, BEST_SAVE, hint="A group uses its leader's", section=CREATURE)
    ] = 0
    overwhelmed: Annotated[bool, Switch("Overwhelmed", hint="disadvantage")] = False
    cornered: Annotated[bool, Switch("Cornered", hint="cannot flee")] = False
    other: Annotated[int, own_modifier(20)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(20)] = ()


class _Follower(Inputs):
    wisdom_save: Annotated[int, Number("Wisdom save", WORST_SAVE, BEST_SAVE, section=CREATURE)] = 0


def assess(situation: Situation) -> Check:
    return Check(
        DISADVANTAGE if situation.overwhelmed else DICE,
        Method.TOTAL,
        working=(Term("Wisdom save", situation.wisdom_save),),
        modifiers=situation.terms(),
        bands=(failure(situation.cornered).at(None), HOLDS.at(DIFFICULTY)),
    )


def _triggers(scene: Scene) -> Iterator[Trigger]:
    if "surprised" in scene.flags:
        yield Trigger("surprised", "Surprised")
    yield from tracking.half_hurt(scene)
    if scene.lone and "cannot_harm" in scene.flags:
        yield Trigger("cannot_harm", "Cannot harm the enemy")
    if scene.one_of_many:
        if scene.leader_down:
            yield Trigger("leader", "Leader out of the fight")
        if scene.band.lost_one_in(2) and not scene.enemy.lost:
            yield Trigger("half_gone", "Down to half, and the other side has lost nobody")


def _adopt(creature: Creature) -> Adoption:
    """A block with a level in place of hit dice has another game's Wisdom."""
    ours = creature._replace(figures=()) if creature.hit_dice_from == "level" else creature
    return by_figure(ours, "wisdom", Situation.fields["wisdom_save"], range(-2, 4))


def _tables() -> Iterator[Table]:
    yield Table(
        "When to check",
        ("Who", "Check"),
        [
            ("A creature alone", "When surprised; first at half hit points; when it cannot harm the enemy"),
            (
                "A group",
                "When all are surprised; its leader is out; it is down to half and the other side whole",
            ),
        ],
    )


MORALE = Procedure(
    id="dnd5e",
    title="D&D 5th edition",
    how=f"Roll d20 and add the Wisdom save: {DIFFICULTY} or more holds. Otherwise it flees, or surrenders if cornered. "
    "An overwhelmed creature has disadvantage. A group rolls once, with its leader's save.",
    when="Check when surprised. A loner: at half, or if it cannot harm the foe. A group: when its leader is out, "
    "or half are gone and no foe is.",
    credit="The optional morale rule of the Dungeon Master's Guide (2014). "
    "D&D belongs to Wizards of the Coast. Morale is not affiliated with them.",
    situation=Situation,
    assess=assess,
    score_field="wisdom_save",
    usual_scores=range(-3, 9),
    tables=_tables,
)
GAME = Game(
    MORALE,
    adopt=_adopt,
    printed="Wisdom save",
    book="srd5",
    figures={"wisdom": "wisdom_save"},
    tracker=Tracker(
        _triggers,
        flags={"surprised": Flag("Surprised"), "cannot_harm": Flag("Cannot harm the enemy", lone_only=True)},
        wounds=(Wound.HURT, Wound.HALF),
        led="wisdom_save",
        lends=True,
        mourns=True,
        count_by="group",
        place=("cornered",),
        service=Service(
            _Follower, lambda who: (Term("Wisdom save", who.wisdom_save),), "wisdom_save", by_morale=True
        ),
        rulings=IN_A_FIGHT,
    ),
)
