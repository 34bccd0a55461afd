"""Whole devices of the last release before campaigns, opened by this one."""

import pytest

from morale.play.campaign.steps import read_log
from tests.store.devices import address, packed_fixture, restored, undo
from tests.web.host import FakeStorage
from tests.web.referee import Referee

DEVICES, SCENES = packed_fixture("stored-3599e56"), packed_fixture("drifted-3599e56")
each_device = pytest.mark.parametrize("device", DEVICES, ids=range(len(DEVICES)))


def started(stored, **trouble):
    storage = FakeStorage(**trouble)
    storage.data |= stored
    return Referee(storage)


def logs(device):
    return {key: shown["log"] for key, shown in device["shown"].items() if "log" in shown}


def check_log(table, key, log):
    assert table.go(address(key)).problem == ""
    assert [list(section) for section in read_log(table.campaign, key)] == log
    assert table.send("log").app.sheet.title == "Log"
    table.send("close")


def check_undo_and_redo(table):
    state, log, steps = table.state, table.campaign.log(table.key), 0
    while table.offers("undo"):
        steps += bool(undo(table))
    assert table.log.done == ()
    for _ in range(steps):
        table.send("redo")
    assert (table.state, table.log) == (state, log)


@each_device
def test_every_game_opens_at_its_old_address_and_is_undone_and_redone(device):
    table = started(device["storage"])
    for key, log in logs(device).items():
        check_log(table, key, log)
        check_undo_and_redo(table)
    for screen in ("saved", "followers", "creatures", "house"):
        assert table.go(f"#/{screen}").problem == ""


@each_device
def test_its_backup_restores_once(device):
    table = restored(device["backup"])
    before = table.storage.disk
    assert "here already" in table.restore(device["backup"])
    assert table.storage.disk == before
    for key, log in logs(device).items():
        check_log(table, key, log)


@each_device
def test_what_was_migrated_goes_out_in_a_backup_and_comes_back(device):
    table = started(device["storage"])
    other = restored(table.back_up())
    assert other.storage.records() == table.storage.records()


@pytest.mark.parametrize("name", SCENES)
def test_every_game_of_a_drifted_device_is_undone_and_redone(name):
    table = started(SCENES[name]["storage"])
    names = table.storage.records("(fight|siege|adventure)")
    assert table.go("#/followers").go("#/saved").problem == ""
    for each in names:
        check_undo_and_redo(table.go(address(each)))


@pytest.mark.parametrize("end", ["fight", "adventure"])
def test_undoing_either_end_of_a_send_to_a_room_undoes_both(end):
    table, keys = started(SCENES["sent to a room"]["storage"]), SCENES["sent to a room"]["keys"]

    def sent_and_waiting():
        cellar = table.go(address(keys["adventure"])).state.room(3)
        waiting = sum(len(group.members) for group in cellar.groups if group.side == "foes")
        return len(table.go(address(keys["fight"])).state.group(1).sent), waiting

    assert sent_and_waiting() == (1, 1)
    undo(undo(table.go(address(keys[end]))))  # Cora was sent after the reed man.
    assert sent_and_waiting() == (0, 0)
    table.go(address(keys[end])).send("redo")
    assert sent_and_waiting() == (1, 1)


def test_old_saves_stay_for_other_copies_and_are_not_migrated_at_every_start():
    stored = DEVICES[0]["storage"]
    records = {name: text for name, text in stored.items() if name.count(":") == 2}
    table = started(stored).reload().reload()
    assert records and records.items() <= table.storage.data.items()
    assert not [query for query in table.host.fetched if query.startswith("old/")]


def test_nothing_leaves_a_crowded_local_storage_before_the_database_has_it(monkeypatch):
    monkeypatch.setattr("morale.store.records.old_storage.MOST_LEFT", 0)
    stored = DEVICES[0]["storage"]
    records = {name: text for name, text in stored.items() if name.count(":") == 2}
    table = started(stored, full=True)
    key, log = next(iter(logs(DEVICES[0]).items()))
    check_log(table, key, log)
    assert records and records.items() <= table.reload().storage.data.items()
    table.storage.full = False
    check_log(table.reload(), key, log)
    assert not records.keys() & table.storage.data.keys()
    assert {name: table.storage.disk[f"old/{name}"] for name in records} == records


@pytest.mark.parametrize("both", [False, True])
def test_an_old_tab_that_plays_on_gives_one_siege_unless_both_played(both):
    table, key = started(SCENES["before"]["storage"]), SCENES["before"]["keys"]["siege"]
    steps = len(table.go(address(key)).log.done)
    if both:
        table.tap("Next day")
    for scene in ("played on", "played on again"):
        table.storage.plant(key, SCENES[scene]["storage"][f"morale:{key}"])
        assert len(table.reload().storage.records("siege")) == 1 + both
    assert len(table.log.done) == steps + (1 if both else 2)
    check_undo_and_redo(table)
