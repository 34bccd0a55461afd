"""What the passing days do to a siege: its length, thirst, hunger and dated facts."""

import re

import pytest

from tests.web.sieges import FAIL, HOLD, SiegeTab, siege


def dry(**more):
    """The siege's day is also the day of thirst."""
    return siege(water=0, **more)


def by_day(table, *days):
    return [table.wait(day).modifiers for day in days]


def stops(table):
    days = []
    while found := re.search(r"Jump ahead to day \d+", table.text()):
        days.append(table.tap(found[0]).state.day)
    return days


@pytest.mark.parametrize(
    ("first", "last", "modifiers"),
    [
        (0, 20, (0, 0)),
        (21, 30, (0, -1)),
        (31, 60, (-1, -1)),
        (61, 80, (-1, -2)),
        (81, 100, (-2, -3)),
        (101, 9999, (-3, -3)),
    ],
)
def test_the_length_of_the_siege_wears_on_each_side_from_its_own_days(first, last, modifiers):
    assert by_day(siege(), first, last) == [modifiers] * 2


def test_time_moves_by_a_day_a_week_or_to_the_next_change():
    table = siege().tap("Next day").tap("+1 week")
    assert table.state.day == 9
    assert stops(table) == [21, 31, 61, 81, 101]


def test_the_next_change_counts_stores_relief_modifiers_and_units():
    table = siege(water=2, food=39).facts(relief="expected").record("modifier", value=1, until=16)
    table.add("attacker", since=50, until=54)
    thirst = [2 + day for day in (1, 3, 5, 6, 8, 9, 10, 11, 12)]
    assert stops(table) == [2, *thirst, 17, 21, 31, 40, 44, 50, 55, 61, 81, 101]


def test_stores_count_down_and_the_day_after_the_last_is_the_first_without():
    table = siege(water=2, food=10)
    assert "Water 2 days left Food 10 days left" in table.text()
    assert by_day(table, 2, 3) == [(0, 0), (-2, 0)]
    assert "Water none for 1 day Food 8 days left" in table.text()


def test_thirst_penalises_the_defenders_and_forces_checks_on_days_3_6_9_and_11():
    table, penalties, checks = dry(), [], []
    for day in range(1, 15):
        penalties.append(table.modifiers)
        if table.due:
            checks.append(day)
            table.roll(1, HOLD)
        table.tap("Next day")
    assert penalties == [(penalty, 0) for penalty in [-2] * 4 + [-3] * 3 + [-4] * 2 + [-5] * 5]
    assert checks == [3, 6, 9, 11]


def test_a_jump_stops_at_each_thirst_check():
    table = siege(water=10)
    assert [table.day(50).tap("Skip check").state.day for _ in range(4)] == [13, 16, 19, 21]
    assert table.day(50).state.day == 50
    assert "Stopped at day 3, short of 8" in dry().tap("+1 week").said


def test_a_thirst_check_is_rolled_by_each_defender_at_the_days_penalty():
    table = dry(defenders=2).day(3).load(5, 5, 5, 6).tap("Roll")
    assert (table.orders, table.due) == (["good", "shaken", "good"], False)


def test_a_thirst_check_stays_due_until_every_unit_has_made_it():
    table = dry(defenders=2).day(3).roll(1, HOLD).tap("Next day")
    assert "1 unit must check for day 3" in table.text()
    assert not table.roll(2, HOLD).due


def test_a_skipped_thirst_check_is_owed_beside_the_next_and_a_rally_settles_neither():
    table = dry().edit(1, order="shaken").day(3).day(6).rally(1, HOLD)
    assert "for day 3" in table.text()
    assert "for day 6" in table.roll(1, HOLD).text()
    assert not table.roll(1, HOLD).due


def test_going_back_does_not_ask_for_a_thirst_check_twice():
    assert dry().day(3).roll(1, HOLD).day(1).day(5).state.day == 5


@pytest.mark.parametrize("why", [{"immune": True}, {"order": "routed"}, {"until": 2}], ids=str)
def test_a_jump_does_not_stop_when_nobody_has_to_check(why):
    table = dry().edit(1, **why).day(30)
    assert (table.state.day, table.due) == (30, False)


def test_day_12_of_thirst_shakes_those_in_good_order_and_none_can_rally():
    table = dry(defenders=3).edit(2, order="shaken").edit(3, order="routed").wait(11)
    assert (table.orders, table.offers("rally")) == (["good", "shaken", "routed", "good"], True)
    table.tap("Next day")
    assert (table.orders, table.offers("rally")) == (["shaken", "shaken", "routed", "good"], False)
    assert table.attempt("rally", "defender")
    assert table.tap("Undo").orders[0] == "good"


def test_a_jump_over_day_12_shakes_the_garrison_even_if_water_came_later():
    table = dry().record("water", days=50, day=15).wait(20)
    assert (table.orders[0], table.offers("rally")) == ("shaken", True)


