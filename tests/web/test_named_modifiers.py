"""A referee's own named modifiers."""

import pytest

from tests.web.fake import Tab
from tests.web.library import chips
from tests.web.referee import Referee, fight

HOUSE = "†"


def with_chip(rules="bx", name="Blessed", value=1):
    return Referee(fragment=f"#/check/{rules}").save_modifier(name, value)


def result(tab):
    return tab.page.first("#result").html


def test_a_saved_modifier_is_a_chip_that_counts_only_while_it_is_on():
    tab = with_chip().reload()
    assert (chips(tab), tab.shown("modifier")) == (["Blessed:+1"], "0")
    assert tab.tick("Blessed:+1").shown("modifier") == "1"
    assert tab.tick("Blessed:+1", on=False).shown("modifier") == "0"


def test_chips_add_up_with_each_other_and_with_the_book():
    tab = with_chip().save_modifier("Hungry", -4).tick("Blessed:+1").tick("Hungry:-4").fill(defending=1)
    assert tab.shown("modifier") == "-2"


def test_a_chip_belongs_to_one_rule_set():
    assert chips(with_chip("adnd2e").go("#/check/siege")) == []


@pytest.mark.parametrize(
    ("rules", "roll", "plain", "blessed"),
    [
        ("bx", 9, "flee", "holds"),
        ("adnd1e", 49, "holds", "fall_back"),
        ("siege", 14, "breaks", "holds"),
        ("adnd2e", 14, "flee", "holds"),
        ("dnd5e", 8, "flee", "holds"),
    ],
)
def test_it_takes_the_rule_sets_sign_and_a_link_gives_the_same_result_anywhere(rules, roll, plain, blessed):
    tab = with_chip(rules, value=2).send("total", value=roll)
    assert (tab.shown("outcome"), HOUSE in result(tab)) == (plain, False)
    tab.tick("Blessed:+2").send("total", value=roll)
    for device in (tab, Tab().go(tab.link()), with_chip(rules, value=-5).go(tab.link())):
        assert (device.shown("outcome"), device.shown("modifier")) == (blessed, "2")
        assert "Blessed" in result(device) and HOUSE in result(device)


def test_a_chip_from_a_link_can_be_switched_off_and_is_not_saved():
    tab = Tab(fragment="#/check/bx?house=Blessed:+1;Hungry:-2")
    assert tab.tick("Hungry:-2", on=False).shown("modifier") == "1"
    assert tab.tick("Hungry:-2").shown("modifier") == "-1"
    assert tab.storage.records() == {}


def test_saving_a_name_again_changes_its_modifier():
    assert chips(with_chip().save_modifier("blessed", 2).reload()) == ["blessed:+2"]


def test_the_book_only_sets_the_referees_chips_aside_and_does_not_erase_them():
    tab = with_chip("adnd1e").tick("Blessed:+1").fill(book_only=True)
    assert (chips(tab), tab.shown("modifier")) == ([], "0")
    assert chips(tab.reload().fill(book_only=False)) == ["Blessed:+1"]


@pytest.mark.parametrize("name", ["Oath: sworn", "50% & more?", "a=b+c #1", "Grüm 🐺", '<img src="x">'])
def test_an_odd_name_survives_a_link_as_text(name):
    other = Tab().go(with_chip(name=name).tick(f"{name}:+1").link())
    assert (chips(other), other.shown("modifier"), "<img" in other.html) == ([f"{name}:+1"], "1", False)


def test_a_semicolon_does_not_split_a_modifier_in_two():
    tab = with_chip(name="Cold:+3; wet", value=-1)
    (chip,) = chips(tab)
    assert Tab().go(tab.tick(chip).link()).shown("modifier") == "-1"


def test_a_removed_chip_is_gone_for_good():
    tab = with_chip().save_modifier("Hungry", -2).tap("Your named modifiers…").tap("Remove Blessed")
    assert chips(tab.reload()) == ["Hungry:-2"]


