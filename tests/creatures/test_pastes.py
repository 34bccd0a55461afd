"""Invented blocks, by the kind of fault that each once showed."""

import json
from pathlib import Path

import pytest

from morale import read_stat_blocks
from tests.creatures.expected import member

CASES = json.loads(Path(__file__).with_name("pastes.json").read_text(encoding="utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:24])
def test_each_paste_gives_its_creatures(case):
    found = read_stat_blocks(case["text"])
    assert len(found) == len(case["creatures"])
    for creature, expected in zip(found, case["creatures"], strict=True):
        assert {key: member(creature, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("sit here with their sergeant", "sergeant"),
        ("gamble beside a captain", "captain"),
        ("serve an ogre", "ogre"),
        ("bow to their king", "king"),
        ("drink at a table, watched by the warden of the gate", "warden of the gate"),
    ],
)
def test_a_sentence_that_runs_on_from_one_block_names_the_next_creature_and_not_its_verb(words, name):
    text = f"6 newts (AC 6, HD 1-1, hp 3 each, ML 7) {words} (AC 5, HD 2, hp 9, ML 8)."
    assert [each.name for each in read_stat_blocks(text)] == ["newts", name]
