"""The players' window, beside the referee's page."""

from playwright.sync_api import expect

from tests.browser.phone import BOOT, Phone

FIGHT = "#/fight/new?rules=bx&name=Orcs&count=6&score=7"
COUNT_WAKE_LOCKS = """
window.wakeLocks = 0;
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => ({ number: ++window.wakeLocks }) } });
"""
BOXES = "[...document.querySelectorAll('main button, main a, #tabs a')].map((each) => each.getBoundingClientRect())"


def test_it_follows_a_fight_offline_through_holds_and_reloads_until_the_referee_goes(new_phone):
    phone = new_phone(reduced_motion="reduce").open(FIGHT)
    phone.hook("offline-ready").wait_for(timeout=BOOT)
    phone.context.set_offline(True)
    phone.context.add_init_script(COUNT_WAKE_LOCKS)
    boxes = phone.page.evaluate(BOXES)
    phone.tap("Show players")
    preview = phone.top.locator(".players dl").inner_html()
    with phone.context.expect_page() as opened:
        phone.tap("Open the players’ window")
    window = opened.value
    card, status = window.locator("#card"), window.get_by_role("status")
    expect(card).to_contain_text("6 of 6 standing")
    assert card.locator("dl").inner_html().replace(' class=""', "") == preview
    assert window.evaluate("wakeLocks") == 1
    expect(phone.hook("window-on")).to_be_visible()
    assert phone.page.evaluate(BOXES) == boxes
    phone.audit()

    phone.hook("slay").tap()
    expect(card.locator(".is-u")).to_have_count(5)
    phone.tap("Hold")
    phone.hook("slay").tap()
    phone.reload()
    window.reload()
    expect(card).to_contain_text("5 of 6 standing")
    phone.tap("Hold")
    expect(card).to_contain_text("4 of 6 standing")
    phone.tap("Blank")
    expect(card).to_be_hidden()
    expect(status).to_be_empty()

    # A page that is killed says no goodbye.
    phone.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    phone.page.close()
    expect(status).to_contain_text("The referee’s page is gone")
    assert phone.crashes == []


def test_opened_first_it_waits_and_then_follows_the_tab_last_used(new_phone):
    window = new_phone(reduced_motion="reduce")
    window.page.goto(f"{window.url}table.html")
    card = window.page.locator("#card")
    expect(window.page.get_by_role("status")).to_contain_text("Waiting for the referee")
    one = Phone(window.context, window.url).open(FIGHT)
    expect(card).to_contain_text("Orcs")
    window.audit()

    two = Phone(window.context, window.url).open("#/check/bx?name=Wolves&score=7&roll=9")
    expect(two.hook("window-on")).to_be_visible()
    two.tap("Hold")
    expect(one.hook("window-on")).to_contain_text("Held")
    two.tap("Blank")
    expect(card).to_be_hidden()
    two.tap("Blank")
    expect(card).to_contain_text("Orcs")
    two.tap("Hold")
    one.hook("slay").tap()
    window.page.reload()
    expect(card).to_contain_text("6 of 6 standing")
    two.tap("Hold")
    two.hook("roll").tap()
    expect(card).to_contain_text("Wolves")
    one.hook("slay").tap()
    expect(card).to_contain_text("4 of 6 standing")

    one.page.close()
    expect(window.page.get_by_role("status")).to_contain_text("gone")
    two.tap("Blank")
    expect(card).to_be_hidden()
    window.page.close()
    expect(two.hook("window-on")).to_have_count(0)
    assert window.crashes == one.crashes == two.crashes == []
