"""OSRIC, the Rules Cyclopedia, Dolmenwood, Knave and Mausritter. The odds are icepool's."""

from itertools import product

import pytest
from icepool import d6, d20, d100

import morale
from morale.core.errors import FieldError
from morale.engine.registry import game_of
from morale.rules import cyclopedia, dolmenwood, knave, mausritter, osric
from tests.rules.checks import assert_same_odds, banded, check
from tests.web.referee import Referee, fight

GAMES = ("osric", "cyclopedia", "dolmenwood", "knave", "mausritter")


@pytest.mark.parametrize(("hit_dice", "score"), [("½", 50), ("1-1", 55), ("1", 55), ("8+1", 90), ("12", 110)])
@pytest.mark.parametrize(
    ("fields", "bad", "worst"),
    [
        ({}, "flee", "surrender"),
        ({"cornered": True}, "surrender", "surrender"),
        ({"prisoners_killed": True}, "flee", "flee"),
        ({"cornered": True, "prisoners_killed": True}, "last_stand", "last_stand"),
    ],
)
def test_osric_odds(hit_dice, score, fields, bad, worst):
    for other in (-60, 0, 35, 120):
        expected = banded(d100 + other - score, (0, "holds"), (25, "fall_back"), (50, bad), worst)
        assert_same_odds(check(osric, hit_dice=hit_dice, other=other, **fields), expected)


def test_osrics_modifiers_all_add_up():
    rows = {
        "allies_lost": {0: 0, 3: 15},
        "enemies_lost": {0: 0, 2: -10},
        "losses": {"none": 0, "quarter": 5, "half": 20},
        "inflicted": {"none": 0, "quarter": -5, "half": -20},
        "numbers": {"even": 0, "fewer": 10, "outnumbered": 30, "more": -10},
        "leader_down": {False: 0, True: 25},
    }
    for values in product(*rows.values()):
        fields = dict(zip(rows, values, strict=True))
        worth = sum(rows[name][value] for name, value in fields.items())
        assert check(osric, hit_dice="2", **fields).hold_chance == (d100 + worth <= 60).probability(True)


@pytest.mark.parametrize("score", range(3, 12))
def test_cyclopedia_odds_with_adjustments_of_2_at_most(score):
    tides = {"even": 0, "trading": 1, "winning": 2}
    for tide, outmatched, other in product(tides, (False, True), (-4, 0, 1)):
        worth = min(max(tides[tide] - outmatched + other, -2), 2)
        found = check(cyclopedia, score=score, tide=tide, outmatched=outmatched, other=other)
        assert_same_odds(found, (2 @ d6 <= score + worth).if_else("holds", "flee"))


def test_the_cyclopedia_fails_as_basic_does():
    def on_a_12(**fields):
        return check(cyclopedia, **fields).resolve(12).outcome

    assert (on_a_12(), on_a_12(prisoners_killed=True), on_a_12(cornered=True)) == (
        "flee",
        "flee",
        "surrender",
    )
    assert on_a_12(cornered=True, prisoners_killed=True) == "last_stand"


@pytest.mark.parametrize(("cornered", "fails"), [(False, "flee"), (True, "surrender")])
@pytest.mark.parametrize(
    ("game", "field", "die", "scores"),
    [
        (dolmenwood, "score", 2 @ d6, range(2, 12)),
        (knave, "score", 2 @ d6, range(2, 13)),
        (mausritter, "willpower", d20, range(1, 21)),
    ],
)
def test_the_odds_of_a_plain_roll_under(game, field, die, scores, cornered, fails):
    for score, other in product(scores, (-3, 0, 3)):
        found = check(game, **{field: score}, cornered=cornered, other=other)
        assert_same_odds(found, (die <= score + other).if_else("holds", fails))


def test_the_usual_scores_and_those_who_never_roll():
    assert [game_of(game).check().score for game in GAMES] == [55, 7, 7, 7, 10]
    assert check(osric, mindless=True).certain == "fearless"
    assert [check(cyclopedia, score=score).certain for score in (2, 12)] == ["will_not_fight", "fearless"]
    assert [check(dolmenwood, score=score).certain for score in (2, 12)] == [None, "fearless"]
    assert [check(knave, score=score).certain for score in (2, 12)] == [None, None]


REACTIONS = {
    "osric": [
        *((5, "attacks"), (25, "hostile"), (45, "leans_against"), (55, "neutral")),
        *((75, "leans_toward"), (95, "friendly"), "enthusiastic"),
    ],
    "cyclopedia": [(3, "attacks"), (6, "aggressive"), (9, "cautious"), (11, "neutral"), "friendly"],
    "dolmenwood": [(2, "attacks"), (5, "hostile"), (8, "uncertain"), (11, "indifferent"), "friendly"],
    "mausritter": [(2, "hostile"), (5, "unfriendly"), (8, "unsure"), (11, "talkative"), "helpful"],
}


