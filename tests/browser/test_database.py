"""IndexedDB as a phone has it: tabs that are killed, two tabs at once, and a database that fails."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from morale.store.records.old_storage import MOST_LEFT
from tests.browser import storage
from tests.browser.phone import Phone

FIGHT = "#/fight/new?rules=bx&name=Goblins&count=8"
FIGHT_KEY = re.compile(r"in/\w+/fight:")
OLD_FIGHT = (Path(__file__).parents[1] / "fixtures/fight-save-v2.json").read_text(encoding="utf-8")
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"
# Holds back the readonly transactions that ask for the copy of an old record, as if they had found nothing.
NO_READ_BACK = """
const { get } = IDBObjectStore.prototype;
IDBObjectStore.prototype.get = function (key) {
  const hidden = window.name === "no read-back" && this.transaction.mode === "readonly" && key.startsWith("old/");
  if (hidden) window.readBack = true;
  return get.call(this, hidden ? "nothing" : key);
};
"""


def kill(phone):
    phone.hook("slay").first.tap()


def shows(phone, standing):
    expect(phone.page.locator("#group-1")).to_contain_text(f"{standing} of 8")


def warning(phone):
    return phone.page.locator("#warning")


def stored_standing(page):
    """The goblins who stand in each stored fight."""
    fights = (json.loads(text) for key, text in storage.records(page).items() if FIGHT_KEY.match(key))
    return sorted(each["data"]["groups"][0]["members"].count("u") for each in fights)


def bystander(phone):
    """A page of the same site that starts no Python."""
    page = phone.context.new_page()
    page.goto(f"{phone.url}card.html")
    return page


def test_a_step_survives_its_tab_and_two_tabs_follow_each_other(new_phone):
    first = new_phone(service_workers="block").open(FIGHT)
    address, outside = first.fragment, bystander(first)
    storage.written(first.page)
    release = storage.hold(outside)
    kill(first)
    shows(first, 7)
    first.page.close()
    release()
    assert stored_standing(outside) == [8]

    # A journal that is damaged stands in nobody's way.
    outside.evaluate("localStorage['/games/morale/morale:journal.a'] = '[1]'")
    one = Phone(first.context, first.url).open(address)
    shows(one, 7)
    assert stored_standing(outside) == [7]

    other = Phone(first.context, first.url).open(address)
    kill(other)
    shows(one, 6)
    one.hook("undo").tap()
    shows(other, 7)

    # A tab that is already open takes over the step of one that is killed.
    storage.written(one.page)
    other.settle()
    release = storage.hold(outside)
    kill(other)
    shows(other, 6)
    other.page.close()
    release()
    one.page.evaluate(COME_BACK)
    shows(one, 6)
    storage.written(one.page)
    assert stored_standing(outside) == [6]
    assert first.crashes + one.crashes + other.crashes == []


def test_python_starts_with_the_database_blocked_and_no_failure_loses_a_step(new_phone):
    phone = new_phone(service_workers="block")
    outside = bystander(phone)
    phone.page.add_init_script(f"{storage.FAULTS}; window.fault = 'blocked'")
    kill(phone.open(FIGHT))
    shows(phone, 7)
    expect(warning(phone)).to_contain_text("blocked")
    assert stored_standing(outside) == []
    phone.page.evaluate("window.fault = ''")
    expect(warning(phone)).to_be_empty()
    assert stored_standing(outside) == [7]

    for fault, standing in (("full", 6), ("blocked", 5)):
        phone.settle()
        phone.page.evaluate("(fault) => void (window.fault = fault)", fault)
        kill(phone)
        expect(warning(phone)).to_contain_text(fault)
        shows(phone, standing)
        assert stored_standing(outside) == [standing + 1]
        phone.page.evaluate(f"window.fault = '', {COME_BACK}")
        expect(warning(phone)).to_be_empty()
        assert stored_standing(outside) == [standing]

    # A connection that is dropped is only opened again.
    phone.settle()
    phone.page.evaluate("dropConnections()")
    kill(phone)
    storage.written(phone.page)
    assert stored_standing(outside) == [4]
    expect(warning(phone)).to_be_empty()

    # What was changed elsewhere meanwhile is not overwritten, and neither version is lost.
    phone.page.evaluate("window.fault = 'full'")
    kill(phone)
    expect(warning(phone)).to_contain_text("full")
    storage.plant(outside, storage.records(outside))
    phone.page.evaluate(f"window.fault = '', {COME_BACK}")
    expect(phone.page.locator("#notice")).to_contain_text("Both versions")
    storage.written(phone.page)
    assert stored_standing(outside) == [3, 4]
    assert phone.crashes == []


def test_an_old_record_that_takes_much_room_is_removed_only_once_it_has_been_read_back(new_phone):
    large = OLD_FIGHT + " " * MOST_LEFT
    phone, name = new_phone(service_workers="block"), "morale:fight:0123456789abcdef"
    outside = bystander(phone)
    outside.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, large])
    phone.page.add_init_script(NO_READ_BACK)
    phone.page.goto(f"{phone.url}card.html")
    phone.page.evaluate("window.name = 'no read-back'")
    phone.open("#/fight/0123456789abcdef")
    expect(phone.page.locator("main")).to_contain_text("King Grüm")
    phone.page.wait_for_function("() => window.readBack")
    assert storage.records(outside)[f"old/{name}"] == large
    assert phone.page.evaluate("(name) => localStorage.getItem(name)", name) == large

    phone.page.evaluate("window.name = ''")
    expect(phone.reload().page.locator("main")).to_contain_text("King Grüm")
    phone.page.wait_for_function("(name) => !(name in localStorage)", arg=name)
    assert len(stored_standing(outside)) == 1
    assert phone.crashes == []


def test_the_shared_page_is_reset_whole(phone):
    phone.go("#/fight/new?rules=adnd1e&name=Goblins&count=8")
    address = phone.fragment
    phone.reset()
    assert storage.records(phone.page) == {}
    phone.go(address)
    expect(phone.page.locator("main")).to_contain_text("not saved on this device")
    phone.go(FIGHT)
    kill(phone)
    storage.written(phone.page)
    assert stored_standing(phone.page) == [7]
