"""Patrons, histories and tests, and what a fight does to the followers."""

import json
from pathlib import Path

import pytest

from morale.play.party import followers as state
from tests.web.party import company, everyone, joined, patron, story, who
from tests.web.referee import Referee, fight

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize(
    ("charisma", "loyalty"),
    [(3, 4), (4, 5), (5, 5), (6, 6), (8, 6), (9, 7), (12, 7), (13, 8), (15, 8), (16, 9), (17, 9), (18, 10)],
)
def test_a_patrons_charisma_is_entered_once(charisma, loyalty):
    table = patron("bx?edition=ose", charisma=charisma).choose("+ Add", "add")
    assert "charisma_modifier" not in table.inputs()
    assert f"Wat Loyalty {loyalty}" in table.submit(name="Wat").text()


def test_a_change_of_charisma_reaches_a_running_fight():
    table = patron("adnd1e", charisma=15).enlist("adnd1e", name="Wat").start("adnd1e").tap("+ Wat")
    assert table.prompt(2).check.score == 65
    table.go("#/followers").tap("Edit Ysolde").submit(charisma=18)
    assert table.go("#/fight").prompt(2).check.score == 90


def test_a_patron_who_is_served_cannot_be_removed():
    table = patron(charisma=16)
    assert table.tap("Edit Ysolde").offers("delete")
    assert not table.send("close").enlist("bx", name="Wat").tap("Edit Ysolde").offers("delete")


def test_a_hiring_goes_to_the_only_patron_with_its_bonus():
    table = patron(charisma=13).go("#/hiring/bx?name=Wat&roll=12").tap("Hire as a follower")
    assert (who(table).score, story(table)) == (9, ["hired", "adjusted"])
    table.choose("+ Add", "patron").submit(name="Bran").go("#/hiring/bx?name=Hob&roll=9").tap(
        "Hire as a follower"
    )
    assert (who(table, "Hob").patron, who(table, "Hob").score) == ("", 7)


def test_pay_and_wrongs_are_dated_entries(monkeypatch):
    for module in ("morale.play.campaign.party", "morale.web.party.sheets"):
        monkeypatch.setattr(f"{module}.today", lambda: "2031-04-05")
    table = Referee().enlist("bx", name="Wat").go("#/followers")
    table.follower("Wat").tap("Edit Wat").submit(what="paid", note="20 gp").follower("Wat").tap(
        "Edit Wat"
    ).submit(what="wronged", change=-2)
    assert "Wronged −2 2031-04-05 Paid: 20 gp 2031-04-05 Hired 2031-04-05" in table.text()
    assert who(table).score == 5


@pytest.mark.parametrize(
    ("fields", "score"),
    [
        ({"troops": "militia"}, 6),
        ({"troops": "horde", "fanatic": True}, 9),
        ({"mounted": True, "elite": True}, 10),
    ],
)
def test_mercenaries_have_their_own_morale(fields, score):
    table = company(patron(charisma=18), heads=12, **fields)
    assert f"Pikes 12 strong Morale score {score}" in table.text()
    assert not table.tap("Menu").offers("end_adventure")


def test_a_company_needs_a_head_count():
    table = Referee().go("#/followers").choose("+ Add", "add_company").fill(name="Pikes")
    assert "head count" in table.attempt("submit")


def test_a_company_checks_for_casualties_in_ose_and_a_retainer_does_not():
    table = company(Referee(), heads=6).enlist("bx", name="Wat").start("bx", edition="ose")
    assert table.tap("+ All followers").kill(2).due == {2: {"first_death"}}


def test_a_companys_dead_come_off_its_head_count_and_the_rest_can_desert():
    table = company(Referee(), heads=6).start("bx").tap("+ Pikes").kill(2, 2)
    assert who(table, "Pikes").now[:2] == ("serving", 4)
    assert who(table.roll(2, 11), "Pikes").now[:2] == ("left", 4)
    assert table.reload().tap("Undo").start("bx").tap("+ Pikes").members(2) == "uuuu"


def test_wounds_are_carried_to_the_next_fight_and_call_no_check_there():
    table = joined(hit_points=8).hit(2, 5).start("bx").tap("+ Wat")
    assert (table.state.group(2).hit_points(0), table.due) == ((3, 8), {})
    assert "3 of 8 hp" in table.go("#/followers").text()


