"""What a folded row offers, up to the rout and after it."""

import pytest

from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.play.adventure.rooms import stocked
from morale.play.adventure.state import Foe, Room
from morale.play.fight.state import Fight
from tests.web.page import words
from tests.web.party import company
from tests.web.referee import Referee, fight


def folded(rules="bx", **fields):
    table = Referee()
    table.folded = True
    return table.start(rules, **fields)


def row(table, group=1):
    """Its words on show, and what its buttons do."""
    buttons = table.page.all(f"#group-{group} > .group-row [data-do]:not(.opener)")
    return words(table.page.first(f"#group-{group} h3")), [each.attrs["data-do"] for each in buttons]


def ogre():
    return folded(name="Ogre", count=1, hit_points=19, score=9).hit("1.0", 4)


def routed():
    table = folded(name="Orcs", count=4, hit_points=6, score=7).add("foes", name="Wolves", count=3, score=7)
    return table.players(4).hit("1.1", 2).kill("1.0").kill(2).roll(1, 11).roll(2, 11)


def test_a_lone_creature_can_be_hit_again_while_its_check_is_due():
    table = ogre()
    assert row(table)[1] == ["roll", "creature", "slay"]
    assert table.tap("Ogre: 15 of 19 hit points").tap("3").state.group(1).hit_points(0) == (12, 19)


def test_a_lone_creature_that_ran_shows_its_hit_points_and_says_so_once():
    assert row(ogre().roll(1, 11))[0] == "Ogre 15 of 19 hp Running away"


def test_the_dead_are_not_said_to_stand_firm():
    table = ogre().roll(1, 2).kill(1)
    assert row(table) == ("Ogre slain", [])
    assert table.shown("outcome") == "holds"


def test_a_panic_is_not_crowded_out_by_a_score_that_nobody_is_left_to_use():
    assert row(folded(name="Orcs", count=4).kill(1).roll(1, 12))[0] == "Orcs 1 of 4 Panic! die to roll"


def test_those_who_fled_are_rallied_from_the_row():
    assert routed().tap("Rally").send("rally_total", 1, 2).members(1) == "kuuu"


def test_a_rally_offers_no_chance_of_a_panic_that_it_cannot_bring():
    table = routed().tap("Rally")
    assert "58% to hold" in table.text() and "Panic" not in table.text()
    assert table.send("rally_total", 1, 12).members(1) == "kfff"


def test_a_fight_that_is_decided_does_not_ask_who_is_winning():
    table = routed()
    assert "Losing?" not in table.text() and "Winning?" not in table.text()
    assert "Losing?" in table.tap("Undo").text()


def test_all_who_fled_are_sent_on_as_one_step():
    table = routed().tap("Send the 5 who fled to…").tap("A new fight").send("close")
    assert row(table) == ("Orcs 0 of 4 Running away sent on 1 slain, 3 fled", [])
    assert not table.offers("ask_send")
    assert table.tap("Undo").offers("ask_send") and row(table, 2)[1] == ["ask_rally"]
    assert list(table.campaign.labels("fight")) == [table.key]
    (there,) = set(table.tap("Redo").campaign.labels("fight")) - {table.key}
    table.go("#/" + there.replace(":", "/"))
    assert [(g.name(), g.members) for g in table.state.groups[:2]] == [("Orcs", "uuu"), ("Wolves", "uu")]
    assert table.state.group(1).hit_points(0) == (4, 6)


def test_all_who_fled_join_a_running_fight_as_one_step():
    table = routed()
    here = table.host.fragment
    there = table.start("bx", name="Guards", count=2).host.fragment
    table.go(here).tap("Send the 5 who fled to…").send("send_to", "foes", there.rpartition("/")[2]).go(there)
    assert [g.name() for g in table.state.groups if g.side == "foes"] == ["Guards", "Orcs", "Wolves"]
    assert [g.name() for g in table.tap("Undo").state.groups if g.side == "foes"] == ["Guards"]


def test_a_blow_for_several_passes_over_one_that_another_tab_has_felled():
    table = fight("bx", name="Orcs", count=4).tap("Hit several").send("aim", "1.0").send("aim", "1.1")
    assert "Orcs 2 of 4" in table.text()
    Referee(table.storage, table.host.fragment).kill("1.0")
    table.app.screen.refresh()
    assert table.tap("Fled").members(1) == "kfuu"


LINE = "AC 6, HD 1, Att 1 × hook (1d6), MV 90', ML 8"
EELS = Creature(name="Eel men", count=3, morale=8, morale_dice="2d6", stat_line=LINE)


def printed(table):
    return [each.text() for each in table.page.all("[data-testid=stat-line]")]


