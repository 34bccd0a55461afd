from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import audit, audit_sheet

LINK = Path(__file__).parents[1] / "fixtures/siege-link-v1.txt"
EVENTS = "Sorties, weather, relief, magic"
CASTLE, ELVES, PLAGUE = "<img src=x> Keep & co", '<b>"Elves"</b>', "</svg><img src=x>"


def part(phone, id):
    return phone.page.locator(f"#{id}")


def tap_first(phone, words):
    """Taps a button by some of its words."""
    phone.top.get_by_role("button", name=words).first.tap()


def go_to(phone, day, stops_at=None):
    phone.hook("day").fill(str(day))
    phone.hook("day").press("Enter")
    expect(part(phone, "latest")).to_contain_text(f"day {stops_at or day}")
    expect(phone.hook("day")).to_have_value(str(stops_at or day))


def expect_modifiers(phone, *values):
    for side, value in zip(("defenders", "attackers"), values, strict=True):
        expect(part(phone, side).get_by_test_id("modifier")).to_have_attribute("data-value", str(value))


def my_dice(phone, within, total):
    phone.tap("My dice", part(phone, within))
    phone.top.get_by_label(ELVES).fill(str(total))
    phone.tap("Use these")


def test_a_120_day_siege_with_a_reload_in_the_middle(phone):
    phone.go("#/siege/new")
    phone.fill("Name", CASTLE)
    phone.fill("Days of water", 60)
    phone.tap("Begin the siege")
    expect(phone.page.locator("h1")).to_have_text(CASTLE)
    tap_first(phone, "Garrison Rating 12")
    phone.fill("Name", ELVES)
    tap_first(phone, "Militia")
    phone.tap("Done")

    # The article's elves.
    phone.unfold(EVENTS)
    phone.tick("Attackers only")
    phone.tick("Casters, unused", part(phone, "fact-defender_magic-field"))
    phone.tap("+1 week")
    phone.tick("Attackers have flyers")
    go_to(phone, 30)
    phone.tap("+ Sortie")
    phone.fill("Troops lost", 90)
    phone.tick("Drew blood")
    phone.tick("Tried to break out")
    phone.tap("Record")
    go_to(phone, 45)
    phone.tick("Challenging attackers")
    expect_modifiers(phone, -2, -2)
    expect(part(phone, "defenders").locator(".working li")).to_have_count(7)
    # 10 − 2, and −4 on the eighth day of thirst.
    expect(part(phone, "chart")).to_contain_text("the garrison yields on day 68")

    go_to(phone, 120, stops_at=63)
    phone.reload()
    expect(phone.hook("due")).to_contain_text("1 unit must check for day 63")
    expect_modifiers(phone, -4, -3)
    my_dice(phone, "due", 7)
    expect(part(phone, "unit-1")).to_contain_text("shaken")
    phone.tap("Next day")
    tap_first(phone, "Water none for 4 days")
    phone.fill("Days' supply", 100)
    phone.tap("Record")
    phone.tap("More for the defenders")
    phone.choose("My dice")
    phone.tick("This is a rally")
    phone.top.get_by_label(ELVES).fill("8")
    phone.tap("Use these")
    expect(phone.hook("outcome")).to_have_text("Rallies")

    tap_first(phone, "Jump ahead to day 81")
    phone.unfold(EVENTS)
    phone.tick("Winter")
    phone.tap("+ Your modifier")
    phone.fill("Name", PLAGUE)
    phone.fill("Modifier", -1)
    phone.tap("Record")
    expect_modifiers(phone, -5, -5)
    expect(part(phone, "chart").get_by_role("img")).to_have_accessible_name(
        "Average morale on day 81: defenders 5, attackers 7. If nothing changes, the garrison yields on day 101."
    )
    expect(part(phone, "surrender")).to_have_count(0)
    go_to(phone, 120)
    expect(part(phone, "surrender")).to_contain_text("average morale is 4")
    phone.tap("Undo")
    expect(phone.hook("day")).to_have_value("81")
    phone.tap("Redo")
    expect_modifiers(phone, -6, -5)

    phone.tap("Show players")
    phone.tick("Defenders")
    expect(phone.top).to_contain_text("44 days left")
    shown = phone.context.new_page()
    shown.goto(phone.hook("link").input_value())
    expect(shown.locator("dt")).to_have_text([ELVES, "Water"])
    expect(shown.locator("dd")).to_have_text(["in good order", "44 days left"])
    shown.close()
    phone.tap("Close")

    phone.menu("Log")
    days = [f"Day {day}" for day in (120, 81, 64, 63, 45, 30, 8, 1)]
    expect(phone.top.locator("h3")).to_have_text([*days, "At the start"])
    expect(phone.top).to_contain_text(f"{ELVES} breaks")
    expect(phone.top).to_contain_text(PLAGUE)
    expect(phone.page.locator("img[src=x]")).to_have_count(0)


