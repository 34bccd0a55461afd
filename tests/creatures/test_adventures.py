"""Adventures as books lay them out. All are invented."""

import textwrap

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from morale import MoraleError, read_adventure, read_stat_blocks
from morale.creatures.reader.rooms.reading import read_slowly
from tests.effort import runs

IMPS = "3 Mire imps: AC 13, HD 1, #At 1, Dam 1d4, Mv 30', Sv F1, Ml 7"
OGRE = "Bog ogre: AC 15, HD 4+1, #At 1, Dam 2d6, Mv 30', Sv F4, Ml 10"
PROSE = "Water drips from the beams, and the floor is soft with old meal. Something has gnawed at the sacks."


def read(text):
    return [(room.key, room.title, [each.morale for each in room.creatures]) for room in read_adventure(text)]


def keys(text):
    return [room.key for room in read_adventure(text)]


@pytest.mark.parametrize(
    "form",
    [
        "{key}. {title}: ",
        "{key}. {title}. ",
        "{key}) {title}\n",
        "{key}.\n{title}\n",
        "Room {key}: {title}\n",
        "Area {key} – {title}: ",
        "**{key}. {title}.** ",
        "**{key}.** {title}: ",
        "{key}. **{title}** ",
        "- **{key}. {title}:** ",
        "## {key}. {title}\n\n",
        "### {key} {title}\n",
        "### Room {key} — {title} (30' x 20')\n",
        "{key}\\. {title}\n",
        "[{key}] {title}\n",
        "{key} {title}\n",
    ],
)
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_keys_in_every_form(form, line_break):
    rooms = [
        ("13", "Porch", ""),
        ("14", "Wheel Room", IMPS),
        ("14a", "Loft", ""),
        ("15", "Weir of Eels", OGRE),
    ]
    text = "".join(f"{form.format(key=key, title=title)}{PROSE}\n{block}\n" for key, title, block in rooms)
    expected = [
        ("13", "Porch", []),
        ("14", "Wheel Room", [7]),
        ("14a", "Loft", []),
        ("15", "Weir of Eels", [10]),
    ]
    assert (
        read(f"THE SUNKEN MILL\nAn adventure for levels 1-3\n\n{text}".replace("\n", line_break)) == expected
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"A11 Porch\n{PROSE}\nA12. Loft: {PROSE}\n{IMPS}\nB1 Weir\n{OGRE}", ["A11", "A12", "B1"]),
        (
            f"Area 1-1 – Porch: {PROSE}\n7\nArea 1-2 – Loft: {PROSE}\nArea 2-1 – Weir: {PROSE}",
            ["1-1", "1-2", "2-1"],
        ),
        (
            f"21 PORCH. {PROSE}\n14 Imps (AC 6; HD 1; ML 7)\n20 LOFT. {PROSE}\n19 WEIR. {PROSE}",
            ["21", "20", "19"],
        ),
        (f"1. Porch: {PROSE}\n2-4. Cells: {PROSE}\n5. Weir: {PROSE}", ["1", "2-4", "5"]),
        (f"1. Porch: {PROSE}\n3. Weir: {PROSE}\n2. Loft: {PROSE}\n4. Race: {PROSE}", ["1", "3", "2", "4"]),
        (
            f"1. Porch: {PROSE}\n2. Loft: {PROSE}\n31. Weir: {PROSE}\n32. Race: {PROSE}",
            ["1", "2", "31", "32"],
        ),
        (
            f"1. Porch: {PROSE}\n2. Loft: {PROSE}\nLevel 2\n1. Weir: {PROSE}\n2. Race: {PROSE}",
            ["1", "2", "1", "2"],
        ),
        (f"B7 The Sunken Mill\n1. Porch: {PROSE}\n2. Loft: {PROSE}", ["1", "2"]),
        (f"A. Porch: {PROSE}\nB. Loft: {PROSE}", ["A", "B"]),
    ],
)
def test_keys_in_any_order(text, expected):
    assert keys(text) == expected


def test_a_room_that_opens_with_prose_has_no_title():
    text = f"1. {PROSE}\n2. This loft is dry.\n{IMPS}\n3. WEIR A plank crosses the water here."
    assert read(text) == [("1", "", []), ("2", "", [7]), ("3", "WEIR", [])]