def test_a_wound_without_hit_points_is_carried_too():
    table = joined().tap("Hurt").start("bx").tap("+ Wat")
    assert table.state.group(2).wound == 1
    assert who(table.go("#/followers").follower("Wat").tap("Heal fully")).now.wound == 0


def test_a_wound_without_hit_points_outlasts_a_reload():
    assert joined().tap("Hurt").reload().state.group(2).wound == 1


def test_healing_reaches_the_running_fight_and_outlasts_undo_and_redo():
    table = joined(hit_points=8).hit(2, 5).next_round().tap("Undo")
    table.go("#/followers").follower("Wat").tap("Heal fully").go("#/fight").tap("Redo")
    assert table.state.group(2).hit_points(0) == (8, 8)
    assert who(table.hit(2, 5)).now.lost == 5
    assert who(table.tap("Undo")).now.lost == 0


def test_the_dead_do_not_join_until_undo_brings_them_back():
    table = joined(hit_points=4).players(3).hit(2, 6)
    first = table.host.fragment
    assert story(table) == ["hired", "wounded", "died"]
    assert not table.start("bx").offers("join") and "Wat" not in table.text()
    assert story(table.go(first).reload().tap("Undo")) == ["hired"]
    assert who(table.reload().tap("Redo")).now.state == "dead"
    assert story(table.send("redo")) == [
        "hired",
        "wounded",
        "died",
    ]


def test_undo_asks_before_it_takes_back_what_was_done_to_a_follower_since():
    table = joined().kill(2).go("#/followers").follower("Wat").tap("Edit Wat").submit(what="paid", change=1)
    assert story(table.go("#/fight").tap("Undo")) == ["hired", "died", "paid"]
    assert story(table.tap("Undo both")) == ["hired"]
    assert story(table.tap("Redo")) == ["hired", "died", "paid"]


def test_holding_and_deserting_are_remembered():
    table = joined().call(2, 5).call(2, 10)
    assert (story(table), who(table).now.state) == (["hired", "held", "ran"], "left")
    assert who(table.send("rally_total", 2, 4)).serving


def test_one_who_left_can_be_taken_back():
    table = joined().call(2, 10).go("#/followers").follower("Wat").tap("Edit Wat").submit(state="serving")
    assert table.start("bx").tap("+ Wat").members(2) == "u"


def test_one_who_fled_and_is_sent_on_has_not_deserted():
    assert who(joined().call(2, 10).send("ask_send", 2).tap("A new fight")).serving


def test_taking_a_follower_out_of_a_fight_changes_nothing():
    assert story(joined().send("remove", 2)) == ["hired"]


@pytest.mark.parametrize(("edition", "roll", "score"), [("bfrpg", 2, 8), ("bfrpg", 3, 7), ("ose", 2, 7)])
def test_a_natural_2_in_combat_gains_1_loyalty_in_basic_fantasy(edition, roll, score):
    table = fight("bx", edition=edition).enlist("bx", name="Wat").tap("+ Wat").call(2, roll)
    assert table.prompt(2).check.score == score
    assert who(table.tap("Undo")).score == 7


def test_a_fight_from_a_link_alters_no_follower():
    table = joined(hit_points=8)
    before = table.storage.records("follower")
    assert table.go(table.link()).hit(2, 3).kill(2).tap("Undo").state.group(2).hit_points(0) == (5, 8)
    assert table.storage.records("follower") == before


def test_a_death_can_be_undone_in_a_restored_fight():
    table, other = joined().kill(2), Referee()
    here = table.host.fragment
    other.restore(table.back_up())
    assert who(other).now.state == "dead"
    assert who(other.go(here).tap("Undo")).serving


@pytest.mark.parametrize(("faces", "outcome", "kind"), [((3, 4), "holds", "held"), ((4, 4), "flee", "ran")])
def test_one_tap_tests_a_follower_in_peril(faces, outcome, kind):
    table = Referee().enlist("bx", name="Wat").go("#/followers").load(*faces).tap("Roll for Wat in peril")
    assert (table.shown("outcome"), story(table), who(table).serving) == (outcome, ["hired", kind], True)
    assert story(table.tap("Undo")) == ["hired"]


