"""The main journeys, in Firefox and in WebKitGTK, which shares Safari's engine. `make test-engines` runs them."""

from pathlib import Path

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.browser.starts import STATE
from tests.engines.pdf import pdf_of
from tests.web.adventures import MILL

STANDING = "#foes .opener .title"
CARD = "#card :is(dt, dd:not(.heads))"
OLD_FIGHT = (Path(__file__).parents[1] / "fixtures/fight-save-v2.json").read_text(encoding="utf-8")


def link_for_players(page):
    page.tap("[data-do=show_players]")
    code = page.find("qr-code").shadow_root
    page.until(lambda: code.find_element(By.CSS_SELECTOR, "svg"), "the QR code")
    return page.find("[data-testid=link]").get_property("value")


def test_a_check(page):
    page.open("#/check/bx")
    page.type("[name=score]", "8")
    assert page.value("hold-chance") == "13/18"
    page.tap("[data-do=pad]")
    page.tap(".pad [value='9']")
    assert (page.value("outcome"), page.fragment) == ("flee", "#/check/bx?score=8&roll=9")

    page.tap(".picker summary")
    page.tap(".picker a[href='#/check/adnd1e']")
    page.type("[name=hit_dice]", "2")
    assert page.value("score") == "55"
    page.tap("#roll")
    assert page.find("[data-testid=outcome]").is_displayed()
    assert "roll=" in page.fragment


def test_a_fight_with_a_reload(page):
    page.open("#/fight/new")
    page.type("[name=name]", "<b>Orcs")
    page.type("[name=count]", "8")
    page.tap(".submit button")
    page.tap("[data-testid=slay]")
    page.expect("[data-testid=due] .owed", "first death")
    page.tap("#group-1 .opener")
    page.tap("#group-1 [data-do=ask_dice]")
    page.tap("dialog[open] .pad [value='7']")
    assert page.value("outcome") == "holds"
    page.tap("#next-round")
    for _ in range(3):
        page.tap("[data-testid=slay]")
    page.tap("#undo")

    page.reload()
    page.expect(STANDING, "<b>Orcs 5 of 8")
    page.tap("#redo")
    page.expect("[data-testid=due] .owed", "half are gone")
    address = page.fragment
    page.tap("[data-do=menu]")
    page.tap("[data-do=log]")
    page.expect("dialog[open] h3", "Round 2", "Round 1", "At the start")
    page.back()
    page.expect("dialog[open]")
    assert page.fragment == address


def test_a_siege(page):
    page.open("#/siege/new")
    page.type("[name=water]", "60")
    page.tap(".submit button")
    page.type("[data-testid=day]", "45" + Keys.ENTER)
    page.tap("#next-day")
    assert page.find("[data-testid=day]").get_property("value") == "46"
    # −1 from day 31, and −1 for winter.
    page.find("#defenders [data-testid=modifier][data-value='-1']")
    page.tap("#facts summary")
    page.tap("[name=winter]")
    page.find("#defenders [data-testid=modifier][data-value='-2']")
    page.tap("#defenders [data-do=check]")
    assert page.find("[data-testid=outcome]").is_displayed()
    assert page.find("#chart svg").size["height"] > 44


def test_an_adventure(page):
    page.open("#/adventure/new?rules=bx")
    page.paste("[data-testid=paste]", MILL)
    page.tap("[data-testid=keep]")
    page.until(lambda: len(page.all("[data-testid=start-room]")) == 3, "three rooms with creatures")
    page.tap("[data-testid=start-room]", 1)
    page.expect(STANDING, "Mud folk 8 of 8", "Mud chief")
    page.expect("#foes .group-row .pip", "15")
    page.back()
    page.until(lambda: "Resume" in "".join(page.texts("[data-testid=start-room]")[1:2]), "the room's fight")


def test_the_players_card(page):
    page.open("#/fight/new?name=Orcs&count=6")
    page.tap("[data-testid=slay]")
    link = link_for_players(page)
    assert not page.find("#next-round").is_displayed()
    page.new_tab().driver.get(link)
    page.expect(CARD, "Orcs", "5 of 6 standing, 1 down")


