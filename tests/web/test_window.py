"""What the players' window is sent, and what is copied for a chat."""

from tests.web.fake import Tab
from tests.web.host import FakeStorage
from tests.web.referee import Referee, fight
from tests.web.sieges import FAIL, keep


def lines(card, heading):
    entries = next((part["entries"] for part in card["parts"] if part["heading"] == heading), [])
    return [tuple(entry.values()) for entry in entries]


def latest(table):
    return [entry["name"] for part in table.window["parts"] if part.get("news") for entry in part["entries"]]


def orcs():
    return fight("bx", name="Orcs", count=6, score=7).with_window()


def test_nothing_is_sent_or_offered_without_a_window():
    table = fight("bx", count=6).kill(1)
    assert table.host.to_window == [] and not table.offers("switch_window")
    assert table.tap("Show players").tap("Open the players’ window").offers("switch_window")
    table.send("players_window").kill(1)
    assert len(table.host.to_window) == 1 and not table.offers("switch_window")


def test_it_follows_each_tap_and_its_undoing():
    table = orcs().kill("1.0").mark("1.1", "Fled").mark("1.2", "Disabled")
    assert lines(table.window, "Foes") == [("Orcs", "3 of 6 standing, 2 down, 1 fled", "uuufdd")]
    assert lines(table.tap("Undo").window, "Foes") == [("Orcs", "4 of 6 standing, 1 down, 1 fled", "uuuufd")]


def test_the_latest_result_stays_until_another_and_comes_back_with_undo():
    table = orcs().add("foes", name="Wolves", count=4, score=7).call(2, 2)
    assert latest(table) == ["Wolves"]
    assert latest(table.call(1, 2).kill(2)) == ["Orcs"]
    assert latest(table.tap("Undo").tap("Undo")) == ["Wolves"]
    assert latest(table.tap("Redo")) == ["Orcs"]
    assert [name for name, _ in lines(table.next_round().window, "In round 1")] == ["Orcs"]
    assert latest(table.call(2, 2).reload().with_window()) == ["Wolves"]


def test_vague_numbers_are_remembered_and_leave_the_foes_no_pips():
    table = orcs().players(3).send("show_players").send("choose", "vague", 1).reload().with_window()
    assert lines(table.window, "Foes") == [("Orcs", "about half a dozen standing")]
    assert lines(table.window, "Party") == [("Player characters", "3 of 3 standing", "uuu")]


def test_a_siege_remembers_the_players_side_and_the_next_siege_does_not_inherit_it():
    table = keep().with_window()
    assert lines(table.window, "Your side") == []
    table.card("attacker")
    assert len(lines(table.reload().with_window().window, "Your side")) == 2
    assert [text for _, text in lines(table.roll(2, FAIL).window, "Today")] == ["Their nerve fails."]
    table.menu("Change the players’ side").send("choose", "side", "defender").send("close")
    assert [text for _, text in lines(table.window, "Your side")] == ["120 strong, in good order"]
    assert lines(table.start().window, "Your side") == []


def test_other_screens_and_unrolled_checks_leave_it_blank():
    table = orcs().enlist("bx", name="Wat")
    for address in ("#/followers", "#/campaign", "#/adventure/new", "#/check/bx?score=12", "#/nowhere"):
        assert table.go(address).window is None
    assert table.go("#/followers").send("show_players").window is None
    assert table.go("#/check/bx?name=Orcs&score=7&roll=9").window["title"] == "Orcs: running away"
    assert table.go("#/check/bx?score=12").send("show_players").window["title"]


def test_a_hold_outlasts_taps_a_reload_and_another_tab():
    table = orcs().kill(1)
    held = table.window
    assert table.tap("Hold").kill(1).window == held
    assert table.reload().with_window().window == held
    assert Tab(table.storage).with_window().window == held
    assert lines(table.tap("Hold").window, "Foes")[0][2] == "uuuudd"


def test_a_blank_outlasts_a_reload_and_a_hold_does_not_lift_it():
    table = orcs().tap("Blank").kill(1).reload().with_window()
    assert table.window is None and "Blank" in table.text("remote")
    assert table.tap("Hold").window is None
    assert table.tap("Hold").window


def test_it_can_be_blanked_where_nothing_can_be_stored():
    table = Referee(FakeStorage(blocked=True)).start("bx", count=4).with_window()
    assert table.tap("Blank").kill(1).window is None


def copied(table, button, *, works=True):
    table.send("show_players").tap(button).send("copied", value="1" * works).send("close")
    return table.host.clipboard


def test_a_chat_is_offered_what_has_changed_since_the_last_copy_that_worked():
    table = fight("bx", name="Orcs", count=6).add("foes", name="Wolves", count=3).players(4)
    assert not table.send("show_players").offers("copy_changes")
    copied(table.send("close"), "Copy as text")
    assert copied(table.kill(1), "Copy changes", works=False) == "Round 1. Orcs: 5 of 6 standing, 1 down."
    table.reload().next_round().edit(2, hidden=True)
    assert (
        copied(table, "Copy changes") == "Round 2. Orcs: 5 of 6 standing, 1 down. Wolves: no longer in sight."
    )
    assert not table.send("show_players").offers("copy_changes")
    assert not table.start("bx", name="Rats").send("show_players").offers("copy_changes")


def test_a_sieges_changes_tell_of_what_has_begun_and_ended():
    table = keep().facts(storm=1)
    copied(table, "Copy as text")
    table.day(2).facts(storm=0, breach=1)
    assert copied(table, "Copy changes") == "Day 2. The defences are breached. No longer so: a storm rages."
