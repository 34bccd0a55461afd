"""Each game plays by its own book, and its Rules page says what is played."""

from fractions import Fraction

import pytest

import morale
from morale.engine import reference
from morale.engine.game_file import parse
from morale.engine.registry import NO_FIGHTS, PICKER, RULE_SETS, preset, rule_set
from morale.store.records.games import keep_game
from tests.web.party import company, patron, who
from tests.web.referee import Referee, fight

OSE, BASIC_FANTASY = "bx?edition=ose", "bx?edition=bfrpg"
GAMES = [entry for entry in PICKER if entry not in NO_FIGHTS]
OWN_GAME = """
format = 1
name = "Mud & <b>Iron</b>"

[morale]
dice = "2d6"
score = { usual = 8, least = 2, most = 12 }
triggers = ["first_death"]
bands = [{ outcome = "holds" }, { from = 1, outcome = "flee" }]
"""


def outcomes(link, totals):
    table = Referee()
    return [table.go(f"{link}{'&' if '?' in link else '?'}roll={each}").shown("outcome") for each in totals]


def henchman(**fields):
    return Referee().go("#/followers/acks").enlist("acks", name="Wat", **fields).follower("Wat")


def thrown(table, button, total):
    return table.tap(button).send("thrown", value=total)


@pytest.mark.parametrize(("charisma", "loyalty"), [(3, -3), (10, 0), (13, 1), (18, 3)])
def test_acks_loyalty_starts_at_the_employers_charisma_modifier(charisma, loyalty):
    wat = who(patron("acks", charisma=charisma).enlist("acks", name="Wat"))
    assert (wat.score, wat.morale) == (loyalty, 0)


@pytest.mark.parametrize(
    ("occasion", "roll", "outcome", "loyalty"),
    [
        ("Calamity…", 10, "loyal", -1),
        ("Calamity…", 9, "grudging", -2),
        ("Level gained…", 8, "loyal", 1),
        ("Level gained…", 7, "grudging", 0),
        ("Level gained…", 11, "fanatic", 2),
    ],
)
def test_acks_loyalty_changes_for_good(occasion, roll, outcome, loyalty):
    table = thrown(henchman(), occasion, roll)
    assert table.shown("outcome") == outcome
    assert who(table.tap("Done").reload()).score == loyalty


def test_a_calamity_that_is_not_rolled_or_is_undone_costs_nothing():
    table = henchman().tap("Calamity…").send("close")
    assert who(table).score == 0
    assert who(thrown(table, "Calamity…", 7).tap("Done").send("undo")).score == 0


def test_acks_loyalty_is_never_rolled_in_peril_or_after_an_adventure():
    table = henchman(morale=-1, loyalty=4)
    assert table.load(3, 3).tap("Roll for Wat in peril").shown("outcome") == "fall_back"
    assert not table.tap("Done").tap("Menu").offers("end_adventure")


@pytest.mark.parametrize(
    ("roll", "outcome"), [(3, "refuses"), (4, "begrudges"), (6, "begrudges"), (7, "complies")]
)
def test_an_acks_follower_obeys_on_morale_and_stays_in_service(roll, outcome):
    table = thrown(henchman(morale=-1, loyalty=3), "Dangerous order…", roll)
    assert (table.shown("outcome"), who(table).serving, who(table).score) == (outcome, True, 3)


def test_obedience_has_a_link():
    assert outcomes("#/obedience/acks", (2, 3, 5, 6)) == ["refuses", "begrudges", "begrudges", "complies"]


def test_acks_hires_with_charisma_and_up_to_a_years_pay():
    found = outcomes("#/hiring/acks?charisma_modifier=-3&offer=3", (2, 3, 6, 9, 12))
    assert found == ["ill_will", "refuses", "undecided", "accepts", "accepts_gladly"]
    table = patron("acks", charisma=16).go("#/hiring/acks?name=Wat&roll=12").tap("Hire as a follower")
    assert who(table).score == 2 + 1


def test_basic_fantasy_has_its_own_reactions():
    found = outcomes("#/reaction/bx?edition=bfrpg", (2, 3, 7, 8, 11, 12))
    assert found == ["attacks", *["unfavourable"] * 2, *["favourable"] * 2, "very_favourable"]
    assert morale.reaction("bx", edition="bfrpg").odds()["unfavourable"] == Fraction(20, 36)
    page = Referee(fragment="#/rules/bx/reaction?edition=bfrpg").text()
    assert "3–7 Unfavourable 8–11 Favourable" in page and "Uncertain" not in page


def test_a_basic_fantasy_fight_rolls_its_own_reaction():
    table = fight("bx", edition="bfrpg", name="Ogre").more(1).tap("Reaction").send("thrown", value=8)
    assert "Ogre: favourable" in table.reload().text()


@pytest.mark.parametrize(
    ("game", "charisma", "modifier"),
    [(BASIC_FANTASY, 18, "+3"), (BASIC_FANTASY, 4, "−2"), (OSE, 18, "+2"), (OSE, 4, "−1")],
)
def test_each_edition_hires_with_its_own_charisma_table(game, charisma, modifier):
    assert f"Ysolde hires ({modifier})" in patron(game, charisma=charisma).go(f"#/hiring/{game}").text()


@pytest.mark.parametrize(("charisma", "most"), [(3, 1), (5, 2), (8, 3), (9, 4), (15, 5), (16, 6), (18, 7)])
def test_ose_warns_of_too_many_retainers_and_never_refuses(charisma, most):
    table = company(patron(OSE, charisma=charisma), OSE, heads=10)
    for number in range(most):
        table.enlist(OSE, name=f"Hand {number}")
    assert "allows" not in table.text()
    assert (
        f"Ysolde has {most + 1} retainers. Charisma {charisma} allows {most}."
        in table.enlist(OSE, name="Wat").text()
    )
    assert who(table).serving


