"""Rolls of every shape need only a table. icepool works out the same odds another way."""

from fractions import Fraction
from random import Random

import pytest
from icepool import d6, d20, d100

from morale.core.bands import Band, Effect, FollowUp, Natural
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.errors import FieldError
from morale.core.wording import arithmetic
from morale.engine.outcomes import FLEE, HOLDS, SURRENDER

TWO_D6 = Dice(2, 6)


def row(start, outcome, effect=Effect.NONE, **more):
    return Band(start, outcome, outcome, outcome, effect, **more)


def total(bonus, bands, dice=TWO_D6, **more):
    return Check(dice, Method.TOTAL, (Term("Bonus", bonus),), bands, **more)


def odds(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def possible(check):
    return {outcome: chance for outcome, chance in check.odds().items() if chance}


FIVE = (
    *(FLEE.at(None), row(3, "fall_back", Effect.WAVERS), HOLDS.at(6)),
    *(row(9, "advances", Effect.HOLDS), row(12, "victory_or_death", Effect.HOLDS_TO_THE_END)),
)
ROUT = row(
    1, "fails", Effect.WAVERS, then=FollowUp("rout_roll", Dice(1, 6), (FLEE.at(None), SURRENDER.at(4)))
)


@pytest.mark.parametrize("bonus", range(-10, 12))
def test_five_bands_of_morale(bonus):
    names = ["flee"] * 3 + ["fall_back"] * 3 + ["holds"] * 3 + ["advances"] * 3 + ["victory_or_death"]
    assert possible(total(bonus, FIVE)) == odds(
        (2 @ d6 + bonus).clip(0, 12).map(names.__getitem__, star=False)
    )
    assert total(bonus, FIVE).hold_chance == odds(2 @ d6 + bonus >= 6).get(True, 0)


def test_a_total_says_how_far_it_fell_short_of_holding():
    assert arithmetic(total(-1, FIVE).resolve(4)) == "4 − 1 = 3 against 6: fails by 3"


@pytest.mark.parametrize("score", range(2, 13))
def test_a_second_die_splits_a_failure(score):
    check = Check(TWO_D6, Method.ADJUST_SCORE, (Term("Morale", score),), (HOLDS, ROUT))
    assert possible(check) == odds((2 @ d6 <= score).if_else("holds", (d6 <= 3).if_else("flee", "surrender")))


def test_a_second_die_is_asked_for_only_after_a_failure():
    check = Check(TWO_D6, Method.ADJUST_SCORE, (Term("Morale", 7),), (HOLDS, ROUT))
    assert check.resolve(8).band.then.field == "rout_roll"
    assert [check.resolve(8, follow_up=die).outcome for die in (3, 4)] == ["flee", "surrender"]
    assert check.resolve(7, follow_up=6).outcome == "holds"
    assert {check.roll(Random(seed)).outcome for seed in range(50)} == {"holds", "flee", "surrender"}
    with pytest.raises(FieldError, match=r"rout_roll takes .* 1 to 6"):
        check.resolve(8, follow_up=7)


def test_a_reaction_has_bands_and_nothing_to_hold():
    starts = {
        "attacks": None,
        "hostile": 6,
        "against": 26,
        "neutral": 46,
        "toward": 56,
        "friendly": 76,
        "keen": 96,
    }
    check = total(10, tuple(row(start, name) for name, start in starts.items()), Dice(1, 100))
    assert [chance * 100 for chance in check.odds().values()] == [15, 20, 20, 10, 20, 15, 0]
    assert check.odds()["keen"] == odds(d100 + 10 >= 96)[True]
    assert arithmetic(check.resolve(36)) == "36 + 10 = 46"


@pytest.mark.parametrize("score", [0, 1, 10, 19, 20, 25])
def test_natural_faces_always_hold_or_fail(score):
    naturals = (Natural(1, HOLDS), Natural(20, FLEE))
    check = Check(Dice(1, 20), Method.ADJUST_SCORE, (Term("Will", score),), (HOLDS, FLEE), naturals=naturals)
    assert check.hold_chance == odds(d20 <= min(max(score, 1), 19))[True]
    assert arithmetic(check.resolve(20)).partition(": ")[2].startswith("fails")


def test_a_natural_face_can_cap_an_outcome():
    bands = (row(None, "hostile"), quits := row(3, "quits"), row(6, "grudging"), row(9, "loyal"))
    naturals = (Natural(2, quits, replaces=("grudging", "loyal")),)
    outcomes = [total(bonus, bands, naturals=naturals).resolve(2).outcome for bonus in (0, 1, 4)]
    assert outcomes == ["hostile", "quits", "quits"]
