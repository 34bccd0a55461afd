"""A whole lair on one screen, and the sheets that follow its rout."""

from playwright.sync_api import expect

from tests.bench.games import plant
from tests.browser.screens import REACHED, audit, card, kill, open_row
from tests.web.referee import fight

LONG = "Hobgoblin bodyguards of the king"


def show(phone, table):
    plant(phone, table.storage)
    phone.go(table.host.fragment)
    phone.page.evaluate("scrollTo(0, 0)")


def test_eight_groups_can_each_be_struck_without_scrolling(phone):
    table = fight("bx", name="Ogre", count=1, hit_points=19)
    for name in (LONG, LONG, "Goblins", "Wolves", "Kobolds", "Rats", "Bugbears"):
        table.add("foes", name=name, count=6)
    show(phone, table.players(5))
    kills, hit = (
        phone.page.locator("#foes").get_by_test_id("slay"),
        card(phone, 1).locator("[data-do=creature]"),
    )
    places = [each.bounding_box() for each in (hit, *kills.all())]
    assert kills.evaluate_all(REACHED) == [True] * 8

    hit.tap()
    phone.tap("4")
    for group in range(2, 9):
        kill(phone, group)
    expect(phone.hook("due")).to_have_count(8)
    assert [each.bounding_box() for each in (hit, *kills.all())] == places
    assert kills.evaluate_all(REACHED) == [True] * 8
    twin, roll = card(phone, 3).locator(".twin"), card(phone, 3).get_by_test_id("roll")
    expect(twin).to_have_text("B")
    assert twin.bounding_box()["x"] + twin.bounding_box()["width"] < roll.bounding_box()["x"]

    phone.tap("Roll all")
    expect(phone.page.locator("#report li")).to_have_count(8)
    expect(phone.page.locator("#report h2").first).to_be_in_viewport(ratio=1)
    phone.audit()


def test_the_forecast_arrives_by_itself(phone):
    phone.go("#/fight/new?rules=bx&count=8&score=7")
    # They must hold twice, at 7 in 12 each time.
    expect(phone.hook("rout-chance")).to_have_attribute("data-value", "95/144")
    expect(open_row(phone, 1)).to_contain_text("66% to break")


def test_kill_keeps_the_focus_when_a_roll_appears_beside_it(phone):
    show(phone, fight("bx", name="Orcs", count=6))
    phone.hook("slay").focus()
    for standing in (5, 4):
        phone.page.keyboard.press("Enter")
        expect(card(phone, 1)).to_contain_text(f"{standing} of 6")
        expect(phone.hook("roll")).to_be_visible()
        expect(phone.hook("slay")).to_be_focused()


def test_the_sheets_of_a_battle_are_accessible_and_close_on_back(phone):
    table = fight("bx", name="Orcs", count=6, hit_points=5).add("foes", name="Wolves", count=3).players(4)
    show(phone, table.kill(1).roll(1, 11))
    address = phone.fragment

    def visit(action):
        if action == "rename":
            phone.tap("Menu")
        phone.page.locator(f"button[data-do={action}]").first.tap()
        expect(phone.page.locator("dialog[open]")).to_be_visible()
        audit(phone)
        phone.back()
        expect(phone.page.locator("dialog[open]")).to_have_count(0)
        assert phone.fragment == address

    for action in ("menu", "rename", "ask_tide", "several", "ask_rally"):
        visit(action)
    kill(phone, 2, 3)
    expect(phone.page.locator("#foes-summary")).to_contain_text("In all: 4 slain, 5 fled.")
    audit(phone)
    visit("ask_send")