@pytest.mark.parametrize(
    ("game", "die", "charismas"),
    [("osric", d100, (-25, 0, 35)), ("cyclopedia", 2 @ d6, (-5, 0, 5)), ("dolmenwood", 2 @ d6, (-5, 0, 5))],
)
def test_reactions_with_charisma(game, die, charismas):
    for charisma, other in product(charismas, (-4, 0, 4)):
        found = morale.reaction(game, charisma_modifier=charisma, other=other)
        assert_same_odds(found, banded(die + charisma + other, *REACTIONS[game]))


def test_mausritter_reacts_without_charisma_and_knave_has_no_table():
    assert_same_odds(morale.reaction("mausritter"), banded(2 @ d6, *REACTIONS["mausritter"]))
    with pytest.raises(FieldError, match="charisma"):
        morale.reaction("mausritter", charisma_modifier=1)
    with pytest.raises(FieldError, match="Knave has no"):
        morale.reaction("knave")


@pytest.mark.parametrize("game", GAMES)
def test_two_passes_end_checking_only_in_osric_and_dolmenwood(game):
    table = fight(game, count=12).players(12)
    for _ in range(2):
        table.send("call", 1).roll(1, 2).next_round()
    assert bool(table.kill(1, 6).due) == (game not in ("osric", "dolmenwood"))


def test_osric_works_out_its_modifiers_from_the_fight():
    table = fight("osric", count=8).players(4).kill(1, 2)
    assert table.modifiers(1) == [-10, 5, 10]  # A quarter lost, two allies, and still more.
    assert table.kill(1, 2).modifiers(1) == [20, 20]
    assert table.kill(1).modifiers(1) == [10, 20, 25]
    assert table.kill(1).modifiers(1) == [20, 30, 30]
    assert table.kill(2).modifiers(1) == [-5, -5, 10, 20, 30]


def test_an_osric_leader_is_an_ally_lost_too():
    assert fight("osric", count=8, with_leader=1).kill(2).modifiers(1) == [5, 25]


def test_the_cyclopedia_checks_at_the_first_death_on_the_other_side_and_follows_the_tide():
    table = fight("cyclopedia", count=8).players(4).kill(2)
    assert (list(table.due), table.modifiers(1)) == ([1], [2])
    assert table.send("wave_off", 1).kill(1).due == {}
    assert table.kill(1, 3).modifiers(1) == [1]


def test_in_a_group_wounds_prompt_nothing():
    for game in GAMES:
        assert fight(game, count=3, hit_points=12).hit("1.0", 11).due == {}


def test_in_mausritter_one_who_flees_shakes_the_rest_and_a_creature_stands_at_0():
    assert list(fight("mausritter", count=5).mark(1, "Fled").due) == [1]
    assert fight("mausritter", hit_points=3).hit("1.0", 5).members(1) == "u"


@pytest.mark.parametrize(
    ("game", "flag"),
    [
        ("cyclopedia", "chase"),
        ("cyclopedia", "magic"),
        ("mausritter", "outmatched"),
        ("mausritter", "critical_damage"),
    ],
)
def test_a_check_at_the_referees_word(game, flag):
    assert list(fight(game, count=4).edit(1, **{f"flag_{flag}": True}).due) == [1]


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("osric", ["Stuart Marshall", "ends after 2 passes"]),
        ("cyclopedia", ["Wizards of the Coast", "In a chase", "Struck by magic", "total 2 at most"]),
        ("dolmenwood", ["Necrotic Gnome", "book was not read", "ends after 2 passes"]),
        ("knave", ["Ben Milton"]),
        ("mausritter", ["Losing Games", "Outmatched at the start", "First critical damage"]),
    ],
)
def test_the_rules_page_says_whose_game_it_is_and_what_is_peculiar_to_it(game, said):
    page = Referee(fragment=f"#/rules/{game}").text()
    assert [words for words in [*said, "not affiliated"] if words not in page] == []


BASIC = "Orc: AC 6, HD 2, hp 9, #AT 1, Dmg 1d6, Save F1, ML 8"


@pytest.mark.parametrize(
    ("game", "block", "score"),
    [
        ("osric", BASIC, "60"),
        ("cyclopedia", BASIC, "8"),
        ("dolmenwood", BASIC, "8"),
        ("knave", BASIC, "8"),
        ("mausritter", "Marsh Vole\n3hp, STR 9, DEX 11, WIL 13, Armour 1", "13"),
    ],
)
def test_a_stat_block_gives_the_score(game, block, score):
    assert Referee(fragment=f"#/check/{game}").paste(block).shown("score") == score


@pytest.mark.parametrize("game", GAMES)
def test_a_follower_checks_morale_as_any_creature_does(game):
    table = fight(game).enlist(game, name="Wat").tap("+ Wat").send("call", 2)
    assert table.prompt(2).check.score == game_of(game).check().score
