import json

import pytest

from morale.store.records.packing import pack
from tests.store.damage import game, refused_file
from tests.store.devices import restored, unnamed, upgraded
from tests.store.rich import FIXTURES
from tests.store.rich_siege import assert_is_the_rich_siege, rich_siege
from tests.web.sieges import SiegeTab, siege

SAVE, LINK = FIXTURES / "siege-save-v1.json", FIXTURES / "siege-link-v1.txt"


def opened(text):
    return upgraded("siege:first", text, SiegeTab)


def test_the_first_save_format_opens_whole():
    table = opened(SAVE.read_text(encoding="utf-8"))
    assert_is_the_rich_siege(table)
    assert len({name for name, _ in json.loads(SAVE.read_bytes())["data"]["events"]}) == 8
    assert "Day 7\n- Stopped at day 7, short of 20" in table.log()
    assert table.tap("Redo").modifiers == (-5, -2)
    while table.offers("undo"):
        table.tap("Undo")
    assert (table.state.day, table.orders, table.modifiers) == (1, ["good"] * 3, (0, 0))


def test_the_first_link_format_opens_whole_and_is_within_2000_characters():
    link = LINK.read_text(encoding="utf-8").strip()
    table = SiegeTab().go(link)
    assert_is_the_rich_siege(table)
    assert unnamed(table.state) == unnamed(opened(SAVE.read_text(encoding="utf-8")).state)
    assert max(len(link), len(table.link())) <= 2000
    assert table.tap("Next day").orders[0] == "good"


def test_the_same_taps_today_give_the_same_siege():
    assert_is_the_rich_siege(rich_siege().reload())


def test_a_backup_brings_a_siege_to_another_device_with_its_log_and_redo():
    table, other = rich_siege(), SiegeTab()
    address, log, backup = table.host.fragment, table.log(), table.back_up()
    assert other.restore(backup).startswith("Restored")
    assert "here already" in other.restore(backup)
    assert "Siege, day 17, 5 units" in other.text()
    assert_is_the_rich_siege(other.go(address))
    assert (other.log(), other.tap("Redo").modifiers) == (log, (-5, -2))


def test_an_open_edit_keeps_what_another_tab_did_to_the_unit():
    one = siege()
    two = SiegeTab(one.storage, one.host.fragment).send("unit", 1).fill(name="Archers")
    one.roll(1, 20)
    unit = two.send("storage").submit().state.unit(1)
    assert (unit.name, unit.order) == ("Archers", "shaken")


def unit(id=1, **more):
    return {"id": id, "side": "defender", "name": "Elves", "rating": 12} | more


def entry(kind="sortie", id=1, day=1, **values):
    return {"day": day, "id": id, "kind": kind, "values": [[name, str(v)] for name, v in values.items()]}


def link(data):
    return f"#/siege/open?state={pack(1, data)}"


def test_100_units_and_2000_facts_can_be_played_linked_and_backed_up():
    most = {"units": [unit(id) for id in range(100)], "entries": [entry(id=n, day=n) for n in range(2000)]}
    table = SiegeTab().go(link(most)).day(9999).tap("Roll for all")
    assert "at most 2,000" in table.attempt("fact", "winter", 1)
    assert SiegeTab().go(table.link()).state == table.state
    assert restored(table.back_up()).storage.records() == table.storage.records()


BAD = {
    "101 units": ({"units": [unit(id) for id in range(101)]}, "limit of 100"),
    "2001 facts": ({"entries": [entry(id=id) for id in range(2001)]}, "limit of 2,000"),
    "late day": ({"day": 10000}, "limit of 9,999"),
    "early day": ({"day": -1}, "damaged"),
    "high rating": ({"units": [unit(rating=21)]}, "limit of 20"),
    "low rating": ({"units": [unit(rating=1)]}, "damaged"),
    "one id twice": ({"units": [unit(), unit()]}, "damaged"),
    "out of order": ({"entries": [entry(day=5), entry(id=2)]}, "damaged"),
    "unknown kind": ({"entries": [entry("parley")]}, "damaged"),
    "empty fact": ({"entries": [entry("fact")]}, "damaged"),
}


@pytest.mark.parametrize(("data", "says"), BAD.values(), ids=BAD)
def test_links_and_files_past_a_limit_or_damaged_are_refused(data, says):
    table = SiegeTab()
    assert says in table.go(link(data)).problem
    assert refused_file(game(data), "siege")
    assert table.storage.records() == {}


@pytest.mark.parametrize("changes", ["1:x", "1:-2 1:-3", "1", "1:99999999"])
def test_a_link_with_damaged_losses_is_refused(changes):
    data = {"units": [unit(strength=9)], "entries": [entry("assault") | {"changes": changes}]}
    assert "damaged" in SiegeTab().go(f"#/siege/open?state={pack(3, data)}").problem


def test_a_link_with_more_lost_than_there_were_still_plays():
    data = {"units": [unit(strength=9)], "entries": [entry("assault") | {"changes": "1:-20 7:-1"}]}
    table = SiegeTab().go(f"#/siege/open?state={pack(3, data)}").day(2).facts(winter=1).tap("Show heads")
    assert (table.heads, table.send("correct", 1).submit(u1=1).heads) == ([0], [8])


@pytest.mark.parametrize("odd", [entry("fact", rating=3), entry(sent=5, lost=6)], ids=["no fact", "losses"])
def test_an_entry_that_the_rules_do_not_take_does_not_lock_the_siege(odd):
    table = SiegeTab().go(link({"units": [unit()], "entries": [odd]})).day(2).reload()
    assert (table.state.day, len(table.state.entries), table.orders) == (2, 1, ["good"])


def test_events_in_a_file_cannot_get_round_the_limit_on_units():
    events = [["muster", {"units": [unit(id)]}] for id in range(101)]
    assert refused_file(game({}, events), "siege")
