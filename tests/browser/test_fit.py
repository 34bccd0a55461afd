"""Large text, a phone on its side, notices, and what the players' view hides."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.phone import PHONE
from tests.browser.screens import FIGHT, SIEGE, do

SIDEWAYS, LAPTOP = {"width": 740, "height": 360}, {"width": 1280, "height": 800}
SCREENS = {
    "#/check/bx?roll=12&panic_roll=3": [],
    "#/check/adnd1e": [],
    "#/fight/new": [],
    FIGHT: ["slay", "open", "group_menu", "edit"],
    FIGHT + "&hit_points=5": ["slay", "roll"],
    SIEGE: ["show_players"],
    "#/rules/bx": [],
    "#/followers": [],
    "#/campaign": [],
    "#/saved": [],
    "#/more": [],
}
COVERED = """() => {
  const toast = document.querySelector("#news .toast").getBoundingClientRect();
  return [...document.querySelectorAll("#warning p, main :is(a, button, summary, input, textarea)")].filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const meets = left < toast.right && right > toast.left && top < toast.bottom && bottom > toast.top;
    return meets && each.checkVisibility();
  }).map((each) => each.outerHTML);
}"""


@pytest.fixture
def phone(phone):
    yield phone
    phone.page.evaluate("document.documentElement.style.fontSize = ''")
    phone.page.set_viewport_size(PHONE["viewport"])


def enlarge(phone):
    phone.page.evaluate("document.documentElement.style.fontSize = '200%'")


@pytest.mark.parametrize(
    ("size", "large"), [(PHONE["viewport"], True), (SIDEWAYS, False)], ids=["200%", "740x360"]
)
def test_the_main_screens_are_accessible_and_fit(phone, size, large):
    phone.page.set_viewport_size(size)
    if large:
        enlarge(phone)
    for link, actions in SCREENS.items():
        phone.go(link)
        phone.page.evaluate("scrollTo(0, 0)")
        assert (link, phone.violations(), phone.width) == (link, [], size["width"])
        for action in actions:
            do(phone, action).tap()
        if actions:
            assert (actions, phone.violations(), phone.width) == (actions, [], size["width"])


@pytest.mark.parametrize("route", ["check", "rules"])
def test_no_game_has_its_name_cut_off_in_the_picker(phone, route):
    phone.page.set_viewport_size({"width": 320, "height": 740})
    for game in ("dolmenwood", "shadowdark", "mausritter", "wwn"):
        phone.go(f"#/{route}/{game}")
        name = phone.page.locator(".picker summary span")
        assert (game, name.evaluate("(name) => name.scrollWidth - name.clientWidth")) == (game, 0)
        assert phone.width == 320


def test_a_new_adventure_leads_with_choosing_files_until_it_has_rooms(phone):
    phone.go("#/adventure/new")
    expect(phone.page.locator("main .primary")).to_have_text(["Choose files…"])
    phone.hook("paste").fill("1. Cell\nReed men (3): AC 7; HD 1; ML 7")
    expect(phone.page.locator("main .primary")).to_have_text(["Keep these rooms"])


def test_each_tab_is_one_whole_word_at_200_percent(phone):
    enlarge(phone)
    for tab in phone.page.locator("#tabs a").all():
        expect(tab).to_be_in_viewport(ratio=1)
        assert tab.bounding_box()["height"] < 2 * 32


def test_a_phone_on_its_side_shows_the_result_beside_the_form(phone):
    phone.page.set_viewport_size(SIDEWAYS)
    before = phone.hook("roll").bounding_box()
    do(phone, "pad").tap()
    phone.tap("9")
    expect(phone.hook("outcome")).to_be_in_viewport(ratio=1)
    form = phone.page.locator(".split > .page").bounding_box()
    assert form["x"] + form["width"] <= phone.hook("outcome").bounding_box()["x"]
    assert phone.hook("roll").bounding_box() == before
    if do(phone, "pad").get_attribute("aria-expanded") == "true":
        do(phone, "pad").tap()


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS, LAPTOP], ids=["upright", "sideways", "laptop"])
def test_the_players_view_hides_the_referees_screen(phone, size):
    phone.page.set_viewport_size(size)
    phone.go("#/check/bx?roll=9")
    do(phone, "show_players").tap()
    assert phone.top.bounding_box() == {"x": 0, "y": 0, **size}
    expect(phone.hook("roll")).to_be_hidden()
    edge = Image.open(BytesIO(phone.page.screenshot(clip={"x": 0, "y": 0, **size, "width": 8})))
    assert len(edge.getcolors()) == 1
    phone.page.touchscreen.tap(2, size["height"] - 2)
    expect(phone.page.locator(".players")).to_be_visible()


@pytest.mark.parametrize("link", ["#/check/bx", FIGHT])
def test_a_notice_takes_no_room_and_covers_no_control_or_warning(phone, link):
    def show(**regions):
        phone.page.evaluate(
            "(all) => { for (const id in all) document.getElementById(id).innerHTML = all[id]; scrollTo(0, 0) }",
            regions,
        )

    phone.go(link)
    main, found = phone.page.locator("main"), []
    for warning in ("", "<p>Storage is full. Play goes on, but it is not being saved.</p>"):
        show(warning=warning, news="")
        before = main.bounding_box()
        for news in (
            "<p>Morale now works offline.</p>",
            "<p>A new version is ready.</p><button>Update</button>",
        ):
            show(news=f'<div class="toast">{news}</div>')
            found.append((main.bounding_box() == before, phone.page.evaluate(COVERED)))
    show(warning="", news="")
    assert found == [(True, [])] * 4
