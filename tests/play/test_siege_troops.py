"""Strengths, assaults and other losses, and our ruling on hunger."""

from fractions import Fraction

import pytest

from morale.core.errors import MoraleError
from morale.play.siege.forces import read_forces
from morale.play.siege.outlook import curve
from morale.play.siege.troops import side_heads
from morale.rules import siege as rules
from morale.store.records.packing import unpack
from tests.web.sieges import FAIL, HOLD, SiegeTab, keep, siege


def refusal(table, **fields):
    """Of the open sheet, which changes nothing."""
    before = table.state
    said = table.fill(**fields).attempt("submit")
    assert table.send("close").state == before
    return said


@pytest.mark.parametrize(("losses", "modifier"), [("none", 0), ("quarter", -2), ("half", -4)])
def test_the_quick_check_takes_losses(losses, modifier):
    assert rules.assess(rules.Situation(side="attacker", losses=losses)).modifier == modifier


@pytest.mark.parametrize(
    ("line", "forces"),
    [
        ("300 orcs of morale 8 and 40 wolf riders", [("Orcs", 300, 8), ("Wolf riders", 40, None)]),
        (" 300  Orcs (ML 8);40 wolves.", [("Orcs", 300, 8), ("Wolves", 40, None)]),
        ("orcs x300, morale: 8, 120 archers", [("Orcs", 300, 8), ("Archers", 120, None)]),
        ("1,200 pikes, and 12\u00a0000 levies", [("Pikes", 1200, None), ("Levies", 12000, None)]),
        ("a keep of 120", [("Keep", 120, None)]),
        ("two hundred elves + 5 ents", [("Elves", 200, None), ("Ents", 5, None)]),
        (
            "Sword and Buckler Men, 2nd Guard",
            [("Sword and Buckler Men", None, None), ("2nd Guard", None, None)],
        ),
    ],
)
def test_a_side_is_read_as_it_is_written(line, forces):
    assert read_forces(line) == forces


@pytest.mark.parametrize("line", ["300 orcs 40 wolves", "3d10 orcs", "0 orcs", "orcs morale high"])
def test_a_side_that_cannot_be_read_is_refused(line):
    with pytest.raises(MoraleError, match="orcs"):
        read_forces(line)


@pytest.mark.parametrize(("dice", "score"), [("2d6", 13), ("2d10", 8)])
def test_a_typed_morale_is_asked_about_and_converted(dice, score):
    # 8 on 2d6 holds 26 times in 36, and 13 on 2d10 72 in 100.
    table = SiegeTab().go("#/siege/new").fill(attacker_troops="300 orcs morale 8, 40 wolf riders")
    assert "Say which game" in table.attempt("submit")
    assert (table.submit(dice=dice).heads, table.scores) == ([None, 300, 40], [12, score, 12])
    assert ("converted from 8 on 2d6" in table.text()) == (dice == "2d6")


def test_a_creature_from_the_box_is_a_unit_with_its_count_and_a_labelled_score():
    table = siege().send("add_unit", "attacker").paste("300 orcs: AC 6, HD 1, MV 120' (40'), Save F1, ML 8")
    assert "Answer the question" in table.attempt("submit")
    table.tap("13, a conversion (holds 72%)").submit()
    assert (table.heads[2], table.scores[2], table.state.unit(3).converted) == (300, 13, "8 on 2d6")
    assert table.edit(3, rating=15).state.unit(3).converted == ""


@pytest.mark.parametrize(
    ("query", "heads", "score"),
    [
        ({"strength": 80}, 80, 12),
        ({"strength": 7, "losses": "half"}, 3, 8),
        ({"losses": "quarter"}, None, 10),
    ],
)
def test_a_link_gives_a_strength_and_losses(query, heads, score):
    table = SiegeTab().follow(**query)
    assert (table.heads, table.scores, table.due) == ([heads], [score], False)


def test_a_links_losses_with_no_strength_are_a_modifier_that_can_be_erased():
    table = SiegeTab().follow(losses="half", side="attacker")
    assert (table.modifiers, table.shown("assault")) == ((0, -4), None)
    assert table.send("erase", 1).scores == [12]


def test_a_siege_with_no_strengths_offers_no_assault():
    assert (siege().shown("assault"), keep().shown("assault")) == (None, "")


def test_an_assault_is_one_step_that_changes_heads_morale_and_the_averages():
    table = keep().day(5).load(1, 2, 6).assault(u1=30, u2=150, u3="3d10", breach=True)
    assert (table.reload().heads, table.scores) == ([90, 150, 31], [10, 9, 13])
    assert table.table()[1][:3] == ["5", "10 (90)", "11 (181)"]
    assert "Wolf riders 3d10 = 9" in table.log()
    assert "2 units must check for day 5" in table.text()
    assert (table.tap("Undo").heads, table.modifiers, table.due) == ([120, 300, 40], (0, 0), False)


