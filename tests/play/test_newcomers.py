"""Those who come late, and checks that must not vanish."""

import pytest

from tests.web.referee import fight

HOLD = 2


def test_reinforcements_check_at_their_own_first_death_after_the_chief_is_dead():
    table = fight("bx", count=8, with_leader=1).kill(2).roll(1, HOLD).add("foes", count=6)
    assert table.due == {}
    assert table.kill(3).due == {3: {"first_death"}}


def test_an_ogre_that_joins_after_half_are_down_checks_for_its_wounds():
    table = fight("adnd1e", count=8).kill(1, 6).send("wave_off", 1).add("foes", hit_points=20)
    assert table.hit("2.0", 4).due == {}
    assert table.hit("2.0", 1).due == {2: {"quarter"}}
    assert table.send("wave_off", 2).hit("2.0", 5).due == {2: {"half"}}


def test_a_second_wave_checks_for_its_own_losses():
    table, checked_at = fight("adnd1e", count=8).kill(1, 8).add("foes", count=8), []
    for dead in range(1, 8):
        if table.kill(2).due:
            checked_at.append(dead)
            table.send("wave_off", 2)
    assert checked_at == [2, 4]


def test_a_wave_that_swells_a_group_checks_for_its_own_losses_too():
    table = fight("adnd1e", count=8).kill(1, 7).send("wave_off", 1).mark(1, "Reinforcements", 4)
    assert table.kill("1.7").due == {}
    assert table.kill(1).due == {1: {"quarter"}}


def test_reinforcements_arm_the_half_again_for_everyone():
    table = fight("adnd1e", count=8).kill(1, 4).send("wave_off", 1).add("foes", count=4)
    assert table.kill(1).due == {}
    assert table.kill(1).reload().due == {1: {"half"}, 2: {"half"}}


def test_a_check_owed_from_before_the_reinforcements_does_not_use_up_the_next():
    table = fight("bx", count=4).mark(1, "Fled", 2).mark(1, "Reinforcements", 4).roll(1, HOLD)
    assert table.mark(1, "Fled").due == {}
    assert table.mark(1, "Fled").due == {1: {"half_gone"}}


@pytest.mark.parametrize("how", ["Slain", "Fled"])
def test_in_5e_half_gone_stays_due_when_the_enemy_then_loses_someone(how):
    table = fight("dnd5e", count=4).players(4).kill(1, 2).mark(2, how)
    assert table.due == {1: {"half_gone"}}
    assert table.roll(1, 20).due == {}


def test_an_ose_ogre_checks_when_its_goblins_fall():
    table = fight("bx", edition="ose", count=10).add("foes", name="Ogre").kill(1, 10)
    assert table.due == {2: {"first_death", "half_gone"}}
    assert table.send("table").submit(count_by="group").due == {}
    assert "losses" in table.said and "By group" in table.said


def test_casualties_do_not_prompt_an_ose_retainer():
    table = fight("bx", edition="ose").enlist("bx", name="Wat").players(2).tap("+ Wat").kill(2, 2)
    assert table.due == {}


@pytest.mark.parametrize("flag", ["heroic_order", "tempted", "rear_guard", "spend_item"])
def test_2e_checks_at_an_order_or_a_temptation(flag):
    table = fight("adnd2e", count=8).edit(1, **{f"flag_{flag}": True})
    assert table.due == {1: {f"{flag}:1"}}


def test_2e_checks_at_an_offer_of_surrender_only_while_another_cause_holds():
    assert fight("adnd2e", count=8).edit(1, flag_offered_surrender=True).due == {}
    table = fight("adnd2e", count=8).kill(1, 2).send("wave_off", 1).edit(1, flag_offered_surrender=True)
    assert table.due == {1: {"offered_surrender:1"}}
    assert table.next_round().due == {1: {"offered_surrender:1"}}


def test_the_cornered_in_2e_fight_on_if_they_expect_no_mercy():
    table = fight("adnd2e", count=2, cornered=1, no_quarter=1).call(1, 20)
    assert (table.members(1), table.shown("outcome")) == ("uu", "last_stand")


def test_clearing_cornered_does_not_turn_a_cower_into_a_bolt():
    table = fight("bx", cornered=1).call(1, 12).send("panic_die", "1.0", 1).edit(1, cornered=False)
    assert (table.next_round().members(1), table.shown("panic")) == ("p", "cower")


def test_a_running_fight_follows_a_followers_adjustment():
    table = fight("adnd1e").enlist("adnd1e", name="Aldo").tap("+ Aldo")
    here, (key,) = table.host.fragment, table.campaign.labels("follower")
    assert table.prompt(2).check.score == 50
    table.go("#/followers").send("edit", key).submit(change=30).go(here)
    assert table.prompt(2).check.score == 80
    assert "against 80" in table.call(2, 10).said


def test_the_log_names_an_edition_in_words():
    assert "edition now Basic Fantasy" in fight("bx").send("table").submit(edition="bfrpg").said


def test_a_running_fight_follows_a_named_modifier_that_is_changed_or_removed():
    table = (
        fight("bx", count=4)
        .send("table")
        .save_modifier("Blessed", 1)
        .send("edit", 1)
        .tick("Blessed:+1")
        .submit()
    )
    assert table.send("table").save_modifier("Blessed", 2).modifiers(1) == [2]
    assert table.send("house_rules", "bx").tap("Remove Blessed").send("close").modifiers(1) == []
