import json

import pytest

from tests.store.devices import address, restored, undo
from tests.store.fights import assert_is_the_rich_fight, every_version, opened, two_tabs
from tests.store.rich import LINK, SAVE, rich_fight
from tests.store.shown import shown
from tests.web.host import FakeStorage
from tests.web.referee import Referee, fight


def downloaded(table):
    """What another device holds once it has restored the last download."""
    return restored(table.host.downloads[-1][1]).storage.disk


def test_the_first_save_format_opens_whole():
    table = opened(SAVE.read_text(encoding="utf-8"))
    assert_is_the_rich_fight(table)
    assert len({name for name, _ in json.loads(SAVE.read_bytes())["data"]["events"]}) == 14
    assert table.tap("Redo").members(3) == "kuuu"
    while table.offers("undo"):
        undo(table)
    assert [group.members for group in table.state.groups] == ["u" * 8, "u"]


def test_the_first_link_format_opens_whole():
    table = Referee().go(LINK.read_text(encoding="utf-8").strip())
    assert_is_the_rich_fight(table)
    assert shown(table.state) == shown(opened(SAVE.read_text(encoding="utf-8")).state)


def test_the_same_taps_today_give_the_same_fight():
    assert_is_the_rich_fight(rich_fight().reload())


def test_an_ordinary_fights_link_is_within_2000_characters():
    table = fight("adnd1e", name="Gnolls", count=7, hit_dice=2, hit_points="9,8,12,7,10,5,11", with_leader=1)
    table.add("foes", name="Hyenas", count=4, hit_dice=3).add("foes", name="Gnoll archers", count=6).players(
        5
    )
    for name in ("Aldo the Bold", "Brother Wat"):
        table.enlist("adnd1e", name=name, charisma=15).tap(f"+ {name}")
    table.hit("1.0", 9).hit("1.1", 3).kill(3, 2).kill(4, 2).kill(5, 2).tap("Roll all").next_round()
    for link in (table.link(), LINK.read_text(encoding="utf-8")):
        assert len(link) <= 2000
    assert shown(Referee().go(table.link()).state) == shown(table.state)


def test_every_action_is_saved_and_undo_survives_a_reload():
    table = fight("bx", count=4).kill(1, 2).tap("Undo")
    assert table.host.persisted
    assert Referee(table.storage, "#/fight").members(1) == "kuuu"
    assert table.reload().tap("Redo").reload().tap("Undo").tap("Undo").members(1) == "uuuu"


def test_the_deepest_wound_can_be_read_back():
    table = fight("bx", hit_points=9999).hit("1.0", 9999).hit("1.0", 9999).edit(1, hit_points=1)
    assert table.hit("1.0", 9999).reload().problem == ""


def test_the_log_is_copied_by_round():
    table = (
        fight("bx", name="Goblins", count=4).kill(1).next_round().roll(1, 3).menu("Log").tap("Copy as text")
    )
    title, start, first, second = table.host.clipboard.split("\n\n")
    assert (title, first[:7], second[:7]) == ("Goblins", "Round 1", "Round 2")
    assert start == "At the start\n- Goblins: 4 of 4 standing."
    assert "slain" in first
    assert "3 against 7: holds" in second


def test_a_new_fight_or_an_opened_link_overwrites_nothing_and_a_reload_adds_nothing():
    table = fight("bx", count=3).kill(1)
    table.go(table.link()).reload().kill(1).start("bx", count=3).reload()
    assert every_version(table) == ["kku", "kuu", "uuu"]


def test_a_save_can_be_renamed_duplicated_deleted_and_brought_back():
    table = fight("bx", count=3).kill(1)
    key = table.key
    table.go("#/saved").send("manage", f"{table.campaign.id}/{key}").submit(name="Ambush").tap(
        "Manage Ambush"
    ).tap("Duplicate")
    assert table.go(address(key)).kill(1).reload().host.title.startswith("Ambush")
    table.go("#/saved").tap("Manage Ambush").tap("Delete")
    assert every_version(table) == ["kuu"]
    assert every_version(table.tap("Undo")) == ["kku", "kuu"]


def test_two_tabs_on_one_fight_keep_both_tabs_taps():
    one, two = two_tabs()
    one.kill("1.0")
    two.kill("1.1")
    one.kill("1.2")
    assert two.send("storage").members(1) == "kkkuuuuu"
    assert every_version(one) == ["kkkuuuuu"]


def test_two_tabs_on_different_fights_keep_both():
    one, two = two_tabs()
    two.start("bx", count=2).kill(1)
    assert every_version(one.kill(1)) == ["ku", "kuuuuuuu"]


