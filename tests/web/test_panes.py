"""Rooms and the log, beside a screen in a wide window."""

import subprocess
import sys

from morale.web.shell.panes import MOST_LINES, MOST_ROOMS
from tests.web.fake import Tab
from tests.web.page import attribute, run_on
from tests.web.referee import fight


def widened(tab, wide=True):
    tab.host.is_wide = wide
    return tab.send("wide")


def in_the_sample():
    return widened(Tab().send("sample").send("start", 1))


def in_an_adventure(text):
    tab = Tab(fragment="#/adventure/new?rules=bx").send("read", value=text).rest()
    return widened(tab.send("keep").send("start", 1))


def places(tab):
    """Each room or fight in the left pane, by its words."""
    return {run_on(each): each for each in tab.region("panes").all(".place")}


def current(tab):
    return [words for words, place in places(tab).items() if "aria-current" in place.attrs]


def enter(tab, name):
    (place,) = (place for words, place in places(tab).items() if name in words)
    return tab.send("enter_room", attribute(place, "data-arg"))


def logged(tab):
    return [line.text() for line in tab.region("panes").all("li:not(:has(.place))")]


def test_the_panes_come_and_go_with_the_width():
    tab = fight("bx", count=4)
    assert tab.text("panes") == ""
    assert "Whole log" in widened(tab).text("panes")
    assert widened(tab, wide=False).text("panes") == ""


def test_a_phone_does_not_import_the_panes():
    code = "from tests.web.referee import *; fight('bx', count=4); import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "morale.web.shell.router" in loaded and "morale.web.shell.panes" not in loaded


def test_a_fight_has_its_adventures_rooms_with_its_own_marked():
    tab = in_the_sample()
    listed = list(places(tab))
    assert len(listed) == 8 and current(tab) == listed[:1]
    assert listed[0].endswith("Toll gate Fighting, 5 standing · Goblins")
    assert "Fighting, 4 standing" in current(tab.send("slay", 1))[0]
    assert listed[3].endswith("Grain loft 7 Kobolds") and listed[4].endswith("Dry cellar Empty")


def test_a_tap_starts_a_rooms_fight_and_another_resumes_the_first():
    tab = in_the_sample()
    first = tab.key
    assert "Grain loft" in enter(tab, "Grain loft").state.name
    assert "Grain loft Fighting" in current(tab)[0]
    assert enter(tab, "Toll gate").key == first
    assert len(tab.storage.records("fight")) == 2


def test_a_room_that_needs_the_database_starts_one_fight():
    tab = widened(in_the_sample().reload())
    assert "Sluice" in enter(tab, "Sluice").state.name
    assert len(tab.storage.records("fight")) == 2


def test_an_empty_room_opens_in_its_adventure():
    tab = enter(in_the_sample(), "Dry cellar")
    assert tab.key.startswith("adventure:") and "runaways" in tab.text()


def test_a_room_with_a_question_asks_it_in_its_adventure():
    tab = in_an_adventure("1. Gate\n4 Orcs: AC 6, HD 1, ML 8\n\n2. Pit\n3 Grubs: AC 6, HD 1, ML 40")
    enter(tab, "Pit")
    assert tab.key.startswith("adventure:") and tab.app.sheet
    assert len(tab.storage.records("fight")) == 1


def test_a_long_adventure_lists_the_nearest_rooms():
    tab = in_an_adventure("\n\n".join(f"{key}. Cell\n4 Orcs: AC 6, HD 1, ML 8" for key in range(1, 101)))
    assert len(places(tab)) == MOST_ROOMS and "All 100" in tab.text("panes")
    tab.go(f"#/adventure/{tab.state.adventure}").send("start", 100)
    assert len(places(tab)) == MOST_ROOMS and current(tab) == list(places(tab))[-1:]


def test_a_fight_with_no_adventure_has_the_recent_fights_newest_first():
    tab = widened(fight("bx", name="Orcs", count=4).start("bx", name="Wolves", count=3))
    wolves, orcs = places(tab)
    assert "Wolves" in wolves and "Orcs" in orcs and current(tab) == [wolves]
    tab.go(attribute(places(tab)[orcs], "href")).kill(1)
    assert "Orcs" in current(tab)[0] and current(tab) == list(places(tab))[1:]


def test_a_fight_whose_adventure_is_deleted_has_the_recent_fights():
    tab = in_the_sample()
    tab.send("delete", f"{tab.campaign.prefix}adventure:{tab.state.adventure}")
    assert "Recent fights" in tab.host.regions["panes"] and len(places(tab)) == 1


def test_the_log_has_the_latest_first_and_follows_undo():
    tab = widened(fight("bx", count=8))
    before = logged(tab)
    killed = tab.kill(1).app.screen.latest
    assert before and logged(tab) == killed + before
    assert logged(tab.send("undo")) == before


def test_a_long_log_is_cut_and_only_its_end_is_fetched():
    tab = fight("bx", count=300).kill(1, MOST_LINES + 20).reload()
    assert len(logged(widened(tab))) == MOST_LINES and logged(tab)[0] == tab.app.screen.latest[0]
    assert len({query for query in tab.host.fetched if "/step/" in query}) == MOST_LINES


def test_a_siege_and_an_adventure_have_the_log_alone():
    siege = widened(Tab(fragment="#/siege/new").send("submit"))
    adventure = widened(Tab().send("sample"))
    assert logged(siege) and logged(adventure) and not places(siege) and not places(adventure)


def test_a_fault_in_a_pane_is_shown_and_stops_nothing(monkeypatch):
    tab = widened(fight("bx", count=4))
    tab.host.report = lambda error: None
    monkeypatch.setattr("morale.web.shell.panes._log", lambda *_: 1 / 0)
    assert "went wrong" in tab.attempt("slay", 1) and tab.text("panes") == ""


def test_every_wide_screen_offers_the_list_of_keys():
    tab = widened(Tab(fragment="#/check/bx"))
    assert tab.text("panes") == "? Keys"
    assert "Shift+Z Redo" in tab.send("keys").text()
