"""The XP that a block prints."""

import pytest

from morale import read_stat_blocks
from morale.creatures.experience import experience_in


@pytest.mark.parametrize(
    ("line", "each", "per_hit_point"),
    [
        ("AC 6, HD 1, ML 7, XP 10 each", 10, 0),
        ("ML 7 XP 10, NA 2d4", 10, 0),
        ("ML 9; xp: 1,200; TT C", 1200, 0),
        ("HD 9, 1,200 XP", 1200, 0),
        ("CR 2 (450 XP)", 450, 0),
        ("Challenge 1/4 (50 XP)", 50, 0),
        ("CR 1/4 (XP 50; PB +2)", 50, 0),
        ("Challenge 0 (0 XP)", 0, 0),
        ("XP 5 (bodyguard: 20, king: 35)", 5, 0),
        ("XP 20 + 2/hp", 20, 2),
        ("LEVEL/X.P. VALUE: II/28+2 per hp", 28, 2),
        ("Level/XP: 3/50 + 3/hp", 50, 3),
        ("CL/XP 3/60", 60, 0),
        ("XP Value: 65", 65, 0),
    ],
)
def test_one_sure_figure_is_read(line, each, per_hit_point):
    assert experience_in(line) == (each, per_hit_point)


@pytest.mark.parametrize(
    "line",
    [
        *("", "AC 6, HD 1, ML 7", "CR 2", "ML 7 XP varies", "explodes 2d6"),
        *("XP 10-20", "XP 10/20/35", "XP 10, 20 or 35", "XP 1.5k", "XP 10 per HD", "XP 5 HD 405, 6 HD 555"),
        *("XP 50 total", "total XP 50", "XP 50 (10 each)", "CR 10 (XP 5,900, or 7,200 in lair)"),
    ],
)
def test_anything_else_is_not_guessed(line):
    assert experience_in(line) is None


def test_a_fifth_edition_line_keeps_the_xp_that_stands_below_its_abilities():
    (ogre,) = read_stat_blocks(
        "Mire Ogre\nLarge giant, chaotic evil\nArmor Class 11\nHit Points 59 (7d10 + 21)\nSpeed 40 ft.\n"
        "STR DEX CON INT WIS CHA\n19 (+4) 8 (-1) 16 (+3) 5 (-3) 7 (-2) 7 (-2)\nChallenge 2 (450 XP)\n"
    )
    assert experience_in(ogre.stat_line) == (450, 0)


def test_a_prize_in_the_prose_is_not_the_creatures_worth():
    (rats,) = read_stat_blocks("Rats (3): AC 7; HD 1; ML 5. Freeing the cook earns a reward (200 XP).")
    assert experience_in(rats.stat_line) is None
