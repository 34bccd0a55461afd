"""What is damaged in the database, or comes from a newer release, says so and locks nothing else."""

import json
from random import Random

import pytest

from tests.effort import runs
from tests.store.damage import mutated, try_out
from tests.store.devices import address
from tests.store.rich import rich_fight
from tests.web.host import FakeStorage
from tests.web.referee import Referee, fight

each_damage = pytest.mark.parametrize("text", ["{oops", "[]", '{"version":99}'])


def others_work(table):
    assert table.go("#/saved").go("#/followers").start("bx", count=2).kill(1).reload().members(1) == "ku"
    assert Referee().restore(table.back_up()).startswith("Restored")


@each_damage
def test_a_fight_says_why_and_is_kept_for_download(text):
    table = fight("bx")
    table.storage.disk[name := table.campaign.prefix + table.key] = text
    assert ("newer" if "99" in text else "damaged") in table.reload().problem
    table.tap("Download it as it is")
    assert list(json.loads(table.host.downloads[-1][1])["records"].values()) == [text]
    others_work(table)
    assert table.storage.disk[name] == text


@each_damage
def test_a_step_cannot_be_undone_and_play_goes_on(text):
    table = fight("bx", count=3).kill(1)
    table.storage.disk[f"{table.campaign.prefix}step/{table.log.done[-1]}"] = text
    assert "can no longer be taken back" in table.reload().attempt("undo")
    assert table.kill(1).send("log").send("close").tap("Undo").members(1) == "kuu"
    others_work(table)


def test_a_step_that_names_a_kind_from_a_newer_release_cannot_be_undone():
    table = fight("bx", count=3).kill(1)
    name = f"{table.campaign.prefix}step/{table.log.done[-1]}"
    table.storage.disk[name] = table.storage.disk[name].replace(
        '"changes":{', '"changes":{"voyage:a":[{},""],'
    )
    assert "can no longer be taken back" in table.reload().attempt("undo")


@pytest.mark.parametrize("part", ["label", "log", "opening"])
@pytest.mark.parametrize(
    "text", ["{oops", "[]", '{"saved":7}', json.dumps({"saved": "x", "title": "x" * 9999})], ids=len
)
def test_a_label_a_log_or_its_opening_leaves_the_fight_playable(part, text):
    table = fight("bx", count=3).kill(1)
    table.storage.disk[f"{table.campaign.prefix}{part}/{(key := table.key)}"] = text
    assert address(key) in table.reload().go("#/saved").html
    assert table.go(address(key)).kill(1).send("log").send("close").members(1) == "kku"
    others_work(table)


@each_damage
@pytest.mark.parametrize("kind", ["follower", "party", "campaign", "creature"])
def test_any_other_record_leaves_new_fights_playable(kind, text):
    table = (
        fight("bx").players(3).enlist("bx", name="Wat").go("#/creatures").tap("+ Creature").submit(name="Hag")
    )
    (name,) = (name for name in table.storage.disk if name.split("/", 2)[-1].startswith(kind))
    table.storage.disk[name] = text
    others_work(table.reload())
    assert text in table.go("#/fight").players(2).storage.disk.values()


def test_a_mutated_record_gives_a_fight_that_plays_or_our_error():
    table, played = rich_fight(), 0
    name, disk = table.campaign.prefix + table.key, table.storage.disk
    for random in map(Random, range(tries := runs(40))):
        storage = FakeStorage()
        storage.disk = disk | {name: (text := json.dumps(mutated(json.loads(disk[name]), random)))}
        if (table := Referee(storage, address(name))).problem:
            assert storage.disk[name] == text
        else:
            try_out(table, random)
            played += 1
    assert 0.1 < played / tries < 0.9
