import pytest

from morale.play.party.followers import Follower, HistoryEntry
from tests.web.party import everyone
from tests.web.referee import Referee, fight


def roster(table):
    return {each.name: each for each in everyone(table).values()}


@pytest.mark.parametrize(
    ("charisma", "treatment", "score"), [(0, 0, 7), (2, -1, 8), (3, 5, 12), (-3, -5, 2), (-1, 0, 6)]
)
def test_a_bx_follower_is_7_plus_charisma_and_treatment_within_2_to_12(charisma, treatment, score):
    table = Referee().enlist("bx", name="Wat", charisma_modifier=charisma, treatment=treatment)
    assert roster(table)["Wat"].score == score
    assert table.start("bx").tap("+ Wat").prompt(2).check.score == score


def test_adjustments_are_summed_before_the_score_is_kept_in_range():
    assert Follower("Wat", "bx", (), (HistoryEntry(9, "Saved"), HistoryEntry(-5, "Left"))).score == 11


def test_a_loyalty_is_shown_with_its_band_working_and_notes():
    table = Referee().go("#/followers/adnd1e").choose("+ Add", "add")
    table.fill(name="Aldo", charisma=15, pay="good", change=10, note="Given a horse")
    table.tap("Add to the history").submit(change=-3, note="Left on watch").reload().follower("Aldo")
    for words in ("Loyalty 77 (loyal)", "Charisma", "Given a horse", "Left on watch"):
        assert words in table.text()
    table.follower("Aldo").tap("Edit Aldo").tap("Remove Given a horse").tap("Close")
    assert "Loyalty 67 (fair)" in table.text()


def test_a_follower_needs_a_name():
    table = Referee().go("#/followers").send("add", "bx")
    assert "name" in table.attempt("submit")
    assert roster(table) == {}


def test_followers_join_in_one_tap_once_and_only_under_their_own_rules():
    table = fight("bx").enlist("bx", name="Wat").enlist("bx", name="Hob").enlist("adnd1e", name="Aldo")
    table.tap("+ All followers")
    assert {group.spec.name for group in table.state.groups if group.side == "party"} == {"Wat", "Hob"}
    assert not table.offers("join")


def test_each_follower_checks_against_their_own_loyalty():
    table = fight("adnd1e", count=4).enlist("adnd1e", name="Aldo", charisma=18)
    table.enlist("adnd1e", name="Wat", charisma=3).tap("+ Aldo").tap("+ Wat").players(2).kill(4)
    assert table.due == {2: {"quarter"}, 3: {"quarter"}}
    # 90 and 20, each at +25: a quarter lost, an ally killed, and only taking casualties.
    assert [table.prompt(group).check.limit for group in (2, 3)] == [65, -5]
    table.load(40, 40).tap("Roll all")
    assert (table.members(2), table.members(3)) == ("u", "f")


def test_a_bx_follower_checks_for_the_partys_losses_and_for_wounds():
    table = fight("bx", count=4).enlist("bx", name="Wat").tap("+ Wat").players(3)
    assert table.kill(3).due == {2: {"first_death"}}
    assert table.tap("Skip check").kill(3).due == {2: {"half_gone"}}
    assert table.tap("Skip check").tap("Hurt").due == {2: {"hurt"}}


def test_a_follower_outlasts_a_fight_and_a_fight_outlasts_a_follower():
    table = fight("bx", count=3).enlist("bx", name="Wat", treatment=2).tap("+ Wat").kill(1)
    first = table.host.fragment
    assert table.start("bx").tap("+ Wat").prompt(2).check.score == 9
    table.go("#/followers").follower("Wat").tap("Edit Wat").tap("Remove from the roster")
    assert [group.members for group in table.go(first).reload().state.groups] == ["kuu"]


def test_a_removed_follower_can_be_brought_back():
    table = Referee().enlist("bx", name="Wat", change=1, note="Paid")
    before = roster(table)
    table.go("#/followers").follower("Wat").tap("Edit Wat").tap("Remove from the roster").send("undelete")
    assert roster(table) == before
