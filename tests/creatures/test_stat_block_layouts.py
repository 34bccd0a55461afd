"""Every layout that is read stays read, and each creature knows where it stood."""

import json
from pathlib import Path

import pytest

from morale.creatures.reader.blocks import reading
from tests.creatures.test_pastes import member

CASES = json.loads(Path(__file__).with_name("layouts.json").read_text(encoding="utf-8"))["cases"]
each_layout = pytest.mark.parametrize("case", CASES, ids=lambda case: case["layout"])


@each_layout
def test_each_layout_gives_its_creatures(case):
    found = reading(case["text"]).creatures
    for creature, expected in zip(found, case["creatures"], strict=True):
        assert {key: member(creature, key) for key in expected} == expected
