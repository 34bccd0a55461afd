"""Shadowdark, Cairn, Mörk Borg, DCC, Worlds Without Number and ACKS. The odds are icepool's."""

import subprocess
import sys

import pytest
from icepool import d6, d20

import morale
from morale.engine.registry import NO_FIGHTS, RULE_SETS, game_of
from morale.rules import acks, cairn, dcc, morkborg, shadowdark, wwn
from tests.rules.checks import assert_same_odds, banded, check, checked_at
from tests.web.referee import Referee, fight


@pytest.mark.parametrize("wisdom", range(-5, 11))
def test_shadowdark_odds(wisdom):
    assert_same_odds(check(shadowdark, wisdom=wisdom), banded(d20 + wisdom, (14, "flee"), "holds"))


@pytest.mark.parametrize("other", [-20, 0, 20])
@pytest.mark.parametrize("willpower", range(1, 21))
def test_cairn_odds(willpower, other):
    holds = d20.map(lambda face: face == 1 or (face != 20 and face <= willpower + other))
    assert_same_odds(check(cairn, willpower=willpower, other=other), holds.if_else("holds", "flee"))


@pytest.mark.parametrize("score", range(2, 13))
def test_mork_borg_and_wwn_odds(score):
    holds = 2 @ d6 <= score
    assert_same_odds(
        check(morkborg, score=score), holds.if_else("holds", banded(d6, (3, "flee"), "surrender"))
    )
    assert_same_odds(check(wwn, score=score), holds.if_else("holds", "flee"))
    assert_same_odds(check(wwn, score=score, cornered=True), holds.if_else("holds", "surrender"))


@pytest.mark.parametrize("will", range(-10, 31))
def test_dcc_odds(will):
    found = check(dcc, will_save=will, other=-4, personality_modifier=3)
    assert_same_odds(found, banded(d20 + will - 1, (10, "flee"), "holds"))


@pytest.mark.parametrize("score", range(-5, 4))
@pytest.mark.parametrize(
    ("fields", "worth"),
    [
        ({}, 0),
        ({"losses": "half", "numbers": "two_to_one"}, 3),
        ({"losses": "two_thirds", "numbers": "outnumbering", "cornered": True}, 2),
    ],
)
def test_acks_odds(score, fields, worth):
    total, found = 2 @ d6 + score + worth, check(acks, morale=score, **fields)
    assert_same_odds(
        found,
        banded(total, (2, "flee"), (5, "fall_back"), (8, "holds"), (11, "advances"), "victory_or_death"),
        ("holds", "advances", "victory_or_death"),
    )
    assert found.hold_chance == (total >= 6).probability(True)


def test_those_who_never_roll():
    assert [check(acks, morale=score).certain for score in (-6, 4)] == ["will_not_fight", "fearless"]
    assert {check(game, mindless=True).certain for game in (shadowdark, morkborg, dcc)} == {"fearless"}


@pytest.mark.parametrize(
    ("game", "fields", "rows"),
    [
        (
            "acks",
            {"charisma_modifier": 2},
            [(2, "hostile"), (5, "unfriendly"), (8, "neutral"), (11, "indifferent"), "friendly"],
        ),
        (
            "shadowdark",
            {"charisma_modifier": -1},
            [(6, "hostile"), (8, "suspicious"), (9, "neutral"), (11, "curious"), "friendly"],
        ),
        (
            "wwn",
            {"charisma_modifier": 1},
            [(2, "hostile"), (5, "worse"), (8, "as_expected"), (11, "better"), "friendly"],
        ),
        ("cairn", {}, [(2, "hostile"), (5, "wary"), (8, "curious"), (11, "kind"), "helpful"]),
        (
            "morkborg",
            {},
            [(3, "attacks"), (6, "angered"), (8, "indifferent"), (10, "almost_friendly"), "helpful"],
        ),
    ],
)
@pytest.mark.parametrize("other", [-3, 0, 3])
def test_reactions(game, fields, rows, other):
    assert_same_odds(
        morale.reaction(game, other=other, **fields), banded(2 @ d6 + other + sum(fields.values()), *rows)
    )


