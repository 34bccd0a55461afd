"""Where the screens meet in an evening's game: rooms, fights, the party and the players' card."""

from tests.web.adventures import FAIL, ROAMING, foes, kept, room, start
from tests.web.party import joined, story, who
from tests.web.referee import fight


def test_a_parley_with_wanderers_can_be_ended_and_the_table_rolled_again():
    table = kept(ROAMING)
    here = table.host.fragment
    start(table.load(1), "").go(here).send("open", 1).tap("End it here")
    assert "Fighting" not in table.text()
    assert foes(start(table.load(3), "")) == ["Bandit captain"]


def test_undoing_a_sending_takes_them_back_from_the_other_end():
    table = kept()
    here = table.host.fragment
    start(table.load(1, 2), "1").kill(1).roll(1, FAIL)
    table.send("ask_send", 1).tap("2. Flour loft").send("undo")
    assert table.members(1) == "kff"
    assert room(table.go(here), "2").groups == ()


def test_the_one_check_that_is_due_is_named_on_its_button():
    table = fight("bx", name="Newts", count=4).kill(1)
    assert "Roll for Newts" in table.text()


def test_the_players_card_counts_one_who_panics_among_those_standing():
    table = fight("bx", count=6, score=7).kill(1, 3).roll(1, 12).send("show_players")
    assert "1 of 6 standing (1 panicking), 3 down, 2 fled" in table.text()


def test_a_follower_who_ran_is_missed_in_the_next_fight_and_can_be_taken_back():
    table = joined().call(2, FAIL).start("bx", count=3)
    assert "Not back since an earlier fight: Wat." in table.text()
    here = table.host.fragment
    table.go("#/followers").follower("Wat").tap("Back in service").go(here)
    assert "Not back" not in table.text()
    assert table.tap("+ Wat").state.group(2).spec.name == "Wat"


def test_pay_is_one_step_for_all_who_serve():
    table = joined().enlist("bx", name="Hob").go("#/followers").choose("Menu", "pay")
    wat = next(name for name, field in table.app.sheet.fields.items() if field.label == "Wat")
    assert "Wat: Paid +1: 50 gp" in table.submit(note="50 gp", **{wat: 1}).text()
    assert (who(table).score, who(table, "Hob").score, story(table, "Hob")) == (8, 7, ["hired", "paid"])
    table.tap("Undo")
    assert (who(table).score, story(table, "Hob")) == (7, ["hired"])


def test_closing_an_edited_follower_says_that_it_saved_and_can_be_undone():
    table = joined().go("#/followers").follower("Wat").tap("Edit Wat").fill(state="dead").send("close")
    assert (table.said, who(table).now.state) == ("Wat: changed.", "dead")
    assert who(table.tap("Undo")).serving
