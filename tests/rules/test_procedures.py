"""Reaction, hiring and loyalty, against icepool."""

import pytest
from icepool import d6, d100

import morale
from tests.rules.checks import assert_same_odds, banded
from tests.web.referee import Referee, fight


@pytest.mark.parametrize("charisma", range(-5, 6))
def test_a_bx_reaction(charisma):
    expected = banded(
        2 @ d6 + charisma + 1,
        (2, "attacks"),
        (5, "hostile"),
        (8, "uncertain"),
        (11, "indifferent"),
        "friendly",
    )
    assert_same_odds(morale.reaction("bx", charisma_modifier=charisma, other=1, edition="ose"), expected)


@pytest.mark.parametrize("charisma", [-25, -1, 0, 10, 35])
def test_a_1e_reaction(charisma):
    rows = (
        (5, "attacks"),
        (25, "hostile"),
        (45, "leans_against"),
        (55, "neutral"),
        (75, "leans_toward"),
        (95, "friendly"),
    )
    assert_same_odds(
        morale.reaction("adnd1e", charisma_modifier=charisma), banded(d100 + charisma, *rows, "enthusiastic")
    )


@pytest.mark.parametrize(
    ("charisma", "offer", "reputation"), [(0, 0, 0), (2, 2, 0), (-1, -2, -2), (1, 1, -1)]
)
def test_hiring(charisma, offer, reputation):
    rows = (2, "ill_will"), (5, "refuses"), (8, "undecided"), (11, "accepts"), "accepts_gladly"
    found = morale.hiring("bx", charisma_modifier=charisma, offer=offer, reputation=reputation)
    assert_same_odds(found, banded(2 @ d6 + charisma + offer + reputation, *rows))


@pytest.mark.parametrize("score", range(2, 13))
@pytest.mark.parametrize(("when", "failure"), [("peril", "flee"), ("after_adventure", "quits")])
def test_bx_loyalty(score, when, failure):
    assert_same_odds(morale.loyalty("bx", score=score, when=when), banded(2 @ d6, (score, "holds"), failure))


@pytest.mark.parametrize(
    ("test", "failure"),
    [
        ("bribed", "gives_in"),
        ("left_alone", "deserts"),
        ("dangerous_order", "refuses"),
        ("liege_down", "flee"),
        ("surrounded", "surrender"),
    ],
)
def test_in_1e_the_kind_of_test_decides_what_failing_means(test, failure):
    assert_same_odds(
        morale.loyalty("adnd1e", loyalty=70, test=test, other=5), banded(d100 + 5, (70, "holds"), failure)
    )


def test_a_game_without_the_roll_says_which_have_it():
    with pytest.raises(morale.MoraleError, match=r"has no “hiring” roll.*bx"):
        morale.hiring("dnd5e")
    assert "has no “reaction” roll" in Referee(fragment="#/reaction/adnd2e").problem


def test_a_reaction_has_a_link_a_card_and_modifiers_of_its_own():
    table = Referee(fragment="#/check/bx?edition=ose").send("procedure", "reaction").save_modifier("Gifts", 2)
    table.tick("Gifts:+2").fill(name="Ogre", charisma_modifier=1).load(4, 5).send("roll")
    other = Referee().go(table.link())
    assert (other.shown("outcome"), other.shown("modifier")) == ("friendly", "3")
    assert other.host.fragment.startswith("#/reaction/bx?") and "edition=ose" in other.host.fragment
    card = table.tap("Show players").text()
    assert "They greet you warmly" in card and "Gifts" not in card
    assert "Gifts:+2" not in table.send("close").send("procedure", "check").inputs()
    assert "Gifts" in table.go("#/rules/bx/reaction").text() and "3–5 Hostile" in table.text()


def test_a_reaction_rolled_from_a_row_is_kept_there():
    table = fight("bx", name="Ogre").more(1).tap("Reaction").fill(charisma_modifier=1).send("thrown", value=5)
    assert "Reaction: uncertain (rolled 5 + 1 = 6)" in table.reload().text()
    assert table.more(1).tap("Reaction").entered("charisma_modifier") == "1"
    assert not fight("dnd5e").offers("react")


def test_a_glad_acceptance_adds_the_follower_with_one_more_loyalty_and_only_once():
    table = Referee(fragment="#/hiring/bx?name=Wat&roll=12").tap("Hire as a follower")
    assert "Wat" in table.text() and " 8" in table.text()
    assert not table.go("#/hiring").offers("hire")
    assert not Referee(fragment="#/hiring/bx?roll=8").offers("hire")