@pytest.mark.parametrize("loyalty", range(-4, 5))
@pytest.mark.parametrize("other", [-6, 0, 6])
def test_acks_loyalty(loyalty, other):
    def total(roll):
        whole = roll + loyalty + other
        return min(whole, 5) if roll == 2 else max(whole, 9) if roll == 12 else whole

    expected = banded(
        (2 @ d6).map(total), (2, "hostile"), (5, "quits"), (8, "grudging"), (11, "loyal"), "fanatic"
    )
    assert_same_odds(
        morale.loyalty("acks", loyalty=loyalty, other=other), expected, ("grudging", "loyal", "fanatic")
    )


@pytest.mark.parametrize(
    ("game", "deaths", "wounds"),
    [
        ("shadowdark", [5], [6]),
        ("cairn", [1, 5], [12]),
        ("morkborg", [5], [8]),
        ("dcc", [1, 5], [6]),
        ("wwn", [1], []),
        ("acks", [3], [4]),
    ],
)
def test_when_nine_check_and_when_a_loner_of_12_hit_points_does(game, deaths, wounds):
    assert checked_at(fight(game, count=9), lambda table: table.kill(1), 8) == deaths
    assert checked_at(fight(game, hit_points=12), lambda table: table.hit("1.0", 1), 12) == wounds


def test_acks_checks_again_in_each_later_round_with_a_loss():
    assert checked_at(fight("acks", count=6), lambda table: table.kill(1), 5, new_round=True) == [2, 3, 4, 5]
    assert checked_at(fight("acks", hit_points=6), lambda table: table.hit("1.0", 1), 5, new_round=True) == [
        2,
        3,
        4,
        5,
    ]
    assert fight("acks", count=6).kill(1, 2).send("wave_off", 1).next_round().due == {}


def test_acks_works_out_losses_and_numbers_and_victory_or_death_ends_the_checks():
    table = fight("acks", count=12).players(2).kill(1, 6)
    assert table.modifiers(1) == [-2, 5]
    assert table.kill(1, 3).modifiers(1) == [-5, 2]
    assert table.edit(1, cornered=True).roll(1, 10).next_round().kill(1).due == {}


def test_in_cairn_a_creature_stands_at_0_and_a_disabled_one_is_a_casualty():
    assert fight("cairn", hit_points=3).hit("1.0", 5).members(1) == "u"
    assert fight("cairn", count=5).mark(1, "Disabled").due == {1: {"first_death"}}
    assert fight("cairn", count=5, willpower=8, with_leader=1, led=14).prompt(1).check.score == 14


@pytest.mark.parametrize(("second", "members"), [(3, "ffff"), (4, "ssss")])
def test_in_mork_borg_the_leaders_death_calls_a_check_and_a_d6_settles_it(second, members):
    assert fight("morkborg", count=4, with_leader=1).mark(2, "Fled").due == {}
    assert fight("morkborg", count=4, with_leader=1).kill(2).roll(1, 8).roll(1, second).members(1) == members


def test_wwn_has_no_limit_on_checks():
    table = fight("wwn", count=9).kill(1).roll(1, 2)
    for flag in ("terror", "losing", "threatened"):
        table.edit(1, **{f"flag_{flag}": True}).roll(1, 2)
    assert table.state.group(1).nerves[0].passes == 4


BLOCKS = {
    "shadowdark": (
        "Fen Stalker\nAC 12, HP 9, ATK 1 claw +2 (1d6), MV near, S +1, D +2, C +0, I -2, W +3, Ch -1, AL C, LV 2",
        "3",
    ),
    "cairn": ("Fen Stalker\n4 HP, 1 Armor, 12 STR, 11 DEX, 14 WIL, claws (d6)", "14"),
    "morkborg": ("Fen Stalker\nHP 9 Morale 8 Hide -d2 Claws d6", "8"),
    "dcc": (
        "Fen stalker: Init +1; Atk claw +2 melee (1d6); AC 12; HD 2d8; hp 9; MV 30'; Act 1d20; SV "
        "Fort +1, Ref +2, Will -1; AL C.",
        "-1",
    ),
    "wwn": (
        "\tHD\tAC\tAtk.\tDmg.\tShock\tMove\tML\tInst.\tSkill\tSave\nFen "
        "Stalker\t2\t13\t+2\t1d6\t2/13\t30'\t9\t4\t+1\t14+",
        "9",
    ),
    "acks": ("Fen stalker: Move 120', AC 3, HD 2, hp 9, #AT 1, Dmg 1d6, Save F2, ML +2, AL C", "2"),
}


