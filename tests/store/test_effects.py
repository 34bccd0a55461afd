"""A save records what happened, so no change to the rules reaches back into it."""

import json
from random import Random

import pytest

from morale.engine import panic, registry
from morale.engine.tracker import Trigger
from morale.rules import adnd1e, siege
from morale.store.records.saves import Save
from morale.store.records.shelf import Shelf
from tests.store.rich import FIXTURES, rich_fight
from tests.store.shown import shown
from tests.store.test_limits import mutated, try_out
from tests.store.test_siege_saves import rich_siege
from tests.web.referee import Referee, fight


def past(history):
    return history.start, history.steps, history.cursor


def test_changing_a_trigger_and_a_modifier_leaves_the_past_as_it_was(monkeypatch):
    table = fight("adnd1e", name="Gnolls", count=8).kill(1, 2).roll(1, 40).add("foes", count=2).kill(1, 2)
    before, log = past(table.history), list(table.history.log())
    assert "40 + 35 = 75 against 50: fails by 25" in str(log)

    monkeypatch.setattr(adnd1e.Situation.fields["allies_killed"], "modifier", -50)
    tracker = adnd1e.RULES.tracker._replace(triggers=lambda scene: [Trigger("always", "Always")])
    monkeypatch.setattr(adnd1e, "RULES", adnd1e.RULES._replace(tracker=tracker))
    monkeypatch.setattr("morale.play.fight.state.as_played", registry.as_played.__wrapped__)
    assert (past(table.reload().history), list(table.history.log())) == (before, log)
    assert table.due == {1: {"always"}, 2: {"always"}}


def test_changing_the_days_of_thirst_leaves_a_sieges_past_as_it_was(monkeypatch):
    table = rich_siege()
    before = past(table.history)
    monkeypatch.setattr(siege, "THIRST_COLLAPSE", 1)
    assert past(table.reload().history) == before


@pytest.mark.parametrize("play", [rich_fight, rich_siege])
def test_opening_undoing_and_redoing_ask_no_rule(play, monkeypatch):
    table = play()

    def refuse(*_):
        raise AssertionError("asked a rule")

    for id in registry.RULE_SETS:
        rules = registry.rule_set(id)
        tracker = rules.tracker and rules.tracker._replace(triggers=refuse, derive=refuse)
        monkeypatch.setattr(f"morale.rules.{id}.RULES", rules._replace(assess=refuse, tracker=tracker))
        monkeypatch.setattr(f"morale.rules.{id}.assess", refuse)
    monkeypatch.setattr(panic, "follow", refuse)
    monkeypatch.setattr("morale.play.siege.timeline.Timeline", refuse)
    history = Save.open(Shelf(table.storage), *table.key.split(":")).history
    assert past(history) == past(table.history)
    for move in [history.undo] * 30 + [history.redo] * 30:
        move()
    assert history.state == table.history.steps[-1].state


def test_striking_one_of_a_thousand_adds_only_that_to_the_save():
    table = fight("bx", count=1000)
    before = len(table.storage.records()[table.key])
    assert len(table.kill(1).storage.records()[table.key]) - before < 100


def test_a_mutated_save_gives_a_fight_that_plays_or_our_error():
    table, played = rich_fight(), 0
    data = json.loads(table.storage.records()[table.key])
    for random in map(Random, range(100)):
        table = Referee()
        table.storage.plant("fight:a", text := json.dumps(mutated(data, random)))
        if table.go("#/fight/a").problem:
            assert table.storage.records() == {"fight:a": text}
        else:
            try_out(table, random)
            played += 1
    assert 10 < played < 90


@pytest.mark.parametrize("kind", ["fight", "siege"])
def test_version_2_records_and_links_open_as_their_version_1_twins_do(kind):
    def opened(version):
        table = Referee()
        table.storage.plant(
            f"{kind}:a", (FIXTURES / f"{kind}-save-v{version}.json").read_text(encoding="utf-8")
        )
        steps = [(shown(step.state), step.lines) for step in table.go(f"#/{kind}/a").history.steps]
        return steps, shown(table.go((FIXTURES / f"{kind}-link-v{version}.txt").read_text()).state)

    assert len(opened(2)[0]) > 10
    assert [state for state, _ in opened(2)[0]] == [state for state, _ in opened(1)[0]]
    assert opened(2)[1] == opened(1)[1]
