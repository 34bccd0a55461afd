"""Newcomers inherit nothing, a wrong count brings none, and a place's bonus stays behind."""

from random import Random

import pytest

from morale.core.errors import MoraleError
from morale.engine.reference import rulings
from morale.engine.registry import fight_rules, game_of, rule_set
from morale.engine.tracker import PLACE, REINFORCEMENTS
from morale.play.fight.casualties import HitPoints, Mark
from morale.play.fight.checks import Overrule, ToTheDeath
from morale.play.fight.forms import draft_of, empty_fight, read_specs, rolled
from morale.play.fight.hit_points import for_more, listed
from morale.play.fight.movement import Arrive
from morale.play.fight.prompts import prompt
from morale.play.fight.roster import Edit, Reinforce
from morale.play.fight.state import Status
from tests.play.events import added, begun, checked, owed, played, slain, with_spec

HOLD, FAIL = 2, 11


def recount(fight, count, **how):
    return played(fight, Edit(1, fight.group(1).spec._replace(count_=count), **how))


def by_button(fight, many):
    return played(fight, Reinforce(1, many))


def by_count(fight, many):
    return recount(fight, len(fight.group(1).members) + many)


def members(fight):
    return [group.members for group in fight.groups]


def passed_twice():
    return checked(slain(checked(slain(begun("bx", count=8)), HOLD), 3), HOLD)


def last_stand():
    return checked(begun("bx", count=8, cornered=1, prisoners_killed=1), FAIL)


def sworn():
    return played(begun("bx", count=8), ToTheDeath(1, None))


@pytest.mark.parametrize("reinforce", [by_button, by_count])
@pytest.mark.parametrize("resolved", [passed_twice, last_stand, sworn])
def test_those_who_join_a_group_that_has_stopped_checking_still_check(resolved, reinforce):
    before = resolved()
    fight = reinforce(before, 12)
    assert fight.group(1) == before.group(1)
    assert (fight.group(2).name(), fight.group(2).members, owed(fight)) == ("Goblins B", "u" * 12, {})
    assert owed(slain(fight, 6, group=2)) == {2: {"first_death", "half_gone"}}


@pytest.mark.parametrize("reinforce", [by_button, by_count])
def test_fresh_orcs_do_not_arrive_retreating(reinforce):
    fight = reinforce(checked(begun("adnd1e", count=8), 70), 4)
    assert fight.stance(fight.group(1)).outcome == "retreat"
    assert (fight.group(2).members, fight.stance(fight.group(2))) == ("uuuu", None)


def test_one_pass_before_they_came_is_not_the_first_of_their_two():
    fight = by_button(checked(begun("bx", count=4), HOLD), 4)
    assert members(fight) == ["u" * 8]
    assert owed(slain(checked(slain(fight), HOLD), 3)) == {1: {"half_gone"}}


def test_overruling_that_pass_leaves_none_owing():
    fight = played(by_button(checked(begun("bx", count=4), HOLD), 2), Overrule(1, None, "flee"))
    assert (members(fight), fight.group(1).nerves[0].passes) == (["ffffuu"], 0)


def test_a_companys_reinforcements_keep_its_key_and_are_spared_its_losses():
    fight = with_spec(begun("bx", count=8), role="follower", follower="pikes")
    fight = by_button(checked(slain(checked(slain(fight), HOLD), 3), HOLD), 2)
    assert (fight.group(2).spec.role, fight.group(2).spec.follower, owed(fight)) == ("follower", "pikes", {})


def test_a_fallen_leader_is_not_reinforced():
    with pytest.raises(MoraleError, match="one creature"):
        by_button(slain(begun("bx", is_leader=1)), 1)


@pytest.mark.parametrize("reinforce", [by_button, by_count])
def test_without_hit_dice_they_have_the_average(reinforce):
    fight = begun("bx", hit_points="6, 7, 2")
    assert listed(reinforce(fight, 2).group(1).spec) == (6, 7, 2, 5, 5)
    assert listed(reinforce(slain(fight, 3), 2).group(2).spec) == (5, 5)


