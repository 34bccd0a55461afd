"""Restoring says what it will do, and leaves today's records the truth."""

import json

import pytest

from morale.store.backup import files as file
from morale.store.records.envelope import put_item
from morale.store.records.house import House
from tests.store.rich import BACKUP, SAVE
from tests.web.referee import Referee, fight


def chips(table):
    return sorted(name for name in table.go("#/check/bx").inputs() if ":" in name)


def test_it_says_what_it_will_add_and_adds_nothing_until_agreed():
    table = Referee().go("#/saved").send("restore", value=BACKUP.read_text(encoding="utf-8"))
    assert "This adds: 1 fight 2 followers 1 note on prisoners" in table.text()
    assert table.tap("Cancel").storage.records() == {}


def test_an_older_game_is_marked_and_an_older_follower_waits_in_the_bin():
    table = fight("bx", name="Goblins", count=3).enlist("bx", name="Wat")
    backup = table.back_up()
    table.go("#/fight").kill(1).go("#/followers").tap("Edit Wat").submit(change=2, note="Paid")
    asked = table.go("#/saved").send("restore", value=backup).text()
    assert "Goblins (older copy)" in asked and "Wat (older copy)" in asked
    assert "Goblins (older copy)" in table.tap("Restore").text()
    assert len(table.storage.records("follower")) == 1
    assert "Paid" in table.go("#/followers").text()
    assert "Paid" not in table.go("#/saved").tap("Swap in Wat").go("#/followers").text()
    assert "Paid" in table.go("#/saved").tap("Swap in Wat").go("#/followers").text()


def test_a_game_played_on_elsewhere_is_marked_newer():
    table = fight("bx", name="Goblins", count=3)
    key, old = table.key, json.loads(table.storage.records()[table.key])
    backup = table.kill(1).back_up()
    old["label"]["saved"] = "2020-01-01T00:00:00Z"
    table.storage.plant(key, json.dumps(old))
    table.restore(backup)
    assert "Goblins (newer copy)" in table.text()


def test_a_game_that_was_only_renamed_is_here_already():
    table = fight("bx", name="Goblins")
    backup = table.back_up()
    assert (
        table.tap("Manage Goblins").submit(name="Ford").restore(backup) == "Added 0 records. 1 here already."
    )


@pytest.mark.parametrize("change", [0, 1])
def test_a_follower_typed_in_on_two_devices_is_not_doubled(change):
    table = Referee().enlist("bx", name="Wat", change=change)
    table.restore(Referee().enlist("bx", name="Wat").back_up())
    assert len(table.storage.records("follower")) == 1


def test_two_followers_alike_in_one_backup_both_arrive():
    backup = Referee().enlist("bx", name="Porter").enlist("bx", name="Porter").back_up()
    assert Referee().restore(backup) == "Added 2 records."


def test_todays_house_rules_stand():
    table = (
        Referee().go("#/check/bx").save_modifier("Blessed", 1).save_modifier("Cursed", -1).fill(panic=False)
    )
    backup = table.back_up()
    table.go("#/check/bx").fill(panic=True).save_modifier("Blessed", 2)
    before = table.tap("Your named modifiers…").tap("Remove Cursed").storage.records()
    assert table.restore(backup) == "Added 0 records. Your house rules stay as they are."
    assert table.storage.records() == before


def test_house_rules_that_were_all_switched_off_stay_off():
    table = Referee().go("#/check/adnd1e").fill(book_only=True)
    backup, (key,) = table.back_up(), table.storage.records("house")
    put_item(table.app.shelf, key, House("adnd1e"))
    table.restore(backup)
    assert Referee(table.storage, "#/check").send("rules", "adnd1e").entered("book_only") == ""


def test_another_devices_house_rules_bring_only_modifiers_with_new_names():
    far = Referee().go("#/check/bx").save_modifier("blessed", 2).save_modifier("Cursed", -1).fill(panic=False)
    table = Referee().go("#/check/bx").save_modifier("Blessed", 1)
    table.restore(far.back_up())
    assert chips(table) == ["Blessed:+1", "Cursed:-1"]
    assert Referee(table.storage, "#/check").entered("panic") == "1"


def test_5001_records_go_out_and_come_back():
    table = Referee().enlist("bx", name="Wat")
    (text,) = table.storage.records().values()
    for number in range(5000):
        table.storage.plant(f"follower:{number}", text)
    (written,) = file.back_up(table.app.shelf)
    assert len(file.read_backup(written).records) == 5001


@pytest.mark.parametrize(("limit", "most"), [("MOST_RECORDS", 2), ("MOST_BYTES", 550)])
def test_a_backup_past_a_limit_is_written_as_files_within_it(monkeypatch, limit, most):
    monkeypatch.setattr(file, limit, most)
    table, other = (
        Referee().enlist("bx", name="Wat").enlist("bx", name="Aldo").enlist("bx", name="Odo"),
        Referee(),
    )
    other.restore(table.back_up())
    other.restore(table.tap("File 2 of 2").host.downloads[-1][1])
    assert other.storage.records() == table.storage.records()


@pytest.mark.parametrize("depth", range(22, 34))
def test_a_deeply_nested_record_does_not_spoil_the_file(depth):
    table = Referee().enlist("bx", name="Wat")
    table.storage.plant(
        "fight:deep", '{"version":2,"label":{"saved":""},"data":' + "[" * depth + "]" * depth + "}"
    )
    assert "Wat" in str(file.read_backup(table.back_up()).records)


def test_a_record_downloaded_by_the_first_release_is_restored_once():
    table, text = Referee(), SAVE.read_text(encoding="utf-8")
    assert (table.restore(text), table.restore(text)) == (
        "Added 1 record.",
        "Added 0 records. 1 here already.",
    )
    assert len(table.storage.records("fight")) == 1
