"""Links for referees, cards for players, and the ways in which they travel."""

import base64
import io
import json
import zlib
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from morale.store.links.address import read_address
from morale.store.links.card import VERSION, Card, CardLine, CardSection
from morale.store.records.packing import pack
from tests.browser.hosting import Hosted
from tests.browser.phone import PHONE, Phone

# Never regenerate these: they stand for the links that players already have.
CARD_V1 = (Path(__file__).parents[1] / "fixtures/card-v1.txt").read_text(encoding="utf-8").strip()
CARD_V2 = (Path(__file__).parents[1] / "fixtures/card-v2.txt").read_text(encoding="utf-8").strip()
CHECK = "#/check/bx?name=Orcs&score=8&tide=losing&roll=9"
CO_REFEREE = "Link for a co-referee It shows the score and the dice."
MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
SHARE_SHEET = """(error) => {
    window.sent = null;
    navigator.share = async (data) => {
        if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
        window.sent = data;
        if (error) throw new DOMException("", error);
    };
}"""
REFUSE_CLIPBOARD = """() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
}"""


@pytest.fixture(scope="module")
def players_phone(browser, site):
    with browser.new_context(**PHONE) as context:
        yield Phone(context, site.url)


@pytest.fixture
def player(players_phone):
    """A phone that has only been sent cards, which keep nothing."""
    players_phone.page.goto("about:blank")
    players_phone.crashes.clear()
    yield players_phone
    assert players_phone.crashes == []


def shared(phone, fragment, button):
    """Opens a sheet for a check, and returns its link."""
    phone.go(fragment)
    phone.tap(button)
    return phone.hook("link").input_value()


def contents(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.partition(f"#{VERSION}.")[2] + "==")))


def clipboard(phone):
    return phone.page.evaluate("navigator.clipboard.readText()")


def paste(phone, text):
    phone.go("#/more")
    phone.fill("Link to open", text)
    phone.tap("Open")


@pytest.mark.parametrize("fragment", [CHECK, "#/check/adnd1e?hit_dice=4+1"], ids=["rolled", "not rolled"])
def test_the_link_for_a_co_referee_copies_the_whole_check_in_one_tap(phone, fragment):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    link = shared(phone, fragment, CO_REFEREE)
    expect(phone.top.get_by_text("Copied.")).to_be_visible()
    assert clipboard(phone) == link == phone.url + read_address(fragment).copied


def test_a_card_is_copied_only_after_its_preview(phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.page.evaluate("navigator.clipboard.writeText('before')")
    link = shared(phone, CHECK, "Show players")
    assert clipboard(phone) == "before"
    phone.tap("Copy")
    expect(phone.top.get_by_text("Copied.")).to_be_visible()
    assert clipboard(phone) == link


@pytest.fixture
def sharer(phone):
    """The shared page, with a clipboard that holds "before", rid of any stand-in afterwards."""
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.page.evaluate("navigator.clipboard.writeText('before')")
    yield phone
    phone.page.evaluate(
        "delete navigator.share; delete navigator.clipboard.writeText; delete document.execCommand"
    )


@pytest.mark.parametrize("button", [CO_REFEREE, "Show players"], ids=["co-referee", "players"])
@pytest.mark.parametrize(
    "error", ["", "AbortError", "NotAllowedError"], ids=["accepted", "cancelled", "refused"]
)
def test_the_share_sheet_gets_the_link_and_a_refusal_copies_it(sharer, button, error):
    sharer.page.evaluate(SHARE_SHEET, error)
    link = shared(sharer, CHECK, button)
    sharer.page.evaluate("navigator.clipboard.writeText('before')")
    sharer.tap("Share…")
    assert sharer.page.evaluate("sent") == {"url": link}
    if error == "NotAllowedError":
        expect(sharer.top.get_by_text("Copied.")).to_be_visible()
    assert clipboard(sharer) == (link if error == "NotAllowedError" else "before")
    expect(sharer.hook("error")).to_have_count(0)


def test_a_refused_clipboard_is_written_the_old_way_with_nothing_selected(sharer):
    sharer.page.evaluate(REFUSE_CLIPBOARD)
    sharer.page.evaluate("morale.copy('Round 1')")
    assert clipboard(sharer) == "Round 1"


@pytest.mark.parametrize("button", ["Copy", "Share…"])
def test_with_every_way_refused_the_link_is_left_selected(sharer, button):
    sharer.page.evaluate(SHARE_SHEET, "NotAllowedError")
    sharer.page.evaluate(REFUSE_CLIPBOARD)
    sharer.page.evaluate("() => { document.execCommand = () => false }")
    link = shared(sharer, CHECK, "Show players")
    sharer.tap(button)
    expect(sharer.top.get_by_text("would not copy")).to_be_visible()
    assert sharer.hook("link").evaluate("(box) => box.selectionEnd - box.selectionStart") == len(link)
    assert clipboard(sharer) == "before"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (CHECK, "#/check/bx?name=Orcs&score=5&other=1&roll=8&faces=3,5"),
        ("#/check/bx?score=9&roll=4", "#/check/bx?score=6&tide=winning&roll=5&faces=1,4"),
        ("#/check/adnd1e?hit_dice=2&roll=10", "#/check/adnd1e?hit_dice=8&losses=half&roll=31"),
        ("#/check/siege?rating=14&roll=5", "#/check/siege?rating=17&winter=1&roll=7"),
    ],
)
def test_checks_that_differ_only_in_secrets_give_players_the_same_link(phone, one, other):
    link = shared(phone, one, "Show players")
    assert shared(phone, other, "Show players") == link
    assert not any(character.isdigit() for character in json.dumps(contents(link), ensure_ascii=False))


