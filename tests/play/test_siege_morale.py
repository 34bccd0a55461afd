"""Checks, surrender, the chart, the ways into a siege and what its players see."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morale.play.siege.checks import unit_check
from morale.play.siege.outlook import curve
from morale.store.records.packing import unpack
from tests.effort import runs
from tests.web.sieges import FAIL, HOLD, SiegeTab, siege


def test_the_set_up_gives_each_side_its_units_at_their_quality():
    table = siege(name="Hornburg", day=7, defenders=2, defender_quality="militia", attacker_quality="elite")
    assert (table.host.title, table.state.day) == ("Hornburg · Morale", 7)
    assert [(u.side, u.rating) for u in table.state.units] == [("defender", 10)] * 2 + [("attacker", 14)]
    assert not table.offers("undo")


def test_a_failed_check_drops_a_unit_one_step_and_an_equal_roll_holds():
    table = siege()
    assert [table.roll(1, total).orders[0] for total in (12, 13, 12, 13)] == [
        "good",
        "shaken",
        "shaken",
        "routed",
    ]
    assert "Roll for Garrison" not in [control.label for control in table.controls()]


def test_a_rally_lifts_a_unit_one_step_and_costs_nothing_when_failed():
    table = siege().edit(1, order="routed")
    assert [table.rally(1, n).orders[0] for n in (13, 12, 13, 12)] == ["routed", "shaken", "shaken", "good"]
    assert not table.offers("rally")


def test_a_whole_side_checks_without_its_routed_and_rallies_without_its_steady():
    table = siege(defenders=3).edit(2, order="routed").load(6, 6, 6, 7).tap("Roll for all")
    assert table.orders == ["good", "routed", "shaken", "good"]
    assert table.load(1, 1, 10, 10).tap("Rally all").orders == ["good", "shaken", "shaken", "good"]


def test_real_dice_for_a_side_skip_a_unit_left_blank():
    table = siege(attackers=3).send("my_dice", "attacker").submit(u2=FAIL, u4=HOLD)
    assert (table.orders, len(table.app.screen.latest)) == (["good", "shaken", "good", "good"], 3)


def test_each_unit_shows_its_odds():
    # Of the 100 throws of 2d10, 64 are 12 or less and 36 are 9 or less.
    assert re.findall(r"holds (\d+)%", siege().facts(atrocities=1).text()) == ["36", "64"]


def garrison(defenders, attackers):
    table = siege(defenders=len(defenders), attackers=len(attackers))
    for unit, rating in enumerate(defenders + attackers, 1):
        table.edit(unit, rating=rating)
    return table


@pytest.mark.parametrize(
    ("defenders", "attackers", "why"),
    [
        ([4], [], "4, and a commander yields at 4 or less"),
        ([3, 5], [12], "4, and a commander yields at 4 or less"),
        ([4, 4, 5], [12], None),
        ([8], [18], "8, 10 or more below the attackers' 18"),
        ([8, 9], [18, 19], "8.5, 10 or more below the attackers' 18.5"),
        ([8], [18, 18, 17], None),
        ([8, 8, 9], [18], None),
    ],
)
def test_a_commander_would_surrender_at_4_or_at_10_below_the_attackers(defenders, attackers, why):
    table = garrison(defenders, attackers)
    assert table.warned == bool(why)
    assert not why or f"average morale is {why}." in table.text()


@pytest.mark.parametrize(
    ("table", "day"),
    [
        (lambda: garrison([6], [12]), 81),
        (lambda: garrison([7], [12]), 101),
        (lambda: garrison([11], [20]).record("modifier", value=2, side="attacker", day=25), 25),
        (lambda: siege(water=4).facts(atrocities=1), 14),
    ],
    ids=["day 81", "day 101", "ten below", "thirst"],
)
def test_the_projected_day_is_the_first_with_a_warning(table, day):
    table = table()
    assert f"If nothing changes, the garrison yields on day {day}." in table.text()
    assert [table.wait(each).warned for each in (day - 1, day)] == [False, True]


def test_a_garrison_that_stays_above_both_thresholds_never_yields():
    assert "the garrison never yields" in garrison([8], [12]).text()


def test_surrender_is_never_forced_and_a_players_commander_is_not_warned():
    table = garrison([4], [12]).tap("Next day")
    assert (table.warned, table.orders, table.offers("check")) == (True, ["good", "good"], True)
    assert not table.send("command", "player", 1).warned
    assert "never has to yield" in table.text()
    assert table.send("command", "player", 0).warned


def test_a_unit_counts_in_the_average_while_it_is_there_routed_or_not():
    table = siege().day(5).add("defender", rating=6, until=9).edit(3, order="routed")
    assert [row[:2] for row in table.table()[:3]] == [["1", "12"], ["5", "9"], ["10 (ahead)", "12"]]


def test_a_siege_with_no_units_left_still_draws():
    table = siege().send("unit", 1).tap("Remove was never here").send("unit", 2).tap("Remove was never here")
    assert (table.warned, table.table()) == (False, [["1", "none", "none", ""]])


def test_the_charts_table_has_every_fact_that_the_chart_marks():
    table = siege().day(5).record("sortie", lost=20).record("food", days=9, day=25)
    assert [row for row in table.table() if row[3]] == [
        ["5", "12", "12", "Sortie: lost 20 of 100"],
        ["25 (ahead)", "12", "11", "Food: 9 days left"],
    ]


@pytest.mark.parametrize("day", ["-1", "10000", "4.5", "soon"])
def test_a_day_out_of_range_gets_a_message_and_changes_nothing(day):
    table = siege()
    assert "0 to 9999" in table.attempt("day", value=day)
    assert not table.reload().offers("undo")


def test_no_step_goes_past_the_last_day():
    table = siege(day=9995)
    assert "0 to 9999" in table.attempt("step", 7)
    assert table.state.day == 9995


@pytest.mark.parametrize(
    ("sheet", "fields", "says"),
    [
        (("unit", 1), {"rating": 1}, "2 to 20"),
        (("add_unit", "attacker"), {"rating": 21}, "2 to 20"),
        (("add_unit", "attacker"), {"count": 99}, "at most 100"),
        (("unit", 1), {"since": 5, "until": 4}, "5 or later"),
        (("record", "sortie"), {"sent": 50, "lost": 51}, "0 to 50"),
        (("record", "sortie"), {"lost": -1}, "from 0"),
        (("record", "sortie"), {"sent": 0}, "from 1"),
        (("record", "water"), {"days": 3, "day": 10000}, "0 to 9999"),
        (("record", "modifier"), {"value": 21}, "-20 to 20"),
        (("record", "modifier"), {"value": 1, "day": 5, "until": 4}, "5, the first day, or later"),
        (("my_dice", "defender"), {"u1": 21}, "2 to 20"),
    ],
    ids=str,
)
def test_a_value_out_of_range_gets_a_message_and_changes_nothing(sheet, fields, says):
    table = siege()
    before = table.state
    assert says in table.send(*sheet).fill(**fields).attempt("submit")
    assert table.send("close").reload().state == before


def test_a_unit_that_was_given_a_number_after_the_longest_name_can_be_edited():
    assert siege().add("defender", name="W" * 80, count=2).edit(3, rating=9).state.unit(3).rating == 9


FACTS = {"day": 45, "cannon": "attackers", "sortie_failed": 1, "days_without_water": 5, "other": 2}


def test_a_new_link_makes_one_defender_with_those_facts_once():
    table = SiegeTab().follow(rating=14, name="Elves", **FACTS).reload()
    assert [(u.side, u.name, u.rating) for u in table.state.units] == [("defender", "Elves", 14)]
    assert (table.state.day, table.modifiers[0], table.due) == (45, -4, False)
    assert len(table.storage.records("siege")) == 1
    assert table.tap("Next day").due


def test_thirst_may_be_older_than_the_siege():
    table = SiegeTab().follow(day=2, days_without_water=20).reload()
    assert (table.modifiers[0], table.orders, table.due) == (-5, ["shaken"], False)


@pytest.mark.parametrize(
    ("fields", "says"), [({"rating": 21}, "2 to 20"), ({"day": -1}, "0 to 9999"), ({"wintr": 1}, "winter")]
)
def test_a_bad_new_link_is_explained_and_saves_nothing(fields, says):
    table = SiegeTab().follow(**fields)
    assert says in table.problem
    assert table.storage.records() == {}


@pytest.mark.parametrize(("side", "modifiers"), [("defender", (-4, 0)), ("attacker", (-6, 2))])
def test_a_quick_check_becomes_a_siege_in_one_tap(side, modifiers):
    table = SiegeTab().go("#/check/siege").fill(side=side, rating=14, **FACTS).send("carry_on")
    assert [(unit.side, unit.rating) for unit in table.state.units] == [(side, 14)]
    assert (table.state.day, table.modifiers) == (45, modifiers)


def test_the_players_see_their_own_units_and_stores():
    table = siege(water=9).facts(winter=1).roll(1, FAIL)
    cards = {
        s: json.dumps(unpack(table.card(s).split("#")[1])[1]) for s in ("defender", "attacker", "neither")
    }
    words = ("winter", "Garrison", "shaken", "9 days left", "Besiegers", "12")
    assert {side: [word for word in words if word in card] for side, card in cards.items()} == {
        "defender": ["winter", "Garrison", "shaken", "9 days left"],
        "attacker": ["winter", "Besiegers"],
        "neither": ["winter"],
    }
    assert table.player_link() == table.card("neither")


@pytest.mark.parametrize("players", ["defender", "attacker", "neither"])
def test_nothing_of_the_other_sides_morale_or_stores_changes_the_players_link(players):
    table = siege().day(20)
    link = table.card(players)
    for unit, side in enumerate(("defender", "attacker"), 1):
        if side != players:
            table.edit(unit, name="Secret", rating=3).roll(unit, FAIL).add(side)
            table.record("modifier", name="Plague", value=-9, side=side)
    if players != "defender":
        table.record("water", day=2, days=0).record("food", day=2, days=0).record("hunger", value=-3).facts(
            relief="expected"
        )
    assert table.card(players) == link


DAYS, SIDES = st.integers(0, 110), st.sampled_from(["defender", "attacker"])


def form(action, arg, **fields):
    return st.tuples(st.just(action), arg, st.just(""), st.fixed_dictionaries(fields))


def tap(action, arg, value=None):
    return st.tuples(st.just(action), arg, st.just("") if value is None else value, st.none())


TAPS = st.one_of(
    tap("day", st.just(""), DAYS),
    tap("fact", st.sampled_from(["winter", "atrocities", "storm", "breach"]), st.integers(0, 1)),
    tap("fact", st.just("relief"), st.sampled_from(["none", "expected", "challenging"])),
    tap("check", SIDES),
    tap("rally", SIDES),
    tap("erase", st.integers(1, 6)),
    form("record", st.sampled_from(["water", "food"]), day=DAYS, days=st.integers(0, 9)),
    form("record", st.just("hunger"), day=DAYS, value=st.integers(-3, 0)),
    form("record", st.just("sortie"), day=DAYS, lost=st.integers(0, 100), drew_blood=st.booleans()),
    form("record", st.just("modifier"), value=st.integers(-4, 4), side=SIDES, until=DAYS),
    form("add_unit", SIDES, rating=st.integers(2, 20), since=st.integers(0, 30), until=DAYS),
    form("unit", st.just(1), rating=st.integers(2, 20), immune=st.booleans()),
)


def played(taps):
    """The tab, and its state after each tap that was not refused."""
    table = siege(defenders=2, water=15, food=5)
    states = [table.state]
    for *event, fields in taps:
        table.attempt(*event)
        if fields:
            table.fill(**fields).attempt("submit")
            table.send("close")
        if len(table.app.screen.records.log(table.key).done) == len(states):
            states.append(table.state)
        assert table.state == states[-1]
    return table, states


@settings(max_examples=runs(12))
@given(st.lists(TAPS, min_size=5, max_size=15))
def test_the_charts_average_for_a_day_is_the_average_of_the_units_own_checks(taps):
    state = played(taps)[0].state
    points = curve(state)
    for day in range(130):
        point = [point for point in points if point.day <= day][-1]
        for side in ("defender", "attacker"):
            units = [unit for unit in state.units if unit.side == side and unit.present(day)]
            limits = [unit_check(state._replace(day=day), unit, rally=True).limit for unit in units]
            assert getattr(point, side) == Fraction(sum(limits), len(limits)), (day, side)


@settings(max_examples=runs(10))
@given(st.lists(TAPS, min_size=5, max_size=15))
def test_undo_redo_a_reload_and_a_link_restore_a_siege_exactly(taps):
    table, states = played(taps)
    screen, log = table.html, table.log()
    assert (table.reload().html, table.log()) == (screen, log)
    assert SiegeTab().go(table.link()).state == states[-1]._replace(name="Siege (from a link)")
    assert [table.tap("Undo").state for _ in states[1:]] == states[-2::-1]
    table.reload()
    assert [table.tap("Redo").state for _ in states[1:]] == states[1:]
