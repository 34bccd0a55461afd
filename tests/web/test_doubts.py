"""Nothing is guessed on the page: a doubt stays on show until it is answered."""

import pytest

from morale import Creature
from morale.creatures.reader import blocks
from morale.engine.registry import rule_set
from morale.engine.subject import adopt
from morale.web.widgets.box import figures
from tests.web.fake import Tab

BASIC, SECOND = "Basic (2d6)", "2nd edition (2d10)"
EITHER = "3 Wisps: HD 2, Morale 12\n\n4 Newts: HD 1, Morale 9"
LAIR = "2 Kites: HD 2, Save F1, ML 8 (11 in lair)\n\n4 Newts: HD 1, Save F1, ML 9"


def check(rules="bx"):
    return Tab(fragment=f"#/check/{rules}")


def adding(rules="bx"):
    return Tab(fragment="#/fight/new").send("rules", rules)


def groups(tab):
    return [(group.spec.name, group.spec.count_) for group in tab.state.groups]


@pytest.fixture
def reads(monkeypatch):
    """Pastes a text that the reader is made to read as given."""

    def paste(tab, *creatures, skipped=()):
        monkeypatch.setattr(blocks, "reading", lambda text: blocks.Reading(list(creatures), skipped))
        return tab.paste("Newts: HD 1, ML 9")

    return paste


def test_one_answer_serves_the_whole_paste():
    tab = adding("adnd2e").paste(EITHER)
    assert not tab.offers("take_all")
    tab.tap(SECOND).reload().tap("Add all 2")
    assert groups(tab) == [("Wisps", 3), ("Newts", 4)]
    assert dict(tab.state.groups[1].spec.values)["rating"] == "9"


def test_a_2nd_edition_12_is_no_fearless_basic_12():
    tab = check().paste(EITHER).tap("Wisps × 3").fill(name="Lights").tap(SECOND)
    assert (tab.shown("score"), tab.shown("outcome"), tab.entered("name")) == (None, None, "Lights")
    assert SECOND not in tab.tap("Newts × 4").tap("Show text").answers
    assert "which is another game" in tab.text()


@pytest.mark.parametrize("rules", ["bx", "adnd1e", "dnd5e"])
def test_a_score_is_not_saved_until_its_dice_are_known(rules):
    tab = check(rules).paste("Wisp: HD 2, Morale 12")
    assert "which game" in tab.attempt("keep_creature")
    tab.tap(SECOND).tap("Save as mine")
    assert tab.go("#/check/bx").search("Wisp").tap("Wisp (yours)").shown("score") is None
    assert tab.go("#/check/adnd2e").search("Wisp").tap("Wisp (yours)").entered("rating") == "12"


def test_add_all_leaves_a_creature_in_doubt_in_the_list_with_its_doubt():
    tab = adding().paste(LAIR).tap("Add the 1 that is complete").tap("Add the rest of the pasted list…")
    assert (groups(tab), "or 11 in lair" in tab.text()) == ([("Newts", 4)], True)
    tab.tap("Kites × 2").tap("11 in lair").submit()
    assert dict(tab.state.groups[1].spec.values)["score"] == "11"


def test_a_saved_creature_keeps_the_words_that_are_not_counted():
    tab = check().paste("Kite: HD 2, Save F1, ML 8 (+1 if led)").tap("Save as mine")
    assert (
        "“+1 if led” is not counted"
        in Tab(tab.storage, "#/check/bx").search("Kite").tap("Kite (yours)").text()
    )


def test_a_second_score_must_fit_its_dice():
    found = adopt(
        rule_set("bx"), Creature(morale=8, morale_dice="2d6", second_morale=14, morale_condition="with king")
    )
    assert (found.choices, found.values["led"], len(found.doubts)) == ({}, "", 1)


def test_a_score_that_has_only_a_condition_is_offered_in_those_words():
    found = adopt(rule_set("bx"), Creature(morale_dice="2d6", second_morale=11, morale_condition="in lair"))
    assert (found.values["score"], found.choices["11 in lair"]) == ("", {"score": "11"})


NEWTS = Creature("Newts", count_dice="3d6", hit_points=(4,), morale=9, morale_dice="2d6")


def test_a_count_in_dice_is_rolled_by_add_all(reads):
    tab = reads(adding(), NEWTS, NEWTS._replace(name="Eel", count_dice="1d4")).load(2, 3, 6, 4)
    assert groups(tab.tap("Add all 2")) == [("Newts", 11), ("Eel", 4)]


def test_a_quick_check_rolls_a_count_in_dice_once(reads):
    tab = reads(check().load(2, 3, 6), NEWTS).reload()
    assert (tab.entered("count"), tab.shown("score"), "rolled on 3d6" in tab.text()) == ("11", "9", True)
    assert tab.send("rules", "adnd2e").entered("count") == "11"


@pytest.mark.parametrize("creatures", [(), (NEWTS,), (NEWTS, NEWTS)], ids=len)
def test_a_skipped_row_is_named(reads, creatures):
    assert "Row 3 gave nothing." in reads(check(), *creatures, skipped=("Row 3 gave nothing.",)).text()


def test_a_5e_hit_point_bonus_is_not_shown_as_hit_dice():
    assert "HD 8 · hp 68" in check("dnd5e").search("ogre").text()


def test_other_games_figures_are_shown():
    creature = Creature(willpower=11, will_save=-1, morale_modifier=2, unread_morale="+2")
    assert figures(creature) == "morale +2 · Will −1 · WIL 11"


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1. Gate\n4 Newts: HD 1, ML 9\n\n2. Well\n2 Eels: HD 1, ML 7", True),
        ("x " * 50_001, True),
        (LAIR, False),
    ],
    ids=["rooms", "too long", "a list"],
)
def test_an_adventure_is_pointed_to_its_own_screen(text, points):
    assert ('href="#/adventure/new?rules=bx"' in check().paste(text).html) == points
