"""When a check is due, and what its result does."""

import pytest

from tests.web.referee import fight

HOLD, FAIL = 2, 11


def goblins(count=8, **more):
    return fight("bx", name="Goblins", count=count, **more)


def test_a_group_checks_at_its_first_death_and_only_the_first():
    table = goblins()
    assert table.due == {}
    assert table.kill(1).due == {1: {"first_death"}}
    assert "first death" in table.text()
    assert table.roll(1, HOLD).kill(1).due == {}


@pytest.mark.parametrize("how", ["Disabled", "Fled", "Surrendered"])
def test_leaving_the_fight_alive_is_no_death_but_counts_toward_half(how):
    table = goblins().mark(1, how, 3)
    assert table.due == {}
    assert table.mark(1, how).due == {1: {"half_gone"}}


def test_half_of_seven_is_four():
    table = goblins(7).kill(1).roll(1, HOLD).kill(1, 2)
    assert table.due == {}
    assert table.kill(1).due == {1: {"half_gone"}}


def test_triggers_reached_together_share_one_roll_and_one_pass():
    table = goblins().kill(1, 4)
    assert table.due == {1: {"first_death", "half_gone"}}
    assert table.roll(1, HOLD).due == {}
    assert "held once" in table.text()


def test_a_trigger_reached_a_second_time_stays_spent():
    table = goblins().kill(1, 4).roll(1, HOLD).mark(1, "Back on its feet", 4)
    assert table.kill(1, 4).due == {}


def test_a_due_check_waits_through_the_next_round():
    assert goblins().kill(1).next_round().due == {1: {"first_death"}}


def test_a_waved_off_check_is_spent_but_is_no_pass():
    table = goblins().kill(1).tap("Skip check")
    assert table.kill(1).due == {}
    assert table.call(1, HOLD).kill(1, 2).due == {1: {"half_gone"}}


def test_two_passes_end_checking_though_the_referee_may_still_call_one():
    table = goblins().kill(1).roll(1, HOLD).call(1, HOLD).kill(1, 3)
    assert table.due == {}
    assert "fights to the end" in table.text()
    assert table.call(1, FAIL).members(1) == "kkkkffff"


@pytest.mark.parametrize(("total", "members"), [(7, "kuuu"), (8, "kfff")])
def test_a_roll_equal_to_the_score_holds(total, members):
    assert goblins(4).kill(1).roll(1, total).members(1) == members


def test_a_lone_creature_checks_when_first_hurt_and_at_half_its_hit_points():
    table = fight("bx", name="Ogre", hit_points=19).hit("1.0", 1)
    assert table.due == {1: {"hurt"}}
    assert table.roll(1, HOLD).hit("1.0", 8).due == {}
    assert table.hit("1.0", 1).due == {1: {"half_hurt"}}


def test_a_lone_creature_without_hit_points_has_hurt_and_half():
    table = fight("bx", name="Ogre").tap("Hurt")
    assert table.due == {1: {"hurt"}}
    assert table.roll(1, HOLD).tap("Half").due == {1: {"half_hurt"}}


def test_no_hit_points_left_is_one_casualty_and_healing_takes_it_back():
    table = goblins(3, hit_points="5,4,3").hit("1.1", 3)
    assert (table.members(1), table.due) == ("uuu", {})
    assert table.hit("1.1", 1).hit("1.1", 6).members(1) == "uku"
    assert table.heal("1.1", 7).members(1) == "uuu"


def test_hit_points_edited_to_below_the_damage_taken_fell_even_one_who_cowers():
    table = fight("bx", name="Ogre", hit_points=19).hit("1.0", 9).roll(1, 12).send("panic_die", "1.0", 2)
    assert table.edit(1, hit_points=9).members(1) == "k"
    assert "slain" in table.said
    assert table.next_round().members(1) == "k"


@pytest.mark.parametrize(
    ("rules", "fields"), [("bx", {"score": 12}), ("bx", {"score": 2}), ("adnd1e", {"mindless": 1})]
)
def test_those_who_never_roll_are_never_prompted(rules, fields):
    table = fight(rules, count=4, **fields).kill(1, 3)
    assert table.due == {}
    assert not table.offers("call")


def test_11_with_a_bonus_is_still_prompted():
    assert goblins(score=11, tide="winning").kill(1).due == {1: {"first_death"}}


@pytest.mark.parametrize("rules", ["bx", "adnd1e"])
def test_player_characters_never_check(rules):
    assert fight(rules, count=8).players(4).kill(2, 3).due == {}


@pytest.mark.parametrize("rules", ["bx", "adnd1e"])
def test_a_leader_is_exempt_unless_the_referee_asks(rules):
    table = fight(rules, count=4, with_leader=1).kill(1, 3).tap("Half")
    assert 2 not in table.due
    assert table.send("call", 2).due[2] == {"called"}


