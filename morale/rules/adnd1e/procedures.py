"""Reaction and loyalty in AD&D 1st edition."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.bands import Band, Effect
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Choice, Number, Option, Ruling
from morale.core.inputs import Inputs
from morale.engine.game import Procedure, Table, own_modifier
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import FLEE, HOLDS, SURRENDER
from morale.engine.procedures import ATTACKS, FRIENDLY, HOSTILE, NEUTRAL, charisma, totalled
from morale.rules.adnd1e import loyalty

DICE = Dice(1, 100)
REACTIONS = (
    ATTACKS,
    HOSTILE.at(6),
    Band(26, "leans_against", "Wary", "They are unsure, and inclined to think ill of you.", short="Wary"),
    NEUTRAL.at(46),
    Band(
        56,
        "leans_toward",
        "Open",
        "They are unsure, and inclined to think well of you.",
        hue="blue",
        short="Open",
    ),
    FRIENDLY.at(76),
    Band(96, "enthusiastic", "Enthusiastic", "They take to you at once.", hue="violet", short="Eager"),
)
# Each kind of test, and what failing it means.
TESTS = {
    "liege_down": ("The liege is down", FLEE),
    "bribed": (
        "Bribed",
        Band(1, "gives_in", "Giving in", "They take the bribe.", Effect.WAVERS, "orange", "Give in"),
    ),
    "left_alone": (
        "Left alone",
        Band(1, "deserts", "Deserting", "They slip away for good.", Effect.QUITS, "red", "Desert"),
    ),
    "dangerous_order": (
        "A dangerous order",
        Band(1, "refuses", "Refusing", "They will not do it.", Effect.WAVERS, "orange", "Refuse"),
    ),
    "surrounded": ("Surrounded, or offered terms", SURRENDER),
}
STAYS = HOLDS._replace(headline="Loyal", sentence="They stand by their liege.", short="Stay")
CREDIT = "Dungeon Masters Guide (1st edition)."
AFTERWARDS = Ruling(
    "At the end of an adventure, a follower is tested as if left alone.",
    "It is the one test whose failure ends their service.",
)


class _Reaction(Inputs):
    charisma_modifier: Annotated[int, charisma(-25, 35, "The speaker's, in points")] = 0
    other: Annotated[int, own_modifier(100)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(100)] = ()


class _Loyalty(Inputs):
    loyalty: Annotated[int, Number("Loyalty", -100, 300, section=CREATURE)] = loyalty.START
    test: Annotated[str, Choice("The test", *(Option(id, label) for id, (label, _) in TESTS.items()))] = (
        "liege_down"
    )
    other: Annotated[int, own_modifier(200)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(200)] = ()


def _loyalty(facts: _Loyalty) -> Check:
    return Check(
        DICE,
        Method.ADJUST_ROLL,
        (Term("Loyalty", facts.loyalty),),
        (STAYS, TESTS[facts.test][1]),
        facts.terms(),
    )


def _failures() -> Iterator[Table]:
    yield Table(
        "On a failure", ("Test", "Outcome"), [(label, band.headline) for label, band in TESTS.values()]
    )


REACTION = totalled("adnd1e/reaction", "AD&D 1st edition", _Reaction, REACTIONS, DICE, credit=CREDIT)
LOYALTY = Procedure(
    id="adnd1e/loyalty",
    title="AD&D 1st edition",
    how="Roll d100 and add the modifiers to the roll, so plus hurts. At or under the loyalty holds.",
    when="Check a follower who is bribed, left alone, ordered into danger or surrounded, or whose liege is down.",
    credit=CREDIT,
    situation=_Loyalty,
    assess=_loyalty,
    bands=tuple(band for _, band in TESTS.values()),
    tables=_failures,
    rulings=(AFTERWARDS,),
    score_field="loyalty",
    occasions={"peril": {"test": "liege_down"}, "after_adventure": {"test": "left_alone"}},
)
