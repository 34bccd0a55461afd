from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import storage
from tests.browser.screens import audit, audit_sheet, card, kill, open_row

FIXTURES = Path(__file__).parents[1] / "fixtures"
GOBLINS, ALDO = "<img src=x> Goblins & co", '<b>"Aldo"</b>'


def follow(phone, link):
    phone.page.get_by_role("link", name=link).first.tap()


def more(phone, group):
    open_row(phone, group).get_by_role("button", name="More for").tap()


def my_dice(phone, group, total):
    phone.tap("My dice", open_row(phone, group))
    if phone.top.locator(".keypad").count():
        phone.top.get_by_label("your d100").fill(str(total))
        phone.tap("Use")
    else:
        phone.tap(str(total))


def expect_outcome(phone, group, outcome):
    expect(card(phone, group).get_by_test_id("outcome")).to_have_attribute("data-value", outcome)


def restore(phone, path):
    phone.go("#/saved")
    phone.page.get_by_label("Restore…").set_input_files(path)


def test_a_goblin_ambush_from_set_up_to_rout(phone):
    phone.go("#/fight/new")
    # Five actions at most.
    phone.fill("Name", GOBLINS)
    phone.fill("How many", 8)
    phone.tick("With a leader")
    phone.tap("Start the fight")
    goblins, chief = card(phone, 1), card(phone, 2)
    expect(goblins.locator("h3 .title")).to_have_text(f"{GOBLINS} 8 of 8")
    expect(chief).to_contain_text("leader")

    phone.tap("Kill #3", goblins)
    expect(phone.hook("due")).to_contain_text("first death")
    assert phone.value("hold-chance") == "7/12"
    my_dice(phone, 1, 7)
    expect_outcome(phone, 1, "holds")
    phone.tap("Next round")
    kill(phone, 1, 3)
    phone.tap("Undo")
    expect(phone.hook("due")).to_have_count(0)

    phone.reload()
    expect(goblins.locator("h3 .title")).to_have_text(f"{GOBLINS} 5 of 8")
    phone.tap("Redo")
    expect(phone.hook("due")).to_contain_text("half are gone")
    my_dice(phone, 1, 12)
    phone.tap("4")
    phone.tap("1")
    expect(phone.hook("panic")).to_have_attribute("data-value", "faint")
    phone.tap("Next round")
    expect(phone.page.locator("#latest")).to_contain_text("wakes")
    kill(phone, 2)
    expect(goblins.locator("h3 .title")).to_have_text(f"{GOBLINS} 0 of 8")

    phone.menu("Log")
    expect(phone.top.locator("h3")).to_have_text(["Round 3", "Round 2", "Round 1", "At the start"])
    expect(phone.top).to_contain_text(f"{GOBLINS}: standing firm")
    expect(phone.page.locator("img[src=x]")).to_have_count(0)


def test_a_gnoll_fight_with_henchmen_from_the_roster_to_the_players_card(phone):
    phone.go("#/followers/adnd1e")
    for name, charisma in ((ALDO, 18), ("Wat", 3)):
        phone.tap("+ Add")
        phone.choose("Follower")
        phone.fill("Name", name)
        phone.fill("Liege's Charisma", charisma)
        phone.top.get_by_role("button", name="Save: Loyalty").tap()
    expect(phone.page.locator("#followers .opener b")).to_have_text([ALDO, "Wat"])
    phone.go("#/fight/new")
    phone.pick_game("AD&D 1e")
    phone.fill("Name", "Gnolls")
    phone.fill("How many", 7)
    phone.fill("Hit dice", 2)
    phone.tap("Start the fight")
    phone.tap("2", phone.page.locator("#head-count"))
    phone.tap("+ All followers")
    gnolls, players, aldo, wat = 1, 2, 3, 4

    kill(phone, gnolls, 2)
    assert [phone.value(hook) for hook in ("score", "modifier", "hold-chance")] == ["55", "35", "1/5"]
    my_dice(phone, gnolls, 20)
    expect_outcome(phone, gnolls, "holds")
    phone.tap("Next round")
    kill(phone, players)

    phone.reload()
    expect(phone.hook("due")).to_have_count(2)
    expect(phone.page.locator("#urgent")).to_have_text("Roll all")
    # Loyalties of 90 and 20, at −5: a quarter lost +5, an ally killed +10, two enemies killed −20.
    my_dice(phone, aldo, 95)
    expect_outcome(phone, aldo, "holds")
    my_dice(phone, wat, 60)
    expect_outcome(phone, wat, "flee")
    expect(card(phone, wat).get_by_role("button", name="Rally")).to_be_visible()
    phone.tap("Skip check", open_row(phone, aldo))
    kill(phone, gnolls, 2)
    # Half lost +15, four killed +40, an enemy killed −10 and one fled −5.
    assert phone.value("modifier") == "40"
    my_dice(phone, gnolls, 66)
    expect_outcome(phone, gnolls, "surrender")

    phone.hook("share-players").tap()
    shown = phone.context.new_page()
    shown.goto(phone.hook("link").input_value())
    expect(shown.locator("dt")).to_have_text(["Gnolls", "Player characters", ALDO, "Wat"])
    expect(shown.locator("dd:not(.heads)")).to_have_text(
        ["0 of 7 standing, 4 down, 3 surrendered", "1 of 2 standing, 1 down", "standing", "fled"]
    )
    shown.close()