def test_the_referee_may_reveal_the_working_and_players_see_what_was_previewed(phone, player):
    plain = shared(phone, CHECK, "Show players")
    phone.tick("Reveal the dice")
    preview = phone.top.locator(".players")
    expect(preview).to_contain_text("Roll (2d6)")
    expect(preview).to_contain_text("Losing")
    player.page.goto(phone.hook("link").input_value())
    expect(player.page.locator("#card")).to_have_text(preview.text_content())
    phone.tick("Reveal the dice")
    expect(phone.hook("link")).to_have_value(plain)


@pytest.mark.parametrize("scheme", ["dark", "light"])
@pytest.mark.parametrize("button", [CO_REFEREE, "Show players"], ids=["co-referee", "players"])
def test_the_qr_code_scans_back_to_the_link_on_show(phone, button, scheme):
    phone.page.emulate_media(color_scheme=scheme)
    shared(phone, CHECK, button)
    code = phone.page.locator("qr-code")
    expect(code.locator("svg")).to_be_visible()
    if button == "Show players":
        phone.tick("Reveal the dice")
    found = zxingcpp.read_barcodes(Image.open(io.BytesIO(code.screenshot())))
    assert [barcode.text for barcode in found] == [phone.hook("link").input_value()]


def test_a_version_1_card_opens_without_python_in_20_kb(new_phone, files):
    host = Hosted(files)
    try:
        page = new_phone(host.url).page
        page.goto(host.url + CARD_V1, wait_until="networkidle")
    finally:
        host.stop()
    expect(page.locator("#card").locator("h1, p, h2, dt, dd")).to_have_text(
        [
            *("Ogre’s guard: flee", "They turn and run."),
            *("The dice and the working", "Morale score", "7", "Losing", "−1"),
        ]
    )
    expect(page.get_by_text("This is a snapshot")).to_be_visible()
    assert page.get_by_role("link", name="Open Morale").evaluate("(link) => link.href") == host.url
    assert [path for path, _ in host.sent if path.endswith((".wasm", ".pack")) or "/runtime-" in path] == []
    assert sum(size for _, size in host.sent) <= 20_000


def test_a_version_2_card_has_its_pips_and_its_news(player):
    player.page.goto(player.url + CARD_V2)
    expect(player.page.locator(".news dd")).to_have_text("They turn and run.")
    expect(player.page.locator(".heads i")).to_have_class(["is-u", "is-p", "is-s", "is-f", "is-d"])
    player.audit()


