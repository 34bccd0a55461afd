import json

import pytest

from tests.store.devices import address, every_state, restored
from tests.store.fights import opened
from tests.store.rich import BACKUP, SAVE
from tests.store.shown import shown
from tests.web.host import FakeStorage
from tests.web.referee import Referee, fight


def first_backup():
    return BACKUP.read_text(encoding="utf-8")


def contents(table):
    return {key: json.loads(text) for key, text in table.storage.records().items()}


def test_the_first_backup_format_opens_whole():
    table = restored(first_backup())
    (key,) = table.storage.records("fight")
    assert table.go(address(key)).members(1) == "kkkuuuuuuu"
    assert list(map(shown, every_state(table))) == list(
        map(shown, every_state(opened(SAVE.read_text(encoding="utf-8"))))
    )
    assert not table.offers("join"), "Wat is in this fight already"
    for words in ("Wat Morale score 9", "Paid in gold"):
        assert words in table.go("#/followers").text()
    table.go("#/saved").send("switch", table.app.shelf.of_rules("adnd1e").id)
    for words in ("Aldo Loyalty 80 (loyal)", "Given a horse"):
        assert words in table.go("#/followers").text()
    assert table.start("bx").state.prisoners_killed


def test_a_backup_carries_every_record_to_another_device():
    one, two = fight("adnd1e", name="Gnölls 🐺", count=7).kill(1, 2).enlist("bx", name="Wat"), Referee()
    two.restore(one.back_up())
    assert contents(two) == contents(one)
    assert len(contents(two)) == 2


def test_restoring_twice_adds_nothing_more():
    table = Referee()
    table.restore(first_backup())
    before = table.storage.records()
    assert table.restore(first_backup()) == "Everything in that backup is here already."
    assert table.storage.records() == before


def test_a_backup_holds_what_this_release_cannot_read_and_nothing_of_other_sites():
    table = Referee()
    table.storage.plant("fight:cut", "{oops")
    table.storage.plant("fight:newer", '{"version":99,"data":"precious"}')
    table.storage.data["other:site"] = "private"
    backup = table.reload().back_up()
    assert ("{oops" in backup, "precious" in backup, "private" in backup) == (True, True, False)


@pytest.mark.parametrize(
    "bad",
    [
        7,
        {"key": "fight:a"},
        {"key": "rules", "record": {}},
        {"key": "fight:a", "record": {"version": 99}},
        {"key": "fight:a", "record": {"version": 1, "label": {"saved": ""}, "data": {}}},
    ],
)
def test_a_bad_entry_does_not_keep_the_rest_from_being_restored(bad):
    backup = json.loads(first_backup())
    backup["records"].insert(0, bad)
    assert contents(restored(json.dumps(backup))) == contents(restored(first_backup()))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ('{"format":"morale-backup","version":2,"records":{"rules":"bx"}}', "damaged"),
        ('{"format":"morale-backup","version":2,"records":{"campaign:a":7}}', "damaged"),
        ('{"format":"morale-backup","version":2,"records":{}}', "nothing"),
        ('{"format":"morale-adventure","version":99}', "newer"),
        ('{"format":"morale-adventure","version":2,"adventure":7}', "damaged"),
        ('{"format":"morale-backup","version":1,"records":[', "damaged"),
        ('{"records":[]}', "not a Morale backup"),
        ('{"format":"morale-backup","version":99,"records":[]}', "newer"),
    ],
)
def test_a_file_that_is_no_backup_of_ours_changes_nothing(text, says):
    table = fight("bx")
    before = table.storage.records()
    assert says in table.restore(text)
    assert table.storage.records() == before


def test_restoring_into_full_storage_says_that_it_is_not_saved():
    table = Referee(FakeStorage(full=True))
    table.restore(first_backup())
    assert "full" in table.text("warning")
    assert contents(restored(table.back_up())) == contents(restored(first_backup()))
