"""The formats that came with campaigns. Their fixtures hold the rich fight and siege, and are never remade."""

import json

import pytest

from morale.store.backup.adventure_file import from_file
from tests.store.devices import address, every_state, fixture, restored
from tests.store.fights import assert_is_the_rich_fight
from tests.store.rich_siege import assert_is_the_rich_siege
from tests.web.host import FakeStorage
from tests.web.referee import Referee
from tests.web.sieges import SiegeTab


@pytest.mark.parametrize("source", ["database", "backup"])
def test_a_device_opens_whole(source):
    storage = FakeStorage()
    if source == "database":
        storage.disk = json.loads(fixture("database-v1.json"))
    else:
        storage = restored(fixture("backup-v2.json")).storage
    (fight,), (siege,), (adventure,) = map(storage.records, ("fight", "siege", "adventure"))
    assert_is_the_rich_fight(table := Referee(storage, address(fight)))
    states = every_state(table)
    assert [group.members for group in states[0].groups] == ["u" * 8, "u"]
    assert states[-1].group(3).members == "kuuu"
    assert "Paid in gold" in table.go("#/saved").send("switch", fight.split("/")[1]).go("#/followers").text()
    assert "Mire Hag" in table.go("#/creatures").text()
    assert "Blessed:+1" in table.go("#/check/bx").inputs()
    assert table.go(address(adventure)).state.rooms == from_file(fixture("adventure-v2.json")).rooms
    assert_is_the_rich_siege(tab := SiegeTab(storage, address(siege)))
    assert tab.tap("Redo").modifiers == (-5, -2)


def test_links_of_version_3_open_whole():
    assert_is_the_rich_fight(Referee().go(fixture("fight-link-v3.txt").strip()))
    assert_is_the_rich_siege(SiegeTab().go(fixture("siege-link-v3.txt").strip()))


def test_a_siege_link_of_version_3_has_its_troops():
    table = SiegeTab().go(fixture("siege-troops-link-v3.txt").strip())
    # The garrison lost 30 and 4 of 130, and is hungry. The orcs, converted to 13, lost half and made a breach.
    assert (table.heads, table.scores, table.due) == ([96, 150, 35], [8, 10, 13], False)
    assert table.state.unit(2).converted == "8 on 2d6"
    assert table.entry("Sortie: lost 4 of 20 (Garrison −4)").entered("s1") == "20"


def test_both_versions_of_an_adventure_file_give_the_same_rooms():
    first, second = (from_file(fixture(name)) for name in ("adventure-backup-v1.json", "adventure-v2.json"))
    assert first.rooms and first == second
    table = Referee()
    table.restore(fixture("adventure-v2.json"))
    assert table.state.rooms == first.rooms
