"""From pasted pages to rooms, and from rooms to fights. The text is invented."""

import json

import pytest

from morale.web.widgets.screen import Event
from tests.store.rich import FIXTURES
from tests.web.adventures import FAIL, MILL, ROAMING, bare, foes, kept, room, start
from tests.web.referee import Referee


def test_rooms_are_kept_in_order():
    table = kept().reload()
    assert table.host.title == "The Drowned Mill · Morale"
    assert [each.name for each in table.state.rooms] == [
        "1. Sluice gate",
        "2. Flour loft",
        "3a. Wheel pit",
        "4. Eel pool",
    ]
    assert len(table.page.values("start-room")) == 3


def test_keep_tapped_while_it_is_still_reading_waits_for_the_rooms():
    table = Referee(fragment="#/adventure/new").send("read", value=MILL).send("keep")
    assert "<progress" in table.html and not table.storage.records()
    assert len(table.rest().state.rooms) == 4


def test_text_past_the_limit_is_refused():
    table = Referee(fragment="#/adventure/new").send("read", value="x" * 5_000_000).rest().send("keep")
    assert table.shown("error") is not None and "limit" in table.text() and not table.storage.records()


def test_a_room_starts_in_one_tap_with_the_party_in_and_its_dice_rolled():
    table = kept()
    here = table.host.fragment
    table.start("bx").players(5).go(here).load(2, 4)
    assert [(group.spec.name, len(group.members)) for group in start(table, "1").state.groups] == [
        ("Reed men", 6),
        ("Player characters", 5),
    ]


def test_a_room_shows_its_forecast_with_its_leader():
    table = kept()
    # Two checks at 9, which holds 5 times in 6.
    assert "Mud folk 31%" in table.send("open", room(table, "3a").id).rest().text()


def test_a_doubt_is_asked_before_the_fight_and_stays_until_answered():
    table = kept()
    assert "1 room in doubt" in table.text()
    assert "No morale is given" in start(table, "4").text() and not table.storage.records("fight")
    assert "1 room in doubt" in table.send("close").reload().text()
    assert "in doubt" not in start(table, "4").submit(score=9).text()
    assert start(table, "4").prompt(1).check.score == 9


def test_a_room_remembers_how_it_ended_though_its_fight_is_deleted():
    table = kept()
    here, key = table.host.fragment, start(table.load(1, 2), "1").key
    assert "Fighting" in table.go(here).text()
    start(table, "1").kill(1).roll(1, FAIL)
    assert len(table.storage.records("fight")) == 1
    assert (
        "1 slain, 2 fled" in table.go("#/saved").send("delete", table.campaign.prefix + key).go(here).text()
    )


def test_undoing_the_rout_sets_the_room_fighting_again():
    table = kept()
    here = table.host.fragment
    assert "Fighting" in start(table, "1").kill(1).roll(1, FAIL).tap("Undo").go(here).text()


def test_survivors_wait_in_another_room_with_their_wounds():
    table = kept()
    here = table.host.fragment
    start(table.load(1, 2), "1").hit("1.2", 3).kill("1.0").roll(1, FAIL)
    table.send("ask_send", 1).send("look", "room", "loft").tap("2. Flour loft")
    survivors = start(table.go(here), "2").state.group(1)
    assert (survivors.members, survivors.hit_points(1), table.due) == ("uu", (1, 4), {})


def test_a_room_can_join_the_fight_next_door():
    table = kept()
    here, pit = table.host.fragment, room(table, "3a").id
    start(table, "1").go(here).send("open", pit).tap("Join the fight in 1. Sluice gate")
    assert [group.spec.name for group in table.state.groups] == ["Reed men", "Mud folk", "Mud chief"]
    assert "3a. Wheel pit: joined the fight in 1. Sluice gate" in table.go(here).text()


@pytest.mark.parametrize(
    ("query", "first"), [("3A", "3a. Wheel pit"), ("room 4.", "4. Eel pool"), ("reed", "1. Sluice")]
)
def test_a_room_is_found_by_key_name_or_creature(query, first):
    table = kept().send("look", "room", query)
    assert next(each.label for each in table.controls() if each.action == "open").startswith(first)


