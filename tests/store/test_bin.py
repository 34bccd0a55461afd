"""Whatever is deleted waits 30 days, and every tab follows."""

import pytest

from morale.store.records import bin
from tests.store.fights import every_version, two_tabs
from tests.web.referee import Referee, fight


def delete(table, name):
    return table.go("#/saved").tap(f"Manage {name}").tap("Delete")


def test_a_record_of_every_kind_comes_back_after_other_actions_and_a_reload():
    table = fight("bx").enlist("bx", name="Wat").go("#/siege/new").submit()
    table.go("#/creatures").tap("+ Creature").submit(name="Mire Hag")
    table.storage.plant("fight:cut", "{oops")
    before = table.reload().storage.disk
    names = [*table.storage.records(), "unreadable/fight:cut"]
    assert len(names) == 5
    for name in names:
        table.send("delete", name)
    assert table.go("#/more").go("#/saved").reload().storage.records() == {}
    for control in table.controls():
        if control.action == "undelete":
            table.send(*control[:3])
    assert table.storage.disk == before
    assert not table.offers("empty_bin")


def test_a_campaign_comes_back_whole_and_emptying_the_bin_leaves_nothing_of_it():
    table = delete(fight("bx", name="Wolves").kill(1).start("bx").enlist("bx", name="Wat"), "Wolves")
    before, key = table.storage.disk, table.campaign.key
    assert table.send("delete", key).tap("Undo").storage.disk == before
    assert table.send("delete", key).reload().tap("Empty the bin").tap("Empty it").storage.disk == {}


def test_a_mark_with_a_damaged_date_does_not_expire():
    table = delete(fight("bx", name="Wolves", count=2), "Wolves")
    (mark,) = (name for name in table.storage.disk if name.startswith("bin/"))
    table.storage.disk[mark] = "{oops"
    assert every_version(table.reload().tap("Bring back Wolves")) == ["uu"]


@pytest.mark.parametrize(("days", "kept"), [(29.9, True), (30, False)])
def test_it_stays_30_days(monkeypatch, days, kept):
    table = delete(fight("bx", name="Wolves"), "Wolves")
    assert "30 days left" in table.text()
    then = bin._now() + int(days * 24 * 3600 * 1000)
    monkeypatch.setattr(bin, "_now", lambda: then)
    assert ("1 day left" in table.reload().text()) == kept
    assert any("Wolves" in text for text in table.storage.disk.values()) == kept


def test_emptying_asks_first():
    table = delete(fight("bx", name="Wolves"), "Wolves")
    assert "Wolves" in table.tap("Empty the bin").tap("Cancel").text()
    table.tap("Empty the bin").tap("Empty it")
    assert not any("Wolves" in text for text in table.storage.disk.values())


def test_deleting_while_storage_is_full_can_be_undone():
    table = fight("bx", name="Wolves", count=2)
    table.storage.full = True
    delete(table.kill(1), "Wolves").tap("Bring back Wolves")
    table.storage.full = False
    assert every_version(table.go("#/saved")) == ["ku"]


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
    assert (one.host.fragment, every_version(one)) == ("#/campaign", [])
    assert "bin" in Referee(one.storage, address).problem
    one.tap("Undo").submit()
    assert (one.host.fragment, one.state.group(1).spec.name) == (address, "Hobgoblins")
    assert every_version(one) == ["kuuuuuuu"]


def test_a_tab_that_slept_through_a_delete_and_an_emptying_is_told():
    one, two = two_tabs()
    delete(two, "Goblins").tap("Empty the bin").tap("Empty it")
    assert "deleted in another tab" in one.send("storage").text("notice")
    assert every_version(one.kill(1)) == []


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


def test_a_creature_does_not_come_back_beside_another_of_its_name():
    table = Referee().go("#/creatures").tap("+ Creature").submit(name="Mire Hag", score=9)
    table.tap("Edit Mire Hag").tap("Delete").tap("+ Creature").submit(name="mire hag", score=5).go("#/saved")
    (back,) = (control for control in table.controls() if control.action == "undelete")
    assert "Rename or delete it first" in table.attempt(*back[:3])
    assert len(table.storage.records("creature")) == 1
