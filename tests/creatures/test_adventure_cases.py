"""Invented adventures, one for each way in which a real one was misread."""

import json
import re
from pathlib import Path

import pytest

from morale import read_adventure

CASES = json.loads((Path(__file__).parent / "adventure_cases.json").read_text("utf-8"))


def is_room(label, room):
    """A label is a key, or `~` and a pattern for the title."""
    if label.startswith("~"):
        return bool(re.match(rf"(the |\(\d+\) )?({label[1:]})", room.title, re.I))
    return (room.key or "").lower() == label.lower()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_every_room_holds_what_the_text_puts_there_and_no_more(case):
    rooms = read_adventure(case["text"])
    assert [
        room.key for room in rooms if room.key and not any(is_room(each, room) for each in case["rooms"])
    ] == []
    for label in case["rooms"]:
        (room,) = (room for room in rooms if is_room(label, room))
        left = list(room.creatures)
        for wanted in (each for each in case["encounters"] if each["room"] == label):
            found = next((each for each in left if re.search(wanted["name"], each.name or "", re.I)), None)
            assert found, (wanted, left)
            left.remove(found)
            assert (found.count or found.count_dice or 1) == (wanted["count"] or 1)
            assert wanted["morale"] in (None, found.morale)
            assert "hp" not in wanted or found.hit_points[0] == wanted["hp"]
        assert left == []
