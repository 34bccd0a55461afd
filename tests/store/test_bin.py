"""Whatever is deleted waits 30 days, and every tab follows."""

import pytest

from morale.store.records import bin
from morale.store.records.kinds import KINDS, Kind
from morale.store.records.shelf import PREFIX, StorageError
from tests.store.rich import BACKUP, FIXTURES
from tests.store.test_saves import every_version, two_tabs
from tests.web.fake import FakeStorage
from tests.web.referee import Referee, fight


class Small(FakeStorage):
    """Has a quota, which names and values share, as in a browser."""

    room = 10**9

    def used(self, data):
        return sum(len(name) + len(text) for name, text in data.items())

    def set(self, key, value):
        if self.used(self.data | {key: value}) > self.room:
            raise StorageError("This browser's storage is full.")
        super().set(key, value)

    def fill_up(self, spare=0):
        self.room = self.used(self.data) + spare


def crowded():
    """Wolves and Goblins are saved, and storage has no room for another move."""
    table = Referee(Small()).start("bx", name="Wolves", count=2).start("bx", name="Goblins", count=3)
    table.storage.fill_up()
    return table


def delete(table, name):
    return table.go("#/saved").tap(f"Manage {name}").tap("Delete")


def test_a_record_of_every_kind_comes_back_after_other_actions_and_a_reload():
    table = Referee().go("#/siege/new").submit()
    for path in (BACKUP, FIXTURES / "backup-house-v1.json"):
        table.restore(path.read_text(encoding="utf-8"))
    table.storage.plant("fight:cut", "{oops")
    table.storage.plant("voyage:a:b/c", '{"version":99}')
    before = table.storage.records()
    assert {key.partition(":")[0] for key in before} >= {"fight", "siege", "follower", "creature", "house"}
    for key in before:
        table.send("delete", key)
    assert table.go("#/more").go("#/saved").reload().storage.records() == {}
    for control in table.controls():
        if control.action == "undelete":
            table.send(*control[:3])
    assert table.storage.records() == before
    assert not table.offers("empty_bin")


@pytest.mark.parametrize(("days", "kept"), [(29.9, True), (30, False)])
def test_it_stays_30_days(monkeypatch, days, kept):
    table = delete(fight("bx", name="Wolves"), "Wolves")
    assert "30 days left" in table.text()
    then = bin._now() + int(days * 24 * 3600 * 1000)
    monkeypatch.setattr(bin, "_now", lambda: then)
    assert ("1 day left" in table.reload().text()) == kept
    assert any("Wolves" in text for text in table.storage.data.values()) == kept


def test_emptying_asks_first():
    table = delete(fight("bx", name="Wolves"), "Wolves")
    assert "Wolves" in table.tap("Empty the bin").tap("Cancel").text()
    table.tap("Empty the bin").tap("Empty it")
    assert not any("Wolves" in text for text in table.storage.data.values())


def test_deleting_from_full_storage_writes_the_held_moves_and_can_be_undone():
    table = delete(crowded().kill(1), "Wolves")
    assert (every_version(table), table.text("warning")) == (["kuu"], "")
    assert "only until this tab closes" in table.text("notice")
    assert "Manage Wolves" in [
        control.label for control in table.go("#/saved").tap("Bring back Wolves").controls()
    ]


def test_a_bin_that_takes_the_room_is_pointed_out_and_emptying_it_writes_what_is_held():
    table = crowded()
    table.storage.fill_up(spare=30)
    delete(table, "Wolves").go("#/fight").kill(1)
    assert "Emptying the bin" in table.text("warning")
    assert every_version(table.go("#/saved").tap("Empty the bin").tap("Empty it")) == ["kuu"]


def test_room_made_in_another_tab_is_used_at_once():
    one = crowded().kill(1)
    two = delete(Referee(one.storage), "Wolves")
    assert two.storage.records().keys() == {one.key}
    assert every_version(one.send("storage")) == ["kuu"]


def test_making_room_does_not_write_held_moves_over_another_tabs():
    one, two = two_tabs()
    one.storage.full = True
    one.kill("1.0").go("#/more")
    one.storage.full = False
    two.kill("1.7")
    assert every_version(one.enlist("bx", name="Wat").go("#/fight")) == ["kuuuuuuu", "uuuuuuuk"]


def test_a_delete_reaches_the_other_tab_and_undo_returns_to_its_open_sheet():
    one, two = two_tabs()
    address = one.kill(1).send("edit", 1).fill(name="Hobgoblins").host.fragment
    delete(two, "Goblins")
    assert "“Goblins” was deleted in another tab" in one.send("storage").text("notice")
    assert (one.host.fragment, every_version(one)) == ("#/saved", [])
    assert "bin" in Referee(one.storage, address).problem
    one.tap("Undo").submit()
    assert (one.host.fragment, one.state.group(1).spec.name) == (address, "Hobgoblins")
    assert every_version(one) == ["kuuuuuuu"]


def test_a_tab_that_slept_through_a_delete_and_an_emptying_still_has_a_way_back():
    one, two = two_tabs()
    delete(two, "Goblins").tap("Empty the bin").tap("Empty it")
    assert every_version(one.kill(1)) == []
    assert one.tap("Undo").members(1) == "u" * 8


def test_a_rename_reaches_the_other_tab_and_the_link():
    one, two = two_tabs()
    two.go("#/saved").tap("Manage Goblins").submit(name="Ford & mill")
    assert one.send("storage").app.screen.title == "Ford & mill"
    far = Referee().go(one.link())
    assert far.app.screen.title == Referee().go(far.link()).app.screen.title == "Ford & mill (from a link)"


def test_duplicate_gives_the_copy_a_name_just_typed():
    table = (
        fight("bx", name="Goblins").go("#/saved").tap("Manage Goblins").fill(name="Rematch").tap("Duplicate")
    )
    assert {each.label for each in table.controls() if each.action == "manage"} == {
        "Manage Goblins",
        "Manage Rematch",
    }


def test_one_line_puts_a_new_kind_in_the_backup_the_bin_and_saved(monkeypatch):
    monkeypatch.setitem(KINDS, "raid", Kind("raid", "raids", "play.fight.state.Fight", game=True))
    table, other = fight("bx", name="Wolves"), Referee()
    text = table.storage.data.pop(PREFIX + table.key).replace('"version":2', '"version":1')
    table.storage.plant("raid:a", text)
    assert "1 raid" in other.go("#/saved").send("restore", value=table.go("#/more").back_up()).text()
    assert "adventures and raids" in other.tap("Restore").text()
    assert 'href="#/raid/a"' in delete(other, "Wolves").tap("Bring back Wolves").html


def test_a_creature_does_not_come_back_beside_another_of_its_name():
    table = Referee().go("#/creatures").tap("+ Creature").submit(name="Mire Hag", score=9)
    table.tap("Edit Mire Hag").tap("Delete").tap("+ Creature").submit(name="mire hag", score=5).go("#/saved")
    (back,) = (control for control in table.controls() if control.action == "undelete")
    assert "Rename or delete it first" in table.attempt(*back[:3])
    assert len(table.storage.records("creature")) == 1
