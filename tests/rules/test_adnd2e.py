"""AD&D 2nd edition: 2d10 at or under the rating. Plus helps."""

import pytest
from icepool import d10

from morale import MoraleError
from morale.rules.adnd2e import Situation, assess
from tests.rules.checks import assert_same_odds


def check(**facts):
    return assess(Situation(**facts))


def test_the_rating_starts_at_12_with_no_modifier():
    assert (check().score, check().modifier, str(check().dice)) == (12, 0, "2d10")


@pytest.mark.parametrize(
    ("kind", "rating"),
    [
        ("mindless", 18),
        ("peaceful_animal", 3),
        ("predator", 7),
        ("animal_minded", 12),
        ("semi_intelligent", 11),
        ("low_intelligence", 10),
        ("human", 7),
        ("mob", 9),
        ("militia", 10),
        ("green", 11),
        ("regulars", 12),
        ("elite", 14),
        ("hireling", 12),
        ("henchman", 15),
    ],
)
def test_each_kind_has_its_rating(kind, rating):
    assert check(kind=kind).score == rating


@pytest.mark.parametrize(
    ("low", "high", "band"),
    [
        (2, 4, "unreliable"),
        (5, 7, "unsteady"),
        (8, 10, "average"),
        (11, 12, "steady"),
        (13, 14, "elite"),
        (15, 16, "champion"),
        (17, 18, "fanatic"),
        (19, 20, "fearless"),
    ],
)
def test_the_working_names_the_band_at_both_its_edges(low, high, band):
    for rating in (low, high):
        assert f"({band})" in check(rating=rating).working[0].label


@pytest.mark.parametrize(
    ("name", "value", "modifier"),
    [
        ("cannot_harm", True, -8),
        ("abandoned", True, -6),
        ("losses", "half", -4),
        ("strongest_killed", True, -4),
        ("poorly_treated", True, -4),
        ("numbers", "outnumbered", -4),
        ("losses", "quarter", -2),
        ("surprised", True, -2),
        ("foe_uses_magic", True, -2),
        ("no_enemy_slain", True, -2),
        ("alignment", "chaotic", -1),
        ("leader_differs", True, -1),
        ("earlier_checks", 1, -1),
        ("earlier_checks", 3, -3),
        ("alignment", "lawful", +1),
        ("defensive_terrain", True, +1),
        ("favoured", True, +2),
        ("numbers", "outnumbering", +2),
        ("own_spellcaster", True, +2),
        ("defending_home", True, +3),
        ("hated_foe", True, +4),
        ("other", -5, -5),
        ("cornered", True, 0),
    ],
)
def test_each_circumstance_moves_the_last_roll_that_holds(name, value, modifier):
    found = check(**{name: value})
    assert found.modifier == modifier
    assert found.resolve(12 + modifier).outcome == "holds"
    assert found.resolve(13 + modifier).outcome != "holds"


@pytest.mark.parametrize(
    ("modifier", "hit_dice"),
    [
        (-2, ["1/4", "1/2", "½", "1d4 hp"]),
        (-1, ["1-1", "1d6 hp"]),
        (0, [None, "1", "1+1", "2-1", "3", "3+3"]),
        (+1, ["4", "4+1", "8", "8+3"]),
        (+2, ["9", "9**", "14"]),
        (+3, ["15", "100"]),
    ],
)
def test_hit_dice_count_by_band(modifier, hit_dice):
    assert {each: check(hit_dice=each).modifier for each in hit_dice} == dict.fromkeys(hit_dice, modifier)


def test_modifiers_add_up_without_a_cap():
    assert check(cannot_harm=True, abandoned=True, losses="half", hated_foe=True, hit_dice=9).modifier == -12


@pytest.mark.parametrize(("cornered", "failure"), [(False, "flee"), (True, "surrender")])
def test_any_failure_is_flight_unless_cornered(cornered, failure):
    found = check(cornered=cornered)
    assert [found.resolve(roll).outcome for roll in (12, 13, 20)] == ["holds", failure, failure]


def test_no_face_holds_or_fails_by_itself():
    assert check(rating=20).resolve(20).outcome == "holds"
    assert check(rating=2, other=-1).resolve(2).outcome == "flee"


@pytest.mark.parametrize("facts", [{"rating": 20, "other": -1}, {"kind": "mindless"}])
def test_the_fearless_and_the_mindless_still_roll(facts):
    assert check(**facts).resolve(20).outcome == "flee"


@pytest.mark.parametrize("facts", [{"rating": 1}, {"rating": 21}, {"rating": 12, "kind": "elite"}])
def test_an_impossible_rating_is_refused(facts):
    with pytest.raises(MoraleError, match="rating"):
        Situation(**facts)


@pytest.mark.parametrize("rating", range(2, 21))
def test_the_odds_are_those_of_2d10(rating):
    for other in (-20, -1, 0, 1, 20):
        holds = 2 @ d10 <= rating + other
        assert_same_odds(check(rating=rating, other=other), holds.if_else("holds", "flee"))
        assert_same_odds(
            check(rating=rating, other=other, cornered=True), holds.if_else("holds", "surrender")
        )
