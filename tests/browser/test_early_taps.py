"""A tap made before Python answers counts once, on what was under the thumb, or says that it did not."""

import pytest
from playwright.sync_api import expect

from tests.browser import storage
from tests.browser.phone import CRAMPED, PHONE, Phone
from tests.browser.starts import HOLD, back_again, released

FIGHT = "#/fight/new?name=Goblins&count=8&score=12"


@pytest.fixture(scope="module")
def device(browser, site):
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        context.add_init_script(HOLD)
        context.add_init_script(CRAMPED)
        phone = Phone(context, site.url).open()
        assert phone.fragment.startswith("#/check")
        yield phone
        assert phone.crashes == []


@pytest.fixture(scope="module")
def other_tab(device):
    """A device keeps one screen, from whichever tab painted last. So this tab is made to keep none."""
    tab = Phone(device.context, device.url).open("#/more")
    tab.page.wait_for_function(
        '() => Object.values(localStorage).some((kept) => kept.includes(\'"hash":"#/more\'))'
    )
    tab.page.evaluate("() => { left.painted = () => {} }")
    return tab


def goblins(phone):
    return phone.page.locator("#group-1")


def test_taps_outlast_a_change_of_tab_and_a_reload(device):
    device.go(FIGHT)
    address = device.fragment
    if not device.page.locator(".pip:visible").count():
        device.page.locator("#group-1 .opener").tap()
    back_again(device)
    for _ in range(2):
        device.page.locator(".pip[data-do=slay]").nth(3).tap()
    for _ in range(2):
        device.page.locator("#next-round").tap()
    device.hook("slay").first.tap()
    device.page.locator("#tabs a[href='#/more']").tap()
    # As boot.js does when a snapshot fails.
    with device.page.expect_navigation(wait_until="domcontentloaded"):
        device.page.evaluate("morale.keepInput(), location.reload()")
    expect(released(device).page).to_have_title("More · Morale")
    assert device.fragment == "#/more"
    device.go(address)
    expect(goblins(device)).to_contain_text("6 of 8")
    expect(device.page.locator("main")).to_contain_text("round 3")
    # Two deaths and two rounds are four steps, and a second reload repeats none.
    device.reload()
    for _ in range(4):
        device.hook("undo").tap()
    expect(goblins(device)).to_contain_text("8 of 8")


def test_the_plain_address_brings_back_the_screen_and_the_last_total_counts(device):
    device.go("#/check/bx")
    device.page.locator("#my-dice").tap()
    device.page.evaluate("window.name = 'held', local.set('sample', '1')")
    device.page.goto(device.url, wait_until="domcontentloaded")
    assert device.fragment == "#/check/bx"
    expect(device.page.locator("html[data-sample-seen]")).to_have_count(1)
    device.tap("12")
    device.tap("2")
    assert released(device).fragment == "#/check/bx?roll=2"


@pytest.mark.parametrize("same_fight", [False, True])
def test_a_save_in_another_tab_spoils_only_taps_on_what_it_changed(device, other_tab, same_fight):
    other_tab.go(FIGHT)
    storage.written(other_tab.page)
    device.go(FIGHT)
    storage.written(device.page)
    if same_fight:
        other_tab.go(device.fragment)
    device.go(device.fragment)
    back_again(device)
    device.hook("slay").first.tap()
    other_tab.hook("slay").first.tap()
    storage.written(other_tab.page)
    expect(goblins(released(device))).to_contain_text("7 of 8")
    expect(device.page.get_by_text("did not count")).to_have_count(int(same_fight))
