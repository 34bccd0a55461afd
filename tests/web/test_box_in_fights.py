"""What the creature box brings to a fight."""

import pytest

from tests.web.blocks import BASIC, FIFTH_EDITION, NO_MORALE, SECOND_EDITION, WITH_KING
from tests.web.referee import Referee, fight


def new_fight(rules):
    return Referee(fragment="#/fight/new").send("rules", rules)


def by_the_check(rules, text):
    return Referee(fragment=f"#/check/{rules}").paste(text).send("carry_on")


def by_the_form(rules, text):
    return new_fight(rules).paste(text).submit()


def in_mid_fight(rules, text):
    return fight(rules).send("remove", 1).paste(text).submit()


WAYS = pytest.mark.parametrize("enter", [by_the_check, by_the_form, in_mid_fight])


def line_up(table):
    return [
        (
            group.spec.name,
            [group.hit_points(at)[1] for at in range(len(group.members))],
            table.prompt(group.id).check.score,
        )
        for group in table.state.groups
        if group.spec.hit_points
    ]


@WAYS
@pytest.mark.parametrize(
    ("rules", "text", "group"),
    [
        ("bx", BASIC, ("Bog Imps", [9, 7, 12, 5], 8)),
        ("bx", WITH_KING, ("Mud Folk", [4] * 6, 7)),
        ("adnd1e", BASIC, ("Bog Imps", [9, 7, 12, 5], 56)),
        ("adnd2e", f"{SECOND_EDITION}\nHit Points: 19", ("Marsh Raider", [19], 11)),
        ("dnd5e", FIFTH_EDITION, ("Ditch Troll", [51], 3)),
    ],
    ids=["listed", "each", "adnd1e", "adnd2e", "dnd5e"],
)
def test_name_count_hit_points_and_score_flow_into_the_fight(enter, rules, text, group):
    assert line_up(enter(rules, text).reload()) == [group]


@WAYS
def test_a_with_leader_score_holds_while_the_leader_stands(enter):
    table = enter("bx", WITH_KING).add("foes", name="King", is_leader=True)
    assert table.prompt(1).check.score == 9
    assert table.kill(2).prompt(1).check.score == 7


@pytest.mark.parametrize(("screen", "start"), [("#/check/bx", "carry_on"), ("#/fight/new", "submit")])
def test_choosing_the_with_leader_score_holds_until_the_leader_is_said_to_be_gone(screen, start):
    table = Referee(fragment=screen).paste(WITH_KING).tap("9 with king").send(start)
    assert table.prompt(1).check.score == 9
    assert table.send("chief", 1).prompt(1).check.score == 7


@WAYS
@pytest.mark.parametrize("condition", ["without leader", "if the chief is slain", "if leaderless"])
def test_a_score_for_want_of_a_leader_holds_once_the_leader_falls(enter, condition):
    table = enter("bx", WITH_KING.replace("9 with king", f"5 {condition}"))
    (band,) = (group.id for group in table.state.groups)
    assert table.prompt(band).check.score == 7
    assert table.send("chief", band).prompt(band).check.score == 5


def lone(name):
    return f"{name}: AC 5, HD 3, hp 15, Save F3, ML 9"


@pytest.mark.parametrize(
    ("second", "names", "leader"),
    [
        ("9 with king", ["Guard Captain", "Mud King"], "Mud King"),
        ("5 if sergeant is killed", ["Sergeant"], "Sergeant"),
        ("5 without leader", ["Chief Grukk"], "Chief Grukk"),
        ("9 in their lair", ["King Toad"], None),
    ],
)
def test_the_leader_is_the_one_that_the_morale_names_or_else_one_with_a_title(second, names, leader):
    text = "\n\n".join([*map(lone, names), WITH_KING.replace("9 with king", second)])
    table = new_fight("bx").paste(text).send("take_all")
    # A condition that no leader settles is the referee's to choose.
    state = (table if leader else table.rest_of_list().tap("Mud Folk × 6").submit()).state
    assert [group.spec.name for group in state.groups] == [*names, "Mud Folk"]
    assert [group.spec.name for group in state.groups if group.spec.role == "leader"] == [leader] * bool(
        leader
    )


def test_a_king_pasted_later_leads_but_one_alone_checks_for_himself():
    assert by_the_form("bx", WITH_KING).paste(lone("Mud King")).submit().prompt(1).check.score == 9
    assert list(by_the_form("bx", lone("Mud King")).hit("1.0", 1).due) == [1]


LEADERLESS = WITH_KING.replace("9 with king", "5 without leader")


def scores(table):
    """With the leader, and after."""
    return table.prompt(1).check.score, table.send("chief", 1).prompt(1).check.score


def test_both_scores_are_in_the_checks_link():
    other = Referee().go(Referee(fragment="#/check/bx").paste(LEADERLESS).link())
    assert other.shown("score") == "7"
    assert other.fill(with_leader=False).shown("score") == "5"
    assert scores(other.fill(with_leader=True).send("carry_on")) == (7, 5)


def test_the_leader_does_not_depend_on_which_rules_came_first():
    table = new_fight("adnd1e").paste(LEADERLESS).fill(hit_dice=3).send("rules", "bx")
    assert (table.entered("hit_dice"), scores(table.submit())) == ("3", (7, 5))


@pytest.mark.parametrize("text", [WITH_KING, LEADERLESS], ids=["with", "without"])
def test_both_corrected_scores_are_saved(text):
    table = new_fight("bx").paste(text).fill(score=6, led=10).send("keep_creature")
    again = Referee(table.storage, "#/fight/new").search("6 mud").send("take", 0)
    assert (again.submit(with_leader=True).prompt(1).check.score, again.kill(2).prompt(1).check.score) == (
        10,
        6,
    )


