"""A start after the phone has dropped the tab: the screen that was left, and the memory snapshot."""

import pytest
from playwright.sync_api import expect

from tests.browser import storage
from tests.browser.phone import BOOT, PHONE, Phone
from tests.browser.starts import HOLD, STATE, back_again, released
from tests.web.adventures import MILL

FIGHT = "#/fight/new?name=Goblins&count=8"
SNAPSHOT = """async (change) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes(":app-")));
  const { pack, unpack } = await import(early.files.package.replace("morale.pack", "memory.js"));
  const stored = await (await cache.match(early.files.snapshot)).arrayBuffer(), bytes = unpack(stored);
  if (change === "read") return new TextDecoder("latin1").decode(bytes).includes("Goblins of the ford");
  if (change === "missing") return void (await cache.delete(early.files.snapshot));
  // Whole by its checksum, but without the header that Pyodide needs. A scrambled heap would fail unpredictably.
  if (change === "unloadable") return early.keep(pack(bytes.fill(0, 0, 16)));
  new Uint8Array(stored)[5_000_000] ^= 1;
  await early.keep(stored);
}"""
RESTORED = (
    "import(early.files.package.replace('morale.pack', 'interpreter.js')).then((module) => module.restored)"
)


@pytest.fixture(scope="module")
def device(browser, site):
    with browser.new_context(**PHONE) as context:
        context.add_init_script(HOLD)
        yield Phone(context, site.url).open()


def with_snapshot(phone):
    phone.page.wait_for_function(f"() => {STATE}?.ready", timeout=BOOT)
    return phone


def test_the_fight_is_on_show_before_python_and_taps_on_it_count(device):
    device.go(FIGHT)
    device.hook("slay").tap()
    back_again(device)
    expect(device.page.locator("#group-1")).to_contain_text("7 of 8")
    for _ in range(2):
        device.hook("slay").tap()
    expect(released(device).page.locator("#group-1")).to_contain_text("5 of 8")


def test_nothing_moves_when_python_answers(device):
    device.go(FIGHT.replace("count=8", "count=28"))  # With enough pips to scroll.
    device.hook("slay").tap()
    device.page.locator(".opener").tap()
    expect(device.page.get_by_text("Over all checks to come")).to_be_visible()
    device.page.evaluate("scrollTo(0, 120)")
    device.page.wait_for_function("() => JSON.parse(local.get('left')).scrollY === 120")
    below = device.page.locator("#party")
    place = below.bounding_box()
    back_again(device)
    assert below.bounding_box() == place
    released(device)
    assert below.bounding_box() == place


def test_the_dice_pad_and_a_search_of_rooms_stay_as_they_were_left(device):
    device.go("#/check/bx")
    device.tap("My dice")
    expect(device.reload().page.locator("#my-dice")).to_have_attribute("aria-expanded", "true")
    device.go("#/adventure/new?rules=bx")
    device.hook("paste").fill(MILL)
    device.hook("keep").tap()
    device.fill("Find a room", "eel pool")
    expect(device.reload().hook("start-room")).to_have_count(1)


def test_a_game_that_has_changed_since_is_not_shown(device):
    device.go(FIGHT)
    storage.written(device.page)
    before = storage.records(device.page)
    device.hook("slay").tap()
    device.page.wait_for_function("() => local.get('left').includes('7 of 8')")
    storage.written(device.page)
    address = device.fragment
    device.page.goto(f"{device.url}card.html")
    storage.plant(device.page, before)
    device.page.evaluate("window.name = 'held'")
    device.page.goto(device.url + address, wait_until="domcontentloaded")
    expect(device.page.locator("main")).to_have_text("Opening…")
    expect(released(device).page.locator("#group-1")).to_contain_text("8 of 8")


def test_the_players_view_comes_back_and_not_the_referees_screen(device):
    device.go(FIGHT)
    device.tap("Show players")
    back_again(device)
    for phone in (lambda: device, lambda: released(device)):
        expect(phone().page.locator("#held .players")).to_contain_text("8 of 8 standing")
        expect(device.page.locator("main")).to_be_hidden()
    device.tap("Back to the referee's screen")
    expect(device.hook("slay")).to_be_visible()


def test_a_snapshot_holds_no_data_and_no_dice(device):
    device.go("#/fight/new?name=Goblins%20of%20the%20ford")
    assert with_snapshot(device).page.evaluate(SNAPSHOT, "read") is False
    rolls = []
    for _ in range(2):
        assert device.reload().page.evaluate(RESTORED) is True
        device.go("#/fight/new?count=20&hit_points=1d100")
        rolls.append(device.page.locator(".pips").inner_text())
    assert rolls[0] != rolls[1]


@pytest.mark.parametrize("change", ["missing", "damaged", "unloadable"])
def test_a_snapshot_that_fails_gives_way_to_the_plain_start(device, change):
    with_snapshot(device).go("#/check/bx?roll=8")
    device.page.evaluate(SNAPSHOT, change)
    assert device.reload().value("outcome") == "flee"
    assert device.page.evaluate(RESTORED) is False
    expect(device.hook("error")).to_have_count(0)


def test_it_is_not_made_again_and_again(device):
    device.page.evaluate(
        f"local.set('snapshot', JSON.stringify({{ ...{STATE}, ready: false, failures: 5 }}))"
    )
    assert device.page.evaluate("early.wanted()") is False