def test_a_backup_is_downloaded_and_restored(phone, tmp_path):
    phone.go("#/fight/new?name=Kobolds&count=6")
    kill(phone, 1)
    follow(phone, "More")
    follow(phone, "Backup and bin")
    with phone.page.expect_download() as download:
        phone.tap("Back up all")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert "Kobolds" in path.read_text(encoding="utf-8")
    phone.tap("Manage Kobolds")
    phone.tap("Delete")
    expect(phone.page.locator(".save")).to_have_count(0)
    phone.reset()
    restore(phone, path)
    phone.page.get_by_role("dialog").wait_for()
    phone.tap("Restore")
    expect(phone.page.get_by_text("Restored: ")).to_be_in_viewport()
    restore(phone, path)
    expect(phone.page.get_by_text("Everything in that backup is here already.")).to_be_in_viewport()
    phone.page.locator(".saves a").tap()
    expect(card(phone, 1)).to_contain_text("5 of 6")
    phone.tap("Undo")
    expect(card(phone, 1)).to_contain_text("6 of 6")


@pytest.fixture
def stocked(phone):
    restore(phone, FIXTURES / "backup-v1.json")
    phone.page.get_by_role("dialog").wait_for()
    phone.tap("Restore")
    expect(phone.page.locator(".save")).to_have_count(1)
    return phone


def test_a_fight_and_its_sheets_are_accessible_and_fit_320_px(stocked):
    stocked.page.locator(".saves a").tap()
    audit(stocked)
    stocked.hook("due").first.locator(".opener").tap()
    audit(stocked)
    stocked.tap("My dice")
    audit(stocked)
    stocked.tap("Close")
    stocked.top.get_by_role("button", name="More for").tap()
    audit(stocked)
    audit_sheet(stocked, "Losses and returns")
    open_row(stocked, stocked.page.locator(".group", has_text="Wolves").get_attribute("id").split("-")[1])
    for button in ("#1: 5 of 9 hit points", "Show players"):
        audit_sheet(stocked, button)
    stocked.tap("Menu")
    audit_sheet(stocked, "Log")


def test_a_1e_fight_with_a_long_name_is_accessible_and_fits_320_px(phone):
    phone.go("#/fight/new?rules=adnd1e&count=100&flag_overpowered=1&name=" + "W" * 80)
    more(phone, 1)
    audit_sheet(phone, "Edit " + "W" * 80)
    my_dice(phone, 1, 55)
    audit(phone)
    more(phone, 1)
    audit_sheet(phone, "Overrule")


def test_the_home_the_backup_and_the_party_are_accessible_and_fit_320_px(stocked):
    storage.plant(stocked.page, {"unreadable/fight:cut": "{"})
    for screen in ("#/campaign", "#/saved"):
        stocked.go(screen)
        audit(stocked)
    audit_sheet(stocked, "Manage Goblins <b>&, Wolves, Ogre")
    stocked.go("#/followers/adnd1e")
    stocked.page.locator(".opener", has_text="Aldo").tap()
    audit(stocked)
    audit_sheet(stocked, "Edit Aldo")