def test_rooms_are_added_renamed_moved_noted_and_deleted_and_each_is_undone():
    table = kept()
    before = table.state
    table.tap("+ Room").submit(key="5", title="Attic", note="<b>Bats</b>", place=1)
    table.send("room", room(table, "2").id).submit(title="Granary", place=5)
    table.send("room", room(table, "4").id).tap("Delete the room")
    table.send("correct", room(table, "5").id).paste("Bats (4): HD 1, AC 6, ML 6").submit(count=5)
    assert [each.name for each in table.reload().state.rooms] == [
        "5. Attic",
        "1. Sluice gate",
        "3a. Wheel pit",
        "2. Granary",
    ]
    assert "5 Bats" in table.text() and "<b>Bats</b>" not in table.html
    for _ in range(4):
        table.tap("Undo")
    assert table.state == before


def test_it_is_shared_as_a_file_unplayed_and_is_backed_up():
    table = kept()
    here, rooms = table.host.fragment, table.state.rooms
    start(table, "1").go(here).menu("Share as a file")
    assert Referee(fragment="#/adventure/new").send(
        "file", value=table.host.downloads[-1][1]
    ).state.rooms == bare(rooms)
    other = Referee()
    other.restore(table.back_up())
    assert "Fighting" in other.go(here).text()


def test_a_thousand_rooms_are_all_listed():
    text = "\n\n".join(f"{key}. Cell\nRats (3): AC 9; HD 1; ML 5" for key in range(1, 1001))
    table = Referee(fragment="#/adventure/new").send("read", value=text).send("keep")
    while len(table.page.values("start-room")) < 1000:
        table.app.handle(Event("idle"))
    assert table.state.rooms[-1].key == "1000"


def test_the_first_adventure_format_opens_whole():
    table, text = Referee(), (FIXTURES / "adventure-backup-v1.json").read_text(encoding="utf-8")
    table.restore(text)
    (key,) = (each["key"] for each in json.loads(text)["records"] if each["key"].startswith("adventure"))
    shown = table.go(f"#/{key.replace(':', '/')}").text()
    for words in ("1 slain, 2 fled", "2 Reed men", "Mind the gap"):
        assert words in shown
    assert start(table, "4").prompt(1).check.score == 9


def test_a_12_that_may_be_2nd_editions_is_asked_about_once_for_the_whole_text():
    table = kept("1. Gate\nGuards (4): AC 5; HD 1; ML 12\n\n2. Hall\nKnights (2): AC 2; HD 3; ML 11")
    assert "2 rooms in doubt" in table.text()
    assert "in doubt" not in table.tap("Basic (2d6)").text()
    assert start(table, "2").prompt(1).check.score == 11


def test_a_score_with_a_condition_stays_in_doubt_until_it_is_looked_at():
    table = kept("1. Den\nBears (2): AC 6; HD 4; ML 7 (10 in their lair)\n\n2. Hall\nEmpty.")
    assert "1 room in doubt" in table.text()
    table.send("correct", "1.0").tap("10 in their lair").submit()
    assert "in doubt" not in table.text() and start(table, "1").prompt(1).check.score == 10


@pytest.mark.parametrize(
    ("face", "met"), [(1, ["Newts"]), (2, ["Mud folk", "Mud chief"]), (3, ["Bandit captain"])]
)
def test_wandering_monsters_come_one_entry_at_a_time(face, met):
    table = kept(ROAMING)
    assert "Roll d3" in table.text()
    assert foes(start(table.load(face), "")) == met


def test_a_wandering_entry_can_be_chosen_and_the_table_is_never_used_up():
    table = kept(ROAMING)
    here = table.host.fragment
    assert foes(table.send("open", 1).send("start", "1.3")) == ["Bandit captain"]
    assert "0 done" in table.kill(1).go(here).text()
    assert foes(start(table.load(1), "")) == ["Newts"]


