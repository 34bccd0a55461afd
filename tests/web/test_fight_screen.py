"""The Fight screen with its rows folded."""

import re

import pytest

from tests.web.referee import Referee

HOLD, FAIL = 2, 11


@pytest.fixture
def table():
    table = Referee()
    table.folded = True
    return table.start("bx", name="Goblins", count=12)


def hooks(table, name):
    return table.page.values(name)


def test_a_due_check_shows_once_with_its_reason_and_chance(table):
    text = table.kill(1).text()
    assert "first death" in text and "holds 58%" in text and "7/12" not in text
    assert [len(hooks(table, name)) for name in ("due", "roll", "slay", "hold-chance")] == [1, 1, 1, 1]
    assert not table.offers("total") and table.send("open", 1).tap("My dice").offers("total")
    table.send("close")
    assert hooks(table, "hold-chance") == ["7/12"]


def test_no_row_has_a_dead_button(table):
    table.add("foes", count=2, score=12).kill(2, 2).send("open", 2)
    assert table.page.all("#foes button") and not table.page.all("#foes [disabled]")


def test_roll_all_shows_every_result_with_failures_first(table):
    table.add("foes", name="Wolves", count=4).add("foes", name="Orcs", count=4).kill(1).kill(2).kill(3)
    said = table.load(1, 1, 6, 5, 2, 2).tap("Roll all").text().partition("×")[2]
    assert re.findall(r"(\w+): (?:standing firm|running away)", said) == ["Wolves", "Goblins", "Orcs"]
    assert said.count("They hold their ground") == 2 and "They turn and run" in said
    assert hooks(table, "outcome") == ["holds", "flee", "holds"]
    assert "Wolves Their nerve fails" in table.send("show_results").text()
    assert "They turn and run" not in table.send("close").next_round().text()


def test_a_panic_shows_on_its_row_with_what_is_owed(table):
    table.kill(1).load(6, 6, 3, 4).send("roll", 1)
    assert "#12 in hysterics, 4 rounds" in table.text() and "save d20" in table.text()
    assert "save d20" not in table.load(2).send("panic_roll", "1.11").text()


def test_the_menu_renames_the_fight(table):
    assert table.menu("Rename").submit(name="The gate").reload().host.title == "The gate · Morale"


def test_the_last_party_joins_the_next_fight(table):
    table.enlist("bx", name="Wat").players(5).tap("+ Wat").go("#/fight/new").submit(name="Orcs")
    assert [(group.spec.name, len(group.members)) for group in table.state.groups[1:]] == [
        ("Player characters", 5),
        ("Wat", 1),
    ]
    assert len(table.start("bx").state.groups) == 1
    assert len(table.tap("As last time: 5 players, Wat").state.groups) == 3


def test_two_groups_of_one_name_are_told_apart_but_not_by_a_hidden_twin(table):
    assert table.add("foes", name="goblins", count=3).kill(2).said.startswith("goblins B: #1 slain")
    assert "goblins B" not in table.edit(1, hidden=True).send("show_players").text()


def test_a_score_without_the_chief_invents_no_leader(table):
    table.paste("Orcs (6): HD 1, ML 8 (6 without the chief)").tap("Basic (2d6)").submit()
    assert (len(table.state.groups), table.prompt(2).check.score) == (2, 8)
    assert table.send("open", 2).tap("Leader alive: score 8").prompt(2).check.score == 6


def test_a_leader_has_figures_of_his_own():
    table = Referee().go("#/fight/new").send("rules", "adnd1e")
    table.submit(count=6, hit_dice=2, with_leader=True, leader_hit_dice="4+1", leader_hit_points=22)
    assert [table.prompt(group).check.score for group in (1, 2)] == [55, 66]
    assert table.state.group(2).hit_points(0) == (22, 22)


def test_the_players_card_can_be_vague_and_copied_as_text(table):
    table.players(4).kill(1, 2).send("show_players").send("choose", "vague", 1).tap("Copy as text")
    assert table.host.clipboard.split("\n\n") == [
        "The fight\nRound 1",
        "Foes\n• Goblins: about a dozen standing, a couple down",
        "Party\n• Player characters: 4 of 4 standing",
    ]