@pytest.mark.parametrize("how", ["Slain", "Disabled", "Fled", "Surrendered"])
def test_a_score_is_9_with_the_king_and_7_without(how):
    table = goblins(score=7, with_leader=1, led=9)
    assert table.prompt(1).check.score == 9
    assert table.mark(2, how).prompt(1).check.score == 7
    assert table.mark(2, "Back on its feet").prompt(1).check.score == 9


def test_a_leaders_death_is_a_first_death_but_no_part_of_the_half():
    assert goblins(2, with_leader=1).kill(2).due == {1: {"first_death"}}


def test_one_groups_losses_do_not_shake_another_in_bx():
    assert goblins().add("foes", name="Wolves", count=2).kill(1, 7).due.keys() == {1}


def test_1e_checks_once_at_a_quarter_and_once_at_half():
    table = fight("adnd1e", count=8, hit_dice=20).kill(1)
    assert table.due == {}
    assert table.kill(1).due == {1: {"quarter"}}
    assert table.roll(1, 1).kill(1).due == {}
    assert table.kill(1).due == {1: {"half"}}
    assert table.roll(1, 1).kill(1, 3).due == {}


def test_1e_counts_a_lone_creatures_own_wounds():
    table = fight("adnd1e", hit_points=20).hit("1.0", 4)
    assert table.due == {}
    assert table.hit("1.0", 1).due == {1: {"quarter"}}
    assert table.roll(1, 1).hit("1.0", 5).due == {1: {"half"}}


def test_1e_checks_once_when_the_leader_is_knocked_out_or_lost():
    table = fight("adnd1e", count=8, with_leader=1).mark(2, "Disabled")
    assert table.due == {1: {"leader"}}
    assert table.roll(1, 1).mark(2, "Slain").due == {}


def test_surprise_is_checked_once_in_the_round_after():
    table = fight("adnd1e", count=8).next_round().edit(1, flag_surprised=True)
    assert table.due == {}
    assert table.next_round().edit(1, name="Gnolls").due == {1: {"surprised"}}
    assert table.roll(1, 1).next_round().due == {}


def test_an_overpowering_foe_is_checked_every_round_while_it_lasts():
    table = fight("adnd1e", count=8, flag_overpowered=1)
    for _ in range(3):
        assert table.roll(1, 1).due == {}
        table.next_round()
    assert table.edit(1, flag_overpowered=False).due == {}


def test_1e_offers_a_fight_to_the_death_after_two_passes_and_keeps_checking_until_then():
    table = fight("adnd1e", count=8).call(1, 1)
    assert not table.more(1).offers("to_the_death")
    assert table.call(1, 1).more(1).offers("to_the_death")
    assert table.kill(1, 2).roll(1, 1).send("to_the_death", 1).kill(1, 4).due == {}


@pytest.mark.parametrize(
    ("margin", "members", "words"),
    [
        (0, "uu", "standing firm"),
        *((margin, "uu", "falling back") for margin in (1, 15)),
        *((margin, "uu", "retreating") for margin in (16, 30)),
        *((margin, "ff", "running away") for margin in (31, 50)),
        (51, "ss", "surrendering"),
    ],
)
def test_1e_failures_go_by_the_margin(margin, members, words):
    table = fight("adnd1e", count=2, other=10).call(1, 40 + margin)
    assert table.members(1) == members
    assert words in table.said


def test_one_tap_rolls_for_every_group_at_the_odds_that_were_shown():
    table = fight("adnd1e", count=4).add("foes", count=4).mark(1, "Disabled", 2)
    # Both stand at +15: a quarter lost, and only taking casualties.
    table.load(70, 35).tap("Roll all")
    assert (table.members(1), table.members(2)) == ("ddff", "uuuu")
    assert table.due == {2: {"half"}}


def test_one_by_one_each_has_a_roll_and_a_fate():
    table = goblins(6, singly=1).kill(1)
    assert table.due == {(1, member): {"first_death"} for member in range(1, 6)}
    table.load(1, 1, 6, 5, 3, 4, 4, 4, 1, 2).send("roll", 1)
    assert table.members(1) == "kufufu"
    assert table.due == {(1, member): {"half_gone"} for member in (1, 3, 5)}


def test_one_by_one_in_1e_a_wound_shakes_only_the_wounded():
    assert fight("adnd1e", count=5, hit_points=8, singly=1).hit("1.2", 2).due == {(1, 2): {"quarter"}}


def test_a_check_called_while_one_was_down_is_not_waiting_when_it_gets_up():
    table = goblins(4, singly=1).mark("1.0", "Disabled").send("call", 1).tap("Skip check")
    assert table.mark("1.0", "Back on its feet").due == {}


@pytest.mark.parametrize("singly", [False, True])
def test_changing_how_a_group_checks_fires_nothing_again(singly):
    table = goblins(singly=int(singly)).kill(1).tap("Skip check")
    assert table.edit(1, singly=not singly).due == {}