@pytest.mark.parametrize(
    "inside",
    [
        "The levers:\n1. Opens the gate.\n2. Shuts it.\n3. Floods the room.\n4. Does nothing.",
        "The levers:\n1. Opens the gate.\n2. Shuts it.",
        "The jars hold:\n1. Red Dye: It stains.\n2. Eel Oil: It burns.\n3. Lye: It stings.",
        "Roll 1d4:\n1) Smoke\n2) Sparks\n3) Frogs\n4) Nothing",
        "A chute leads down from here to area\n3. The walls of it are slick with weed, and hard to climb.",
        "The chest holds\n300 gp and\n3 Potions of Healing\n",
        "17\nTHE SUNKEN MILL",
        "Treasure\nA tin cup.\nTACTICS\nThey hide.",
    ],
)
def test_what_stands_inside_a_room_does_not_end_it(inside):
    text = f"1. Porch: {PROSE}\n2. Loft: {PROSE}\n{inside}\n{IMPS}\n3. Weir: {PROSE}\n{OGRE}"
    assert read(text) == [("1", "Porch", []), ("2", "Loft", [7]), ("3", "Weir", [10])]


@pytest.mark.parametrize("own", ["4 Goblins", "4 goblins", "GOBLINS (4)", "#### 4 Goblins", "**4 Goblins**"])
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_blocks_own_heading_is_no_room(own, mark):
    block = f"{own}\nAC 6 [13], HD 1-1 (3hp), ML 7"
    rooms = read_adventure(f"{mark}3. Loft\n{PROSE}\n{block}\n{mark}4. Weir\n{PROSE}\n{block}")
    assert [(room.key, [each.count for each in room.creatures]) for room in rooms] == [("3", [4]), ("4", [4])]


@pytest.mark.parametrize(
    "contents",
    [
        "Contents\n1. Porch ........ 2\n2. Loft ........ 3",
        "Contents\n1. Porch 2\n2. Loft 3",
        "1. [Porch](#porch)\n2. [Loft](#loft)",
        "1. Porch\n2. Loft",
        "Rumours\n1. The miller is not dead.\n2. The eels can talk.\n3. There is gold in the weir.",
    ],
)
def test_contents_and_rumours_are_no_rooms(contents):
    text = f"{contents}\n\n1. Porch\n{PROSE}\n2. Loft\n{IMPS}"
    assert read(text) == [("1", "Porch", []), ("2", "Loft", [7])]


@pytest.mark.parametrize(
    "table",
    [
        f"Roll 1d6 each hour.\n1. {IMPS}\n2. {OGRE}",
        f"1 {IMPS}\n2 {OGRE}",
        f"1-3: {IMPS}\n4-6: {OGRE}",
        f"1. Imps: They are hunting for eels.\n{IMPS}\n2. Ogre: He is lost.\n{OGRE}",
        "| d6 | Monster | HD | ML |\n|---|---|---|---|\n| 1 | Imp | 1 | 7 |\n| 2 | Ogre | 4 | 10 |",
    ],
)
@pytest.mark.parametrize("at", [0, 1, 2])
def test_wandering_monsters_stand_under_their_own_heading(table, at):
    parts = [f"1. Porch: {PROSE}", f"2. Loft: {PROSE}\n{IMPS}"]
    expected = [("1", "Porch", []), ("2", "Loft", [7])]
    parts.insert(at, f"Wandering Monsters\n{table}")
    expected.insert(at, (None, "Wandering Monsters", [7, 10]))
    assert read("\n".join(parts)) == expected


@pytest.mark.parametrize("form", [str, str.upper, "## {}".format, "**{}**".format])
@pytest.mark.parametrize("top", ["", "Three Bad Places\n\n"])
def test_lair_headings(form, top):
    lairs = [("The Imp Nest", IMPS), ("Dry Well", ""), ("Under the Bridge", "Bog Ogre\nAC 5, HD 4, ML 10")]
    text = top + "".join(f"{form(title)}\n{PROSE}\n{block}\n\n" for title, block in lairs)
    found = [(key, title.lower(), scores) for key, title, scores in read(text)]
    assert found == [(None, "the imp nest", [7]), (None, "dry well", []), (None, "under the bridge", [10])]


def test_markdown_keeps_lower_headings_in_their_room():
    text = (
        f"---\ntitle: The Mill\n---\n# The Mill\n## Hook\n{PROSE}\n1. Meet the miller\n2. Go\n# Key\n"
        f"## 1. Porch\n### Loose Board\n{PROSE}\n> **Imp**\n>\n> AC 7 [12], HD 1 (4hp), ML 7\n"
        f"## 2. Loft\n```statblock\nname: Newt\nhit_dice: 2\nmoral: 9\n```\n# New Monsters\n## Ogre\nAC 5, HD 4, ML 10"
    )
    assert read(text) == [("1", "Porch", [7]), ("2", "Loft", [9])]
    (appendix,) = [room for _, room, _ in read_slowly(text) if room and room.appendix]
    assert (appendix.title, [each.morale for each in appendix.creatures]) == ("New Monsters", [10])


