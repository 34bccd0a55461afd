"""Any text gives creatures or our error."""

import pytest
from hypothesis import example, given, seed, settings
from hypothesis import strategies as st

from morale import read_stat_blocks
from morale.core.errors import MoraleError
from morale.creatures.hit_dice import MOST_BONUS, MOST_DICE
from morale.creatures.reader.rooms.reading import read_slowly
from tests.effort import runs

LABELS = (
    "HD|Hit Dice|hp|Hit Points|ML|Morale|AC|LV|Level|AL|NA|Name|Save|Int|Wis|Saves Wis|STR DEX CON INT WIS CHA"
    "|Hİt Dıce|ſave|Morale (2d6)"
)
VALUES = (
    "0|1|2|7|12|20|101|999|1000|99999|1-1|4+1|2d8|d|x|1x999|0x0|½|1/2|٣|７|²|①|Ⅷ|𝟗|১২|sıx|ſix|FİVE|two|Imps"
    "|Steady|with leader|or|each|CE|chaotic|neutral evİl|hp|HD|&#0;|&#xD800;|<br>|☐|\x00|\ud800|ﷺ"
)
MARKS = ["", " ", "  ", "\n", "\n\n", "\r", "\t", "|", " | ", ": ", ",", ", ", ";", ". ", '"', *"()[]+-/*–"]
labels, values, marks = (st.sampled_from(each) for each in (LABELS.split("|"), VALUES.split("|"), MARKS))
fields = st.tuples(labels, marks, values, marks).map("".join)
spliced = st.lists(fields | labels | values | marks | st.text(max_size=2), max_size=30).map("".join)
rows = st.lists(st.lists(labels | values | marks, min_size=1, max_size=4), max_size=4)
tables = st.builds(lambda rows, mark: "\n".join(map(mark.join, [["Name", "HD", "ML"], *rows])), rows, marks)


@seed(6)
@settings(max_examples=runs(300), deadline=None, database=None)
@given(st.text() | spliced | tables)
@example("sıx imps: HD 1, ML 7")
@example("٣ imps (１２): HD ٣, hp ৪, ML ٧")
@example("HD " + "9" * 5000 + ", ML " + "9" * 5000)
def test_any_text_gives_creatures_in_range_or_our_error(text):
    try:
        creatures = read_stat_blocks(text)
    except MoraleError:
        return
    for each in creatures:
        assert each.name is None or 0 < len(each.name) <= 80
        assert each.count is None or 1 <= each.count <= 1000
        assert len(each.hit_points) <= 1000 and all(0 < points < 10_000 for points in each.hit_points)
        for score in (each.morale, each.morale_high, each.second_morale):
            assert score is None or (each.morale and 2 <= score <= 20)
        if each.hit_dice:
            assert 0 <= each.hit_dice.dice <= MOST_DICE and abs(each.hit_dice.bonus) <= MOST_BONUS
        assert (each.hit_dice is None) == (each.hit_dice_from is None)
        assert each.morale or not (each.morale_dice or each.morale_condition)


@pytest.mark.parametrize("text", ["", " \n", "The hall is empty.", "Level 2 is flooded. AC 5 is chain mail."])
def test_text_without_a_block_gives_no_creatures(text):
    assert read_stat_blocks(text) == []


def test_100_000_characters_are_read_and_one_more_is_refused():
    text = "Imp: HD 1, ML 7".rjust(100_000)
    assert [each.morale for each in read_stat_blocks(text)] == [7]
    with pytest.raises(MoraleError, match="100,000 characters"):
        read_stat_blocks(text + " ")


def test_more_blocks_than_a_real_text_holds_are_refused():
    with pytest.raises(MoraleError, match="5,000 stat blocks"):
        read_stat_blocks("HD 1 ML 7\n" * 5001)


def test_an_adventure_of_nothing_but_labels_is_refused_before_it_is_read():
    with pytest.raises(MoraleError):
        read_slowly("HD 1 ML 7 " * 200_000)
