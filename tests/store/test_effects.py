"""A save records what happened, so no change to the rules reaches back into it."""

import json
from contextlib import ExitStack
from random import Random

import pytest

from morale.engine import panic, registry
from morale.engine.tracker import Trigger
from morale.play.campaign import undo
from morale.rules import adnd1e, siege
from morale.store.records.campaign import StoredCampaign
from morale.store.records.database import Database
from tests.changed_game import changed_game, with_morale, with_tracker
from tests.effort import runs
from tests.store.damage import mutated, try_out
from tests.store.devices import every_state, fixture, upgraded
from tests.store.rich import FIXTURES, rich_fight
from tests.store.rich_siege import rich_siege
from tests.store.shown import shown
from tests.web.referee import fight


def past(table):
    log = table.send("log").app.sheet.log
    return [shown(state) for state in every_state(table.send("close"))], log


def test_changing_a_trigger_and_a_modifier_leaves_the_past_as_it_was(monkeypatch):
    table = fight("adnd1e", name="Gnolls", count=8).kill(1, 2).roll(1, 40).add("foes", count=2).kill(1, 2)
    before = past(table)
    assert "40 + 35 = 75 against 50: fails by 25" in str(before)

    monkeypatch.setattr(adnd1e.Situation.fields["allies_killed"], "modifier", -50)
    always = [Trigger("always", "Always")]
    with changed_game("adnd1e", lambda game: with_tracker(game, triggers=lambda scene: always)):
        assert past(table.reload()) == before
        assert table.due == {1: {"always"}, 2: {"always"}}


def test_changing_the_days_of_thirst_leaves_a_sieges_past_as_it_was(monkeypatch):
    table = rich_siege()
    before = past(table)
    monkeypatch.setattr(siege, "THIRST_COLLAPSE", 1)
    assert past(table.reload()) == before


@pytest.mark.parametrize("play", [rich_fight, rich_siege])
def test_opening_undoing_and_redoing_ask_no_rule(play, monkeypatch):
    table = play()
    key, last = table.key, table.tap("Redo").campaign.get(table.key)
    disk = Database(lambda writes: None)
    disk.receive({"*": table.storage.disk})
    campaign = StoredCampaign(disk, table.campaign.id)

    def refuse(*_):
        raise AssertionError("asked a rule")

    def refusing(game):
        return with_tracker(with_morale(game, assess=refuse), triggers=refuse, derive=refuse)

    with ExitStack() as changes:
        for id in registry.RULE_SETS:
            changes.enter_context(changed_game(id, refusing))
            monkeypatch.setattr(f"morale.rules.{id}.assess", refuse)
        monkeypatch.setattr(panic, "follow", refuse)
        monkeypatch.setattr("morale.play.siege.timeline.Timeline", refuse)
        for _ in range(30):
            undo.undo(campaign, key)
        assert campaign.get(key) != last
        for _ in range(30):
            undo.redo(campaign, key)
        assert campaign.get(key) == last


def test_striking_one_of_a_thousand_adds_less_than_half_a_letter_for_each():
    table = fight("bx", count=1000)
    before = sum(map(len, table.storage.disk.values()))
    assert sum(map(len, table.kill(1).storage.disk.values())) - before < 500


def test_a_mutated_version_2_save_gives_a_fight_that_plays_or_our_error():
    data, played = json.loads(fixture("fight-save-v2.json")), 0
    for random in map(Random, range(tries := runs(40))):
        table = upgraded("fight:a", text := json.dumps(mutated(data, random)))
        if table.problem:
            assert text in table.storage.disk.values()
        else:
            try_out(table, random)
            played += 1
    assert 0.1 < played / tries < 0.9


@pytest.mark.parametrize("kind", ["fight", "siege"])
def test_version_2_records_and_links_open_as_their_version_1_twins_do(kind):
    def opened(version):
        table = upgraded(f"{kind}:a", fixture(f"{kind}-save-v{version}.json"))
        steps = [shown(state) for state in every_state(table)]
        return steps, shown(table.go((FIXTURES / f"{kind}-link-v{version}.txt").read_text()).state)

    assert len(opened(2)[0]) > 10
    assert opened(2) == opened(1)
