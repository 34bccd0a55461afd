"""What a folded row offers, up to the rout and after it."""

import re

from tests.web.referee import Referee, fight


def folded(rules="bx", **fields):
    table = Referee()
    table.folded = True
    return table.start(rules, **fields)


def row(table, group=1):
    """Its words on show, and what its buttons do."""
    html = table.html.split(f'id="group-{group}"')[1].split("</article>")[0].partition(">")[2]
    words = re.sub(r"<span[^>]* hidden[^>]*>[^<]*|<[^>]*>", " ", html.split("</h3>")[0])
    return " ".join(words.split()), re.findall(r'data-do="(\w+)"', html)[1:]


def ogre():
    return folded(name="Ogre", count=1, hit_points=19, score=9).hit("1.0", 4)


def routed():
    table = folded(name="Orcs", count=4, hit_points=6, score=7).add("foes", name="Wolves", count=3, score=7)
    return table.players(4).hit("1.1", 2).kill("1.0").kill(2).roll(1, 11).roll(2, 11)


def test_a_lone_creature_can_be_hit_again_while_its_check_is_due():
    table = ogre()
    assert row(table)[1] == ["roll", "creature", "slay"]
    assert "Hit 15 hp" in table.text()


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