@pytest.mark.parametrize("game", BLOCKS)
def test_a_block_in_its_own_format_gives_its_score_and_is_kept_as_an_own_creature(game):
    text, score = BLOCKS[game]
    table = Referee(fragment=f"#/check/{game}").paste(text)
    assert table.shown("score") == score
    assert (
        Referee(table.tap("Save as mine").storage, f"#/check/{game}?other=0")
        .search("fen stalker")
        .send("take", 0)
        .shown("score")
        == score
    )


@pytest.mark.parametrize(
    ("source", "game", "offer"),
    [
        ("cairn", "bx", "8, a conversion (holds 72%)"),  # 70%
        ("morkborg", "cairn", "12, the book's conversion"),  # 8, times one and a half
        ("shadowdark", "dnd5e", "−2, a conversion (holds 45%)"),  # 45%
        ("dcc", "shadowdark", "+3, a conversion (holds 45%)"),  # 45%
        ("acks", "adnd2e", "16, a conversion (holds 90%)"),  # 92%
    ],
)
def test_another_games_number_is_never_lent_but_offered_as_a_conversion(source, game, offer):
    table = Referee(fragment=f"#/check/{game}").paste(BLOCKS[source][0])
    assert (table.shown("score"), table.answers[0]) == (None, offer)
    assert table.tap(offer).shown("score") == offer.partition(",")[0].replace("−", "-").lstrip("+")


@pytest.mark.parametrize(("score", "willpower"), [(4, 6), (8, 12), (10, 15), (12, 18)])
def test_cairn_offers_its_books_conversion(score, willpower):
    table = Referee(fragment="#/check/cairn").paste(f"Orc: AC 6, HD 1, Save F1, ML {score}")
    assert table.tap(f"{willpower}, the book's conversion").shown("score") == str(willpower)


@pytest.mark.parametrize("score", range(2, 13))
def test_shadowdark_offers_no_wisdom_that_none_of_its_creatures_has(score):
    table = Referee(fragment="#/check/shadowdark").paste(f"Goblin: AC 6, HD 1-1, Save NM, ML {score}")
    offered = [int(answer.partition(",")[0].replace("−", "-")) for answer in table.answers]
    assert offered and all(-4 <= wisdom <= 4 for wisdom in offered)


@pytest.mark.parametrize(("dice", "quits"), [((3, 4), False), ((4, 4), True)])
def test_a_wwn_hireling_who_fails_after_an_adventure_quits(dice, quits):
    table = Referee().go("#/followers/wwn").enlist("wwn", name="Wat")
    assert ("Wat: quits" in table.load(*dice).choose("Menu", "end_adventure").text()) == quits


def test_the_rules_screen_compares_the_games():
    text = Referee(fragment="#/rules/compare").text()
    assert all(name in text for name in RULE_SETS.values())
    assert "7 58% 8 72%" in text and "0 30% +1 35%" in text


def test_the_registry_knows_which_games_have_no_fights():
    assert tuple(id for id in RULE_SETS if not game_of(id).tracker) == NO_FIGHTS


@pytest.mark.parametrize(
    "fragment", ["#/check/bx", "#/followers", "#/fight/new", "#/fight/new?rules=bx&count=8"]
)
def test_a_game_that_is_not_in_use_is_not_loaded(fragment):
    script = (
        "import sys; from morale.web.shell.router import Router; from morale.web.widgets.screen import Event\n"
        "from unittest.mock import Mock; host = Mock(); host.storage.get.return_value = None\n"
        "import json; host.old_storage.names.return_value = []; app = Router(host)\n"
        f"told = [Event('address', value={fragment!r})]\n"
        "host.read = lambda asked: told.append(Event('rows', value=json.dumps(dict.fromkeys(asked, {}))))\n"
        "while told: app.handle(told.pop())\n"
        "assert host.paint.called and not host.report.called; print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "morale.web.shell.router" in loaded
    assert [id for id in RULE_SETS if f"morale.rules.{id}" in loaded and id != "bx"] == []


def test_a_dcc_retainer_checks_at_the_first_danger_with_the_employers_personality():
    table = fight("dcc").enlist("dcc", name="Wat", will_save=1, personality_modifier=2).tap("+ Wat")
    assert (table.due, table.shown("hold-chance")) == ({2: {"first_danger"}}, "13/20")


def test_only_the_games_own_bestiary_shows_while_it_has_the_best_match():
    table = Referee(fragment="#/check/bx").search("goblin")
    assert table.found and "5e SRD" not in table.text()
    assert "5e SRD" in table.search("aboleth").text()