def test_an_immune_unit_ignores_thirst_and_hunger():
    table = dry(food=0).add("defender", name="Skeletons", immune=True).wait(12).record("hunger", value=-2)
    assert (table.orders, table.modifiers) == (["shaken", "good", "good"], (-7, 0))
    assert "13 against 12" in table.roll(3, 13).said
    assert table.tap("Undo").edit(3, order="shaken").rally(3, 12).orders[2] == "good"


def test_water_ends_the_thirst_and_the_next_one_starts_afresh():
    table = dry().wait(13).record("water", days=2)
    assert (table.modifiers, table.rally(1, 12).orders[0]) == ((0, 0), "good")
    assert by_day(table, 14, 15) == [(0, 0), (-2, 0)]
    assert table.day(40).state.day == 17
    assert [table.wait(day).orders[0] for day in (25, 26)] == ["good", "shaken"]


@pytest.mark.parametrize(("how", "left"), [("added", 11), ("left", 5)])
def test_stores_are_topped_up_or_recounted(how, left):
    assert f"Water {left} days left" in siege(water=10).day(5).record("water", days=5, how=how).text()


def test_finding_the_well_still_dry_does_not_restart_the_thirst():
    assert dry().wait(5).record("water", days=0, how="left").modifiers == (-3, 0)


def test_after_five_days_without_food_the_referee_is_asked_for_a_penalty():
    table = siege(food=2).day(6)
    assert "No food for" not in table.text()
    assert "No food for 5 days The rules we have give no penalty" in table.day(7).text()
    assert table.modifiers == (0, 0)
    assert table.tap("Set a hunger penalty").submit(value=-2).modifiers == (-2, 0)
    assert "No food for" not in table.text()


def test_no_penalty_is_an_answer_to_hunger():
    table = siege(food=0).day(5).tap("Set a hunger penalty").submit().day(9)
    assert "No food for" not in table.text()


def test_food_ends_the_hunger_penalty_and_the_next_famine_asks_again():
    table = siege(food=0).day(5).record("hunger", value=-2).day(8).record("food", days=2)
    assert by_day(table, 7, 8, 14) == [(-2, 0), (0, 0), (0, 0)]
    assert "No food for 5 days" in table.text()


def test_expected_relief_lapses_after_a_day_and_can_be_expected_again():
    table = siege().day(5).facts(relief="expected")
    assert by_day(table, 4, 5, 6) == [(0, 0), (1, -1), (0, 0)]
    assert by_day(table.facts(relief="expected"), 6, 7) == [(1, -1), (0, 0)]


@pytest.mark.parametrize("arrives", [5, 6])
def test_relief_that_arrives_stays(arrives):
    table = siege().day(5).facts(relief="expected").day(arrives).facts(relief="challenging")
    assert by_day(table, arrives, 20) == [(2, -2)] * 2


def test_winter_starts_and_ends():
    table = siege().day(5).facts(winter=1).day(15).facts(winter=0)
    assert by_day(table, 4, 5, 14, 15) == [(0, 0), (-1, -1), (-1, -1), (0, 0)]


@pytest.mark.parametrize(
    ("lost", "drew_blood", "failed", "modifier"),
    [
        (100, True, False, 1),
        (101, True, False, 0),
        (0, False, False, 0),
        (499, True, False, 0),
        (500, True, False, -1),
        (200, False, True, -1),
        (1000, True, True, -2),
        (100, True, True, 0),
    ],
)
def test_a_sortie_of_1000_earns_its_modifiers_from_its_day_on(lost, drew_blood, failed, modifier):
    table = siege().day(5).record("sortie", sent=1000, lost=lost, drew_blood=drew_blood, failed=failed)
    assert by_day(table, 4, 5, 20) == [(0, 0), (modifier, 0), (modifier, 0)]


def test_each_sortie_row_counts_once_and_no_later_sortie_takes_it_away():
    table = siege().record("sortie", lost=60, failed=True).record("sortie", lost=90, failed=True)
    assert table.modifiers == (-2, 0)
    assert table.record("sortie", drew_blood=True).record("sortie", drew_blood=True).modifiers == (-1, 0)


def test_the_articles_elves_are_at_minus_2_on_day_45():
    table = siege().facts(defender_magic="casters", cannon="attackers").day(12).facts(flyers=1)
    table.day(30).record("sortie", sent=200, lost=180, drew_blood=True, failed=True)
    assert table.day(40).facts(relief="challenging").day(45).modifiers[0] == -2
    assert sorted(table.itemised("defender")) == [
        "Attackers have flyers −1 hurts",
        "Cannon: Attackers only −1 hurts",
        "Day: 45 −1 hurts",
        "Own casters, and no enemy magic yet +1 helps",
        "Relief: Challenging attackers +2 helps",
        "Sortie failed to break out −1 hurts",
        "Sortie lost half or more −1 hurts",
    ]


