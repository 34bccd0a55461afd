"""House rules and own creatures as version 1 stores them. The fixtures are never remade."""

import json

import pytest

from tests.store import devices
from tests.store.rich import FIXTURES

BACKUP = (FIXTURES / "backup-house-v1.json").read_text(encoding="utf-8")
SAVE = (FIXTURES / "fight-table-save-v1.json").read_text(encoding="utf-8")


def restored(rules):
    return devices.restored(BACKUP).go("#/check").send("rules", rules)


def test_the_backup_goes_in_and_comes_out_the_same():
    table = restored("bx")
    assert devices.restored(table.back_up()).storage.disk == table.storage.disk


def test_its_house_rules_are_in_force():
    basic, first = restored("bx"), restored("adnd1e")
    assert basic.entered("panic") == ""
    assert basic.tick("Blessed:+1").tick("Oath: broken:-2").shown("modifier") == "-1"
    assert first.entered("book_only") == "1"
    assert first.fill(losses="half").shown("modifier") == "15"
    assert first.fill(book_only=False).tick("Drunk:-10").shown("modifier") == str(-10 + 15 + 5)


@pytest.mark.parametrize(
    ("rules", "score", "modifier"), [("bx", 8, 0), ("adnd1e", 62, 0), ("adnd2e", 14, -1), ("dnd5e", -1, 0)]
)
def test_its_creature_has_every_figure(rules, score, modifier):
    table = restored(rules).search("mire hag").send("take", 0)
    assert (table.shown("score"), table.shown("modifier")) == (str(score), str(modifier))
    assert table.entered("hit_points") == "15"


def test_its_creatures_keep_their_traits():
    assert restored("bx").search("mire hag").send("take", 0).answers == ["8", "10 with queen"]
    assert restored("adnd1e").search("clay warden").send("take", 0).shown("outcome") == "fearless"


def test_a_fight_whose_rules_changed_midway_opens_whole():
    assert [name for name, _ in json.loads(SAVE)["data"]["events"]] == ["mark", "table", "checks"]
    table = devices.upgraded("fight:first", SAVE)
    assert (table.members(1), table.shown("outcome"), table.due) == ("dddduuuu", "holds", {})
    assert "house rule" in table.said

    drunk, half, taking, chaotic, stacked = -10, 15, 10, 5, 5
    assert table.tap("Undo").modifiers(1) == sorted([drunk, half, taking, chaotic, stacked])
    assert table.tap("Undo").state.table == (("book_only", "1"),)
    assert table.modifiers(1) == sorted([half, taking])  # The book only.
    assert table.tap("Redo").state.table == (("stack_losses", "1"),)
