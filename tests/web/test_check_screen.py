"""The Check screen shows what happened, and leads on from it."""

import re
from fractions import Fraction

import pytest

from morale.core.wording import percentages
from morale.engine.registry import RULE_SETS, game_of, rule_set
from tests.web.fake import Tab
from tests.web.page import run_on

LURKERS = "6 Bog Lurkers: AC 6, HD 2, Save F2, ML 9"


def earlier(tab):
    return [control.label for control in tab.controls() if control.action == "bring_back"]


def test_the_sample_is_on_offer_until_it_is_dismissed():
    tab = Tab(fragment="#/check")
    assert "Do they stand or run?" in tab.text() and tab.offers("sample")
    assert not tab.tap("No sample, thanks").reload().offers("sample")


@pytest.mark.parametrize("edit", [{"name": "Ogre"}, {"count": 9}])
def test_an_edit_leaves_a_roll_as_it_was_made(edit):
    tab = Tab(fragment="#/check/bx").fill(name="Goblins").send("total", value=11).fill(**edit)
    assert tab.shown("outcome") is None
    assert earlier(tab) == ["Goblins: running away"]


def test_two_rolls_that_fall_alike_are_two_rolls():
    tab = Tab(fragment="#/check/bx")
    for total in (11, 4, 11):
        tab.send("total", value=total)
    assert earlier(tab.reload()) == ["Standing firm", "Running away"]
    assert len(earlier(tab.send("clear"))) == 3


def test_a_hostile_reaction_is_one_tap_from_the_fight_with_that_creature():
    tab = Tab(fragment="#/reaction/bx?edition=ose").paste(LURKERS).send("total", value=2)
    fight = tab.tap("Start the fight").state
    (group,) = fight.groups
    assert (dict(fight.table)["edition"], len(group.members)) == ("ose", 6)
    assert "Bog Lurkers" in tab.text() and dict(group.spec.values)["score"] == "9"


def test_a_hostile_stranger_is_asked_for_a_score():
    tab = Tab(fragment="#/reaction/bx?name=Toads&count=3&roll=2").tap("Start the fight")
    (group,) = tab.submit(score=5).state.groups
    assert (len(group.members), dict(group.spec.values)["score"]) == (3, "5")


def test_a_score_given_for_morale_is_not_asked_again_after_a_reaction():
    tab = Tab(fragment="#/check/bx").fill(name="Toads", score=5).send("procedure", "reaction")
    (group,) = tab.send("total", value=2).tap("Start the fight").state.groups
    assert dict(group.spec.values)["score"] == "5"


@pytest.mark.parametrize("route", ["check", "reaction", "hiring", "loyalty"])
def test_any_rolls_link_is_refused_when_cut(route):
    link = Tab(fragment=f"#/{route}/bx?roll=11").link()
    assert "cut off" in Tab().go(link[:-1]).problem


def test_the_name_and_the_roll_outlast_another_game_and_the_rules():
    tab = Tab(fragment="#/check").send("procedure", "reaction").fill(name="Toads").send("rules", "cairn")
    assert tab.host.fragment == "#/reaction/cairn?name=Toads"
    tab.send("read_rules", "#/rules/cairn/reaction").send("rules", "bx")
    assert tab.host.fragment == "#/rules/bx/reaction" and 'href="#/reaction/cairn?name=Toads"' in tab.html
    assert tab.go("#/check").host.fragment == "#/reaction/cairn?name=Toads"


def test_a_corrected_creature_shows_the_figures_in_use():
    tab = Tab(fragment="#/check/bx").paste(LURKERS).fill(score=5, hit_dice="3", count=4)
    assert "Bog Lurkers × 4 HD 3 · morale 5" in tab.text()
    assert "Bog Lurkers × 4 HD 3 · morale 5" in tab.tap("Save as mine").text()


def test_shares_add_up_to_a_hundred():
    assert percentages([Fraction(1, 8), Fraction(3, 8), Fraction(1, 2)]) == ["13%", "37%", "50%"]
    assert percentages([Fraction(999, 1000), Fraction(1, 1000)]) == [">99%", "<1%"]


@pytest.mark.parametrize("game", [id for id in RULE_SETS if "reaction" in game_of(id).procedures])
def test_the_odds_make_a_hundred_and_name_each_band_as_its_result_does(game):
    shown = [run_on(each).split("% ") for each in Tab(fragment=f"#/reaction/{game}").page.all(".legend li")]
    assert sum(int(share) for share, _ in shown) == 100
    assert {name for _, name in shown} <= {band.headline for band in rule_set(f"{game}/reaction").bands}


def test_a_modifier_saved_under_the_book_only_is_said_to_be_hidden():
    assert "hidden" in Tab(fragment="#/check/adnd1e").fill(book_only=True).save_modifier("Omen", 5).app.news


def test_the_first_edition_form_follows_its_head_counts():
    tab = Tab(fragment="#/check/adnd1e").fill(count=7, allies_killed=1)
    assert tab.inputs().index("count") < tab.inputs().index("allies_killed")
    assert tab.entered("exchange") == "taking"
    assert tab.fill(enemies_killed=3).entered("exchange") == "even"
    assert "not only taking" in tab.fill(exchange="taking").text()
    assert "How many is only 7" in tab.fill(allies_killed=9).text()
    assert tab.send("roll").shown("outcome") is None


def test_a_total_of_real_dice_is_said_once():
    assert re.search(r"of you\. Rolled 7 Show", Tab(fragment="#/reaction/bx?roll=7").text())


def test_a_groups_panic_is_two_sentences():
    tab = Tab(fragment="#/check/bx?count=8&roll=12&panic_roll=6&saves=20")
    assert (
        "One of them staggers, clutching at their chest, but recovers. The rest turn and run." in tab.text()
    )