@pytest.mark.parametrize(
    ("side", "during"), [("defender", (-2, 0)), ("attacker", (0, -2)), ("both", (-2, -2))]
)
def test_the_referees_modifier_runs_from_its_first_day_to_its_last(side, during):
    table = siege().record("modifier", name="Plague", value=-2, side=side, day=5, until=9)
    assert by_day(table, 4, 10, 5, 9) == [(0, 0), (0, 0), during, during]
    assert "Plague" in table.itemised("attacker" if during[1] else "defender")[0]


def test_the_referees_modifiers_add_up_and_need_no_end():
    table = siege().record("modifier", value=3).record("modifier", value=-1, day=3, until=3)
    assert by_day(table, 2, 3, 4, 500) == [(3, 0), (2, 0), (3, 0), (0, -3)]


def test_a_correction_moves_the_chart_but_not_a_roll():
    table = siege().day(5).facts(winter=1).day(10).roll(1, 12)
    assert [row[:3] for row in table.table()[:2]] == [["1", "12", "12"], ["5", "11", "11"]]
    table.entry("Winter begins").submit(day=15)
    assert [row[:3] for row in table.table()[:2]] == [["1", "12", "12"], ["15 (ahead)", "11", "11"]]
    assert (table.modifiers, table.orders[0]) == ((0, 0), "shaken")
    table.entry("Winter begins").tap("Erase this").reload()
    assert table.table()[1][0] == "21 (ahead)"
    assert "Breaks : 12 against 12 − 1 = 11" in table.text()
    assert "12 against 12 − 1 = 11: fails by 1" in table.log()


@pytest.mark.parametrize("erase", [False, True], ids=["corrected", "erased"])
def test_redating_a_thirst_that_is_over_does_not_undo_a_rally(erase):
    table = dry().record("water", days=1).wait(15).record("water", days=50).rally(1, HOLD)
    table.entry("Water: 1 day brought in")
    table = table.tap("Erase this") if erase else table.submit(days=2)
    assert table.orders[0] == table.tap("Next day").orders[0] == "good"


def test_learning_that_the_water_ran_out_12_days_ago_shakes_the_garrison():
    table = siege(water=30).day(15).entry("Water: 30 days left").submit(days=3)
    assert (table.orders[0], table.offers("rally")) == ("shaken", False)


def test_routing_from_thirst_ends_a_units_checks():
    table = dry().day(3).roll(1, FAIL).day(6).roll(1, FAIL)
    assert (table.orders[0], table.day(30).state.day) == ("routed", 30)


def test_a_thirst_check_that_was_put_off_is_rolled_at_its_own_days_odds():
    table = dry().day(30).day(30)
    assert (table.state.day, table.modifiers[0]) == (6, -3)
    assert "More are owed after it, for day 6" in table.text()
    assert "10 against 12 − 2 = 10: holds" in table.roll(1, 10).said
    assert "10 against 12 − 3 = 9: fails by 1" in table.roll(1, 10).said


def test_recording_water_without_a_number_starts_no_thirst():
    table = siege().send("record", "water")
    assert "Type the days" in table.attempt("submit")
    assert table.state.entries == ()


def test_correcting_a_thirst_away_restores_those_that_it_alone_shook():
    table = siege(water=0, defenders=2).edit(2, order="shaken").wait(13)
    assert table.entry("Water: 0 days left").submit(days=100).orders == ["good", "shaken", "good"]


def test_a_new_rating_counts_from_today_unless_it_always_held():
    table = siege().day(10).edit(1, rating=6)
    assert [row[:2] for row in table.table()[:2]] == [["1", "12"], ["10", "6"]]
    assert table.edit(1, rating=8, always=True).table()[0][:2] == ["1", "8"]


def test_a_unit_that_is_gone_still_counts_on_the_days_when_it_was_there():
    table = siege(defenders=2).edit(2, rating=6).day(10).send("unit", 2).tap("Gone left or destroyed")
    assert [row[:2] for row in table.table()[:2]] == [["1", "9"], ["10", "12"]]


def test_passing_time_says_what_changed():
    table = siege(food=1).facts(relief="expected").tap("Next day")
    assert "Defenders: no longer relief due within a day." in table.said
    assert "The food is gone." in table.said
    table.record("modifier", value=-8, day=5, until=6).day(9)
    assert "On day 5 the commander would surrender." in table.said


def test_a_hunger_penalty_takes_off_whichever_sign_it_is_typed_with():
    assert siege(food=0).day(5).record("hunger", value=2).modifiers == (-2, 0)


def test_a_link_opened_twice_makes_one_copy_until_that_is_played_on():
    link, other = siege().link(), SiegeTab()
    assert len(other.go(link).go(link).storage.records("siege")) == 1
    assert len(other.tap("Next day").go(link).storage.records("siege")) == 2
