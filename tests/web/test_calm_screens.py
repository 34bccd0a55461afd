"""What the Adventure, Party and Siege screens show, and what they keep a tap further off."""

import re
from itertools import combinations

import pytest

from morale.web.siege import chart
from tests.web.adventures import ROAMING, kept, room, start
from tests.web.page import attribute
from tests.web.party import company, story
from tests.web.referee import Referee
from tests.web.sieges import SiegeTab, siege

TWO_BLOCKS = "Bats (4): HD 1, AC 6, ML 6\n\nToads (2): HD 2, AC 7, ML 8"


def heads(table):
    return [int(each) for each in table.page.values("room") if each]


def standing_out(table):
    return [
        (attribute(each, "data-do"), attribute(each, "data-arg"))
        for each in table.page.all(".primary[data-do]")
    ]


def test_a_room_counts_who_is_in_it_now_and_leaves_out_dice():
    table = kept()
    here = table.host.fragment
    assert heads(table) == [0, 0, 9, 1]
    assert heads(start(table.load(2, 3), "1").kill(1).go(here)) == [4, 0, 9, 1]
    table.send("open", 3).tap("Join the fight in 1. Sluice gate")
    assert heads(table.go(here)) == [13, 0, 0, 1]
    assert heads(table.send("open", 1).tap("End it here")) == [4, 0, 9, 1]


def test_one_room_stands_out_the_first_that_waits_and_then_the_one_that_is_fighting():
    table = kept()
    here = table.host.fragment
    assert standing_out(table) == [("start", "1")]
    assert standing_out(start(table, "3a").go(here)) == [("start", "3")]
    table.send("open", 1).tap("Reaction").send("thrown", value=2)
    assert standing_out(table) == [("start", "1")]


def test_an_adventure_without_rooms_offers_one_way_to_begin():
    table = Referee(fragment="#/adventure/new").send("keep")
    assert [each.label for each in table.controls() if each.action == "add_room"] == ["Add a room"]


def test_each_wandering_fight_is_named_for_what_is_met():
    table = kept(ROAMING)
    here = table.host.fragment
    names = [table.go(here).send("start", entry).state.name for entry in ("1.0", "1.1")]
    assert names == ["Newts (wandering)", "Mud folk (wandering)"]


def test_a_corrected_creature_shows_the_figures_in_use():
    text = kept().send("open", 1).tap("Edit 2d4 Reed men").submit(score=10, hit_points=6).text()
    assert "Morale score 10" in text and "Hit points 6" in text
    above_the_rooms_text = text[: text.index("Rusted chains")]
    assert "morale 7" not in above_the_rooms_text and "hp 4" not in above_the_rooms_text


def test_two_pasted_blocks_are_both_added_in_one_step_and_leave_the_box_empty():
    table = kept().send("open", 2).choose("More…", "correct").paste(TWO_BLOCKS)
    assert "Add all 2" in table.text()
    assert [foe.name for foe in room(table.submit(), "2").foes] == ["Bats", "Toads"]
    assert room(table.tap("Undo"), "2").foes == ()
    assert start(table, "1").app.finder.hits == []


def test_one_of_two_pasted_blocks_can_be_chosen():
    table = kept().send("correct", 2).paste(TWO_BLOCKS).send("take", 1).submit()
    assert [foe.name for foe in room(table, "2").foes] == ["Toads"]


@pytest.mark.parametrize("rules", ["bx", "bx&edition=ose", "bx&edition=bfrpg"])
def test_a_lone_creature_is_never_said_to_have_no_chance_of_breaking(rules):
    table = kept("1. Den\nBear: AC 6; HD 4; hp 20; ML 5\n\n2. Hall\nDust.", rules).send("open", 1).rest()
    assert "Bear" in table.text() and not re.search(r"\b0%", table.text())


def test_the_player_characters_are_counted_as_a_step_and_join_the_next_fight():
    table = Referee(fragment="#/followers").send("count_players", value=4).tap("One more player character")
    assert table.reload().said == "5 player characters."
    assert table.tap("Undo").go("#/fight/new").submit(name="Orcs").members(2) == "uuuu"


def test_the_name_for_killing_prisoners_is_given_and_taken_back():
    table = Referee(fragment="#/followers").send("reputation", "prisoners_killed", 1)
    assert table.go("#/fight/new").submit(name="Orcs").state.prisoners_killed
    table.go("#/followers").send("reputation", "prisoners_killed", 0)
    assert not table.go("#/fight/new").submit(name="Imps").state.prisoners_killed


def test_a_history_and_the_dead_are_drawn_only_when_asked_for():
    table = Referee().enlist("bx", name="Wat", change=1, note="A horse").enlist("bx", name="Hob")
    table.go("#/followers").follower("Hob").tap("Edit Hob").submit(state="dead").send("more_players", 1)
    assert "Hired" not in table.reload().text() and "Hob" not in table.text()
    assert "Hob dead" in table.tap("Dead and departed (1)").text()
    assert "Hired" in table.follower("Wat").text()


def test_deaths_in_a_row_are_one_total_and_undo_takes_back_one():
    table = company(Referee(), heads=12).start("bx").tap("+ Pikes").kill(2, 3)
    assert story(table, "Pikes") == ["hired", "died"]
    assert "3 died" in table.go("#/followers").text()
    assert "2 died" in table.go("#/fight").tap("Undo").go("#/followers").text()


def test_clearing_the_days_of_a_past_water_count_saves_nothing():
    table = siege(water=30).day(20)
    before = table.state
    assert "Type the days" in table.entry("Water: 30 days left").fill(days="").attempt("submit")
    assert table.send("close").state == before


def test_a_count_of_no_water_can_still_be_moved_to_another_day():
    table = siege(water=0).entry("Water: 0 days left").submit(day=2)
    assert [entry.day for entry in table.state.entries] == [2]


def test_clearing_a_rating_does_not_save_the_usual_one():
    table = siege(defender_quality="elite").send("unit", 1).fill(rating="")
    assert "Morale rating is blank" in table.attempt("submit")


@pytest.mark.parametrize("action", ["submit", "depart", "disband", "my_dice"])
def test_a_units_sheet_leaves_alone_another_that_took_its_id_after_an_undo(action):
    one = siege().add("defender", name="Archers")
    two = SiegeTab(one.storage, one.host.fragment).send("unit", 3).fill(rating=5)
    after = one.tap("Undo").add("attacker", name="Sappers").state
    assert after.unit(3).name == "Sappers"
    assert "Another tab" in two.attempt(action, 3)
    assert two.state == after


def test_the_charts_labels_lie_under_the_plot_and_clear_of_each_other():
    table = siege(water=90, food=90)
    for day in range(2, 80, 7):
        table.day(day).facts(storm=int(day % 2 == 0))
    found = [(each.attrs["x"], each.attrs["y"], each.text()) for each in table.page.all("text.mark")]
    labels = [(int(x), int(x) + chart.LETTER * len(words), int(y)) for x, y, words in found]
    assert len(labels) > 3
    assert all(y > chart.DAYS > chart.BOTTOM and right <= chart.WIDTH for _, right, y in labels)
    assert all(a[2] != b[2] or a[1] <= b[0] for a, b in combinations(labels, 2))
