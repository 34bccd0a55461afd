"""The two switches that a table can set for 1st edition. Plus hurts."""

import pytest

from tests.web.fake import Tab
from tests.web.referee import Referee, fight

ADDITIONS = {"chaotic=1": +5, "hated_foe=1": -15, "defending_home=1": -20, "numbers=outnumbering": -20}


def check(query=""):
    return Referee(fragment=f"#/check/adnd1e?{query}")


def says_house_rule(tab):
    return "house rule" in tab.page.first(".dock").html


@pytest.mark.parametrize(("fact", "worth"), ADDITIONS.items())
def test_the_book_only_drops_each_of_the_articles_additions(fact, worth):
    assert check(fact).shown("modifier") == str(worth)
    assert check(f"{fact}&book_only=1").shown("modifier") == "0"


def test_the_book_only_keeps_the_books_rows():
    assert check("book_only=1&numbers=outnumbered&losses=half&leader=lost").shown("modifier") == "65"


def test_the_book_only_hides_the_additions():
    hidden = ['name="chaotic"', 'name="hated_foe"', 'name="defending_home"', 'value="outnumbering"']
    assert [each for each in hidden if each in check().html] == hidden
    assert [each for each in hidden if each in check().fill(book_only=True).html] == []


@pytest.mark.parametrize(("losses", "worth"), [("none", 0), ("quarter", 5), ("half", 5 + 15)])
def test_stacked_losses_add_the_quarter_row_to_the_half(losses, worth):
    assert check(f"stack_losses=1&losses={losses}").shown("modifier") == str(worth)


@pytest.mark.parametrize(
    ("query", "says"), [("", False), ("stack_losses=1", True), ("book_only=1", True), ("chaotic=1", True)]
)
def test_a_result_says_when_it_was_made_under_a_house_rule(query, says):
    assert says_house_rule(check(f"losses=half&roll=40&{query}")) is says


def test_a_link_gives_the_same_result_whatever_the_device_plays_by():
    stacking, plain = check().fill(stack_losses=True), check()
    links = [tab.fill(losses="half").send("total", value=35).link() for tab in (stacking, plain)]
    for device in (stacking, plain):
        assert [device.go(link).shown("outcome") for link in links] == ["fall_back", "holds"]
    assert plain.storage.records() == {}


@pytest.mark.parametrize("switch", ["book_only", "stack_losses"])
def test_the_switch_is_remembered_for_new_checks_and_fights_and_in_the_backup(switch):
    tab, other = check().fill(**{switch: True}), Tab()
    assert tab.send("reset").entered(switch) == "1"
    assert Tab(tab.storage, "#/check").entered(switch) == "1"
    assert Referee(tab.storage, "#/fight/new").submit().send("table").entered(switch) == "1"
    other.restore(tab.back_up())
    assert other.go("#/check").send("rules", "adnd1e").entered(switch) == "1"


def test_switching_it_off_is_remembered_too():
    tab = check().fill(book_only=True).fill(book_only=False)
    assert Tab(tab.storage, "#/check").entered("book_only") == ""


def test_losses_stack_in_a_fight_and_in_its_link():
    table = fight("adnd1e", count=8, stack_losses=1).mark(1, "Disabled", 4)
    for device in (Referee().go(table.link()), table):
        assert device.modifiers(1) == [5, 10, 15]
        assert "house rule" in device.roll(1, 20).said


def test_a_fight_link_does_not_take_up_the_devices_house_rules():
    table = check().fill(stack_losses=True).start("adnd1e", count=8)
    assert table.mark(1, "Disabled", 4).modifiers(1) == [10, 15]


@pytest.mark.parametrize("book_only", [False, True])
def test_a_fight_by_the_book_has_no_surprise_check_outnumbering_or_fight_to_the_death(book_only):
    table = fight("adnd1e", count=9, flag_surprised=1).players(3).send("table").submit(book_only=book_only)
    assert table.next_round().due == ({} if book_only else {1: {"surprised"}})
    assert table.modifiers(1) == ([] if book_only else [-20])
    assert table.call(1, 1).call(1, 1).more(1).offers("to_the_death") is not book_only


def test_a_link_without_the_devices_house_rules_says_so_and_can_take_them():
    tab = check().fill(stack_losses=True).go("#/check/adnd1e?losses=half")
    assert tab.shown("modifier") == "15"
    assert (tab.tap("Use them").shown("modifier"), tab.offers("own_rules")) == ("20", False)
    assert tab.start("adnd1e", count=8).tap("Use them").mark(1, "Disabled", 4).modifiers(1) == [5, 10, 15]
    assert not tab.offers("own_rules")
