"""The editions of `bx`. Outside a fight they differ only in the cap of Old-School Essentials."""

import pytest
from icepool import d6

from morale.engine.registry import RULE_SETS, fight_rules
from morale.rules.bx import Situation, assess
from tests.rules.checks import assert_same_odds


def check(**facts):
    return assess(Situation(**facts))


def test_the_registry_that_the_property_tests_walk_has_every_rule_set():
    assert set(RULE_SETS) >= {"bx", "adnd1e", "siege", "adnd2e", "dnd5e"}
    assert set(fight_rules()) >= {"bx", "adnd1e", "adnd2e", "dnd5e"}


def test_the_edition_starts_as_moldvay():
    assert Situation().edition == "moldvay"


@pytest.mark.parametrize(
    ("facts", "whole", "capped"),
    [
        ({"defending": 2}, 2, 2),
        ({"defending": 2, "tide": "winning"}, 3, 2),
        ({"other": -2}, -2, -2),
        ({"other": -2, "tide": "losing"}, -3, -2),
        ({"other": -4, "defending": 2, "tide": "winning"}, -1, -1),
        ({"house": {"Blessed": 3}}, 3, 2),
    ],
)
def test_ose_and_basic_fantasy_keep_the_total_of_adjustments_to_2_either_way(facts, whole, capped):
    totals = [check(edition=edition, **facts).modifier for edition in ("moldvay", "bfrpg", "ose")]
    assert totals == [whole, capped, capped]


def test_the_cap_leaves_each_adjustment_in_the_working():
    terms = check(edition="ose", tide="winning", defending=2, other=4).modifiers
    assert [term.value for term in terms] == [1, 2, 4, -5]


def test_building_a_score_is_no_adjustment():
    found = check(edition="ose", kind="follower", charisma_modifier=2, treatment=1, tide="winning")
    assert (found.score, found.modifier) == (10, 1)


@pytest.mark.parametrize("edition", ["ose", "bfrpg"])
@pytest.mark.parametrize(("score", "outcome"), [(2, "will_not_fight"), (12, "fearless")])
def test_2_and_12_stay_special(edition, score, outcome):
    assert check(edition=edition, score=score, other=-5).odds() == {outcome: 1}


@pytest.mark.parametrize(("edition", "most"), [("ose", 2), ("bfrpg", 2)])
@pytest.mark.parametrize("score", range(3, 12))
def test_the_odds_are_those_of_2d6(score, edition, most):
    for other in range(-10, 11):
        holds = 2 @ d6 <= score + max(-most, min(other, most))
        found = check(edition=edition, score=score, other=other, panic=False)
        assert_same_odds(found, holds.if_else("holds", "flee"))
