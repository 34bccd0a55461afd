"""Every layout that is read stays read, and each creature knows where it stood."""

import json
from pathlib import Path

import pytest

from morale.core.errors import MoraleError
from morale.creatures.reader.blocks import reading
from morale.creatures.reader.blocks.labels import refuse_mass_of_labels
from tests.creatures.expected import member

CASES = json.loads(Path(__file__).with_name("layouts.json").read_text(encoding="utf-8"))["cases"]
each_layout = pytest.mark.parametrize("case", CASES, ids=lambda case: case["layout"])


@each_layout
def test_each_layout_gives_its_creatures(case):
    found = reading(case["text"]).creatures
    for creature, expected in zip(found, case["creatures"], strict=True):
        assert {key: member(creature, key) for key in expected} == expected


@each_layout
def test_each_span_starts_by_its_creatures_name_and_leaves_out_the_text_around(case):
    before, after = "The door is stuck fast.\n\n", "\n\nNothing else is here, and the floor is wet.\n"
    text = before + case["text"] + after
    found = reading(text)
    for creature, (start, end) in zip(found.creatures, found.spans, strict=True):
        assert len(before) <= start < end <= len(text) - len(after)
        assert creature.name.split()[0] in text[start:end]


def test_blocks_that_are_alike_each_have_their_own_span():
    block = "Imp: AC 6, HD 1, ML 7"
    assert reading(f"{block}\n{block}").spans == ((0, 21), (22, 43))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Two imps (AC 7, HD 1, Att 1 (bite), ML 6) wait. They want the boat.",
            "AC 7, HD 1, Att 1 (bite), ML 6",
        ),
        ("**Imp:** AC 7, HD 1,\nML 6. It wants the boat.", "AC 7, HD 1, ML 6"),
        (
            "Imp\nArmor Class: 7\nHit Dice: 1\nMorale: 6\n\nIt sulks.",
            "Armor Class: 7; Hit Dice: 1; Morale: 6",
        ),
        ("Name,AC,HD,ML\nImp,7,1,", "AC: 7; HD: 1"),
        ('{"name": "Imp", "ac": 7, "hd": 1}', "ac: 7, hd: 1"),
        ("```statblock\nname: Imp\nhd: 1\nattack: bite (1d4)\n```", "HD: 1; Attacks: bite (1d4)"),
        ("Monk\nHP 7 Morale 6 No armor\nBent staff d4\nHe begs.", "HP 7 Morale 6 No armor; Bent staff d4"),
        (
            "Imp\nArmor Class 14\nHit Points 9 (2d8)\nSTR DEX CON INT WIS CHA\n9 14 12 13 16 11\nActions\n"
            "Sting. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.",
            "Armor Class 14; Hit Points 9 (2d8); Sting +4, 5 (1d6 + 2)",
        ),
    ],
)
def test_the_stat_line_has_the_figures_and_no_name_or_prose(text, line):
    assert [each.stat_line for each in reading(text).creatures] == [line]


def test_a_long_stat_line_is_cut_at_a_word():
    (imp,) = reading("Imp: HD 1, ML 7, Att " + "1 bite or " * 60).creatures
    assert 390 < len(imp.stat_line) <= 400 and imp.stat_line.endswith((" 1…", " bite…", " or…"))


def test_a_mass_of_labels_is_refused_without_being_read():
    refuse_mass_of_labels("Imp: AC 6, HD 1, hp 4, ML 7\n" * 10_000)
    with pytest.raises(MoraleError, match="too many stat blocks"):
        refuse_mass_of_labels("HD 1 ML 7\n" * 200_000)