def test_the_printed_line_comes_from_the_box_and_outlasts_edits_and_moves_but_is_on_no_card():
    table = folded().send("remove", 1).tap("Add foes")
    table.app.sheet.take(Hit(EELS, "pasted"))
    assert printed(table.send("dismiss").submit().edit(1, name="Eels", score=5).reload()) == [LINE]
    assert "hook" not in table.send("show_players").text()
    table.send("close").send("ask_send", 1).tap("A new fight").tap("Open Eels, regrouped")
    assert printed(table) == [LINE]


def test_the_printed_line_comes_from_a_room():
    (spec,) = stocked(Fight("bx"), Room(1, foes=(Foe(EELS, id=1),)), "room:a.1", None)
    assert spec.line == LINE


def test_a_wound_is_a_tap_on_a_pip_and_a_number():
    table = folded(hit_points="5,7,4").players(4).tap("#2: 7 of 7 hit points").tap("3")
    assert table.state.group(1).hit_points(1) == (4, 7) and not table.app.sheet


def test_eight_groups_fold_their_pips_away_until_a_row_is_opened():
    table = folded(count=4, hit_points=5)
    for _ in range(7):
        table.add("foes", count=4, hit_points=5)
    assert not table.offers("creature") and len(table.send("open", 3).page.all(".pip")) == 4


def test_37_slain_of_300_is_two_taps():
    table = folded(count=300).tap("Losses")
    assert table.entered("many") == ""
    assert table.send("many", "many", 37).tap("Slain").state.group(1).standing == 263


@pytest.mark.parametrize("singly", [0, 1])
@pytest.mark.parametrize("total", [None, 2, 11, 12])
def test_an_open_row_has_at_most_six_controls_besides_its_pips(singly, total):
    table = folded(count=8, hit_points=5, singly=singly).send("open", 1).kill(1)
    if total:
        table.roll(1, total)
    assert 0 < len(table.page.all("#group-1 :is(button, summary, input):not(.pip)")) <= 6


def test_real_dice_are_one_tap_further_until_the_referee_chooses_them():
    table = folded(count=8).kill(1).send("open", 1)
    assert not table.offers("total")
    table.tap("My dice").send("own_dice", "dice", 1).tap("5")
    assert not table.app.sheet and table.shown("outcome") == "holds"
    assert table.reload().kill(1, 3).send("open", 1).offers("total")
    assert not table.more(1).tap("My dice").send("own_dice", "dice", 0).send("close").offers("total")


def test_the_sheet_of_real_dice_stays_for_a_panics_die():
    table = folded(count=8).kill(1).send("open", 1).tap("My dice").tap("12")
    assert table.app.sheet and table.offers("panic_die")


def test_a_failed_rally_shows_its_own_dice():
    table = folded(count=4, score=7).kill(1).load(6, 5).tap("Roll for Monsters").tap("Rally")
    table.load(4, 4).tap("Roll").reload().send("open", 1)
    faces = [each.attrs["aria-label"] for each in table.page.all('[aria-label^="d6: "]')]
    assert faces == ["d6: 4", "d6: 4"] and "No rally" in table.text()
    assert "No rally" not in table.overrule(1, "surrender").text()


def test_only_the_foes_kill_repeats():
    kills = folded(count=4).players(4).page.all("button[data-testid=slay]")
    assert ["data-repeat" in each.attrs for each in kills] == [True, False]


def test_back_puts_the_results_away():
    assert 'data-back="hide_report"' in routed().html


def test_a_fireball_begins_with_its_total():
    table = fight("bx", hit_points="3,4,9,9,9").tap("Hit several").send("aim", 1).send("damage", value=5)
    assert table.said.startswith("5 damage to 5: 2 slain, 3 hurt.")


def test_three_deaths_in_a_company_are_added_up():
    table = company(Referee(), heads=6).start("bx").tap("+ Pikes").kill(2, 3)
    assert "3 died" in table.go("#/followers").text()


def test_a_lone_creature_that_no_wound_tests_is_given_no_percentage():
    text = fight("bx", edition="ose", score=5).rest().text()
    assert "Wounds alone will not break it" in text and "0%" not in text


def test_many_followers_are_one_button_and_are_read_once_a_paint(monkeypatch):
    table = folded(count=9)
    for name in ("Wat", "Hob", "Cora", "Ned"):
        table.enlist("bx", name=name)
    assert "Wat" not in table.text()
    kind, asked = type(table.campaign), []
    labels = kind.labels
    monkeypatch.setattr(kind, "labels", lambda self, of: asked.append(of) or labels(self, of))
    table.app.screen.render()
    assert asked == ["follower"]
    table.tap("Add followers…").tap("Hob").tap("Add all 3")
    assert len(table.state.groups) == 5 and not table.app.sheet


def test_a_fight_says_who_has_moved_on_to_a_later_one():
    table = folded().enlist("bx", name="Wat").tap("+ Wat")
    first = table.host.fragment
    assert "Moved on" not in table.text()
    assert "Moved on to a later fight: Wat." in table.start("bx").tap("+ Wat").go(first).text()
