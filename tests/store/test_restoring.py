"""Restoring says what it will do, and replaces nothing."""

import json

import pytest

from morale.store.records.envelope import stamp
from tests.store.devices import address, fixture, restored
from tests.store.fights import assert_is_the_rich_fight
from tests.store.rich import rich_fight
from tests.web.referee import Referee, fight


def names(table):
    return sorted(each.settings.name for each in table.app.shelf.campaigns())


def test_it_says_what_it_will_add_and_adds_nothing_until_agreed():
    far = fight("bx")
    table = Referee().go("#/saved").send("restore", value=far.back_up())
    assert f"This adds: {names(far)[0]}" in table.text()
    assert table.tap("Cancel").storage.disk == {}


def test_a_campaign_goes_on_working_on_a_new_device():
    one = rich_fight()
    key, two = one.key, restored(one.back_up())
    assert two.storage.disk == one.storage.disk
    assert_is_the_rich_fight(two.go(address(key)))
    assert two.tap("Redo").members(3) == "kuuu"
    assert "Paid in gold" in two.kill(4).go("#/followers").follower("Wat").text()
    assert [label.state for label in two.campaign.labels("follower").values()] == ["dead"]
    two.go(address(key)).tap("Undo")
    assert [label.state for label in two.campaign.labels("follower").values()] == ["serving"]


def test_an_older_campaign_is_added_once_beside_ours_which_stays_current():
    table = fight("bx", count=3).enlist("bx", name="Wat")
    key, (name,), backup = table.key, names(table), table.back_up()
    before = table.go(address(key)).kill(1).storage.disk
    table.restore(backup)
    assert names(table) == [name, f"{name} (older copy, {stamp()[:10]})"]
    assert before.items() < (after := table.storage.disk).items()
    assert "here already" in table.restore(backup)
    assert table.storage.disk == after
    assert table.go(address(key)).members(1) == "kuu"
    (copy,) = (each for each in table.app.shelf.campaigns() if each.settings.name != name)
    assert table.go("#/saved").send("switch", copy.id).go(address(key)).members(1) == "uuu"


def test_a_campaign_played_on_elsewhere_is_marked_newer(monkeypatch):
    far = fight("bx", count=3)
    key, table = far.key, restored(far.back_up())
    monkeypatch.setattr("morale.store.records.campaign.stamp", lambda: "2999-01-01T00:00:00Z")
    assert "(newer copy, 2999-01-01)" in table.restore(far.go(address(key)).kill(1).back_up())


def test_a_campaign_that_was_only_renamed_is_here_already():
    table = fight("bx")
    id, backup = table.campaign.id, table.back_up()
    assert "here already" in table.send("manage_campaign", id).submit(name="Fens").restore(backup)


def test_todays_house_rules_stand():
    table = fight("bx").go("#/check/bx").save_modifier("Blessed", 1)
    backup = table.back_up()
    table.go("#/check/bx").save_modifier("Blessed", 2).restore(backup)
    assert [name for name in table.go("#/check/bx").inputs() if ":" in name] == ["Blessed:+2"]


def test_a_creature_of_the_same_name_is_added_once_beside_ours():
    far, table = (
        Referee().go("#/creatures").tap("+ Creature").submit(name="Mire Hag", score=score) for score in (9, 5)
    )
    table.restore(backup := far.back_up())
    assert "here already" in table.restore(backup)
    assert "Mire Hag (restored)" in table.go("#/creatures").text()
    assert len(table.storage.records("creature")) == 2


@pytest.mark.parametrize("text", ["{oops", '{"version":99}'])
@pytest.mark.parametrize("damaged", ["record", "campaign"])
def test_a_backup_rescues_what_is_damaged_here_and_replaces_none_of_it(damaged, text):
    table = fight("bx", count=3).kill(1)
    key, campaign, backup = table.key, table.campaign, table.back_up()
    name = campaign.key if damaged == "campaign" else campaign.prefix + key
    table.storage.disk[name] = text
    assert table.reload().restore(backup).startswith("Restored")
    (copy,) = (each for each in table.app.shelf.campaigns() if each.id != campaign.id)
    assert table.send("switch", copy.id).go(address(key)).members(1) == "kuu"
    assert table.storage.disk[name] == text


@pytest.mark.parametrize("text", ["{oops", '{"version":99}', '{"version":1,"data":null}'])
def test_a_campaign_that_does_not_open_is_backed_up_and_restored_with_the_rest(text):
    table = fight("bx", count=3)
    table.storage.disk |= {"campaign:odd": text, "in/odd/fight:a": "precious"}
    other = restored(backup := table.reload().back_up())
    assert other.storage.disk == table.storage.disk
    assert "here already" in other.restore(backup)


@pytest.mark.parametrize("text", ["", *("[" * depth + "]" * depth for depth in (29, 31, 200))], ids=len)
def test_an_empty_or_deeply_nested_record_does_not_spoil_the_file(text):
    table = Referee().enlist("bx", name="Wat")
    table.storage.plant("fight:odd", text)
    other = restored(table.reload().back_up())
    assert "Wat" in other.go("#/followers").text()
    assert other.storage.disk["unreadable/fight:odd"] == text


def test_5001_records_go_out_and_come_back():
    table = fight("bx")
    ((name, text),) = table.storage.records().items()
    table.storage.disk |= {f"{name}{number}": text for number in range(5000)}
    assert (
        len([key for key in json.loads(table.reload().back_up())["records"] if key.startswith(name)]) == 5001
    )


def test_a_record_downloaded_by_the_first_release_is_restored_once():
    table = restored(text := fixture("fight-save-v1.json"))
    assert "here already" in table.restore(text)
    assert len(table.storage.records("fight")) == 1
