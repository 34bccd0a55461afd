"""Two copies of Morale on one origin, and stand-ins for what an iPhone lacks."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from morale.store.records.old_storage import MOST_LEFT
from tests.browser import storage
from tests.browser.hosting import Hosted
from tests.browser.phone import Phone

FIGHT = "#/fight/new?rules=bx&name=Goblins&count=8"
OLD_ID = "0123456789abcdef"
OLD_FIGHT = (Path(__file__).parents[1] / "fixtures/fight-save-v2.json").read_text(encoding="utf-8")
# Large enough that a copy with the origin to itself would remove it.
OLD = {f"morale:fight:{OLD_ID}": OLD_FIGHT + " " * MOST_LEFT, "morale:fight": OLD_ID, "morale:rules": "cairn"}
STORED = "({ ...localStorage, ...sessionStorage })"
# A Home Screen app of iOS 18.3. Set `full` to make localStorage refuse.
IPHONE = """
const fixed = (name, value) => Object.defineProperty(navigator, name, { value });
fixed("standalone", true);
fixed("userAgent", `Mozilla/5.0 (iPhone; CPU iPhone OS ${window.name || "18_3"} like Mac OS X) Mobile/15E148`);
Object.defineProperty(window, "onbeforeunload", { set() {} });
const { setItem } = Storage.prototype;
Storage.prototype.setItem = function (...given) {
  if (window.full) throw new DOMException("Refused", "QuotaExceededError");
  setItem.apply(this, given);
};
"""


@pytest.fixture
def origin(files):
    """Has a copy under a/, and another under b/."""
    host = Hosted({f"{copy}/{name}": content for copy in "ab" for name, content in files.items()})
    yield host.url
    host.stop()


def outside(path, stored):
    return {key: text for key, text in stored.items() if not key.startswith(path)}


def test_two_copies_each_take_in_the_old_saves_and_share_nothing_else(new_phone, origin):
    a = new_phone(f"{origin}a/", reduced_motion="reduce")
    b = Phone(a.context, f"{origin}b/")
    # The second copy is still an earlier release, and its players' window is open.
    window = a.context.new_page()
    window.goto(f"{b.url}table.html")
    window.evaluate("(old) => void Object.assign(localStorage, old)", OLD)
    window.evaluate("caches.open('morale:/games/morale/b/:app-0').then(() => {})")

    a.open("#/check")
    expect(a.page.locator(".picker summary")).to_contain_text("Cairn")
    a.go(f"#/fight/{OLD_ID}")
    expect(a.page.locator("main")).to_contain_text("King Grüm")
    a.go("#/fight/new")
    a.page.locator("[name=name]").fill("Half a name")
    a.go(FIGHT)
    a.hook("slay").tap()
    storage.written(a.page)
    a.hook("offline-ready").wait_for()
    goblins = a.fragment
    assert outside("/games/morale/a/", a.page.evaluate(STORED)) == OLD
    assert "morale:/games/morale/b/:app-0" in a.page.evaluate("caches.keys()")
    expect(window.get_by_role("status")).to_contain_text("Waiting for the referee")

    records = storage.records(a.page)
    a.page.goto(f"{a.url}card.html")
    before = outside("/games/morale/b/", a.page.evaluate(STORED))
    assert not b.open().fragment.startswith("#/fight")
    b.go(f"#/fight/{OLD_ID}")
    expect(b.page.locator("main")).to_contain_text("King Grüm")
    b.hook("slay").first.tap()
    expect(window.locator("#card")).to_be_visible()
    b.go(goblins)
    expect(b.page.locator("main")).to_contain_text("not saved on this device")
    b.go("#/fight/new")
    expect(b.page.locator("[name=name]")).to_have_value("")
    storage.written(b.page)
    assert outside("/games/morale/b/", a.page.evaluate(STORED)) == before
    assert storage.records(a.page) == records

    expect(a.open().page.locator("#group-1")).to_contain_text("7 of 8")
    assert a.crashes == b.crashes == []


def test_an_iphone_loses_no_tap_is_offered_any_file_and_is_promised_no_lock_that_it_lacks(new_phone):
    phone = new_phone(service_workers="block")
    page = phone.page
    page.add_init_script(f"{storage.FAULTS}; {IPHONE}")
    phone.open("#/more")
    expect(page.locator("main")).to_contain_text("cannot keep the screen awake")

    # iOS may grey out any file that an input's `accept` names only by its ending.
    for screen in ("#/adventure/new", "#/games/new", "#/saved"):
        phone.go(screen)
        assert page.locator("input[type=file]").get_attribute("accept") is None

    phone.go(FIGHT)
    storage.written(page)
    page.evaluate("window.full = true, window.fault = 'full'")
    phone.hook("slay").tap()
    expect(page.locator("#warning")).to_contain_text("not being saved")
    expect(page.locator("html")).to_have_css("overscroll-behavior-y", "none")
    # Room comes free, and the page goes with no question asked. It comes back under iOS 18.4.
    page.evaluate("window.full = false, window.name = '18_4'")
    expect(phone.reload().page.locator("#group-1")).to_contain_text("7 of 8")
    phone.go("#/more")
    expect(page.get_by_label("Keep the screen awake")).to_be_attached()
    assert phone.crashes == []
