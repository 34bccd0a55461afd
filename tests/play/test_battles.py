"""What really happens in a fight, and after it."""

import pytest

from tests.web.referee import Referee, fight

HOLD, FAIL = 2, 11


def lair(**options):
    table = fight("bx", name="Goblins", count=4, score=6, **options)
    return table.add("foes", name="Wolves", count=3, score=9, hit_points="9,8,7")


def aim(table, *who):
    table.send("several", "foes")
    for each in who:
        table.send("aim", each)
    return table


def test_one_roll_can_serve_a_side_each_against_its_own_score():
    table = lair(count_by="side", one_roll=1).kill(1).roll(1, 8)
    assert (table.members(1), table.members(2)) == ("kfff", "uuu")
    table.tap("Undo").load(4, 4, 1, 1).send("roll")
    assert (table.members(1), table.members(2), table.dice.faces) == ("kfff", "uuu", [1, 1])


def test_the_leaders_fall_can_be_a_trigger_as_a_house_rule():
    assert fight("bx", count=4, with_leader=1).mark(2, "Fled").due == {}
    table = fight("bx", count=4, with_leader=1, leader_falls=1).mark(2, "Fled")
    assert table.due == {1: {"leader"}} and "house rule" in table.text()
    assert "leader_falls" not in fight("adnd1e").send("table").inputs()


def test_the_old_leaders_loss_counts_for_the_check_it_caused_and_no_later_one():
    table = fight("adnd1e", name="Gnolls", count=12, hit_dice=20, with_leader=1).kill(2)
    table.tap("Name a new leader").tap("One of the Gnolls")
    assert (table.members(1), table.due, table.modifiers(1)) == ("u" * 11, {1: {"leader"}}, [10, 30])
    assert table.roll(1, 1).reload().modifiers(1) == [10]
    assert table.kill(3).due == {1: {"leader"}}


def test_a_leader_who_arrives_takes_the_place_of_one_who_fell():
    table = fight("bx", count=8, with_leader=1, led=9).kill(2).roll(1, HOLD)
    assert table.add("foes", name="Queen", is_leader=True).prompt(1).check.score == 9
    assert table.due == {}


def test_recent_only_counts_heads_since_the_last_check():
    for recent, per_head in [(0, 200), (1, 100)]:
        table = fight("adnd1e", count=40, hit_dice=60, recent_only=recent).mark(1, "Slain", 10).roll(1, 1)
        assert table.mark(1, "Slain", 10).modifiers(1) == [10, 15, per_head]


def test_the_tide_is_set_for_a_side_and_suggested_by_the_losses():
    table = lair().players(4).add("party", count=2).kill(1)
    assert "Losing?" not in table.text()
    table.kill(1).tap("Losing?").tap("Losing")
    assert [table.modifiers(group) for group in (1, 2, 4)] == [[-1], [-1], [1]]


def test_a_fireball_is_one_action_and_one_undo():
    table = aim(lair(), 1, "2.0", "2.0", "2.2").load(3, 5).send("damage", value="2d6")
    assert (table.members(1), table.members(2), table.state.group(2).hit_points(0)) == ("kkkk", "uuk", (5, 9))
    assert table.tap("Undo").state == lair().state


def test_a_state_befalls_several_across_groups():
    table = aim(lair(), "1.1", "1.3", 2).tap("Disabled")
    assert (table.members(1), table.members(2), len(table.log.done)) == ("udud", "ddd", 2)


def test_a_horde_is_hit_by_number():
    assert (
        fight("bx", count=100).send("several").send("many", "many-1", 30).tap("Slain").members(1).count("k")
        == 30
    )


def test_a_blow_needs_targets_and_healing_needs_hit_points():
    assert "Tap those" in aim(lair()).attempt("damage", value="3")
    assert "no hit points to heal" in aim(lair(), 1).attempt("damage", value="-3")


def test_a_count_and_hit_points_take_dice():
    table = lair().send("add", "foes").fill(count="2d4", hit_dice="2+1").tap("Roll them from hit dice")
    group = table.load(1, 1, 8, 8, 1, 2).submit().state.group(3)
    assert (group.members, group.spec.hit_points) == ("uu", (17, 4))
    assert Referee().load(6).start("bx", count="1d6+1").members(1) == "u" * 7


def test_part_of_a_group_can_break():
    table = (
        fight("bx", count=8).kill(1).roll(1, FAIL).tap("Overrule").send("many", "many", 3).tap("Running away")
    )
    assert table.members(1) == "kuuuufff" and "3 running away" in table.text()
    assert table.due == {1: {"half_gone"}}


def test_a_finished_side_is_summed_up_and_copied():
    table = lair().kill(1).roll(1, FAIL).hit("2.0", 4).kill("2.1")
    assert not table.offers("copy_summary")
    assert table.mark(2, "Surrendered", 2).tap("Copy").host.clipboard.splitlines()[1:] == [
        "In all: 2 slain, 3 fled, 2 prisoners.",
        "Goblins: 1 slain, 3 fled.",
        "Wolves: 1 slain, 2 prisoners (hp 5, 7).",
    ]


@pytest.mark.parametrize(("total", "members"), [(7, "kuuu"), (8, "kfff")])
def test_those_who_fled_rally_on_a_new_check(total, members):
    table = fight("bx", count=4).kill(1).roll(1, FAIL).tap("Rally").send("rally_total", 1, total)
    assert (table.members(1), table.due) == (members, {})


def test_a_rally_does_not_count_their_own_flight():
    table = fight("adnd1e", count=8).mark(1, "Fled", 8).tap("Rally")
    assert "50% to hold" in table.text()


def test_those_who_fled_go_to_a_new_fight_wounds_and_all():
    table = fight("bx", name="Wolves", hit_points="9,8,7").players(4).hit("1.2", 3).kill("1.0").roll(1, FAIL)
    table.more(1).tap("Send to…").tap("A new fight")
    here, there = table.host.fragment, table.tap("Open Wolves, regrouped")
    wolves = there.state.group(1)
    assert (wolves.members, wolves.hit_points(0), wolves.hit_points(1)) == ("uu", (8, 8), (4, 7))
    assert (there.due, there.members(2)) == ({}, "uuuu")
    assert table.go(here).members(1) == "kff" and not table.offers("ask_send")


def test_any_group_can_move_to_a_running_fight_and_old_wounds_call_no_check():
    table = fight("bx", name="Guards", count=3)
    hall, id = table.host.fragment, table.key.partition(":")[2]
    table.start("bx", name="Ogre", hit_points=20).hit("1.0", 3).send("ask_send", 1).send(
        "send_to", "1.all", id
    )
    assert table.state.groups == ()
    assert (table.go(hall).state.group(2).hit_points(0), table.due) == ((17, 20), {})
    assert table.hit("2.0", 7).due == {2: {"half_hurt"}}