def test_a_tick_means_that_the_creature_is_in_the_fight():
    def ticks():
        return ["✓" in each for each in table.found]

    table = fight("bx").paste(f"{BASIC}\n\n{WITH_KING}").tap("Bog Imps × 4").send("close").rest_of_list()
    assert ticks() == [False, False]
    table.tap("Bog Imps × 4").submit(name="Weir Imps").rest_of_list()
    assert ticks() == [True, False]
    assert table.send("close").send("undo").rest_of_list().tap("Add all 2").tap("Add foes").found == []


def test_a_creature_corrected_in_the_form_joins_with_the_rest():
    table = new_fight("bx").paste(f"{BASIC}\n\n{NO_MORALE}").tap("Fen Brute").fill(score=10).tap("Add all 2")
    assert [score for *_, score in line_up(table)] == [8, 10]


def test_a_half_filled_new_fight_waits_while_another_screen_is_open():
    table = fight("bx").go("#/fight/new").paste(BASIC).go("#/check").go("#/fight").submit()
    assert line_up(table) == [("Bog Imps", [9, 7, 12, 5], 8)]
    assert table.go("#/fight/new").entered("name") == ""


def test_a_pick_keeps_a_number_that_was_typed_but_not_the_last_creatures():
    assert new_fight("bx").fill(count=8).pick("Goblin").entered("count") == "8"
    assert new_fight("bx").paste(BASIC).pick("Ogre").entered("count") in ("", "1")


def test_a_fight_does_not_start_with_a_nameless_monster_in_place_of_the_list():
    table = new_fight("bx").paste(f"{BASIC}\n\n{WITH_KING}")
    assert table.attempt("submit")
    assert table.storage.records("fight") == {}


def test_the_next_fight_starts_without_the_rest_of_the_last_ones_list():
    table = new_fight("bx").paste(f"{BASIC}\n\n{WITH_KING}").tap("Bog Imps × 4").submit()
    assert table.rest_of_list().offers("take_all")
    assert table.go("#/fight/new").found == []


@pytest.mark.parametrize("where", ["#/fight", "#/check/bx", "#/fight/new"])
def test_a_list_pasted_elsewhere_does_not_turn_up_in_a_fight(where):
    table = fight("bx", name="Rats")
    rats = table.host.fragment
    table.start("bx", name="Bats").go(where).paste(f"{BASIC}\n\n{WITH_KING}").go(rats)
    assert "pasted list" not in table.text() and table.tap("Add foes").found == []


def test_corrections_survive_a_look_at_another_rule_set():
    table = new_fight("bx").paste(BASIC).fill(score=10).send("rules", "adnd1e").send("rules", "bx")
    assert table.submit().prompt(1).check.score == 10


@pytest.mark.parametrize("condition", ["in their lair", "if the queen is threatened"])
def test_any_other_condition_is_no_with_leader_score(condition):
    table = new_fight("bx").paste(WITH_KING.replace("with king", condition)).submit(with_leader=True)
    assert table.prompt(1).check.score == 7


def test_hit_points_that_do_not_match_the_count_are_left_out():
    table = by_the_form("bx", BASIC.replace("(4)", "(5)"))
    assert (table.members(1), table.state.group(1).hit_points(0)) == ("uuuuu", None)


@pytest.mark.parametrize("text", [NO_MORALE, SECOND_EDITION], ids=["none", "2d10"])
def test_a_creature_with_no_score_for_these_rules_joins_only_once_it_has_one(text):
    table = fight("bx").paste(text)
    assert table.attempt("submit")
    assert len(table.state.groups) == 1
    assert table.submit(score=9).prompt(2).check.score == 9


def test_changing_a_new_fights_rules_does_not_carry_a_score_across():
    table = new_fight("adnd2e").paste(SECOND_EDITION).send("rules", "bx")
    assert table.attempt("submit")
    assert table.send("rules", "adnd1e").submit().prompt(1).check.score == 65


@pytest.mark.parametrize(
    "begin", [lambda: new_fight("bx"), lambda: fight("bx", name="Rat")], ids=["new", "running"]
)
def test_several_creatures_join_in_one_tap(begin):
    table = begin().paste(f"{BASIC}\n\n{WITH_KING}").tap("Add all 2")
    assert line_up(table) == [("Bog Imps", [9, 7, 12, 5], 8), ("Mud Folk", [4] * 6, 7)]


@pytest.mark.parametrize(
    "other",
    [NO_MORALE, "Reed Men (2d4): HD 1, hp 4, ML 7", "Imp (2d4): HD 1, ML 7"],
    ids=["score", "plural", "rolled"],
)
def test_one_that_lacks_a_score_or_a_number_stays_in_the_list_while_the_rest_join(other):
    table = new_fight("bx").paste(f"{BASIC}\n\n{other}\n\n{WITH_KING}").send("take_all").rest_of_list()
    assert [name for name, *_ in line_up(table)] == ["Bog Imps", "Mud Folk"]
    assert (["✓" in each for each in table.found], table.offers("take_all")) == ([True, False, True], False)


def test_allies_can_be_picked_too():
    table = fight("adnd1e").send("add", "party").pick("Ogre").submit()
    assert (table.state.group(2).side, table.prompt(2).check.score) == ("party", 66)


@pytest.mark.parametrize("text", ["An empty room, dusty and still. " * 5, "x" * 100_001], ids=len)
def test_text_that_gives_no_creature_stays_in_the_box(text):
    table = fight("bx").paste(text)
    assert (table.box, table.shown("error"), len(table.state.groups)) == (text, "", 1)