def test_moldvay_has_no_such_warning():
    assert "allows" not in patron(charisma=3).enlist("bx", name="Wat").enlist("bx", name="Hob").text()


def retainer():
    """In a fight with the panic table on. Wat is group 2."""
    table = Referee().go(f"#/followers/{OSE}").enlist(OSE, name="Wat")
    return table.start("bx", edition="ose", count=4).tap("+ Wat")


@pytest.mark.parametrize(("treatment", "holds"), [(-5, Fraction(1, 36)), (5, 1)])
def test_an_ose_loyalty_of_2_or_12_is_rolled_in_a_fight(treatment, holds):
    table = retainer()
    table.go("#/followers").follower("Wat").tap("Edit Wat").submit(what="adjusted", change=treatment).go(
        "#/fight"
    )
    check = table.prompt(2).check
    assert (check.fixed, check.hold_chance) == (None, holds)
    assert "fearless" not in table.text().lower()


def test_an_ose_retainer_never_panics_and_never_stops_checking():
    table = retainer().call(2, 3).next_round().call(2, 3).next_round().call(2, 12)
    assert table.state.group(2).nerve(None).last.outcome == "flee"


def test_oses_page_does_not_say_that_a_follower_checks_for_wounds():
    assert "A follower checks for wounds" in Referee(fragment="#/rules/bx").text()
    page = Referee(fragment=f"#/rules/{OSE}").text()
    assert "A follower checks for wounds" not in page and "loyalty in place of morale" in page


@pytest.mark.parametrize(("game", "outcome"), [("bx", "panic"), (OSE, "flee"), (BASIC_FANTASY, "flee")])
def test_a_new_check_has_the_panic_table_only_in_moldvay(game, outcome):
    table = Referee(fragment="#/check/bx").send("rules", game)
    assert table.load(6, 6).send("roll").shown("outcome") == outcome
    assert Referee(fragment=table.link()).shown("outcome") == outcome


@pytest.mark.parametrize("edition", ["ose", "bfrpg"])
def test_an_old_link_still_panics(edition):
    assert outcomes(f"#/check/bx?edition={edition}", [12]) == ["panic"]


def test_an_ose_table_can_turn_the_panic_table_on():
    table = Referee(fragment="#/house").send("rules", OSE)
    assert table.entered("bx.panic") != "1"
    table.send("set", "bx.panic", 1).reload()
    assert table.entered("bx.panic") == "1"
    assert table.go("#/check").load(6, 6).send("roll").shown("outcome") == "panic"


@pytest.mark.parametrize("game", ["bx", OSE, BASIC_FANTASY])
def test_mercenaries_scores_are_on_the_rules_page(game):
    page = Referee(fragment=f"#/rules/{game}").text()
    assert "Militia 6 Horde 7 Trained 8 Mounted +1 Elite +1 Fanatic +2" in page


def test_a_companys_panic_has_its_die():
    table = company(Referee(), heads=12).load(6, 6, 2).tap("Roll for Pikes in peril")
    assert (table.shown("outcome"), table.shown("panic")) == ("panic", "cower")


def test_every_notice_is_in_about():
    about = Referee(fragment="#/more").text()
    assert [id for id in RULE_SETS if rule_set(id).credit.replace("https://", "")[:60] not in about] == []


@pytest.mark.parametrize(
    "game", ["acks", "dcc", "shadowdark", "osric", "cyclopedia", "dolmenwood", "knave", "mausritter"]
)
def test_a_notice_claims_no_terms_that_were_not_read(game):
    notice = reference.notices()[rule_set(game).title].lower()
    assert "not affiliated" in notice
    assert "compatible" not in notice and "published under" not in notice


@pytest.mark.parametrize("game", GAMES)
def test_every_game_keeps_followers_and_says_how_they_check(game):
    table = Referee().go(f"#/followers/{game}").enlist(game, name="Wat")
    assert table.tap("Roll for Wat in peril").shown("outcome")
    rules, edition = preset(game)
    assert "followers check" in table.go(f"#/rules/{game}").text().lower()
    table = fight(rules, count=4, **edition).enlist(game, name="Hob").tap("+ Hob")
    assert table.state.group(2).spec.role == "follower"


def test_the_comparison_names_every_game():
    text = Referee(fragment="#/rules/compare").text()
    assert [name for name in PICKER.values() if name not in text] == []


def own_game():
    table = Referee()
    id = keep_game(table.app.shelf.database, parse(OWN_GAME))
    return table.rest().reload(), id


def test_an_own_game_has_a_rules_page_and_is_first_in_the_comparison():
    table, id = own_game()
    page = table.go(f"#/rules/{id}").text()
    assert "Mud & <b>Iron</b>" in page and "Over the score Running away" in page
    assert "Credits" not in page
    text = table.go("#/rules/compare").text()
    assert text.index("Mud & <b>Iron</b>") < text.index("B/X") and "<b>Iron" not in table.html


def test_an_own_games_followers_check_morale():
    table, id = own_game()
    table.go(f"#/followers/{id}").enlist(id, name="Wat")
    assert table.load(4, 4).tap("Roll for Wat in peril").shown("outcome") == "holds"
    assert table.tap("Done").load(4, 5).tap("Roll for Wat in peril").shown("outcome") == "flee"
