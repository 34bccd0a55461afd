"""How few taps the common things take, on a phone that has stored nothing. Typing is not counted."""

from playwright.sync_api import expect

from tests.browser.screens import REACHED, paste
from tests.web.blocks import BASIC


def taps(phone, *targets):
    """Each target must be in sight and uncovered at the top of its screen, so that nobody has to scroll."""
    for target in targets:
        phone.settle()
        phone.page.evaluate("scrollTo(0, 0)")
        expect(target).to_be_in_viewport(ratio=1)
        assert target.evaluate_all(REACHED) == [True]
        target.tap()


def button(phone, name):
    return phone.page.get_by_role("button", name=name, exact=True)


def tab(phone, name):
    return phone.page.locator("#tabs").get_by_role("link", name=name)


def test_two_taps_check_goblins_who_are_losing(phone):
    taps(phone, phone.page.locator("label:has([name=tide][value=losing])"), phone.hook("roll"))
    expect(phone.hook("outcome")).to_be_in_viewport(ratio=1)
    assert (phone.value("score"), phone.value("modifier")) == ("7", "-1")


def test_two_taps_reach_the_samples_fight_two_wound_and_two_resume_it_next_week(new_phone):
    phone = new_phone(service_workers="block", reduced_motion="reduce").open()
    taps(phone, button(phone, "Try a sample dungeon"), phone.hook("start-room").first)
    expect(phone.page.locator("#group-1")).to_contain_text("Goblins 5 of 5")

    taps(phone, button(phone, "#1: 4 of 4 hit points"), button(phone, "3"))
    wounded = button(phone, "#1: 1 of 4 hit points")
    expect(wounded).to_be_visible()

    # The installed app opens with no address. A fight that was left open needs no tap.
    phone.settle()
    phone.page.goto("about:blank")
    phone.open()
    expect(wounded).to_be_in_viewport()

    taps(phone, tab(phone, "Check"))
    phone.settle()
    phone.page.goto("about:blank")
    phone.open()
    expect(phone.hook("continue")).to_have_count(0)
    taps(phone, tab(phone, "Play"), phone.hook("continue"))
    expect(wounded).to_be_in_viewport()
    assert phone.crashes == []


def test_two_taps_reach_an_adventure_a_siege_or_a_follower(phone):
    phone.go("#/adventure/new?rules=bx")
    phone.hook("paste").fill("The Weir\n\n1. Gate\nRats (3): AC 9; HD 1; ML 5")
    phone.hook("keep").tap()
    expect(phone.hook("start-room")).to_have_count(1)
    phone.go("#/siege/new?name=Stonegate")
    phone.go("#/followers")
    phone.tap("+ Add")
    phone.choose("Follower")
    phone.fill("Name", "Wat")
    phone.top.get_by_role("button", name="Save").tap()

    for shelf, title in (("adventures", "The Weir"), ("sieges", "Siege: Stonegate")):
        phone.go("#/check/bx")
        taps(phone, tab(phone, "Play"), phone.page.locator(f"#{shelf} .save a"))
        expect(phone.page.locator("main h1")).to_have_text(title)
    taps(phone, tab(phone, "Party"), phone.page.locator(".opener", has_text="Wat"))
    expect(button(phone, "Edit Wat")).to_be_in_viewport()


def test_two_taps_record_37_slain_of_300(phone):
    phone.go("#/fight/new?name=Orcs&count=300")
    taps(phone, button(phone, "Losses"))
    expect(phone.top.get_by_label("How many", exact=True)).to_be_focused()
    phone.page.keyboard.type("37")
    taps(phone, button(phone, "Slain"))
    expect(phone.page.locator("#group-1")).to_contain_text("263 of 300")


def test_one_tap_goes_from_a_hostile_reaction_to_the_fight(phone):
    phone.go("#/reaction/bx")
    paste(phone, BASIC)
    phone.tap("My dice")
    phone.tap("2")
    taps(phone, button(phone, "Start the fight"))
    expect(phone.page.locator("#group-1")).to_contain_text("Bog Imps 4 of 4")
