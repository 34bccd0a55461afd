"""The forecast skips the deaths that call no check, and must agree with playing every one."""

from fractions import Fraction
from random import Random

import pytest

from morale.core.bands import Effect
from morale.engine.registry import PICKER, fight_rules, preset
from morale.play.fight.checks import Checks, verdict
from morale.play.fight.forecast import by_losses
from morale.play.fight.prompts import prompt
from morale.play.fight.roster import Reinforce
from tests.play.events import added, begun, played, slain


def death_by_death(fight, id):
    steady, stops = Fraction(1), {}
    for losses in range(fight.group(id).standing):
        if (owed := prompt(fight, fight.group(id))).triggers:
            check = owed.check
            stops[losses] = steady * (1 - check.hold_chance)
            steady *= sum(chance for band, chance in check.chances() if band.effect is Effect.HOLDS)
            if not steady:
                break
            roll = next(roll for roll in check.dice.totals if check.band(roll).effect is Effect.HOLDS)
            fight = played(fight, Checks((verdict(fight, owed, check.resolve(roll)),)))
        fight = slain(fight, group=id)
    return {losses: chance for losses, chance in stops.items() if chance}


@pytest.mark.parametrize("entry", [entry for entry in PICKER if preset(entry)[0] in fight_rules()])
def test_it_gives_the_same_exact_chances(entry):
    (rules, table), random, compared = preset(entry), Random(entry), 0
    for _ in range(12):
        stout = {"hit_dice": 30} if rules == "adnd1e" else {}
        table["count_by"] = random.choice(["group", "side"])
        fight = begun(rules, table, count=random.randint(6, 20), with_leader=random.randint(0, 1), **stout)
        fight = slain(added(fight, "party", count=5), random.randint(1, 5))
        fight = added(played(fight, Reinforce(1, random.randint(1, 9))), count=random.randint(2, 12), **stout)
        for group in fight.groups:
            expected = death_by_death(fight, group.id)
            assert {losses: chance for losses, chance in by_losses(fight, group) if chance} == expected
            compared += len(expected)
    assert compared
