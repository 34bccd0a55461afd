import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from morale.engine.registry import RULE_SETS
from tests.browser.phone import PHONE

CASES = json.loads((Path(__file__).parents[1] / "fixtures/quick-checks.json").read_text())


def test_each_link_shows_its_result(phone):
    for case in CASES:
        phone.go(case["link"])
        assert {hook: phone.value(hook) for hook in case["shows"]} == case["shows"], case["about"]


def test_one_tap_gives_a_result_that_a_reload_keeps(phone):
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_be_in_viewport()
    shown, link = phone.page.locator("#result").inner_text(), phone.fragment
    assert "roll=" in link
    phone.reload()
    assert (phone.page.locator("#result").inner_text(), phone.fragment) == (shown, link)


def test_the_odds_follow_each_change_and_the_old_result_goes(phone):
    phone.go("#/check/adnd1e?roll=48")
    steps = phone.page.evaluate("history.length")
    phone.fill("Hit dice", "2")
    expect(phone.hook("outcome")).to_have_count(0)
    phone.tick("25%")
    phone.tap("Raise Allies killed")
    phone.tap("Raise Allies killed")
    phone.tick("Only taking")
    assert [phone.value(hook) for hook in ("score", "modifier", "hold-chance")] == ["55", "35", "1/5"]
    assert phone.fragment == "#/check/adnd1e?hit_dice=2&losses=quarter&allies_killed=2&exchange=taking"
    assert phone.page.evaluate("history.length") == steps


def test_a_real_2d6_total_is_one_tap_and_the_panic_dice_can_be_entered(phone):
    phone.tap("My dice")
    phone.tap("8")
    assert phone.value("outcome") == "flee"
    phone.tap("12")
    phone.tap("3")
    assert phone.value("panic") == "hysterics"
    phone.tap("2")
    phone.tap("Lower the save target")
    for save in ("14", "15"):
        phone.fill("Or your d20", save)
        phone.tap("Use")
    expect(phone.page.locator("#result")).to_contain_text("Round 2 save: 15, needing 15: made")
    assert phone.fragment == "#/check/bx?roll=12&panic_roll=3&panic_rounds=2&saves=14,15&save_target=15"


def test_a_panic_die_can_be_taken_back_and_a_rolled_save_keeps_its_target(phone):
    phone.go("#/check/bx?roll=12&panic_roll=3&panic_rounds=3&saves=15")
    expect(phone.page.get_by_label("Lower the save target")).to_have_count(0)
    for _ in range(3):
        phone.tap("Take back the last die")
    phone.tap("6")
    phone.fill("Or your d20", 12)
    phone.tap("Use")
    expect(phone.hook("panic")).to_have_text("The heart holds")


def test_roll_waits_until_a_misspelt_field_is_settled(phone):
    phone.go("#/check/bx?scor=8")
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_have_count(0)
    phone.tap("Discard")
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_be_visible()
    # The dice were not thrown for this creature.
    phone.fill("Name", "Orc")
    expect(phone.hook("outcome")).to_have_count(0)


def test_double_zero_on_the_keypad_is_a_hundred(phone):
    phone.go("#/check/adnd1e")
    phone.tap("My dice")
    phone.page.keyboard.type("101\n")
    expect(phone.hook("error")).to_contain_text("from 1 to 100")
    phone.page.keyboard.type("00\n")
    assert (phone.value("outcome"), phone.fragment) == ("flee", "#/check/adnd1e?roll=100")


def test_a_score_can_be_built_and_then_typed_over(phone):
    phone.unfold("Build one")
    phone.page.get_by_label("Kind of creature").select_option("trained")
    phone.tick("Elite")
    expect(phone.page.get_by_label("Morale score", exact=True)).to_have_value("9")
    phone.tap("Raise Morale score")
    assert (phone.value("score"), phone.fragment) == ("10", "#/check/bx?score=10")


def test_the_keyboard_works_and_focus_stays(phone):
    phone.page.get_by_label("Name", exact=True).focus()
    phone.page.keyboard.type("<b>Orc & co</b>")
    phone.page.get_by_label("Morale score", exact=True).press("ArrowUp")
    expect(phone.page.get_by_label("Morale score", exact=True)).to_be_focused()
    assert phone.value("score") == "8"
    phone.hook("roll").press("Enter")
    expect(phone.hook("roll")).to_be_focused()
    expect(phone.page.locator("[role=status] .who")).to_have_text("<b>Orc & co</b>")


@pytest.mark.parametrize(
    ("link", "says"),
    [
        ("#/check/bx?score=13&roll=7", r"score.*from 2 to 12"),
        ("#/check/bx?scroe=8&roll=7", r"scroe.*score.*from 2 to 12"),
        ("#/check/bx?tide=sideways&roll=7", r"tide.*even, winning or losing"),
        ("#/check/bx?roll=13", r"[Rr]oll.*from 2 to 12"),
        ("#/check/gurps?roll=7", r"gurps.*bx, adnd1e, siege"),
    ],
)
def test_a_bad_link_says_why_and_leaves_the_page_working(phone, link, says):
    phone.go(link)
    expect(phone.hook("error")).to_contain_text(re.compile(says))
    expect(phone.hook("outcome")).to_have_count(0)
    phone.pick_game("AD&D 1e")
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_be_visible()


def test_the_last_rule_set_comes_back(phone):
    phone.go("#/check/siege")
    phone.page.goto("about:blank")
    phone.open()
    assert phone.fragment == "#/check/siege"


@pytest.mark.parametrize(
    "link",
    [
        *(f"#/check/{rules}?roll=10" for rules in ("bx", "adnd1e", "dnd5e")),
        "#/check/bx?kind=follower&roll=12&panic_roll=3&panic_rounds=4&name=" + "W" * 80,
        "#/check/bx?score=1",
        "#/nowhere",
        "#/rules/bx",
        "#/rules/siege",
    ],
)
def test_screens_are_accessible_and_fit_320_px(phone, link):
    phone.go(link)
    phone.page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true })")
    phone.audit()


def test_every_games_form_is_labelled_and_fits_320_px(phone):
    """They are made of the parts that are audited above, so only what a game declares can be at fault."""
    phone.page.set_viewport_size({"width": 320, "height": 740})
    try:
        for rules in RULE_SETS:
            phone.go(f"#/check/{rules}?roll=10")
            phone.page.evaluate(
                "document.querySelectorAll('details').forEach((fold) => { fold.open = true })"
            )
            assert phone.violations(["label", "select-name", "button-name", "duplicate-id-aria"]) == [], rules
            assert phone.width <= 320, rules
    finally:
        phone.page.set_viewport_size(PHONE["viewport"])