def test_with_hit_dice_each_rolls_its_own():
    spec = begun("bx", hit_points="6, 7, 2", hit_dice="2+1").group(1).spec
    assert set(for_more(spec, 1000, Random(1))) == set(range(3, 18))


def test_one_number_for_all_serves_them_too_and_none_serves_none():
    assert for_more(begun("bx", count=3, hit_points=4, hit_dice=2).group(1).spec, 2, Random(1)) == (4, 4)
    assert for_more(begun("bx", count=3, hit_dice=2).group(1).spec, 2, Random(1)) == ()


def test_the_form_takes_a_new_count_though_hit_points_were_listed():
    fight = begun("bx", hit_points="6, 7, 2", hit_dice=10)
    old = fight.group(1).spec
    draft = draft_of(fight, old)
    assert read_specs(fight, draft | {"count": "5"}, old)[0].hit_points == (6, 7, 2, 5, 5)
    assert read_specs(fight, draft | {"count": "2"}, old)[0].hit_points == (6, 7)
    (spec,) = read_specs(fight, rolled(draft | {"count": "5"}, Random(1), old), old)
    points = listed(played(fight, Edit(1, spec)).group(1).spec)
    assert points[:3] == (6, 7, 2)
    assert [10 <= each <= 80 for each in points[3:]] == [True, True]
    with pytest.raises(MoraleError, match="3 numbers for 5"):
        read_specs(fight, draft | {"count": "5"})


def test_a_correction_keeps_the_fallen_and_the_hurt_with_their_own_hit_points():
    fight = begun("bx", hit_points=",".join(map(str, range(1, 15))))
    fight = played(fight, Mark(1, (9, 13), Status.SLAIN), HitPoints(1, 11, 5))
    group = recount(fight, 3, correction=True).group(1)
    assert (group.members, listed(group.spec), group.hit_points(1)) == ("kuk", (10, 12, 14), (5, 12))


def test_a_correction_cannot_go_below_the_fallen():
    fight = slain(begun("bx", count=14), 4)
    assert members(recount(fight, 4, correction=True)) == ["kkkk"]
    with pytest.raises(MoraleError, match="at least 4"):
        recount(fight, 3, correction=True)


def test_those_who_were_miscounted_were_there_all_along():
    fight = recount(passed_twice(), 10, correction=True)
    assert (members(fight), owed(slain(fight, 3))) == (["kkkkuuuuuu"], {})


def test_a_half_that_was_never_truly_reached_calls_its_check_later():
    fight = slain(begun("bx", count=4), 2)
    assert owed(recount(fight, 8, correction=True)) == {1: {"first_death"}}
    assert owed(slain(recount(checked(fight, HOLD), 8, correction=True), 2)) == {1: {"half_gone"}}


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ("bx", {"defending": 2, "cornered": 1}),
        ("adnd1e", {"defending_home": 1}),
        ("adnd2e", {"defending_home": 1, "defensive_terrain": 1, "cornered": 1}),
        ("dnd5e", {"cornered": 1}),
        ("wwn", {"cornered": 1}),
        ("acks", {"cornered": 1}),
    ],
)
def test_a_place_stays_behind_and_the_rest_goes_with_them(rules, place):
    there = played(empty_fight(rules, {}), Arrive(begun(rules, count=4, other=1, **place).group(1)))
    never_there = added(empty_fight(rules, {}), count=4, other=1)
    assert prompt(there, there.group(1)) == prompt(never_there, never_there.group(1))
    assert PLACE in rulings(rule_set(rules))


@pytest.mark.parametrize("rules", fight_rules())
def test_every_game_declares_its_place_and_shows_the_ruling(rules):
    game = game_of(rules)
    fields = game.morale.situation.fields.keys()
    assert {"cornered"} & fields <= set(game.tracker.place) <= fields
    assert set(REINFORCEMENTS) <= set(rulings(game.morale))
