"""A wandering table keeps its own dice and every row. Every text is invented."""

import pytest

from morale.creatures.reader.rooms.wandering import table

WORDS = ["1d4 imps", "2 newts", "A cold wind"]


def read(text):
    dice, rows = table("Wandering Monsters", text)
    return dice, [(low, high, text[start:end]) for low, high, start, end in rows]


@pytest.mark.parametrize(
    "form", ["{}. {}\n", "{} {}\n", "| {} | {} |\n", "- **{}:** {}\n", "{}\t{}\n", "{}: {}; "]
)
@pytest.mark.parametrize(
    ("dice", "rolls", "ranges"),
    [
        ("1d3", "1 2 3", [(1, 1), (2, 2), (3, 3)]),
        ("1d8", "1-3 4 5–8", [(1, 3), (4, 4), (5, 8)]),
        ("2d6", "2-6 7 8-12", [(2, 6), (7, 7), (8, 12)]),
        ("1d100", "01-40 41-95 96-00", [(1, 40), (41, 95), (96, 100)]),
    ],
)
def test_rows_tell_the_dice(form, dice, rolls, ranges):
    rows = "".join(form.format(*each) for each in zip(rolls.split(), WORDS, strict=True))
    expected = [(*span, words) for span, words in zip(ranges, WORDS, strict=True)]
    assert read(f"Check each hour on\n1 in 6, with 1d6.\n{rows}\n\nThey come from the weir.") == (
        dice,
        expected,
    )


def test_a_list_without_numbers_has_a_face_for_each_row():
    assert read("- " + "\n- ".join(WORDS)) == ("1d3", [(at, at, words) for at, words in enumerate(WORDS, 1)])


def test_a_row_may_wrap_before_a_count():
    assert read("1. An ogre and\n2 imps\n2. Rain") == ("1d2", [(1, 1, "An ogre and\n2 imps"), (2, 2, "Rain")])


def test_other_lists_and_prose_are_no_tables():
    assert table("Rumours", "1. Eels talk.\n2. The miller lives.") is None
    assert table("Wandering Monsters", "There are none.") is None
