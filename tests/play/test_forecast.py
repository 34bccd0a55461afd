"""The chance that a group breaks before its last member falls."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from morale.engine.registry import PICKER, fight_rules, preset
from morale.play.fight.casualties import Mark, pick
from morale.play.fight.checks import Checks, verdict
from morale.play.fight.forecast import by_losses, by_wounds, total
from morale.play.fight.prompts import prompt
from morale.play.fight.state import STANDING, Status
from tests.web.referee import fight

FIGHTS = 400


def stops(table, group=1):
    return {losses: chance for losses, chance in by_losses(table.state, table.state.group(group)) if chance}


def test_eight_at_morale_7_break_at_the_first_death_or_at_half():
    table = fight("bx", count=8)
    assert stops(table) == {1: Fraction(5, 12), 4: Fraction(7, 12) * Fraction(5, 12)}
    assert table.rest().shown("rout-chance") == "95/144"
    assert "Over all checks to come, 66% to break" in table.text()
    assert "nothing else changes" in table.more(1).text()


def test_it_follows_the_fight_and_a_stale_one_is_no_hook():
    table = fight("bx", count=8).rest().kill(1)
    assert table.shown("rout-chance") is None
    assert table.rest().shown("rout-chance") == "95/144"
    assert table.roll(1, 2).rest().shown("rout-chance") == "5/12"
    assert table.kill(1, 3).roll(1, 2).rest().shown("rout-chance") == "0"


@pytest.mark.parametrize(
    ("fields", "chance"), [({"count": 2}, "5/12"), ({"count": 8, "score": 12}, "0"), ({}, "0")]
)
def test_a_pair_checks_once_and_the_fearless_and_the_lone_never(fields, chance):
    assert fight("bx", **fields).rest().shown("rout-chance") == chance


def test_a_lone_creature_breaks_as_it_is_worn_down():
    state = fight("bx", hit_points=20).state
    assert total(by_wounds(state, state.group(1))) == Fraction(95, 144)


def test_in_1e_each_check_is_at_the_odds_of_its_moment():
    # Against 50: a quarter +5, two killed +20, only taking +10; then half +15, four killed +40, and +10.
    assert stops(fight("adnd1e", count=8)) == {2: Fraction(85, 100), 4: Fraction(15, 100)}


@pytest.mark.parametrize("entry", [entry for entry in PICKER if preset(entry)[0] in fight_rules()])
def test_it_agrees_with_seeded_fights(entry):
    rules, fields = preset(entry)
    table = fight(rules, count=7, **fields).add("foes", count=2).players(4).kill(2)
    if rules == "adnd1e":
        table.edit(1, hit_dice=12)
    expected, random, seen = stops(table), Random(entry), Counter()
    for _ in range(FIGHTS):
        state = table.state
        for losses in range(7):
            if (owed := prompt(state, state.group(1))).triggers:
                result = owed.check.roll(random)
                if not result.band.held:
                    seen[losses] += 1
                    break
                state = Checks((verdict(state, owed, result),)).apply(state)[0]
            state = Mark(1, pick(state.group(1), STANDING), Status.SLAIN).apply(state)[0]
    assert expected and seen.keys() <= expected.keys()
    for losses, chance in expected.items():
        assert abs(seen[losses] - FIGHTS * chance) <= 4 * sqrt(FIGHTS * chance * (1 - chance)) + 1
