"""A failed natural 12, followed from round to round."""

import pytest

from tests.web.referee import fight

BOLT, COWER, HYSTERICS, FAINT, BERSERK, HEART_ATTACK = range(1, 7)


def panicked(*dice, **fields):
    return enter(fight("bx", name="Orc", **fields).call(1, 12), *dice)


def enter(table, *dice):
    table.with_own_dice()
    for face in dice:
        who = next(control.arg for control in table.controls() if control.action == "panic_die")
        table.send("panic_die", who, face)
    return table


def rounds(table, many):
    """The creature's letter now, and in each of the next rounds."""
    return table.members(1) + "".join(table.next_round().members(1) for _ in range(many))


def test_only_a_failed_natural_12_with_the_table_on_is_a_panic():
    assert panicked().members(1) == "p"
    assert panicked(panic=0).members(1) == "f"
    assert panicked(score=11, tide="winning").members(1) == "u"


def test_one_who_bolts_is_gone_unless_cornered():
    assert panicked(BOLT).members(1) == "f"
    table = panicked(BOLT, cornered=1)
    assert "cowering" in table.said
    assert rounds(table, 2) == "ppp"


def test_a_faint_lasts_its_rounds_and_morale_is_still_lost_on_waking():
    table = panicked(FAINT, 3)
    assert rounds(table, 3) == "dddf"
    assert "wakes" in table.said
    assert rounds(panicked(FAINT, 1, cornered=1), 1) == "ds"


def test_rage_turns_to_a_faint_and_each_change_is_said():
    table = panicked(BERSERK, 2, 1)
    seen = [(table.next_round().members(1), table.said) for _ in range(3)]
    assert [letter for letter, _ in seen] == ["p", "d", "f"]
    assert seen[0][1] == "Round 2 begins."
    assert "faint" in seen[1][1]
    assert "wakes" in seen[2][1]


def test_hysterics_allows_one_save_a_round_and_a_made_one_ends_in_the_ordinary_failure():
    table = panicked(HYSTERICS, 3, 15)
    assert not table.offers("panic_die")
    assert table.next_round().members(1) == "p"
    assert enter(table, 16).members(1) == "f"


def test_hysterics_that_outlast_their_rounds_end_in_a_faint():
    table = enter(panicked(HYSTERICS, 2, 1).next_round(), 1, 2)
    assert rounds(table, 3) == "pddf"


def test_next_round_rolls_nothing_and_a_save_that_was_left_stays_owed():
    table = panicked(HYSTERICS, 3).next_round()
    assert table.said == "Round 2 begins."
    assert "save 4, needing 16: failed" in enter(table, 4).said
    assert enter(table, 20).members(1) == "f"


@pytest.mark.parametrize(("hit_dice", "target"), [("1-1", 14), ("1", 12), ("4", 10), ("22", 2)])
def test_a_heart_attack_is_saved_against_by_hit_dice(hit_dice, target):
    assert rounds(panicked(HEART_ATTACK, target - 1, hit_dice=hit_dice), 1) == "dd"
    assert panicked(HEART_ATTACK, target, hit_dice=hit_dice).members(1) == "f"


def test_the_save_target_can_be_changed():
    assert enter(panicked(HEART_ATTACK).tap("Lower the save target"), 11).members(1) == "f"


def test_new_hit_dice_do_not_turn_a_failed_save_into_a_made_one():
    assert panicked(HYSTERICS, 3, 15).edit(1, hit_dice=10).next_round().members(1) == "p"


def test_in_a_group_one_panics_and_the_referee_may_roll_for_more():
    table = panicked(COWER, count=4)
    assert sorted(table.members(1)) == list("fffp")
    table.load(FAINT, 2).more(1).tap("Roll panic for another")
    assert sorted(table.members(1)) == list("dffp")


def test_the_apps_roll_takes_the_panic_die_too_and_redo_and_reload_keep_it():
    table = fight("bx", name="Orc").send("call", 1).load(6, 6, FAINT, 2).send("roll", 1)
    table.tap("Undo").reload().tap("Redo").reload()
    assert rounds(table, 2) == "ddf"


def test_one_slain_in_a_faint_never_wakes():
    assert rounds(panicked(FAINT, 1).mark(1, "Slain"), 2) == "kkk"


def test_overruling_a_panic_ends_it_for_all():
    table = panicked(FAINT, 1, count=3).overrule(1, "holds")
    assert table.next_round(2).members(1) == "uuu"


def test_a_pass_can_be_overruled_into_a_panic():
    assert enter(fight("bx").call(1, 2).overrule(1, "panic"), FAINT, 2).members(1) == "d"


def test_a_leader_who_cowers_still_stands_and_one_who_faints_does_not():
    def score(*dice):
        return enter(fight("bx", count=4, with_leader=1, led=9).call(2, 12), *dice).prompt(1).check.score

    assert (score(COWER), score(FAINT, 3)) == (9, 7)


def test_one_slain_by_damage_and_then_marked_as_fled_is_alive_to_panic():
    table = panicked(COWER, count=2, hit_points=3).hit("1.0", 5).mark("1.0", "Fled")
    assert table.load(COWER).more(1).tap("Roll panic for another").members(1) == "pp"
    assert table.state.group(1).hit_points(0) == (1, 3)