def test_a_fight_outlasts_the_loss_of_local_storage():
    one, _ = two_tabs()
    one.storage.data.clear()
    assert every_version(one.kill(1).reload()) == ["kuuuuuuu"]


def test_finished_fights_are_not_read_until_they_are_opened():
    table = fight("bx", count=1).kill(1)
    name = table.campaign.prefix + table.key
    table.start("bx", count=3).reload().kill(1).go("#/saved").go("#/followers").start("bx")

    def was_read():
        return any(q == name or (q.endswith("*") and name.startswith(q[:-1])) for q in table.host.fetched)

    assert not was_read()
    assert table.go(address(name)).members(1) == "k"
    assert was_read()


def test_a_tap_on_a_group_that_another_tab_removed_is_refused():
    one, two = two_tabs()
    one.send("remove", 1)
    assert "no longer" in two.attempt("slay", 1)


def test_an_open_edit_keeps_what_another_tab_did_to_the_group():
    one, two = two_tabs()
    two.send("edit", 1).fill(name="Hobgoblins")
    one.mark(1, "Reinforcements", 4)
    two.send("storage").submit()
    assert (two.state.group(1).spec.name, two.members(1)) == ("Hobgoblins", "u" * 12)


def test_two_tabs_keep_each_others_adjustments_to_a_follower():
    one = Referee().enlist("bx", name="Wat").go("#/followers").follower("Wat").tap("Edit Wat")
    two = Referee(one.storage, "#/followers").follower("Wat").tap("Edit Wat")
    one.submit(change=1, note="Paid")
    two.send("storage").submit(change=-2, note="Abandoned")
    assert "Paid" in one.reload().follower("Wat").text()
    assert "Abandoned" in one.text()


def test_work_that_storage_refused_and_another_tabs_work_are_both_kept():
    one, two = two_tabs()
    one.storage.full = True
    one.kill("1.0")
    one.storage.full = False
    two.kill("1.7")
    assert "Both versions" in one.send("storage").text("notice")
    assert every_version(one) == ["kuuuuuuu", "uuuuuuuk"]


def test_an_open_fight_does_not_overwrite_what_a_newer_release_saved():
    table = fight("bx", count=2)
    name, newer = table.campaign.prefix + table.key, '{"version":99}'
    table.storage.disk = table.storage.disk | {name: newer}
    assert "newer" in table.attempt("slay", 1)
    assert table.storage.disk[name] == newer


GOOD = SAVE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (GOOD[:200], "damaged"),
        ("[]", "damaged"),
        (GOOD.replace('"wave_off"', '"parley"'), "damaged"),
        ('{"version":99,"anything":"else"}', "newer"),
    ],
    ids=["cut off", "no record", "unknown event", "newer"],
)
def test_a_save_that_cannot_be_read_is_kept_and_offered_for_download(text, says):
    table = opened(text)
    assert says in table.problem
    assert downloaded(table.tap("Download it as it is")) == {"unreadable/fight:first": text}
    table.start("bx").kill(1).go("#/saved")
    assert table.storage.disk["unreadable/fight:first"] == text


@pytest.mark.parametrize("key", ["fight:first", "follower:first", "party:repute", "voyage:first"])
def test_a_newer_record_of_any_kind_is_listed_and_outlasts_play(key):
    table, newer = Referee(), '{"version":99}'
    table.storage.plant(key, newer)
    table.reload().start("bx", count=2).mark(1, "Surrendered").mark(1, "Prisoner killed").tap("Clear")
    assert table.storage.disk[f"unreadable/{key}"] == newer
    assert downloaded(table.go("#/saved").tap("Download it")) == {f"unreadable/{key}": newer}


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_storage_trouble_is_announced_while_play_goes_on_and_a_backup_has_it_all(trouble):
    table = Referee(FakeStorage(**{trouble: True})).start("bx", count=3).kill(1)
    assert trouble in table.text("warning")
    assert table.enlist("bx", name="Wat").go("#/fight").tap("+ Wat").kill(1).members(1) == "kku"
    other = restored(table.back_up())
    assert every_version(other) == ["kku"]


def test_saving_resumes_once_there_is_room():
    table = fight("bx", count=3)
    table.storage.full = True
    assert every_version(table.kill(1)) == ["uuu"]
    table.storage.full = False
    assert every_version(table.kill(1)) == ["kku"]
    assert table.text("warning") == ""


@pytest.mark.parametrize("trouble", ["full", "blocked"])
def test_a_new_name_is_kept_while_storage_refuses(trouble):
    table = Referee(FakeStorage(**{trouble: True})).start("bx", count=3)
    key = table.key
    table.go("#/saved").send("manage", f"{table.campaign.id}/{key}").submit(name="Ambush")
    assert "Ambush" in table.go("#/fight").kill(1).go("#/saved").text()
