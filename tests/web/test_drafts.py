"""Nothing typed or rolled goes without a way back."""

import time

import pytest

from tests.web.fake import Tab
from tests.web.host import FakeStorage
from tests.web.referee import Referee, fight

NO_SCORE = "Bog Lurker: AC 6, HD 2, hp 9"
LIST = "4 Goblins: AC 6, HD 1-1, hp 3, ML 7\n\n2 Wolves: AC 7, HD 2+2, hp 9, ML 8\n\n" + NO_SCORE


def earlier(tab):
    return [control.label for control in tab.controls() if control.action == "bring_back"]


def test_a_reload_keeps_a_new_fight_under_its_rules_until_it_starts():
    tab = Tab(fragment="#/fight/new").send("rules", "adnd1e").fill(name="Gnolls", count=6, hit_dice="2")
    tab.go("#/check/bx").reload().go("#/fight")
    assert [tab.entered(name) for name in ("name", "count", "hit_dice")] == ["Gnolls", "6", "2"]
    assert tab.storage.records() == {}
    assert tab.submit().state.rules == "adnd1e"
    assert tab.go("#/fight/new").reload().entered("name") == ""


def test_a_new_fight_waits_under_new_while_another_is_played():
    table = fight("bx", count=4)
    running = table.host.fragment
    table.go("#/fight/new").fill(name="Gnolls").go(running).go("#/more").go("#/fight")
    assert table.host.fragment == running
    assert table.reload().go("#/fight/new").entered("name") == "Gnolls"


def test_a_reload_keeps_a_new_siege_until_it_begins():
    tab = Tab(fragment="#/siege").fill(name="Greywall").reload()
    assert tab.entered("name") == "Greywall"
    assert tab.submit().go("#/siege/new").entered("name") == ""


def test_a_reload_keeps_the_rest_of_a_pasted_list():
    table = Referee(fragment="#/fight/new").paste(LIST).tap("Basic (2d6)").send("take_all")
    before = table.rest_of_list().found
    assert len(before) == 3 and sum("✓" in row for row in before) == 2
    assert table.send("close").reload().rest_of_list().found == before
    assert "Bog Lurker" in table.tap("Show text").box


@pytest.mark.parametrize("address", ["#/check/bx?score=5&roll=4", "#/fight/new"])
def test_a_reload_keeps_a_creature_with_no_score_and_still_asks(address):
    tab = Tab(fragment=address).paste(NO_SCORE).reload()
    assert (tab.entered("name"), "No morale is given" in tab.text()) == ("Bog Lurker", True)
    assert "question" in tab.attempt("roll" if "check" in address else "submit")


def test_a_link_is_never_answered_with_a_draft():
    tab = Tab(fragment="#/check/bx?score=5&roll=4").paste(NO_SCORE)
    assert Tab(tab.storage, "#/check/bx?score=5&roll=4").shown("outcome") == "holds"


def test_a_check_left_for_the_rules_outlasts_a_reload_but_not_a_new_visit():
    tab = (
        Tab(fragment="#/check/bx").fill(score=9).send("total", value=10).go("#/rules").reload().go("#/check")
    )
    assert (tab.shown("score"), tab.shown("outcome")) == ("9", "flee")
    visit = Tab(tab.storage, "#/check")
    assert (visit.shown("score"), earlier(visit)) == ("7", ["Running away"])


@pytest.mark.parametrize(("how", "name"), [("back", "Gnolls"), ("reload", "Gnolls"), ("", "")])
def test_a_new_sheet_gives_its_draft_back_unless_it_was_discarded(how, name):
    table = fight("bx", count=4).send("add", "foes").fill(name="Gnolls")
    table.reload() if how == "reload" else table.send("close", value=how)
    assert table.send("add", "party").entered("name") == ""
    assert table.send("close").send("add", "foes").entered("name") == name
    assert table.send("close").reload().send("add", "foes").entered("name") == ""


def test_a_sheets_draft_stays_with_its_fight():
    table = fight("bx", count=4).send("add", "foes").fill(name="Gnolls").send("close", value="back")
    first = table.host.fragment
    assert table.go("#/fight/new?count=2").send("add", "foes").entered("name") == ""
    assert table.send("close").go(first).send("add", "foes").entered("name") == "Gnolls"


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_drafts_last_the_visit_without_storage(trouble):
    tab = Tab(FakeStorage(**{trouble: True}), "#/check/bx").send("total", value=9).fill(score=9)
    assert (tab.go("#/rules").go("#/check").shown("score"), earlier(tab)) == ("9", ["Running away"])


@pytest.mark.parametrize(
    "left", ["{", "7", "[NOW, 7]", '[NOW, {"form": 1, "hits": [3], "rolls": [4], "entry": 5}]']
)
def test_a_damaged_draft_is_dropped(left):
    storage = FakeStorage()
    for key in ("check.bx", "box", "rolls", "new-fight"):
        storage.plant(f"draft.{key}", left.replace("NOW", str(time.time())))
    assert Tab(storage).go("#/check").shown("score") == "7"
    assert Tab(storage).go("#/fight").entered("name") == ""


def test_rolls_last_a_day_and_drafts_two(monkeypatch):
    tab = Tab(fragment="#/check/bx").send("total", value=9).fill(score=9).go("#/more")
    now = time.time()
    for hours, score in ((25, "9"), (49, "7")):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        later = FakeStorage()
        later.data = dict(tab.storage.data)
        other = Tab(later).go("#/check")
        assert (other.shown("score"), earlier(other)) == (score, [])


def test_another_edition_keeps_the_fields():
    tab = Tab(fragment="#/check/bx").fill(name="Orcs", score=8, cornered=True).send("rules", "bx?edition=ose")
    assert tab.host.fragment == "#/check/bx?name=Orcs&score=8&cornered=1&edition=ose&panic=0"
    assert (
        tab.send("rules", "adnd1e").send("rules", "bx").host.fragment
        == "#/check/bx?name=Orcs&score=8&cornered=1"
    )


def test_an_erased_result_comes_back_with_one_tap():
    tab = Tab(fragment="#/check/bx").fill(name="Orcs").send("total", value=9)
    assert earlier(tab) == []
    tab.fill(cornered=True).reload().tap("Orcs: running away")
    assert (tab.shown("outcome"), tab.entered("cornered")) == ("flee", "")


def test_a_panic_half_played_comes_back_as_one_roll():
    tab = (
        Tab(fragment="#/check/bx")
        .send("total", value=12)
        .send("panic_die", value=3)
        .send("panic_die", value=4)
    )
    half = tab.host.fragment
    tab.load(1, 1).send("roll")
    assert earlier(tab) == ["In hysterics"]
    assert tab.tap("In hysterics").host.fragment == half


def test_rolls_are_shared_by_tabs_and_the_oldest_goes():
    one = Tab(fragment="#/check/adnd1e")
    two = Tab(one.storage, "#/check/adnd1e")
    for roll in range(1, 26):
        (one, two)[roll % 2].send("total", value=roll)
    assert len(earlier(one.send("clear"))) == 20
