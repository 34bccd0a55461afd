"""Searching the bestiary, and picking from it."""

import json

import pytest

from tests.web.fake import Tab, bestiary_file


def check(rules="bx"):
    return Tab(fragment=f"#/check/{rules}")


def test_the_bestiary_is_asked_for_at_the_first_letter_and_only_once():
    tab = check().send("roll").go("#/fight").go("#/check")
    assert tab.host.asked == []
    tab.send("find", value="o").send("find", value="og")
    assert (tab.found, tab.shown("error")) == ([], None)
    assert tab.send("bestiary", value=bestiary_file()).found[0] == "Ogre"
    assert tab.search("gnoll").host.asked == ["bestiary"]


def test_a_failed_fetch_says_so_and_the_next_letter_tries_again():
    tab = check().send("find", value="ogr").send("bestiary", value="")
    assert (tab.box, tab.shown("error")) == ("ogr", "")
    assert tab.search("ogre").found[0] == "Ogre"


@pytest.mark.parametrize("query", ["giant ant", "ant giant", "Ant, Giant", "gia ant", "giant ants"])
def test_words_may_come_in_any_order(query):
    assert check().search(query).found[0] == "Ant, Giant"


@pytest.mark.parametrize(("book", "rules"), [("bfrpg", "bx"), ("bfrpg", "adnd1e"), ("srd5", "dnd5e")])
def test_every_creature_is_found_by_its_name_and_gives_a_check_or_a_question(book, rules):
    tab = check(rules)
    for creature in json.loads(bestiary_file())[book]["creatures"]:
        tab.pick(creature["name"])
        assert (tab.entered("name"), tab.shown("error")) == (creature["name"], None)


def test_an_unknown_name_says_so_and_stays():
    tab = check().search("zzyzx")
    assert (tab.found, tab.box, tab.shown("error")) == ([], "zzyzx", "")


@pytest.mark.parametrize(
    ("rules", "name", "score"),
    [("bx", "Ogre", 10), ("bx?edition=ose", "Ogre", 10), ("adnd1e", "Ogre", 66), ("adnd1e", "Chimera", 90)],
)
def test_picking_fills_the_form_and_says_whose_figures_they_are(rules, name, score):
    tab = check(rules).pick(name)
    assert (tab.entered("name"), tab.shown("score"), tab.box, tab.found) == (name, str(score), "", [])
    assert "Basic Fantasy" in tab.text().partition(name)[2].partition("Name")[0]


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("adnd2e", "Ogre"),
        ("siege", "Ogre"),
        ("dnd5e", "Yellow Mold"),
        ("bx", "Aboleth"),
        ("bx", "Yellow Mold"),
        ("adnd1e", "Hydra"),
    ],
)
def test_what_the_bestiary_cannot_give_is_asked_for(rules, name):
    tab = check(rules).pick(name)
    assert tab.attempt("roll")
    assert (tab.shown("score"), tab.shown("outcome")) == (None, None)


def test_1st_edition_asks_whether_a_creature_of_morale_12_is_mindless():
    tab = check("adnd1e").pick("Skeleton")
    assert tab.shown("score") is None
    assert tab.tap("Has a mind").shown("score") == "50"
    assert tab.tap("Mindless").shown("outcome") == "fearless"


def test_a_conditional_morale_is_a_choice():
    tab = check().pick("Ant, Giant")
    assert (tab.shown("score"), len(tab.answers)) == ("7", 2)
    assert tab.tap(tab.answers[1]).shown("outcome") == "fearless"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("7 gnolls", "Gnoll × 7"),
        ("7x gnoll", "Gnoll × 7"),
        ("gnoll x7", "Gnoll × 7"),
        ("gnolls 7", "Gnoll × 7"),
        ("gnolls (7)", "Gnoll × 7"),
        ("Seven gnolls", "Gnoll × 7"),
        ("twenty-five gnolls", "Gnoll × 25"),
        ("a dozen gnolls", "Gnoll × 12"),
        ("a pair of gnolls", "Gnoll × 2"),
        ("two hundred and ten gnolls", "Gnoll × 210"),
        ("a gnoll", "Gnoll × 1"),
        ("2d4 gnolls", "Gnoll × 2d4"),
        ("gnolls 2D4 + 1", "Gnoll × 2d4+1"),
        ("8 goblns", "Goblin × 8"),
    ],
)
def test_a_number_beside_the_name_is_the_count(query, found):
    assert check().search(query).found[0] == found


def test_the_more_screen_credits_the_bestiary():
    for words in (
        "Basic Fantasy",
        "Chris Gonnerman",
        "CC BY-SA 4.0",
        "Changed",
        "SRD 5.2",
        "Wizards of the Coast",
    ):
        assert words in Tab(fragment="#/more").text()


def test_the_current_games_book_comes_first_and_each_hit_names_its_own():
    tab = check().search("ogre")
    assert "Ogre Basic Fantasy" in tab.text() and "Ogre 5e SRD" not in tab.text()
    tab.send("rules", "dnd5e")
    assert "Ogre 5e SRD" in tab.text() and "Ogre Basic Fantasy" not in tab.text()
    assert (tab.tap("Ogre").shown("score"), tab.entered("hit_points")) == ("-2", "68")
    assert "Figures from 5e SRD." in tab.text()


def test_a_new_fight_searches_its_own_games_book_first():
    tab = Tab(fragment="#/fight/new").send("rules", "dnd5e").search("2d4 goblins").load(3, 4)
    assert tab.tap("Goblin Warrior × 2d4").submit().state.groups[0].spec.count_ == 7


def test_a_whole_word_of_another_book_comes_before_a_part_in_this_one():
    assert check("dnd5e").search("ant").found[0].startswith("Ant, ")


def test_a_long_list_says_how_many_there_are():
    tab = check().search("dragon")
    assert (len(tab.found), "The first 8 of" in tab.text()) == (8, True)
