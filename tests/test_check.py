"""A check and its result, apart from any rule set."""

from fractions import Fraction
from random import Random

import pytest

from morale.core.bands import Natural
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.errors import FieldError
from morale.core.wording import arithmetic, goal, percent
from morale.engine.outcomes import FEARLESS, FLEE, HOLDS, SHARED
from morale.engine.panic import PANIC
from morale.rules import bx

TWO_D6, D100 = Dice(2, 6), Dice(1, 100)


def make(score=7, modifier=0, dice=TWO_D6, method=Method.ADJUST_SCORE, **more):
    return Check(dice, method, (Term("Base", score),), (HOLDS, FLEE), (Term("Other", modifier),), **more)


def test_elite_troops_losing_in_their_lair_hold_on_ten():
    """8 for training, 1 for elite, -1 for losing and 2 for the lair: only 11 and 12, three throws, fail."""
    check = bx.assess(bx.Situation(kind="trained", elite=True, tide="losing", defending=2))
    assert (check.score, check.modifier, check.hold_chance) == (9, 1, Fraction(33, 36))
    assert [check.resolve(roll).outcome for roll in (10, 11)] == ["holds", "flee"]


@pytest.mark.parametrize(
    ("method", "modifier", "worst", "helps"),
    [
        (Method.ADJUST_SCORE, +2, 9, True),
        (Method.ADJUST_SCORE, -2, 5, False),
        (Method.ADJUST_ROLL, +2, 5, False),
        (Method.ADJUST_ROLL, -2, 9, True),
    ],
)
def test_plus_helps_on_the_score_and_hurts_on_the_roll(method, modifier, worst, helps):
    check = make(7, modifier, method=method)
    assert check.resolve(worst).outcome == "holds"
    assert check.resolve(worst + 1).outcome == "flee"
    assert method.helps(modifier) is helps


@pytest.mark.parametrize(("roll", "margin"), [(2, 0), (7, 0), (8, 1), (12, 5)])
def test_a_result_says_how_far_the_roll_failed(roll, margin):
    assert make().resolve(roll).failed_by == margin


def test_no_face_succeeds_or_fails_automatically():
    assert make(7, +5).resolve(12).outcome == "holds"
    assert make(7, -6).resolve(2).outcome == "flee"


@pytest.mark.parametrize(("outcome", "chance"), [("fearless", 1), ("will_not_fight", 0)])
def test_a_certain_outcome_ignores_the_dice(outcome, chance):
    check = make(fixed=SHARED[outcome])
    assert {check.resolve(roll).outcome for roll in range(2, 13)} == {outcome}
    assert check.odds() == {outcome: 1}
    assert check.hold_chance == chance


def test_odds_come_best_first():
    assert list(make(naturals=(Natural(12, PANIC),)).odds()) == ["holds", "flee", "panic"]


@pytest.mark.parametrize("roll", [1, 13, -7, 7.0, "7", None, True])
def test_a_roll_the_dice_cannot_make_is_refused_with_their_range(roll):
    with pytest.raises(FieldError, match="roll takes a whole number from 2 to 12") as caught:
        make().resolve(roll)
    assert caught.value.field == "roll"


@pytest.mark.parametrize("faces", [(3, 3), (7,), (0, 7), (1, 2, 4)])
def test_faces_must_be_the_dice_that_make_the_roll(faces):
    with pytest.raises(FieldError, match=r"faces takes .*2d6"):
        make().resolve(7, faces)


def test_a_seed_repeats_a_roll():
    assert make(dice=D100).roll(Random(4)) == make(dice=D100).roll(Random(4))


def test_rolling_reaches_every_total_and_shows_its_faces():
    rng = Random(1)
    results = [make().roll(rng) for _ in range(500)]
    assert {result.roll for result in results} == set(range(2, 13))
    assert all(len(result.faces) == 2 and sum(result.faces) == result.roll for result in results)


def test_arithmetic_puts_the_modifier_where_the_book_does():
    on_roll = make(55, 35, D100, Method.ADJUST_ROLL)
    assert arithmetic(on_roll.resolve(48)) == "48 + 35 = 83 against 55: fails by 28"
    assert arithmetic(make(8, -1).resolve(7)) == "7 against 8 − 1 = 7: holds"


@pytest.mark.parametrize(
    ("check", "words"),
    [
        (make(8, -1), "Needs 7 or less"),
        (make(11, +1), "Cannot fail"),
        (make(3, -2), "Cannot hold"),
        (make(fixed=FEARLESS), "No roll"),
    ],
)
def test_the_goal_says_what_the_dice_must_show(check, words):
    assert goal(check) == words


@pytest.mark.parametrize(
    ("chance", "text"), [("0", "0%"), ("1/400", "<1%"), ("7/12", "58%"), ("399/400", ">99%"), ("1", "100%")]
)
def test_a_percentage_never_rounds_to_a_false_certainty(chance, text):
    assert percent(Fraction(chance)) == text