def test_the_checks_are_rolled_together_with_either_dice():
    table = keep().assault(u1=30, u2=150)
    assert table.load(5, 5, 4, 5).tap("Roll").orders == ["good", "shaken", "good"]
    assert table.tap("Undo").tap("My dice").submit(u1=11, u2=8).orders == ["shaken", "good", "good"]
    assert not table.due


def test_a_quarter_and_half_each_call_one_check_and_share_it_on_one_day():
    table = keep()
    owing = []
    for day, lost in enumerate((29, 1, 29, 1, 30), 2):
        owing.append(table.day(day).assault(u1=lost).due)
        table.attempt("wave_off")
    assert owing == [False, True, False, True, False]
    assert not keep().assault(u1=60).roll(1, HOLD).due


def test_thirst_and_losses_of_one_day_share_a_banner_and_a_roll():
    table = keep(water=0).day(3).assault(u1=30)
    assert "Check: thirst and losses" in table.text()
    assert (table.roll(1, 9).orders[0], table.due) == ("shaken", False)


def test_reinforcements_lift_the_penalty_and_arm_the_check_again():
    table = keep().assault(u1=30).roll(1, HOLD).day(2).record("strength", u1=40)
    assert (table.heads[0], table.scores[0]) == (130, 12)
    assert table.day(3).record("strength", cause="sick", u1=10).due


def test_a_corrected_day_asks_for_no_check_again_but_a_mark_truly_reached_later_does():
    table = keep().day(5).assault(u1=30).roll(1, HOLD).day(9)
    assert not table.send("correct", 1).submit(day=7).due
    assert not table.assault(u1=30, day=2).roll(1, HOLD).due  # That roll was for half.
    table.send("erase", 2).send("correct", 1).submit(u1=3)
    assert table.assault(u1=27).due


def test_a_routed_unit_owes_nothing_for_losses_while_it_ran():
    table = keep().roll(1, FAIL).roll(1, FAIL).day(2).assault(u1=60).day(4).rally(1, HOLD)
    assert (table.orders[0], table.due) == ("shaken", False)


def test_a_jump_stops_at_losses_entered_ahead():
    assert keep().assault(u1=30, day=4).day(9).said.startswith("Stopped at day 4, short of 9: losses force")


def test_more_than_a_unit_has_is_refused_on_that_day_or_a_later_one():
    table = keep().day(2).record("strength", u3=10).day(3).assault(u3=20).day(9).assault(u3=25)
    assert "only 30 on day 9, and cannot lose 31" in refusal(table.tap("+ Assault"), u1=1, u3=6)
    assert "only 24 on day 9, and cannot lose 25" in refusal(table.send("correct", 2), u3=26)
    assert "cannot lose 25" in refusal(table.send("unit", 3), strength=30)
    assert "cannot lose 25" in table.attempt("erase", 1)
    assert "cannot lose" in refusal(table.tap("+ Assault"), u3="6d6")


def test_a_half_typed_assault_outlasts_a_reload_and_is_recorded_once():
    table = keep().tap("+ Assault").fill(u2="2d1").reload().tap("+ Assault")
    assert (table.submit().heads[1], table.tap("+ Assault").entered("u2")) == (298, "")


def test_an_open_assault_goes_by_what_another_tab_has_done():
    one = keep()
    two = SiegeTab(one.storage, one.host.fragment).tap("+ Assault").fill(u3=30)
    one.assault(u3=20)
    assert "cannot lose" in two.attempt("submit")
    one.send("disband", 3)
    assert "no longer in the siege" in two.attempt("submit")
    assert two.submit(u3="", u2=1).heads == [120, 299]


def test_dice_take_no_more_than_there_are():
    table = keep().load(100).assault(u3="d100")
    assert (table.heads[2], "d100 = 100, but there were only 40" in table.said) == (0, True)
    assert table.load(30).send("correct", 1).submit(u3="d100").heads[2] == 10


def test_dice_are_not_cut_down_to_suit_later_losses():
    table = keep().day(9).assault(u3=35).load(10, 10)
    assert "only 20 on day 9, and cannot lose 35" in refusal(table.tap("+ Assault"), u3="2d10", day=3)


def test_dice_can_come_to_no_losses():
    assert keep().load(1, 2).assault(u1="1d4-1", u2="1d6-3").heads == [120, 300, 40]
    assert "1d4-1 = 0" in refusal(keep().load(1).send("record", "strength"), u1="1d4-1")


def test_a_unit_cannot_be_made_to_miss_its_own_losses():
    table = keep().day(4).assault(u1=10).day(9)
    assert "not be here on day 4" in refusal(table.send("unit", 1), since=5)
    assert "not be here on day 4" in refusal(table.send("unit", 1), since=0, until=2)
    assert table.day(4).send("depart", 1).state.unit(1).until == 3