def values(phone, hook):
    phone.settle()
    return [each.get_attribute("data-value") for each in phone.hook(hook).all()]


def test_orcs_assault_a_keep(phone):
    phone.go("#/siege/new")
    phone.fill("Who defends", "a keep of 120")
    phone.fill("Who attacks", "300 orcs of morale 8 and 40 wolf riders")
    phone.tick("Basic: convert it")
    phone.tap("Begin the siege")
    phone.hook("assault").tap()
    for at, lost in enumerate(("30", "150", "41")):
        phone.hook("losses").nth(at).fill(lost)
    phone.hook("keep").tap()
    expect(phone.hook("error")).to_contain_text("cannot lose 41")
    phone.hook("losses").nth(2).fill("3d1")
    audit(phone)
    phone.hook("keep").tap()
    expect(phone.hook("due")).to_contain_text("2 units must check")
    assert (values(phone, "strength"), values(phone, "unit-score")) == (
        ["90", "150", "37"],
        ["10", "9", "12"],
    )
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_have_count(2)
    phone.tap("Show heads")
    expect(part(phone, "chart")).to_contain_text("Attackers 187")
    audit(phone)
    audit_sheet(phone, "+ Sortie")


def test_a_day_out_of_range_gets_a_message_and_changes_nothing(phone):
    phone.go("#/siege/new?day=45")
    phone.hook("day").fill("10000")
    phone.hook("day").press("Enter")
    expect(phone.hook("error")).to_contain_text("0 to 9999")
    expect(phone.hook("undo")).to_be_disabled()
    phone.tap("Next day")
    expect(phone.hook("day")).to_have_value("46")


def test_a_siege_and_its_sheets_are_accessible_and_fit_320_px(phone):
    phone.go("#/siege/new")
    audit(phone)
    phone.go("#" + LINK.read_text(encoding="utf-8").strip().partition("#")[2])
    audit(phone)
    for button in ("Water 30 days left", "+ Sortie", "+ Your modifier", "As a table", "Show players"):
        audit_sheet(phone, button)
    for menu, item in (
        ("More for the defenders", "Add units"),
        ("More for the defenders", "My dice Type the totals of real dice"),
        ("Menu", "Log"),
    ):
        phone.tap(menu)
        audit_sheet(phone, item)
    phone.menu("Past events")
    audit(phone)
    audit_sheet(phone, "Edit Cannon: attackers only")


def test_every_warning_and_a_long_name_are_accessible_and_fit_320_px(phone):
    name = "W" * 80
    phone.go(f"#/siege/new?name={name}&rating=5&day=9990&days_without_water=1")
    tap_first(phone, "Food not counted")
    phone.fill("Days' supply", 0)
    phone.tap("Record")
    phone.unfold(EVENTS)
    phone.tap("+ Your modifier")
    phone.fill("Name", name)
    phone.fill("Modifier", -20)
    phone.tap("Record")
    go_to(phone, 9999, stops_at=9992)
    go_to(phone, 9995)
    phone.tap("Roll")
    for banner in ("due", "hunger", "surrender"):
        expect(part(phone, banner)).to_be_visible()
    audit(phone)
    for button in ("Set a hunger penalty", "As a table"):
        audit_sheet(phone, button)
    phone.menu("Past events")
    audit(phone)
    phone.tap("Close")
    tap_first(phone, f"{name} shaken")
    audit(phone)
    audit_sheet(phone, "Odds and my dice")