@pytest.mark.parametrize(
    "foot", ["{}\nThe Sunken Mill", "THE SUNKEN MILL\n\n{}", "The Sunken Mill {}", "{} Sunken Mill"]
)
def test_a_pdfs_narrow_columns_and_running_heads(foot):
    room = f"{PROSE}\n{IMPS}\nHP 4 ☐☐☐☐\n2 ☐☐\n5 ☐☐☐☐☐".replace("beams", "roof-\nbeams")
    lines = [
        part
        for key in range(1, 9)
        for line in f"{key}. Store: {room}".split("\n")
        for part in textwrap.wrap(line, 38)
    ]
    pages = ["\n".join([*lines[at : at + 13], foot.format(at // 13 + 2)]) for at in range(0, len(lines), 13)]
    rooms = read_adventure("\n".join(pages))
    assert [room.key for room in rooms] == list("12345678")
    assert {
        tuple((each.count, each.hit_points, each.morale) for each in room.creatures) for room in rooms
    } == {((3, (4, 2, 5), 7),)}


def test_a_page_on_one_line():
    text = f"1. Porch: {PROSE} {PROSE} 2. Loft: {PROSE} {IMPS} HP 4 ☐☐☐☐ 3. Weir: {PROSE} See area 1. Eels: none."
    text += f" {OGRE}"
    assert read(text) == [("1", "Porch", []), ("2", "Loft", [7]), ("3", "Weir", [10])]


def test_rooms_may_follow_a_wandering_heading_that_has_no_table():
    text = f"Wandering Monsters\nRoll 1d6 each hour, as usual.\n1. Porch\n{PROSE}\n2. Loft\n{IMPS}"
    assert read(text) == [("1", "Porch", []), ("2", "Loft", [7])]


def test_prose_gives_no_creature():
    text = "1. Porch: The door has 20 hit points.\n2. Loft: A web (hp 5) hangs here.\n3. Weir: Morale 7 is needed."
    assert read(text) == [("1", "Porch", []), ("2", "Loft", []), ("3", "Weir", [])]


@pytest.mark.parametrize(
    ("head", "unit"),
    [
        ("", IMPS + "\n"),
        ("", "Imps (AC 6, HD 1, ML 7). "),
        ("", "Mire Imp\nArmor Class: 6\nHit Dice: 1\nMorale: 7\n\n"),
        ("", f"Mire Imp\n{PROSE}\nAC 6, HD 1, ML 7\n{PROSE}\n{PROSE}\n{PROSE}\n{PROSE}\n"),
        ("", "Mire Imp\nSmall fey, chaotic evil\nArmor Class 12\nHit Points 7 (2d6)\nWIS 8 (-1)\n\n"),
        ("Name,HD,ML,Notes\n", 'Imp,1,7,"nets\nand darts"\n'),
    ],
)
def test_a_long_room_is_read_as_if_it_were_read_whole(head, unit):
    (room,) = read_adventure(f"1. Great Hall\n{head}{unit * 150}")
    assert len(room.creatures) == 150
    assert list(room.creatures) == read_stat_blocks(head + unit * 150)


def test_steps_show_progress_and_name_skipped_rows():
    steps = list(read_slowly(f"1. Porch: {PROSE}\n2. Loft\nName AC HD ML\nImp 6 1 7\nMud Lurker 2 9"))
    shares = [share for share, _, _ in steps]
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1
    ((room, (sentence,)),) = [(room, skipped) for _, room, skipped in steps if skipped]
    assert room.key == "2" and "Mud Lurker" in sentence


def test_2000_rooms_are_read_and_one_more_is_refused_before_any():
    text = "".join(f"{key}. Store: Sacks.\n" for key in range(1, 2001))
    assert len(read_adventure(text)) == 2000
    with pytest.raises(MoraleError, match="2,000 rooms"):
        next(room for _, room, _ in read_slowly(text + "2001. Store: Sacks.") if room)


def test_2_000_000_characters_are_read_and_one_more_is_refused_at_once():
    text = f"1. Loft\n{IMPS}\n".ljust(2_000_000)
    assert read(text) == [("1", "Loft", [7])]
    with pytest.raises(MoraleError, match="2,000,000 characters"):
        read_slowly(text + " ")


BITS = [
    "1",
    "2",
    "3a",
    "A1",
    "٣",
    ".",
    ")",
    ":",
    "-",
    " ",
    "\n",
    "\n\n",
    "#",
    "**",
    "Room ",
    "LAIR",
    "Old Well",
    "\t",
]
BITS += ["Wandering Monsters", IMPS, PROSE, "HD,ML", '"', "```statblock", "---", "===", "(", "\ud800", "&#0;"]


@seed(13)
@settings(max_examples=runs(150), deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS) | st.text(max_size=2), max_size=30).map("".join))
def test_any_text_gives_rooms_with_short_titles(text):
    assert all(len(room.title) <= 60 and "\n" not in room.title for room in read_adventure(text))