def test_a_wandering_entry_joins_a_fight_and_a_table_can_be_made_a_plain_room():
    table = kept(ROAMING)
    here = table.host.fragment
    start(table, "1").go(here).send("open", 1).load(1).tap("Join the fight in 1. Sluice gate")
    assert foes(table) == ["Reed men", "Newts"]
    assert len(foes(start(table.go(here).send("room", 1).submit(wanders=0), ""))) == 4


def test_survivors_in_a_cleared_room_do_not_wipe_what_the_book_put_there():
    table = kept()
    here, rooms = table.host.fragment, table.state.rooms
    start(table.load(1, 2), "1").kill(1).roll(1, FAIL).go(here)
    start(table, "3a").send("ask_send", 1).tap("1. Sluice gate")
    assert "Earlier: 1 slain, 2 fled" in table.go(here).reload().send("open", 1).text()
    shared = table.menu("Share as a file").host.downloads[-1][1]
    assert Referee(fragment="#/adventure/new").send("file", value=shared).state.rooms == bare(rooms)
    assert foes(start(table, "1")) == ["Mud folk"]
    assert table.go(here).send("open", 1).choose("More…", "reset_room").state.rooms[0].foes == rooms[0].foes


def test_reinforcements_can_join_any_running_fight_the_latest_first():
    table = kept()
    here = table.host.fragment
    start(start(table, "1").go(here), "3a").go(here).send("open", room(table, "4").id)
    assert [each.label for each in table.tap("More…").controls() if each.action == "reinforce"] == [
        "Join the fight in 3a. Wheel pit",
        "Join the fight in 1. Sluice gate",
    ]


def test_a_room_is_found_by_a_corrected_name():
    table = kept().send("correct", "1.0").submit(name="Boggarts").send("look", "room", "boggart")
    assert "1. Sluice gate" in table.text()


def test_done_does_not_pass_for_an_answer():
    table = start(kept(), "4")
    assert "No morale is given" in table.attempt("submit") and table.app.sheet
    assert not table.send("close").app.sheet


def test_coming_back_from_a_fight_finds_the_search_as_it_was():
    table = kept()
    here = table.host.fragment
    assert "Eel pool" not in start(table.send("look", "room", "reed"), "1").go(here).text()
    assert "Eel pool" in table.go("#/saved").go(here).text()


def test_the_first_rooms_have_forecasts_before_the_rest_are_listed():
    text = "\n\n".join(f"{key}. Cell\nRats (3): AC 9; HD 1; ML 5" for key in range(1, 101))
    table = Referee(fragment="#/adventure/new").send("read", value=text).rest().send("keep")
    while "% break" not in table.html:
        table.app.handle(Event("idle"))
    assert "Listing the rest" in table.html


def test_rooms_that_were_read_outlast_a_reload_until_kept_or_discarded():
    table = Referee(fragment="#/adventure/new").send("read", value=MILL).rest().reload()
    assert "4 rooms, 3 with creatures" in table.text() and "ledger" in table.app.screen.rooms[1].text
    assert table.send("keep").state == kept().state
    assert "4 rooms" not in table.go("#/adventure/new").text()
    assert "4 rooms" not in table.send("read", value=MILL).rest().tap("Discard").reload().text()


@pytest.mark.parametrize("line", ["and the miller drowned", "When they come back after dark they find"])
def test_a_line_of_prose_is_not_kept_as_the_name(line):
    assert kept(MILL.replace("The Drowned Mill", line)).state.name == "Adventure"


def test_an_adventure_comes_back_from_the_bin_with_its_rooms_as_they_were():
    table = kept()
    here, key = table.host.fragment, table.key
    before = start(table, "1").go(here).state
    assert (
        table.go("#/saved").send("delete", table.campaign.prefix + key).tap("Undo").go(here).state == before
    )


def test_a_reaction_is_kept_on_its_room_and_a_hostile_one_starts_the_fight_in_a_tap():
    table = kept()
    table.send("open", room(table, "1").id).tap("Reaction").send("thrown", value=9)
    assert "Reaction: indifferent" in table.text() and "Start the fight" not in table.text()
    assert "Indifferent" in Referee(table.storage, table.host.fragment).text()
    table.tap("Reaction").send("thrown", value=3).tap("Start the fight")
    assert table.state.group(1).spec.name == "Reed men"
