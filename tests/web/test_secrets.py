"""Two checks, fights or sieges that differ only in their secrets look the same to the players."""

from random import Random

import pytest

from tests.effort import runs
from tests.web.fake import Tab
from tests.web.referee import fight
from tests.web.sieges import FAIL, HOLD, keep

SCORES = {"bx": "score", "adnd1e": "hit_dice", "adnd2e": "rating", "dnd5e": "wisdom_save"}


def players_see(table):
    table.send("show_players")
    seen = table.html, table.host.title, table.tap("Copy").host.clipboard
    table.send("close")
    return seen


def sent(table):
    """Every message to the players' window since this was last asked."""
    messages, table.host.to_window = table.host.to_window, []
    return messages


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


@pytest.mark.parametrize("rules", SCORES)
@pytest.mark.parametrize("vague", [0, 1])
@pytest.mark.parametrize("seed", range(runs(1)))
def test_a_fights_secrets_change_no_message_to_the_window_and_send_none(rules, vague, seed):
    def played(secrets):
        random, score = Random(seed), SCORES[rules]
        table = fight(rules, name="Guards", count=9, hit_points=secrets.randint(9, 30), **{score: 7})
        table.add("foes", name=f"Secret {secrets.random()}", count=secrets.randint(5, 9), hidden=True)
        table.players(4).send("show_players").send("choose", "vague", vague).send("close").with_window()
        in_secret = [
            lambda: table.hit("1.8", 1),
            lambda: table.edit(1, **{score: secrets.randint(5, 9)}),
            lambda: table.send("call", 1).send("wave_off", 1),
            lambda: table.send("call", 2).send("roll", 2).tap("Undo"),
            lambda: table.kill(2).tap("Undo"),
            lambda: table.send("open", 1),
        ]
        # An outcome is no secret, and may differ with the score. So the roll comes before any edit.
        in_the_open = [
            lambda: table.send("call", 1).send("roll", 1).overrule(1, "holds"),
            lambda: table.mark("1.0", random.choice(["Fled", "Slain"])),
            table.next_round,
            lambda: table.kill(3).tap("Undo"),
        ]
        for at, tap in enumerate(in_the_open):
            table.dice.seed(at)
            tap()
            yield sent(table)
            for secret_tap in secrets.sample(in_secret, len(in_secret) - at):
                secret_tap()
                assert sent(table) == []

    one = list(played(Random(seed + 100)))
    assert one == list(played(Random(seed + 200))) and all(one)


def test_a_checks_secrets_change_no_message_to_the_window_and_send_none():
    def played(scores, faces):
        tab = Tab(fragment="#/check/bx?name=Orcs").with_window()
        for score in scores:
            tab.fill(score=score)
        before = sent(tab)
        return before, sent(tab.load(*faces).send("roll"))

    # At 12 and at 2 the outcome is known without a roll.
    assert played([12, 2, 5], (3, 4)) == played([9], (6, 5))
    assert len(played([9], (6, 5))[1]) == 1


@pytest.mark.parametrize(("players", "own", "other"), [("defender", 1, 2), ("attacker", 2, 1)])
def test_a_sieges_secrets_change_no_message_to_the_window_and_send_none(players, own, other):
    def played(secrets):
        table = keep()
        table.card(players)
        table.with_window()
        for day in (2, 3):
            yield sent(table.day(day).roll(own, HOLD))
            table.edit(other, rating=secrets.randint(5, 15)).edit(own, rating=secrets.randint(10, 15))
            table.roll(other, secrets.choice([HOLD, FAIL])).edit(other, order="good")
            table.assault(**{f"u{other}": secrets.randint(1, 9)})
            table.record("modifier", name="Traitor", value=secrets.randint(1, 3), side="both")
            if players == "attacker":
                table.record("water", days=secrets.randint(10, 40))
            assert sent(table) == []

    one = list(played(Random(1)))
    assert one == list(played(Random(2))) and all(one)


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