@pytest.mark.parametrize("sent", [99, 100])
def test_a_sortie_may_lose_no_one(sent):
    assert keep().record("sortie", s1=sent).state.entries[0].sent == ((1, sent),)


@pytest.mark.parametrize("typed", ["lots", "-3", "3d", "2.5"])
def test_a_loss_that_is_no_number_is_refused_by_name(typed):
    assert refusal(keep().tap("+ Assault"), u2=typed).startswith("Orcs: ")


def test_an_empty_unit_is_out_of_the_average_and_makes_no_check():
    table = keep().edit(3, rating=4).assault(u3=40)
    assert ("Attackers 12" in table.text(), table.due) == (True, False)
    assert table.attempt("check", 3) == "No unit can do that now."
    assert "No defender is left" in table.assault(u1=120).text()


def test_the_chart_has_each_days_average_and_heads_as_the_units_show_them():
    table = (
        keep(food=2).tap("Use our ruling on hunger").day(3).add("attacker", strength=20, rating=5, until=9)
    )
    table.assault(u1=35, u4=10).day(5).assault(u3=40, u2=80).edit(2, rating=9).day(7).record(
        "strength", u1=60, u3=50
    )
    siege = table.state
    for day in range(1, 12):
        table.day(day)
        rows = [
            row
            for row in zip(siege.units, table.heads, table.scores, strict=True)
            if row[0].present(day) and row[1]
        ]
        point = [point for point in curve(siege) if point.day <= day][-1]
        for side in ("defender", "attacker"):
            heads, scores = zip(*(row[1:] for row in rows if row[0].side == side), strict=True)
            assert getattr(point, side) == Fraction(sum(scores), len(scores))
            assert side_heads(siege, day)[side] == sum(heads)


def test_losses_bring_the_warning_of_surrender():
    table = keep().edit(1, rating=8)
    assert (table.warned, table.assault(u1=60).warned) == (False, True)


def test_a_sortie_draws_on_units_and_its_losses_come_off_them():
    table = keep().add("defender", strength=30)
    assert "cannot send 31" in refusal(table.tap("+ Sortie"), s4=31)
    assert "sent 5, and cannot lose 6" in refusal(table.tap("+ Sortie"), s4=5, u4=6)
    table.record("sortie", s1=30, s4=10, u1=4, u2=20)
    assert (table.heads, table.modifiers[0]) == ([116, 30, 280, 40], 1)
    table.send("correct", 1).submit(u1=20)
    assert (table.heads[0], table.modifiers[0]) == (100, -1)


def test_a_breach_can_be_closed_on_the_day_of_its_assault():
    table = keep().assault(breach=True)
    assert [table.modifiers[1], table.facts(breach=0).modifiers[1]] == [1, 0]


def test_a_removed_unit_takes_its_losses_with_it():
    table = keep().assault(u2=5, u3=5).record("strength", u3=9).send("disband", 3)
    assert [entry.heads for entry in table.state.entries] == [((2, -5),)]


def test_the_chart_can_show_heads():
    table = keep().day(4).assault(u1=20, u2=40).tap("Show heads")
    assert "Heads on day 4: defenders 100, attackers 300." in table.html


def test_the_card_has_own_numbers_and_a_rough_idea_of_the_others():
    card = unpack(keep().assault(u1=12, u2=33).card("defender").split("#")[1])[1]
    texts = [entry["text"] for part in card["parts"] for entry in part["entries"]]
    assert texts == ["108 of 120, in good order", "several hundred"]


def test_the_card_does_not_halve_a_host():
    card = unpack(keep().assault(u2=150).card("defender").split("#")[1])[1]
    assert card["parts"][1]["entries"][0]["text"] == "a couple of hundred"


def test_our_hunger_ruling_is_one_tap_and_is_in_the_projection():
    table = siege(food=0).edit(1, rating=8).day(23)
    assert "never yields" not in table.text()
    assert "garrison yields on day 27" in table.tap("Use our ruling").text()
    assert table.itemised("defender")[0].startswith("Days without food, by our ruling: 23")
    days = (5, 6, 17, 18, 26, 27, 30, 33)
    assert [table.day(day).modifiers[0] for day in days] == [0, -2, -2, -3, -3, -4, -4, -5 - 1]
    assert table.tap("Replace our hunger ruling").submit(value=1).modifiers[0] == -1 - 1


def test_never_yields_is_not_said_while_a_question_is_open():
    table = siege(food=30)
    assert "The food runs out on day 31" in table.text()
    assert "never yields" not in table.text() + keep().assault(u1=30).text()
    # 12, less 5 for hunger and 3 for the length of the siege.
    assert "yields on day 101" in table.tap("Use our ruling on hunger").text()
