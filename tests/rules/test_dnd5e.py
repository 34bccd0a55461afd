"""D&D 5th edition: d20 plus the Wisdom save, needing 10."""

from fractions import Fraction

import pytest
from icepool import d20

from morale import MoraleError
from morale.rules.dnd5e import Situation, assess
from tests.rules.checks import assert_same_odds
from tests.web.fake import LoadedDice


def check(**facts):
    return assess(Situation(**facts))


@pytest.mark.parametrize(
    ("facts", "least"),
    [({}, 10), ({"wisdom_save": 3}, 7), ({"wisdom_save": -2}, 12), ({"wisdom_save": 1, "other": 2}, 7)],
)
def test_a_total_of_10_holds_and_9_does_not(facts, least):
    assert [check(**facts).resolve(roll).outcome for roll in (least, least - 1)] == ["holds", "flee"]


def test_a_cornered_creature_surrenders_instead():
    found = check(cornered=True)
    assert [found.resolve(roll).outcome for roll in (1, 9, 10)] == ["surrender", "surrender", "holds"]


def test_no_face_holds_or_fails_by_itself():
    assert check(wisdom_save=9).resolve(1).outcome == "holds"
    assert check(wisdom_save=-10, other=-1).resolve(20).outcome == "flee"


@pytest.mark.parametrize(
    ("faces", "roll", "outcome"), [((18, 9), 9, "flee"), ((9, 18), 9, "flee"), ((10, 10), 10, "holds")]
)
def test_the_overwhelmed_keep_the_lower_of_two_dice(faces, roll, outcome):
    dice = LoadedDice()
    dice.faces += faces
    result = check(overwhelmed=True).roll(dice)
    assert (result.faces, result.roll, result.outcome) == (faces, roll, outcome)


def test_disadvantage_squares_the_chance_and_is_no_modifier():
    assert check().hold_chance == Fraction(11, 20)
    assert (check(overwhelmed=True).hold_chance, check(overwhelmed=True).modifier) == (Fraction(121, 400), 0)


@pytest.mark.parametrize("overwhelmed", [False, True])
@pytest.mark.parametrize("roll", [0, 21])
def test_a_real_roll_is_one_d20_even_with_disadvantage(roll, overwhelmed):
    with pytest.raises(MoraleError, match="1 to 20"):
        check(overwhelmed=overwhelmed).resolve(roll)


@pytest.mark.parametrize(("overwhelmed", "die"), [(False, d20), (True, d20.lowest(2))], ids=["d20", "lower"])
def test_the_odds_are_those_of_the_dice(overwhelmed, die):
    for save in range(-10, 12):
        for other in (-1, 0, 2):
            found = check(wisdom_save=save, other=other, overwhelmed=overwhelmed)
            assert_same_odds(found, (die + save + other >= 10).if_else("holds", "flee"))
