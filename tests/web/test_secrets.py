"""Two fights that differ only in their secrets look the same to the players."""

from random import Random

import pytest

from tests.effort import runs
from tests.web.referee import fight

SCORES = {"bx": "score", "adnd1e": "hit_dice", "adnd2e": "rating", "dnd5e": "wisdom_save"}


def players_see(table):
    table.send("show_players")
    seen = table.html, table.host.title, table.tap("Copy").host.clipboard
    table.send("close")
    return seen


@pytest.mark.parametrize("rules", SCORES)
@pytest.mark.parametrize("seed", range(runs(2)))
def test_scores_hit_points_and_hidden_groups_change_nothing_that_players_see(rules, seed):
    def played(secrets):
        random = Random(seed)
        table = fight(
            rules,
            name="Guards",
            count=9,
            hit_points=secrets.randint(5, 30),
            **{SCORES[rules]: secrets.randint(3, 12)},
        )
        table.add("foes", name=f"Secret {secrets.random()}", count=secrets.randint(2, 9), with_leader=True)
        table.edit(2, hidden=True).players(4)
        for _ in range(4):
            table.mark(random.choice([1, 4]), random.choice(["Fled", "Slain"]))
            table.hit("1.8", 1) if secrets.random() < 0.5 else table.send("call", 2)
            yield players_see(table)

    assert list(played(Random(seed + 100))) == list(played(Random(seed + 200)))


def test_a_leader_does_not_give_away_a_renamed_or_hidden_group():
    table = fight("bx", name="Assassins", count=4, with_leader=1).edit(1, name="Pilgrims")
    assert "Assassins" not in str(players_see(table)) and "Pilgrims’ leader" in players_see(table)[0]
    assert "leader" not in players_see(table.edit(1, hidden=True))[0]
    assert "Pilgrims" not in players_see(table.edit(2, hidden=False))[0]
    assert table.tap("Undo").tap("Undo").tap("Undo").state.group(2).spec.name == "Assassins’ leader"


def test_revealing_a_group_does_not_reveal_a_leader_who_was_hidden_apart():
    def played(lurks):
        table = fight("bx", name="Spiders", count=4, hidden=1)
        if lurks:
            table.add("foes", name="Witch", is_leader=True, hidden=True)
        return players_see(table.edit(1, hidden=False))

    assert played(True) == played(False)


def test_a_leader_who_came_with_a_group_is_hidden_and_revealed_with_it():
    table = fight("bx", name="Spiders", count=4, with_leader=1, leader_name="Witch", hidden=1).edit(
        2, score=9
    )
    assert "Witch" in players_see(table.edit(1, hidden=False))[0]
    assert "Witch" not in players_see(table.edit(1, hidden=True))[0]


def test_vague_numbers_do_not_count_those_who_checked_one_by_one():
    def played(count):
        table = fight("bx", name="Wolves", count=count, singly=1).kill(1)
        table.load(*[1, 2] * (count - 1)).send("roll", 1).send("show_results").send("choose", "vague", 1)
        return table.html, table.tap("Copy as text").host.clipboard

    assert played(14) == played(11) and "Wolves (about a dozen)" in played(14)[1]


def test_the_printed_line_changes_nothing_that_players_see():
    assert players_see(fight("bx", count=3, line="AC 2, HD 9, ML 4")) == players_see(fight("bx", count=3))