@pytest.mark.parametrize(
    ("test", "outcome", "serving"),
    [("bribed", "gives_in", True), ("left_alone", "deserts", False), ("dangerous_order", "refuses", True)],
)
def test_in_1st_edition_the_test_decides_what_failing_means(test, outcome, serving):
    table = (
        Referee()
        .enlist("adnd1e", name="Wat")
        .go("#/followers/adnd1e")
        .follower("Wat")
        .tap("Roll with modifiers…")
        .fill(test=test)
    )
    assert (table.send("thrown", value=51).shown("outcome"), who(table).serving) == (outcome, serving)


def test_2nd_edition_tests_with_its_morale_check():
    table = Referee().enlist("adnd2e", name="Wat", kind="hireling").go("#/followers/adnd2e")
    assert not table.tap("Menu").offers("end_adventure")
    assert table.send("close").load(6, 7).tap("Roll for Wat in peril").shown("outcome") == "flee"


def test_the_end_of_the_adventure_is_one_action_that_can_be_undone_after_a_reload():
    table = joined().kill(2).enlist("bx", name="Hob").enlist("bx", name="Odo").enlist("adnd1e", name="Aldo")
    before = everyone(table)
    table.go("#/followers/bx")
    tested = [each.name for each in before.values() if each.name in ("Hob", "Odo")]
    assert f"{tested[1]}: quits" in table.load(3, 4, 4, 4).choose("Menu", "end_adventure").text()
    assert [story(table, name)[-1] for name in ("Wat", *tested, "Aldo")] == ["died", "held", "quit", "hired"]
    assert f"{tested[1]}: Quit" in table.reload().text()
    assert everyone(table.tap("Undo")) == before


def test_a_service_may_end_an_adventure_with_the_morale_check():
    table = Referee().enlist("wwn", name="Wat").go("#/followers/wwn")
    assert who(table.load(4, 4).choose("Menu", "end_adventure")).now.state == "left"


def test_the_players_card_has_names_and_no_score():
    table = patron(charisma=16).enlist("bx", name="Wat", hit_points=5, change=-1, note="A spy")
    table.enlist("bx", name="Hob").follower("Hob").tap("Edit Hob").submit(state="dead").tap(
        "Show players"
    ).tap("Copy as text")
    assert table.host.clipboard == "Followers\nWho serves whom.\n\nServing Ysolde\n• Wat: follower"


def test_a_full_history_refuses_the_whole_tap(monkeypatch):
    table = joined()
    before = dict(table.storage.disk)
    monkeypatch.setattr(state, "MOST_ENTRIES", 1)
    assert "limit" in table.attempt("slay", 2)
    assert (table.members(2), table.storage.disk) == ("u", before)


@pytest.mark.parametrize("charisma", [16, 9])
def test_a_restored_follower_keeps_the_patron_of_the_backup(charisma):
    table, backup = patron(charisma=charisma), patron(charisma=16).enlist("bx", name="Wat").back_up()
    table.restore(backup)
    table.restore(backup)
    assert who(table).score == 9
    assert (len(table.storage.records("follower")), len(table.storage.records("patron"))) == (1, 2)


def test_followers_of_the_first_release_are_known_again_by_a_restore():
    table, backup = Referee(), (FIXTURES / "backup-v1.json").read_text(encoding="utf-8")
    for each in json.loads(backup)["records"]:
        table.storage.plant(each["key"], json.dumps(each["record"]))
    table.reload()
    assert (who(table).score, who(table, "Aldo").score, who(table).serving) == (9, 80, True)
    assert table.restore(backup) == "Everything in that backup is here already."


def test_the_first_backup_of_a_party_opens_whole():
    table = Referee()
    table.restore((FIXTURES / "retinue-backup-v2.json").read_text(encoding="utf-8"))
    assert (who(table).score, who(table).now.lost, who(table, "Pikes").now.heads) == (10, 3, 11)
    assert story(table) == ["hired", "paid", "wounded", "held"]
    assert story(table, "Hob") == ["hired", "quit"]
