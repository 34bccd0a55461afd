"""Exact odds against icepool, with each rule restated here."""

import pytest
from icepool import d6, d10, d20, d100

from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.engine.outcomes import FLEE, HOLDS
from morale.rules import adnd1e, bx, siege
from tests.rules.checks import assert_same_odds


@pytest.mark.parametrize("panic", [True, False])
@pytest.mark.parametrize("score", range(3, 12))
def test_bx_odds_are_those_of_2d6(score, panic):
    def judge(roll, target):
        if roll <= target:
            return "holds"
        return "panic" if panic and roll == 12 else "flee"

    for other in range(-10, 11):
        check = bx.assess(bx.Situation(score=score, other=other, panic=panic))
        assert_same_odds(check, (2 @ d6).map(judge, score + other))


@pytest.mark.parametrize("loyalty", [-100, 0, 1, 50, 66, 99, 100, 300])
def test_adnd1e_odds_are_those_of_d100(loyalty):
    def judge(failed_by):
        bands = [(0, "holds"), (15, "fall_back"), (30, "retreat"), (50, "flee")]
        return next((outcome for most, outcome in bands if failed_by <= most), "surrender")

    for other in (-200, -35, -1, 0, 1, 35, 200):
        check = adnd1e.assess(adnd1e.Situation(loyalty=loyalty, other=other))
        assert_same_odds(check, (d100 + other - loyalty).map(judge))


@pytest.mark.parametrize("rating", range(2, 21))
def test_siege_odds_are_those_of_2d10(rating):
    for other in (-20, -1, 0, 1, 20):
        check = siege.assess(siege.Situation(rating=rating, other=other))
        assert_same_odds(check, (2 @ d10 <= rating + other).if_else("holds", "breaks"))


def test_keeping_the_lowest_die_has_the_odds_of_the_lower_of_two():
    dice = Dice(2, 20, keep_lowest=True)
    for score in range(21):
        check = Check(dice, Method.ADJUST_SCORE, (Term("Score", score),), (HOLDS, FLEE))
        assert_same_odds(check, (d20.lowest(2) <= score).if_else("holds", "flee"))
