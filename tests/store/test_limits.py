"""The stated limits, and saves and links that are not as we wrote them."""

import json
from random import Random

import pytest

from morale.store.records.packing import pack, unpack
from tests.effort import runs
from tests.store.damage import ODD, file, game, mutated, record, refused_file, try_out
from tests.store.devices import restored, unnamed, upgraded
from tests.store.rich import BACKUP, LINK, SAVE
from tests.web.referee import Referee, fight

MUTATIONS = runs(50)


def group(id=1, count=1, **more):
    return {"id": id, "side": "foes", "spec": {"name": "Orcs", "count": count}, "members": "u" * count} | more


def state(*groups):
    return {"rules": "bx", "groups": list(groups)}


def link(data):
    return f"#/fight/open?state={pack(1, data)}"


def test_50_groups_of_1000_can_be_played_linked_and_backed_up():
    table = Referee().go(link(state(*(group(id, 1000) for id in range(1, 51))))).mark(50, "Slain", 999)
    assert "Kill #1" not in [control.label for control in table.controls()]
    assert "999 slain" in table.text()
    assert unnamed(Referee().go(table.link()).state) == unnamed(table.state)
    assert "at most 50 groups" in table.send("add", "foes").attempt("submit")
    assert restored(table.back_up()).storage.records() == table.storage.records()


def test_a_group_cannot_be_made_or_reinforced_past_1000():
    assert "1000" in Referee().go("#/fight/new?count=1001").problem.replace(",", "")
    table = fight("bx", count=1000).send("creature", 1)
    assert "1,000" in table.attempt("reinforce")
    assert len(table.reload().members(1)) == 1000


@pytest.mark.parametrize(
    ("too_much", "says"),
    [(state(*map(group, range(51))), "limit of 50"), (state(group(count=1001)), "limit of 1,000")],
    ids=["groups", "creatures"],
)
def test_links_and_files_past_a_limit_are_refused_with_the_limit(too_much, says):
    table = Referee()
    assert says in table.go(link(too_much)).problem
    assert refused_file(game(too_much))
    assert table.storage.records() == {}


def test_events_in_a_file_cannot_get_round_the_limit_on_groups():
    join = ["join", {"side": "foes", "specs": [{"name": "Orc"}]}]
    assert refused_file(game(state(), [join] * 51))


def test_a_fight_that_was_at_the_old_limit_of_5000_events_plays_on():
    table = restored(file(game(state(group()), [["next_round", {}]] * 5000))).go("#/fight/a").kill(1)
    assert (table.state.round, table.members(1), len(table.log.done)) == (5001, "k", 5001)


@pytest.mark.parametrize(
    ("address", "says"),
    [
        (link(" " * 3_000_000), "limit"),
        ("#/fight/open?state=1." + "A" * 100_000, "too long"),
        (link(json.loads("[" * 200 + "]" * 200)), "damaged"),
        (link(state(group()))[:-6], "cut off"),
        (link(state(group())).replace("=1.", "=99."), "newer"),
        (link({"rules": "siege"}), "damaged"),
        ("#/fight/open", "damaged"),
    ],
    ids=["unpacks large", "long", "deep", "cut off", "newer", "no fight rules", "empty"],
)
def test_a_bad_link_says_why_and_saves_nothing(address, says):
    table = Referee().go(address)
    assert says in table.problem
    assert table.storage.records() == {}


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("morale.store.backup.files.MOST_BYTES", 1_000_000)
    assert "limit of 1 MB" in Referee().restore("{" + " " * 1_000_000)


def test_a_link_with_damage_to_a_creature_that_is_not_there_is_refused():
    wounded = group(spec={"name": "Orc", "hit_points": [5]}, damage=[[-3, 1]])
    assert "cannot be opened" in Referee().go(link(state(wounded))).problem


def test_a_link_with_a_field_called_self_opens_and_asks_for_an_edit():
    odd = group(spec={"name": "Orc", "values": [["self", "1"]]})
    table = Referee().go(link(state(odd)))
    assert "no longer have “self”" in table.text()
    assert table.kill(1).members(1) == "k"


def test_a_follower_whose_rules_are_misspelt_does_not_break_the_roster():
    table = Referee()
    assert "cannot be opened" in table.restore(file(record({"name": "Wat", "rules": "BX"}), "follower"))
    assert table.go("#/followers").tap("+ Add").offers("add")


ODD += ["\ud83d", [], [[]], [0], [["score", "99"]], {}]


def test_a_mutated_link_gives_a_fight_that_plays_or_our_error():
    data, played = unpack(LINK.read_text(encoding="utf-8").strip().partition("state=")[2])[1], 0
    for random in map(Random, range(MUTATIONS)):
        changed = json.loads(json.dumps(mutated(data, random)).replace("\\ud83d", "?"))
        if not (table := Referee().go(link(changed))).problem:
            try_out(table, random)
            played += 1
    assert 0.1 < played / MUTATIONS < 0.9


def test_a_mutated_save_gives_a_fight_that_plays_or_our_error():
    data, played = json.loads(SAVE.read_bytes()), 0
    for random in map(Random, range(MUTATIONS)):
        table = upgraded("fight:a", text := json.dumps(mutated(data, random)))
        if table.go("#/saved").go("#/fight/a").problem:
            assert text in table.storage.disk.values()
        else:
            try_out(table, random)
            played += 1
    assert 0.1 < played / MUTATIONS < 0.9


def test_a_mutated_backup_leaves_every_screen_working():
    data = json.loads(BACKUP.read_bytes())
    data["records"] = [entry for entry in data["records"] if not entry["key"].startswith("fight")]
    for random in map(Random, range(MUTATIONS)):
        table = Referee()
        table.restore(json.dumps(mutated(data, random)))
        table.go("#/followers").start("bx").attempt("join")
        assert table.reload().problem == ""
