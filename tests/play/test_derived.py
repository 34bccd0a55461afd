"""The 1st edition modifiers that follow from a fight. Plus hurts."""

from fractions import Fraction

import pytest

from tests.web.referee import fight


def gnolls(count=7, **more):
    return fight("adnd1e", name="Gnolls", count=count, hit_dice=2, **more)


def derived(table, group, *names):
    return tuple(getattr(table.prompt(group).situation, name) for name in names)


def modifier(table, group):
    return table.prompt(group).check.modifier


def test_seven_gnolls_with_two_dead_stand_at_plus_35_and_hold_1_time_in_5():
    table = gnolls().players(4).kill(1, 2)
    check = table.prompt(1).check
    assert (check.score, check.modifier, check.hold_chance) == (55, 35, Fraction(1, 5))
    assert sorted(term.value for term in check.modifiers) == [5, 10, 20]
    for reason in ("2 of 7 on this side are out", "2 slain on this side", "2 taken, 0 inflicted"):
        assert reason in table.more(1).text()


@pytest.mark.parametrize(
    ("how", "total"), [("Slain", 10 + 10), ("Disabled", 10), ("Fled", 15), ("Surrendered", 15)]
)
def test_what_each_kind_of_loss_costs_its_own_side(how, total):
    assert modifier(gnolls().mark(1, how), 1) == total


@pytest.mark.parametrize(
    ("how", "total"), [("Slain", -10 - 20), ("Disabled", -20), ("Fled", -5), ("Surrendered", -5)]
)
def test_what_each_kind_of_loss_gives_the_other_side(how, total):
    assert modifier(gnolls().players(7).mark(2, how), 1) == total
    assert modifier(gnolls().add("party", count=7).mark(1, how), 2) == total


def test_casualties_on_both_sides_are_an_even_exchange():
    assert modifier(gnolls().players(7).mark(1, "Disabled").mark(2, "Disabled"), 1) == 0


def test_the_quarter_and_half_rows_do_not_stack():
    assert modifier(gnolls(8).mark(1, "Disabled", 4), 1) == 15 + 10


@pytest.mark.parametrize(
    ("out", "damage", "losses"), [(2, 0, "quarter"), (2, 5, "quarter"), (2, 10, "half"), (4, 5, "half")]
)
def test_losses_and_wounds_count_once_whichever_is_worse(out, damage, losses):
    table = gnolls().add("foes", name="Flind", hit_points=20).mark(1, "Disabled", out)
    if damage:
        table.hit("2.0", damage)
    assert modifier(table, 2) == {"quarter": 5, "half": 15}[losses] + 10


def test_losses_count_the_whole_side():
    table = gnolls(2).add("foes", count=6).kill(1, 2)
    assert table.due == {2: {"quarter"}}
    assert modifier(table, 2) == 35


@pytest.mark.parametrize(
    ("how", "total"), [("Slain", 30 + 10), ("Disabled", 10 + 10), ("Fled", 30), ("Surrendered", 30)]
)
def test_a_leader_counts_in_the_leader_row_and_not_per_head(how, total):
    assert modifier(gnolls(with_leader=1).mark(2, how), 1) == total


def test_a_leader_counts_toward_losses_and_in_the_enemys_per_head_rows():
    table = gnolls(3, with_leader=1).add("party", count=3).kill(2)
    assert derived(table, 1, "losses", "allies_killed") == ("quarter", 0)
    assert derived(table, 3, "enemies_killed", "leader") == (1, "present")


def test_numbers_wait_for_the_players_head_count():
    table = gnolls(12).add("party", name="Guide")
    assert (modifier(table, 1), modifier(table, 2)) == (0, 0)
    table.players(3)
    assert (modifier(table, 1), modifier(table, 2)) == (-20, 20)


@pytest.mark.parametrize(
    ("count", "players", "numbers"),
    [(9, 3, "outnumbering"), (8, 3, "even"), (3, 9, "outnumbered"), (3, 8, "even")],
)
def test_numbers_tell_at_three_to_one(count, players, numbers):
    assert derived(gnolls(count).players(players), 1, "numbers") == (numbers,)


def test_numbers_count_only_those_who_stand():
    assert derived(gnolls(4).players(9).mark(1, "Fled"), 1, "numbers") == ("outnumbered",)


def test_those_who_flee_count_in_the_next_check_of_both_sides():
    table = gnolls(2).add("foes", count=10).add("party", count=10).call(1, 90)
    assert table.members(1) == "ff"
    assert (modifier(table, 2), modifier(table, 3)) == (30, -10)


def test_those_who_retreat_stay_in_the_fight_until_marked_as_fled():
    table = gnolls(2).add("foes", count=10).call(1, 75)
    assert modifier(table, 2) == 0
    assert modifier(table.mark(1, "Fled", 2), 2) == 30


@pytest.mark.parametrize(
    ("name", "value", "total"),
    [
        ("losses", "none", 30),
        ("leader", "lost", 65),
        ("allies_killed", 0, 15),
        ("allies_deserted", 1, 50),
        ("enemies_killed", 1, 25),
        ("enemies_deserted", 1, 30),
        ("exchange", "even", 25),
        ("numbers", "outnumbered", 55),
    ],
)
def test_each_modifier_can_be_overridden_and_handed_back(name, value, total):
    table = gnolls().kill(1, 2).edit(1, **{name: value})
    assert modifier(table, 1) == total
    assert modifier(table.reload().edit(1, name="Hyena-men"), 1) == total
    assert modifier(table.send("edit", 1).send("follow", name).submit(), 1) == 35


def test_the_partys_repute_can_be_overridden_for_one_group():
    table = fight("bx", count=4, cornered=1).mark(1, "Surrendered").mark(1, "Prisoner killed")
    assert table.edit(1, prisoners_killed=False).edit(1, name="Orcs").roll(1, 11).members(1) == "ksss"


def test_a_removed_group_counts_for_nothing():
    table = gnolls().add("foes", count=5).kill(2, 5).send("edit", 2).tap("Remove from the fight")
    assert (modifier(table, 1), table.due) == (0, {})
