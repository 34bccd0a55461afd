"""What a new referee meets over a campaign's first evenings. The texts are invented."""

import json

import pytest

from morale import read_adventure
from morale.web.widgets.screen import Event
from tests.web.adventures import FAIL, ROAMING, kept, room, start
from tests.web.party import patron
from tests.web.referee import Referee, fight

CELLAR = """1. Stairs
Rats (3): AC 7; HD 1; ML 7

2. Cave
Bats (3): AC 6; HD 1; ML 6

3. Pantry
Rats (1): AC 7; HD 1; ML 7
"""


def test_a_copy_kept_after_a_conflict_adds_no_runaways_and_nothing_to_the_recap():
    table = fight("bx", name="Goblins", count=8).kill(1).roll(1, FAIL)
    (refused,) = table.storage.records("fight").items()
    table.handle(Event("conflict", value=json.dumps([dict([refused])])))
    copy = table.go("#/campaign").text()
    assert "Goblins (this tab)" in copy
    assert "At large 7 Goblins" in copy and "7 Goblins; 7 Goblins" not in copy
    (key,) = (key for key in table.storage.records("fight") if key != refused[0])
    table.go(f"#/fight/{key.rpartition(':')[2]}").mark("1.1", "Slain")
    assert table.go("#/campaign").text().partition("Recap")[2] == copy.partition("Recap")[2]


@pytest.mark.parametrize(("kind", "name"), [("follower", "Wat"), ("patron", "Ysolde")])
def test_party_names_one_whose_record_is_damaged(kind, name):
    table = patron().enlist("bx", name="Wat")
    (key,) = table.storage.records(kind)
    table.storage.disk[key] = "{torn"
    assert f"{name} cannot be opened" in table.reload().text()
    assert "{torn" in table.tap("Download it").host.downloads[-1][1]
    assert "cannot be opened" not in table.tap("Delete").reload().text()


@pytest.mark.parametrize("kind", ["follower", "patron"])
def test_a_fight_opens_though_a_follower_in_it_or_their_patron_is_damaged(kind):
    table = patron().start("bx", name="Goblins", count=4).enlist("bx", name="Wat").tap("+ Wat")
    (key,) = table.storage.records(kind)
    table.storage.disk[key] = "{torn"
    assert table.reload().kill(1).members(1) == "kuuu"
    assert table.storage.disk[key] == "{torn"


def test_a_wandering_table_is_not_counted_as_a_room():
    reading = Referee(fragment="#/adventure/new").send("read", value=ROAMING).rest()
    assert "2 rooms, 1 with creatures, and 1 wandering table." in reading.text()
    table = kept(ROAMING)
    assert "2 rooms, 0 done" in table.text()
    assert "adventure, 2 rooms" in table.go("#/campaign").text()


def test_a_ligature_is_read_as_its_letters():
    text = "1. O\ufb03ce\nEmpty.\n\n2. The \ufb01re pit\nRats (3): AC 7; HD 1; ML 7\n"
    assert [each.title for each in read_adventure(text)] == ["Office", "The fire pit"]


def test_a_room_with_no_title_is_not_named_by_a_bare_number():
    table = kept(CELLAR)
    table.send("room", room(table, "2").id).submit(title="")
    start(table, "1").kill(1).roll(1, FAIL).tap("Send the 2 who fled to…").tap("Room 2")
    assert "sent to Room 2" in table.said


def test_one_creature_of_a_plural_name_is_one_of_them():
    assert "1 of the Rats" in kept(CELLAR).text()


def test_a_lone_panic_is_read_aloud_once():
    table = fight("bx", name="Orcs", count=2).kill(1).load(2).roll(1, 12).send("panic_die", "1.1", 2)
    assert table.reload().text().count("They huddle on the ground") == 1


def test_a_followers_wound_is_not_mistaken_for_what_is_left():
    table = fight("bx", count=4).enlist("bx", name="Wat", hit_points=6).tap("+ Wat").hit("2.0", 4)
    text = table.go("#/followers").text()
    assert "2 of 6 hp" in text and "4 hp lost" in text


def test_coin_typed_on_the_pay_sheet_does_not_make_a_follower_fearless():
    table = Referee().enlist("bx", name="Wat").go("#/followers").choose("Menu", "pay")
    (wat,) = set(table.inputs()) - {"note"}
    assert "Change of score" in table.text()
    assert "-10 to 10" in table.fill(**{wat: "50"}).attempt("submit")
    table.submit(**{wat: "1"})
    assert "Morale score 8" in table.text()