def test_another_tab_sees_a_new_chip():
    one = Tab(fragment="#/check/bx")
    Tab(one.storage, "#/check/bx").save_modifier("Blessed", 1)
    assert chips(one.send("storage")) == ["Blessed:+1"]


def test_a_restored_campaign_has_its_own_chips_and_leaves_ours_alone():
    other = with_chip(name="Hungry", value=-2)
    ours = other.campaign.id
    other.restore(with_chip().back_up())
    assert chips(other.go("#/check/bx")) == ["Blessed:+1"]
    assert chips(other.go("#/saved").send("switch", ours).go("#/check/bx")) == ["Hungry:-2"]


def test_a_chip_counts_in_a_fight_and_in_its_link_and_the_log_says_so():
    table = fight("bx", count=8).send("table").save_modifier("Blessed", 1)
    table.send("edit", 1).tick("Blessed:+1").submit().kill(1)
    for device in (Referee().go(table.link()), table):
        assert (device.roll(1, 8).shown("outcome"), "house rule" in device.said) == ("holds", True)


def test_a_check_hands_its_chips_to_the_fight_or_the_siege():
    assert with_chip().tick("Blessed:+1").send("carry_on").modifiers(1) == [1]
    assert f"Blessed {HOUSE}" in with_chip("siege").tick("Blessed:+1").send("carry_on").text()


@pytest.mark.parametrize(
    ("name", "value"),
    [("", 1), ("Blessed", 0), ("Blessed", 11), ("Blessed", -11), ("Blessed", "x"), ("n" * 41, 1)],
)
def test_a_modifier_needs_a_short_name_and_a_number_in_range(name, value):
    tab = Tab(fragment="#/check/bx").tap("Your named modifiers…").fill(name=name, value=value)
    assert tab.attempt("submit")
    assert tab.storage.records() == {}


def test_the_41st_modifier_is_refused_and_the_rest_are_kept():
    tab = Tab(fragment="#/check/bx")
    for number in range(40):
        tab.save_modifier(f"Omen {number}", 1)
    assert "40" in tab.tap("Your named modifiers…").fill(name="One more", value=1).attempt("submit")
    assert len(chips(tab.reload())) == 40


@pytest.mark.parametrize(
    "house",
    ["Blessed", "Blessed:", ":+1", "Blessed:0", "Blessed:+11", ";".join(f"n{at}:1" for at in range(41))],
    ids=lambda house: house[:12],
)
def test_a_link_with_a_bad_modifier_gives_an_error_and_no_result(house):
    tab = Tab(fragment=f"#/check/bx?house={house}&roll=7")
    assert (tab.shown("error"), tab.shown("outcome")) == ("", None)


def test_ticked_modifiers_are_mapped_to_what_they_are_now_in_every_tab():
    tab = with_chip().save_modifier("Hungry", -2).save_modifier("blessed", 3)
    tab.tap("Your named modifiers…").tap("Remove Hungry")
    for table in (tab.app.screen.table, Tab(tab.storage).app.screen.table):
        assert table.current("bx", "Blessed:+1;Hungry:-2") == "blessed:+3"
        assert table.current("bx", "Blessed:+2;blessed:+3") == "blessed:+3"
        assert table.current("bx", "Hungry:-2") == ""
        assert table.current("bx", "Blessed:+2;Hungry:-1") == "Blessed:+2;Hungry:-1"


def test_a_name_keeps_its_semicolon_and_can_be_saved_again():
    tab = with_chip(name="Cold; wet", value=-1).save_modifier("Cold; wet", -2)
    (chip,) = chips(tab)
    other = Tab().go(tab.tick(chip).link())
    assert (other.shown("modifier"), "Cold; wet" in other.text()) == ("-2", True)


def test_two_of_one_name_do_not_stack():
    assert with_chip().go("#/check/bx?house=Blessed:+2").tick("Blessed:+1").shown("modifier") == "1"


def test_a_removed_modifier_comes_back_with_one_tap():
    assert chips(with_chip().tap("Your named modifiers…").tap("Remove Blessed").submit()) == ["Blessed:+1"]
