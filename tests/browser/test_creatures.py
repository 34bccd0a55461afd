"""The creature box, and what the built site holds of the bestiary."""

import io
import json
import zipfile
import zlib

from playwright.sync_api import expect

from tests.browser.hosting import Hosted
from tests.browser.phone import BOOT
from tests.browser.screens import box, paste
from tests.web.blocks import BASIC, NO_MORALE, WITH_KING


def hit(phone, name):
    return phone.top.locator("[data-do=take]", has_text=name).first


def test_the_site_credits_the_bestiary(files):
    (bestiary,) = (json.loads(content) for path, content in files.items() if path.endswith("/bestiary.json"))
    assert {id: len(book["creatures"]) for id, book in bestiary.items()} == {
        "bfrpg": 258,
        "srd5": 330,
        "folk": 31,
    }
    wanted = {
        "bfrpg": ("Chris Gonnerman", "CC BY-SA 4.0", "creativecommons.org/licenses/by-sa/4.0"),
        "srd5": ("Wizards of the Coast LLC", "SRD 5.2", "creativecommons.org/licenses/by/4.0", "Foundry VTT"),
    }
    for id, credits in wanted.items():
        for words in (*credits, "Changed: cut"):
            assert words in bestiary[id]["credit"]
            assert words in files["licences.txt"].decode()


def test_neither_the_data_package_nor_pydantic_is_shipped(files):
    archives = [
        zipfile.ZipFile(io.BytesIO(zlib.decompress(content)))
        for path, content in files.items()
        if path.endswith(".pack")
    ]
    names = [*files, *(name for archive in archives for name in archive.namelist())]
    assert "morale/web/widgets/finder.pyc" in names
    assert [name for name in names if "pydantic" in name or "bfrpg" in name or "srd_data" in name] == []


def test_the_page_fetches_the_bestiary_at_first_use_and_has_it_with_the_server_gone(new_phone, files):
    host, asked = Hosted(files), []
    try:
        phone = new_phone(host.url)
        phone.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
        expect(phone.open().hook("offline-ready")).to_be_visible(timeout=BOOT)
    finally:
        host.stop()
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    paste(phone, BASIC)
    assert (phone.value("score"), "bestiary.json" in asked) == ("8", False)
    box(phone).press_sequentially("ogre")
    hit(phone, "Ogre").tap()
    assert (phone.value("score"), asked.count("bestiary.json"), phone.crashes) == ("10", 1, [])


def test_search_as_you_type_then_pick_and_choose_a_score(phone):
    box(phone).press_sequentially("giant ant")
    expect(hit(phone, "Ant, Giant")).to_be_in_viewport()
    expect(box(phone)).to_be_focused()
    expect(box(phone)).to_have_value("giant ant")
    phone.audit()
    box(phone).press("Enter")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Ant, Giant")
    expect(box(phone)).to_have_value("")
    assert phone.value("score") == "7"
    phone.page.locator("[data-do=answer]", has_text="12").tap()
    assert phone.value("outcome") == "fearless"
    phone.audit()


def test_a_paste_with_no_morale_asks_before_it_rolls(phone):
    paste(phone, NO_MORALE)
    phone.hook("roll").tap()
    expect(phone.hook("error")).to_be_visible()
    expect(phone.hook("outcome")).to_have_count(0)
    phone.audit()
    phone.page.locator("[data-do=answer]", has_text="Trained").tap()
    phone.hook("roll").tap()
    expect(phone.hook("outcome")).to_be_visible()
    assert phone.value("score") == "8"


def test_a_failed_paste_stays_as_it_was_and_is_only_text(phone):
    text = "\n</textarea><img src=x>\n  An empty room & a cold hearth."
    paste(phone, text)
    expect(phone.hook("error")).to_be_visible()
    expect(box(phone)).to_have_value(text)
    expect(phone.page.locator("main img")).to_have_count(0)
    phone.audit()
    phone.tap("Empty the box")
    expect(box(phone)).to_have_value("")


def test_a_pasted_room_starts_a_fight_and_a_pick_joins_it(phone):
    phone.go("#/fight/new")
    paste(phone, f"{BASIC}\n\n{WITH_KING}")
    phone.audit()
    phone.tap("Add all 2")
    expect(phone.page.get_by_role("button", name="#3: 12 of 12 hit points")).to_be_visible()
    phone.tap("Add foes")
    box(phone).press_sequentially("3 gnolls")
    hit(phone, "Gnoll").tap()
    phone.audit()
    phone.tap("Add")
    expect(phone.page.get_by_role("article")).to_contain_text(
        ["Bog Imps 4 of 4", "Mud Folk 6 of 6", "Gnoll 3 of 3"]
    )
    phone.audit()


def test_an_own_creature_is_saved_and_found_first(phone):
    phone.go("#/creatures")
    phone.audit()
    phone.tap("+ Creature")
    phone.fill("Name", "Ogre " + "W" * 75)
    phone.fill("Morale on 2d6", 5)
    phone.unfold("More")
    phone.audit()
    phone.tap("Save")
    phone.audit()
    phone.go("#/check/bx")
    box(phone).press_sequentially("ogre")
    phone.audit()
    hit(phone, "Ogre").tap()
    assert phone.value("score") == "5"
    phone.audit()


def test_a_paste_replaces_what_the_box_held(phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.page.evaluate("(text) => navigator.clipboard.writeText(text)", BASIC)
    box(phone).fill("zzyzx")
    box(phone).press("ControlOrMeta+V")
    expect(phone.page.get_by_label("Name", exact=True)).to_have_value("Bog Imps")