def test_reinforcements_move_the_half():
    table = goblins(4).kill(1).roll(1, HOLD).mark(1, "Reinforcements", 4).kill(1, 2)
    assert (table.members(1), table.due) == ("kkkuuuuu", {})
    assert table.kill(1).due == {1: {"half_gone"}}


def test_reinforcements_do_not_cancel_a_check_that_is_due():
    assert goblins(4).mark(1, "Fled", 2).mark(1, "Reinforcements", 9).due == {1: {"half_gone"}}
    assert fight("adnd1e", count=4).kill(1).add("foes", count=20).due == {1: {"quarter"}}


def test_one_by_one_a_newcomer_is_spared_the_sides_old_checks_but_not_its_own_wounds():
    table = fight("adnd1e", count=8, hit_points=8, singly=1).hit("1.0", 4).tap("Skip check")
    table.kill(1, 2).tap("Skip check").mark(1, "Reinforcements")
    assert table.due == {}
    assert table.hit("1.8", 2).due == {(1, 8): {"quarter"}}
    assert table.send("wave_off", 1).hit("1.8", 2).due == {(1, 8): {"half"}}


def test_a_group_cannot_shrink_past_its_fallen():
    table = goblins().kill("1.7").send("edit", 1).fill(count=4)
    assert "at least 8" in table.attempt("submit")


def test_overruling_a_rout_brings_back_only_those_who_ran_from_that_check():
    table = goblins(6).mark("1.0", "Fled").kill(1).roll(1, FAIL)
    assert table.overrule(1, "surrender").members(1) == "fkssss"
    assert table.overrule(1, "holds").members(1) == "fkuuuu"
    assert "held once" in table.text()


def test_an_overruled_pass_no_longer_counts():
    table = goblins().call(1, HOLD).call(1, HOLD).overrule(1, "flee").mark(1, "Back on its feet", 8)
    assert table.kill(1).due == {1: {"first_death"}}


def test_overruling_one_member_leaves_the_others():
    table = goblins(3, singly=1).send("call", 1).roll(1, FAIL).roll(1, FAIL)
    assert table.overrule("1.1", "holds").members(1) == "fuu"


def test_the_cornered_surrender_until_the_party_kills_a_prisoner():
    table = goblins(2, cornered=1).add("foes", name="Orcs", count=8, cornered=True)
    assert table.call(1, FAIL).members(1) == "ss"
    assert table.mark(1, "Prisoner killed").state.prisoners_killed
    assert table.call(2, FAIL).members(2) == "u" * 8
    assert "last stand" in table.said
    assert table.kill(2, 4).due == {}


def test_a_prisoner_beaten_to_no_hit_points_was_killed_too():
    assert goblins(2, hit_points=3).mark("1.0", "Surrendered").hit("1.0", 3).state.prisoners_killed


def test_foes_who_kill_a_prisoner_do_not_stain_the_party():
    assert not goblins().players(4).mark(2, "Surrendered").mark(2, "Prisoner killed").state.prisoners_killed


@pytest.mark.parametrize("clear", ["Clear", "Undo"])
def test_killing_a_prisoner_carries_into_later_fights_until_cleared(clear):
    table = goblins().mark(1, "Surrendered").mark(1, "Prisoner killed")
    first = table.host.fragment
    assert table.reload().start("bx", count=2, cornered=1).call(1, FAIL).members(1) == "uu"
    table.go(first).tap(clear)
    assert table.start("bx", count=2, cornered=1).call(1, FAIL).members(1) == "ss"


def test_reinforcements_for_a_routed_group_arrive_as_a_fresh_group():
    table = goblins(4).kill(1).roll(1, FAIL).mark(1, "Reinforcements", 2)
    assert (table.members(1), table.members(2), table.due) == ("kfff", "uu", {})


def test_a_group_that_arrives_checks_only_for_what_happens_afterwards():
    table = fight("adnd1e", count=8).kill(1, 3).tap("Skip check").add("foes", count=2)
    assert table.due == {}
    assert table.kill(1, 2).due == {1: {"half"}, 2: {"half"}}


def test_kill_takes_the_most_wounded():
    assert fight("bx", hit_points="3,8,8").hit("1.1", 2).hit("1.2", 7).kill(1).members(1) == "uuk"


def test_a_result_can_be_overruled_in_a_later_round():
    table = goblins(4).kill(1).roll(1, FAIL).next_round().tap("Overrule").tap("Standing firm")
    assert table.members(1) == "kuuu"


def test_an_edit_says_what_changed():
    assert "morale score now 9" in goblins().edit(1, score=9).said
    assert "cornered switched on" in goblins().edit(1, cornered=1).said


def test_a_stray_tap_beside_a_half_filled_form_does_not_discard_it():
    table = goblins().send("add", "foes").fill(name="Wolves")
    assert "Not saved yet" in table.attempt("close", value="backdrop")
    assert table.submit().state.group(2).spec.name == "Wolves"