def test_the_players_window(page):
    page.open("#/fight/new?name=Orcs&count=6")
    driver, referee = page.driver, page.driver.current_window_handle
    page.tap("[data-do=show_players]")
    page.tap("[data-do=open_window]")
    (window,) = page.until(lambda: set(driver.window_handles) - {referee}, "the window")
    page.find("[data-testid=window-on]")
    page.tap("[data-testid=slay]")
    driver.switch_to.window(window)
    page.expect(CARD, "Orcs", "5 of 6 standing, 1 down")

    driver.switch_to.window(referee)
    driver.get(f"{page.url}card.html")
    driver.switch_to.window(window)
    page.expect("#status", "The referee’s page is gone. This picks up again when it is back.")
    driver.close()
    driver.switch_to.window(referee)


def test_a_pdf(page, tmp_path):
    lines = ["1. Store", "Reed men (3): AC 7; HD 1; ML 8", "2. Cellar", "Rats (5): AC 9; HD 1; ML 5"]
    (tmp_path / "mill.pdf").write_bytes(pdf_of(lines))
    page.open("#/adventure/new?rules=bx")
    page.find("[data-testid=offline-ready]")
    page.find("input[type=file]").send_keys(str(tmp_path / "mill.pdf"))
    page.until(lambda: "2 rooms, 2 with creatures." in page.texts("main")[0], "the rooms")
    page.tap("[data-testid=keep]")
    page.tap("[data-testid=start-room]", 1)
    page.expect(STANDING, "Rats 5 of 5")


def test_a_released_save_moves_into_the_database(page):
    run, id = page.driver.execute_script, "0123456789abcdef"
    page.driver.get(f"{page.url}card.html")
    run("localStorage.setItem(...arguments)", f"morale:fight:{id}", OLD_FIGHT)
    page.open(f"#/fight/{id}")
    page.until(lambda: "King Grüm" in page.texts("main")[0], "the old fight")
    before = page.texts(STANDING)
    page.tap("[data-testid=slay]")
    page.until(lambda: page.texts(STANDING) != before, "a death")
    after = page.texts(STANDING)
    page.until(lambda: not run("return local.names().join().includes('journal.')"), "the database")

    # Only the database is left to hold it.
    page.new_tab().driver.get(f"{page.url}card.html")
    run("localStorage.clear()")
    page.open(f"#/fight/{id}")
    page.expect(STANDING, *after)
    page.tap("#undo")
    page.expect(STANDING, *before)


def test_offline(page, host):
    # WebDriver cannot empty the HTTP cache, which would answer for a service worker that lacked a file.
    host.cache_control = lambda name: "no-store"
    link = link_for_players(page.open("#/check/bx?name=Orcs&roll=7"))
    (title,) = page.texts(".players .title")
    assert title.startswith("Orcs: ")
    page.find("[data-testid=offline-ready]")
    host.stop()

    page.new_tab().driver.get(link)
    page.expect("#card h1", title)
    page.open("#/check/bx?roll=8")
    assert page.value("outcome") == "flee"
    page.type("[name=find]", "ogre")
    page.tap("[data-do=take]")
    assert page.value("score") == "10"
    page.tap("#tabs a[href='#/more']")
    page.tap("main a[href='#/rules']")
    page.find("main table")


def test_later_starts_go_on_with_the_fight(page):
    page.open("#/fight/new?name=Orcs&count=6")
    page.find("[data-testid=offline-ready]")
    address = page.fragment
    # The third start is the first that can use all that the second has kept.
    for standing in (5, 4):
        page.tap("[data-testid=slay]")
        page.new_tab().open(address)
        page.expect(STANDING, f"Orcs {standing} of 6")
    page.tap("#undo")
    page.expect(STANDING, "Orcs 5 of 6")


def test_a_start_from_a_snapshot_goes_on_with_the_fight(page):
    run = page.driver.execute_script
    page.open("#/fight/new?name=Orcs&count=6")
    page.find("[data-testid=offline-ready]")
    address = page.fragment
    page.tap("[data-testid=slay]")
    page.reload()
    # WebKitGTK does not say how much room there is, as Safari does from 17.
    run("navigator.storage ??= { estimate: async () => ({ quota: 1e9, usage: 0 }) }")
    page.until(lambda: run(f"return {STATE}?.ready"), "a snapshot")
    page.new_tab().open(address)
    # Making a snapshot counts as a failure, which only a start from it clears.
    page.until(lambda: run(f"return {STATE}.failures") == 0, "a start from the snapshot")
    page.expect(STANDING, "Orcs 5 of 6")
    page.tap("[data-testid=roll]")
    assert page.find("[data-testid=outcome]").is_displayed()
