from random import Random

import pytest

from morale.core.errors import FieldError
from morale.engine import panic
from morale.rules import bx

BOLT, COWER, HYSTERICS, FAINT, BERSERK, HEART_ATTACK = range(1, 7)
SAVES = [
    (("1/2", "1d4 hp", "1-1"), 14, 18),
    (("1", "1+1", "2-1", "3"), 12, 16),
    (("4", "6"), 10, 14),
    (("7", "9"), 8, 12),
    (("10", "12"), 6, 10),
    (("13", "15"), 4, 8),
    (("16", "18"), 2, 6),
    (("19", "21"), 2, 4),
    (("22", "100"), 2, 2),
]


def follow(face, facts=None, **dice):
    return panic.follow(bx.victim(bx.Situation(**facts or {})), panic.Rolls(panic_roll=face, **dice))


@pytest.mark.parametrize(
    ("face", "reaction"),
    list(enumerate(["bolt", "cower", "hysterics", "faint", "berserk", "heart_attack"], 1)),
)
def test_the_d6_picks_the_reaction_and_only_a_bolt_minds_being_cornered(face, reaction):
    assert follow(face).reaction == reaction
    assert follow(face, {"cornered": True}).reaction == ("cower" if face == BOLT else reaction)


@pytest.mark.parametrize("face", [BOLT, COWER])
def test_nothing_follows_bolting_or_cowering(face):
    assert (follow(face).needs, follow(face).then) == (None, None)


@pytest.mark.parametrize(("hit_dice", "death"), [(hd, death) for column, death, _ in SAVES for hd in column])
def test_a_save_against_death_at_the_target_averts_a_heart_attack(hit_dice, death):
    made, missed = (follow(HEART_ATTACK, {"hit_dice": hit_dice}, saves=[save]) for save in (death, death - 1))
    assert (made.save_target, made.then) == (death, "flee")
    assert (missed.reaction, missed.needs, missed.then) == ("heart_attack", None, None)


@pytest.mark.parametrize(
    ("hit_dice", "spells"), [(hd, spells) for column, _, spells in SAVES for hd in column]
)
def test_a_save_against_spells_at_the_target_ends_hysterics(hit_dice, spells):
    course = follow(HYSTERICS, {"hit_dice": hit_dice}, panic_rounds=6, saves=[spells - 1, spells])
    assert (course.save_target, course.stages, course.then) == (spells, (("hysterics", 2),), "flee")


def test_the_referee_may_set_the_save_target():
    assert follow(HEART_ATTACK, save_target=5, saves=[5]).then == "flee"
    assert follow(HYSTERICS, save_target=19, panic_rounds=2, saves=[18]).then is None


def test_a_heart_attack_allows_only_one_save():
    assert follow(HEART_ATTACK, saves=[1, 20]).then is None


@pytest.mark.parametrize("rounds", [1, 6])
def test_hysterics_allows_one_save_a_round_and_then_faints(rounds):
    assert follow(HYSTERICS, panic_rounds=rounds, saves=[1] * (rounds - 1)).needs == "saves"
    course = follow(HYSTERICS, panic_rounds=rounds, saves=[1] * rounds, faint_rounds=9)
    assert course.stages == (("hysterics", rounds), ("faint", 9))


def test_a_save_ends_hysterics_in_the_last_round_but_not_after_it():
    assert follow(HYSTERICS, panic_rounds=2, saves=[1, 20]).then == "flee"
    assert follow(HYSTERICS, panic_rounds=2, saves=[1, 1, 20]).needs == "faint_rounds"


@pytest.mark.parametrize("rounds", [1, 12])
def test_a_faint_lasts_1d12_rounds(rounds):
    assert follow(FAINT, faint_rounds=rounds).stages == (("faint", rounds),)


@pytest.mark.parametrize("rounds", [1, 6])
def test_a_berserk_faints_after_1d6_rounds_with_no_save(rounds):
    course = follow(BERSERK, panic_rounds=rounds, saves=[20], faint_rounds=3)
    assert course.stages == (("berserk", rounds), ("faint", 3))


@pytest.mark.parametrize("face", [HYSTERICS, FAINT, BERSERK, HEART_ATTACK])
@pytest.mark.parametrize(
    ("facts", "outcome"),
    [({}, "flee"), ({"cornered": 1}, "surrender"), ({"cornered": 1, "prisoners_killed": 1}, "last_stand")],
)
def test_whoever_saves_or_wakes_takes_the_ordinary_failure(face, facts, outcome):
    assert follow(face, facts, panic_rounds=1, saves=[20], faint_rounds=1).then == outcome


@pytest.mark.parametrize(
    ("face", "dice", "needs"),
    [
        (None, {}, "panic_roll"),
        (HYSTERICS, {}, "panic_rounds"),
        (FAINT, {}, "faint_rounds"),
        (BERSERK, {}, "panic_rounds"),
        (BERSERK, {"panic_rounds": 2}, "faint_rounds"),
        (HEART_ATTACK, {}, "saves"),
    ],
)
def test_an_unfinished_panic_names_the_next_die(face, dice, needs):
    course = follow(face, **dice)
    assert (course.needs, course.then) == (needs, None)


@pytest.mark.parametrize(
    ("name", "sides"), [("panic_roll", 6), ("panic_rounds", 6), ("faint_rounds", 12), ("saves", 20)]
)
def test_a_face_the_die_lacks_is_refused(name, sides):
    for face in (0, sides + 1):
        with pytest.raises(FieldError, match=f"{name}.* from 1 to {sides}"):
            panic.Rolls(**{name: face})


def test_rolling_on_makes_one_save_at_a_time_and_always_ends():
    victim, rng, seen = bx.victim(bx.Situation()), Random(1), set()
    for _ in range(100):
        rolls = panic.Rolls()
        for _ in range(7):  # The d6, then at most six saves.
            before, rolls = rolls, panic.roll_next(victim, rolls, rng)
            assert len(rolls.saves) - len(before.saves) <= 1
        assert panic.follow(victim, rolls).needs is None
        seen.add(rolls.panic_roll)
    assert seen == set(range(1, 7))


def test_a_length_of_time_reads_as_one_in_the_log():
    assert panic.die_words("panic_rounds", "2") == "2 rounds until they faint"
    assert panic.die_words("faint_rounds", "1") == "1 round in a faint"