def test_a_card_opens_with_the_full_stop_that_a_chat_app_took_in(player):
    player.page.goto(f"{player.url}{CARD_V1}.")
    expect(player.page.locator("h1")).to_have_text("Ogre’s guard: flee")


def test_markup_in_a_card_stays_text(phone, player):
    phone.go(CHECK)
    phone.fill("Name", MARKUP)
    phone.hook("roll").tap()
    phone.tap("Show players")
    expect(phone.top.locator(".players .title")).to_contain_text(MARKUP)
    player.page.goto(
        player.url + Card(MARKUP, MARKUP, (CardSection(MARKUP, (CardLine(MARKUP, MARKUP),)),)).link
    )
    expect(player.page.locator("#card").locator("h1, p, h2, dt, dd")).to_have_text([MARKUP] * 5)
    expect(player.page.locator("#card").locator("img, b")).to_have_count(0)


DATA = CARD_V1.partition("#")[2]
BAD_CARDS = {
    "empty": ("", "no card in it"),
    "cut in half": (DATA[: len(DATA) // 8 * 4 + 2], "cut off or damaged"),
    "cut by one character": (DATA[:-1], "cut off or damaged"),
    "corrupt": (DATA[:40] + DATA[40:60][::-1] + DATA[60:], "cut off or damaged"),
    "no version": (DATA[2:], "cut off or damaged"),
    "not a card": (pack(VERSION, [1, 2]), "cut off or damaged"),
    "not words": (pack(VERSION, {"title": {}, "note": 1, "parts": []}), "cut off or damaged"),
    "too long": ("1." + "A" * 100_000, "too large"),
    "a deflate bomb": (pack(VERSION, {"title": "x" * 20_000_000, "note": "", "parts": []}), "too large"),
    "too many entries": (
        Card("", "", (CardSection("", (CardLine("", ""),) * 2000),)).link.partition("#")[2],
        "too large",
    ),
    "newer": (pack(VERSION + 1, {}), "newer Morale"),
}


@pytest.mark.parametrize("kind", BAD_CARDS)
def test_a_bad_card_says_what_is_wrong(player, kind):
    fragment, message = BAD_CARDS[kind]
    player.page.goto(f"{player.url}card.html#{fragment}")
    expect(player.hook("error")).to_contain_text(message)
    expect(player.page.get_by_text("This is a snapshot")).to_be_hidden()
    expect(player.page.get_by_role("link", name="Open Morale")).to_be_visible()


def test_a_pasted_check_opens_here_wherever_it_was_hosted(phone):
    paste(phone, f"Try this (https://example.org/morale/{CHECK}).")
    assert phone.value("outcome") == "flee"
    assert phone.page.url == phone.url + CHECK


def test_a_pasted_card_opens(new_phone):
    phone = new_phone().open()
    paste(phone, f"https://example.org/morale/{CARD_V1}")
    expect(phone.page.locator("#card h1")).to_have_text("Ogre’s guard: flee")
    assert phone.page.url == phone.url + CARD_V1


def test_pasting_something_else_says_so(phone):
    paste(phone, "see you on Friday")
    expect(phone.hook("error")).to_contain_text("not a Morale link")


def test_links_have_a_title_and_description_for_chat_previews(phone, player):
    player.page.goto(player.url + CARD_V1)
    for page in (phone.page, player.page):
        for name in ("og:title", "og:description"):
            assert page.locator(f"meta[property='{name}']").get_attribute("content")


def test_the_more_screen_is_accessible(phone):
    phone.go("#/more")
    phone.audit()


@pytest.mark.parametrize("button", [CO_REFEREE, "Show players"], ids=["co-referee", "players"])
def test_a_sheet_is_accessible(phone, button):
    shared(phone, CHECK, button)
    if button == "Show players":
        phone.tick("Reveal the dice")
    expect(phone.page.locator("qr-code svg")).to_be_visible()
    phone.audit()


@pytest.mark.parametrize(
    "link", [CARD_V1, CARD_V1[:-9], Card("W" * 80, "").link], ids=["whole", "cut off", "a long name"]
)
def test_a_card_is_accessible(player, link):
    player.page.goto(player.url + link)
    expect(player.page.locator("h1")).to_be_visible()
    player.audit()
