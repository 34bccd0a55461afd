"""A laptop: the panes, and the keyboard."""

from playwright.sync_api import expect

from tests.browser.phone import CRAMPED, Phone


def test_a_fight_is_played_from_the_keyboard(browser, site):
    with browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce") as context:
        context.add_init_script(CRAMPED)
        laptop = Phone(context, site.url).open("#/fight/new?rules=bx&name=Orcs&count=6&score=8")
        page, press = laptop.page, laptop.page.keyboard.press
        group, log = page.locator("#group-1"), page.locator("#live-log")
        expect(log).to_be_visible()

        for key, left in (("k", 5), ("z", 6), ("Shift+Z", 5), ("Control+z", 6), ("k", 5)):
            press(key)
            expect(group).to_contain_text(f"{left} of 6")
        expect(laptop.hook("due")).to_have_count(1)
        press("r")
        expect(laptop.hook("due")).to_have_count(0)
        press("n")
        expect(page.locator(".top-bar")).to_contain_text("round 2")
        press("1")
        expect(group.locator("[data-do=open]")).to_have_attribute("aria-expanded", "true")

        # Under a sheet, N begins no round.
        press("?")
        expect(page.locator("#sheet")).to_contain_text("Shift+Z")
        press("n")
        press("Escape")
        expect(page.locator("#sheet")).to_be_hidden()
        expect(page.locator(".top-bar")).to_contain_text("round 2")

        # In a field, R is a letter.
        laptop.go("#/check/bx")
        press("/")
        press("r")
        expect(page.locator("main [name=find]")).to_have_value("r")

        page.set_viewport_size({"width": 999, "height": 800})
        expect(page.locator("#panes > *")).to_have_count(0)
        assert laptop.crashes == []
