"""Double taps, and Back."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import FIGHT, SIEGE, do

SPY = """() => {
  const { paint } = window.morale;
  window.answers = 0;
  // A forecast paints too, but from a timer, which is no event.
  window.morale.paint = function (...given) { window.answers += Boolean(window.event); paint.apply(this, given) };
  window.unspy = () => { window.morale.paint = paint };
}"""


def reach(phone, *actions):
    """Taps each in turn: the menus that lead to a control, and then the control."""
    for action in actions:
        do(phone, action).tap()


def sheet(phone):
    return phone.page.locator("dialog[open]")


def answers(phone, act):
    """How many events Python answered meanwhile."""
    phone.page.evaluate(SPY)
    try:
        act()
    finally:
        count = phone.page.evaluate("unspy(), answers")
    return count


def counts(phone, target, gap=0.15):
    return answers(phone, lambda: phone.double_tap(target, gap))


@pytest.mark.parametrize(
    ("link", "first", "last"),
    [
        ("#/fight/new", [], ".submit button"),
        ("#/siege/new", [], ".submit button"),
        (FIGHT, ["edit"], "#sheet .submit button"),
        (FIGHT, ["group_menu", "creature"], "#sheet button:text-is('Slain')"),
        (FIGHT, ["slay"], "[data-testid=roll]"),
        (FIGHT, ["slay"], "#urgent [data-do=roll]"),
        (FIGHT, [], ".opener"),
        (FIGHT, ["menu"], "[data-do=log]"),
        (SIEGE, ["step", "unit"], "#sheet .submit button"),
        (SIEGE, [], "[data-do=check]"),
        ("#/check/bx", [], "[data-testid=roll]"),
        ("#/check/bx?roll=12", [], "[data-do=panic_roll]"),
    ],
)
def test_a_double_tap_acts_once(phone, link, first, last):
    phone.go(link)
    reach(phone, *first)
    assert counts(phone, phone.page.locator(last).first) == 1


def test_a_double_tap_on_the_panic_die_enters_no_duration(phone):
    phone.go("#/check/bx?roll=12")
    phone.double_tap(phone.page.locator("[data-do=panic_die][value='3']"))
    assert phone.fragment == "#/check/bx?roll=12&panic_roll=3"


def test_a_double_tap_on_delete_can_be_undone(phone):
    phone.go(FIGHT)
    phone.go("#/saved")
    do(phone, "manage").tap()
    assert counts(phone, do(phone, "delete")) == 1
    do(phone, "undelete").tap()
    expect(phone.page.locator(".saves a")).to_have_count(1)


def test_what_is_made_to_be_repeated_counts_each_time(phone):
    phone.go(SIEGE)
    phone.double_tap(phone.page.locator("#next-day"))
    expect(phone.hook("day")).to_have_value("7")
    phone.double_tap(phone.hook("undo"))
    expect(phone.hook("day")).to_have_value("5")
    phone.go("#/check/bx?score=7")
    phone.double_tap(phone.page.get_by_label("Raise Morale score"))
    assert phone.value("score") == "9"
    phone.go(FIGHT + "&score=12")
    assert counts(phone, phone.hook("slay").first) == 2


def test_a_second_roll_counts_after_a_pause_or_from_the_keyboard(phone):
    roll = phone.hook("roll")
    assert counts(phone, roll, gap=30) == 2

    def tap_and_press():
        phone.touch(phone.middle(roll))
        # As a screen reader activates it: no key is pressed.
        roll.evaluate("(roll) => { window.hurried = true; roll.click(); window.hurried = false }")
        roll.press("Enter")

    assert answers(phone, tap_and_press) == 3


def test_a_quick_tap_elsewhere_counts(phone):
    points = [phone.middle(do(phone, action)) for action in ("roll", "pad")]
    assert answers(phone, lambda: phone.touch(*points)) == 2


SHEETS = {
    "#/check/bx?roll=9": ["copy_link", "show_players", "house_rules"],
    FIGHT: ["edit", "group_menu creature", "add", "menu table", "menu log", "menu copy_link", "show_players"],
    SIEGE: ["unit", "side_menu add_unit", "record", "side_menu my_dice", "table", "menu log", "show_players"],
    "#/followers": ["ask_add add"],
    "#/saved": ["manage"],
}


@pytest.mark.parametrize("link", SHEETS)
def test_back_closes_each_sheet_and_then_leaves_the_screen(phone, link):
    phone.go(FIGHT)
    phone.go("#/more")
    phone.page.evaluate("(link) => { location.hash = link }", link)
    expect(phone.page).not_to_have_title("More · Morale")
    phone.page.evaluate("document.querySelectorAll('.fold').forEach((fold) => { fold.open = true })")
    address = phone.fragment
    for way in SHEETS[link]:
        reach(phone, *way.split())
        expect(sheet(phone)).to_be_visible()
        phone.back()
        expect(sheet(phone)).to_have_count(0)
        assert phone.fragment == address
    phone.back()
    assert phone.fragment == "#/more"


def from_more(phone, address):
    phone.go("#/more")
    phone.page.evaluate("(address) => { location.hash = address }", address)


@pytest.mark.parametrize(
    "close",
    [
        lambda phone: do(phone, "close").tap(),
        lambda phone: phone.page.keyboard.press("Escape"),
        lambda phone: phone.page.touchscreen.tap(180, 5),
        lambda phone: phone.reload(),
    ],
    ids=["button", "escape", "backdrop", "reload"],
)
def test_closing_a_sheet_otherwise_leaves_no_entry_behind(phone, close):
    phone.go(FIGHT)
    address = phone.fragment
    from_more(phone, address)
    reach(phone, "menu", "log")
    close(phone)
    expect(sheet(phone)).to_have_count(0)
    phone.settle()
    assert phone.fragment == address
    phone.back()
    assert phone.fragment == "#/more"


def test_back_keeps_an_edit(phone):
    phone.go(FIGHT)
    do(phone, "edit").tap()
    phone.fill("Name", "Hobgoblins")
    phone.back()
    expect(phone.page.locator("h1")).to_contain_text("Hobgoblins")


def test_back_works_again_after_a_refusal(phone):
    phone.go(FIGHT)
    address = phone.fragment
    do(phone, "edit").tap()
    phone.fill("Morale score", 99)
    phone.back()
    expect(sheet(phone).get_by_test_id("error").first).to_be_visible()
    phone.fill("Morale score", 9)
    phone.back()
    expect(sheet(phone)).to_have_count(0)
    assert phone.fragment == address


@pytest.mark.parametrize("by_back", [True, False])
def test_an_address_that_changes_under_a_sheet_is_kept(phone, by_back):
    phone.go("#/check/bx?roll=9")
    do(phone, "show_players").tap()
    phone.page.evaluate("morale.send('set', 'name', 'Orcs')")
    phone.back() if by_back else phone.page.evaluate("morale.send('close'), morale.send('set', 'count', '3')")
    phone.settle()
    kept = phone.fragment
    assert "name=Orcs" in kept and (by_back or "count=3" in kept)
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Orcs")
    phone.page.evaluate("morale.send('set', 'name', 'Elves')")
    phone.page.evaluate("new Promise((done) => { onpopstate = () => done(); history.forward() })")
    phone.settle()
    assert phone.fragment == kept.replace("Orcs", "Elves")


def test_a_screen_reached_from_a_sheet_takes_its_entry(phone):
    phone.go(FIGHT)
    address = phone.fragment
    from_more(phone, address)
    reach(phone, "menu", "log")
    phone.page.evaluate("morale.send('paste', '', '#/rules/bx')")
    for expected in (address, "#/more"):
        phone.back()
        assert phone.fragment == expected


def test_the_day_box_waits_however_long_the_typing_pauses(new_phone):
    phone = new_phone(service_workers="block").open(SIEGE)
    phone.page.clock.install()
    phone.hook("day").tap()
    phone.page.keyboard.type("1")
    phone.page.clock.run_for(60_000)
    expect(phone.hook("undo")).to_be_disabled()
    phone.page.keyboard.type("20\n")
    expect(phone.page.locator("#latest")).to_contain_text("day 120")


def test_only_a_marked_button_repeats(phone):
    roll = phone.hook("roll")
    phone.page.evaluate("void (window.painter = morale.paint), (morale.paint = () => {}), 0")
    try:
        for marked, expected in ((False, 1), (True, 2)):
            roll.evaluate("(roll, marked) => roll.toggleAttribute('data-repeat', marked)", marked)
            assert counts(phone, roll) == expected
    finally:
        phone.page.evaluate("void (morale.paint = painter)")


def test_back_closes_the_game_list_and_a_choice_leaves_no_entry(phone):
    phone.go("#/more")
    phone.page.locator("#tabs a[href='#/check']").tap()
    phone.page.locator(".picker summary").tap()
    phone.back()
    expect(phone.page.locator(".picker [open]")).to_have_count(0)
    assert phone.fragment == "#/check/bx"
    phone.pick_game("Cairn")
    phone.settle()
    assert phone.fragment.startswith("#/check/cairn")
    phone.back()
    assert phone.fragment == "#/more"


def test_back_sends_the_action_of_what_is_marked(phone):
    phone.page.locator("#my-dice").tap()
    phone.page.evaluate("document.querySelector('.pad').dataset.back = 'pad', morale.send('news_read')")
    phone.back()
    expect(phone.page.locator(".pad")).to_have_count(0)
    assert phone.fragment == "#/check/bx"


ANNOUNCE = """async () => {
  const { announce, tell } = await import(early.files.package.replace("morale.pack", "news.js"));
  announce("passing", "Passing news.");
  tell("lasting", "A new version is ready.");
}"""
# Where each control is, and whether a notice lies over it.
CONTROLS = """() => [...document.querySelectorAll("button, a, input, summary")]
  .filter((control) => control.closest("main, footer")).map((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x, y, Boolean(document.elementFromPoint(x + width / 2, y + height / 2)?.closest("#news"))];
})"""


def test_news_moves_nothing_covers_no_control_and_goes_unless_it_has_a_button(phone):
    phone.go(FIGHT)
    expect(phone.page.locator("#news > *")).to_have_count(0)
    before = phone.page.evaluate(CONTROLS)
    phone.page.evaluate(ANNOUNCE)
    assert phone.page.evaluate(CONTROLS) == before
    expect(phone.page.get_by_text("Passing news.")).to_have_count(0)
    phone.tap("OK")


def test_the_apps_own_news_goes_by_itself(phone):
    phone.page.evaluate(
        "morale.send('house_rules', 'bx'), morale.send('set', 'name', 'Blessed'),"
        "morale.send('set', 'value', '1'), morale.send('submit')"
    )
    expect(phone.page.locator("#notice")).to_contain_text("Blessed")
    expect(phone.page.locator("#notice")).to_be_empty()
