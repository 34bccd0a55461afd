"""The ways in which books key their rooms. Every text is invented."""

import pytest

from morale import read_adventure
from morale.creatures.reader.rooms.reading import read_slowly

PROSE = "Water drips from the beams, and the floor is soft with old meal. Something has gnawed at the sacks."
TITLES = ["Porch", "Wheel Room", "Loft"]


def rooms(text):
    return [(room.key, room.title) for room in read_adventure(text)]


def book(form, keys):
    parts = [form.format(key=key, title=title) + PROSE for key, title in zip(keys, TITLES, strict=True)]
    return "The Sunken Mill\n\n" + "\n\n".join(parts)


@pytest.mark.parametrize(
    ("form", "keys"),
    [
        ("### {key} - {title}\n", "1 2 3"),
        ("### {key} – {title}\n\\columnbreak\n", "A1 A2 A3"),
        ("#### ({key}) {title}\n", "1 2 3"),
        ("## {key}. {title} {{#anchor}}\n", "1 2-3 4"),
        ("## {key}. [[Mill/{title}|{title}]]\n", "1 2 3"),
        ("# Room {key}: {title}\n### More\n", "01 02 03"),
        ("{key}. {title}\n=====\n", "1 2 3"),
        ("#{key} {title}\n", "1 2 3"),
        ("{key}.) {title}: ", "1 2 3"),
        ("({key}) {title}. ", "1 2 3"),
        ("Hex {key}: {title}\n", "0101 0304 1210"),
        ("> **{key}. {title}**\n> ", "1 2 3"),
        ("***{key}. {title}.*** ", "1 2 3"),
    ],
)
def test_keys_with_titles(form, keys):
    assert rooms(book(form, keys.split())) == list(zip(keys.split(), TITLES, strict=True))


@pytest.mark.parametrize(
    ("form", "keys"),
    [
        ("**{key}** {title}. ", "1 2 3"),
        ("**{key}** {title}. ", "01.01 01.03 04.02"),
        ("{key} {title}. ", "1 2 3"),
        ("{key} {title}. ", "0903 1001 1207"),
        ("{key}. {title}\n", "I II III"),
        ("{key}. {title}\n", "III-1 III-2 IV-1"),
        ("{key} {title}\n", "L1-1 L1-2 L2-1"),
        ("{key}. {title}\n", "A.1 A.2 B.1"),
        ("{key}. {title}\n", "1 1.1 2"),
        ("{key} {title}: ", "1 2 3"),
        ("## {title} ({key})\n", "1 2 3"),
        ("{title} [{key}]\n", "1 2 3"),
        ("**{title} (Area {key})**\n", "B1 B2 B3"),
        ("<h3>{key}. {title}</h3>\n", "1 2 3"),
        ("> [!note] {key}. {title}\n> ", "1 2 3"),
        ("### 🚪 {key}. {title}\n", "1 2 3"),
        ("## [[{key}. {title}]]\n", "1 2 3"),
        ("**{title} ({key}).** ", "1 2 3"),
        ("## {title} - Room {key}\n", "1 2 3"),
        ("{key}\n{title}\n", "1 2 3"),
        ("{key}-{title}. ", "1 2 3"),
        ("== {key}. {title} ==\n", "1 2 3"),
        ("▶ {key}. {title}: ", "1 2 3"),
        ("### [{key}. {title}](#map)\n", "1 2 3"),
        ("Scene {key}: {title}\n", "1 2 3"),
    ],
)
def test_less_usual_keys(form, keys):
    assert rooms(book(form, keys.split())) == list(zip(keys.split(), TITLES, strict=True))


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (f"1 {PROSE}\n2 Steps go down. The tide\ncovers them.\n3 A hut that smells of tar.", "1 2 3"),
        (f'1 {PROSE}\n2 4 imps sleep here.\n3 "Keep out" is on the door.', "1 2 3"),
        (f"A) {PROSE}\nB) {PROSE}\nC) {PROSE}", "A B C"),
        (f"1: {PROSE}\n2,3: {PROSE}\n4/5: {PROSE}", "1 2-3 4-5"),
        (f"Rooms 1-3: Cells\n{PROSE}\nAreas 4 and 5: Weir\n{PROSE}", "1-3 4-5"),
        (f"1. Porch\n{PROSE}\nA. Chest: {PROSE}\nB. Bed: {PROSE}\n2. Loft\n{PROSE}", "1 2"),
        (f"1. Porch: {PROSE}\n2. Loft: {PROSE}\nMagic Items\n1. Ring: {PROSE}\n2. Wand: {PROSE}", "1 2"),
        (f"1. Porch: {PROSE}\n1. Definitions: {PROSE}\n2. Terms: {PROSE}\n3. Offer: {PROSE}", "1"),
        (f"① {PROSE}\n② {PROSE}\n③ {PROSE}", "1 2 3"),
        ("1. a wet porch\n2. an empty loft\n3. the weir", "1 2 3"),
        (f"1. Porch: {PROSE}\n2. empty\n3. Weir: {PROSE}", "1 2 3"),
        (f"12 PORCH. {PROSE}\n40 LOFT.  {PROSE}\n75 WEIR. {PROSE}", "12 40 75"),
        ("1 Porch\nMud.\n3 Frogs\nThey lurk.\nAC 7, HD 2, ML 8\n2 Nave\nPews.\n3 Vestry\nRobes.", "1 2 3"),
        (f"## 1. Introduction\n{PROSE}\n### A1. Porch\n{PROSE}\n### A2. Loft\n{PROSE}", "A1 A2"),
        (f"I. Above\n1. Porch: {PROSE}\n2. Loft: {PROSE}\nII. Below\n3. Weir: {PROSE}", "1 2 3"),
        (f"| Room | Who |\n|---|---|\n| 1 | Nobody |\n\n## 1. Porch\n{PROSE}\n## 2. Loft\n{PROSE}", "1 2"),
        (f"(1) {PROSE} {PROSE} (2) {PROSE} {PROSE} (3) {PROSE}", "1 2 3"),
    ],
)
def test_which_numbers_are_keys(text, keys):
    assert [key for key, _ in rooms(text)] == keys.split()


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("| # | Room | Notes |\n|---|---|---|", "| {} | {} | Wet. |"),
        ("| Area | Notes |\n|---|---|", "| **{}. {}** | Wet. |"),
        ("Key\tName\tContents", "{}\t{}\tWet."),
    ],
)
def test_a_table_of_rooms(head, row):
    expected = list(zip("123", TITLES, strict=True))
    assert rooms("\n".join([head, *(row.format(*each) for each in expected)])) == expected


@pytest.mark.parametrize("form", ["**{title}.** ", "- **{title}**: ", "{title}: "])
def test_titles_that_run_into_their_prose(form):
    assert rooms(book(form, "123")) == [(None, title) for title in TITLES]


def test_a_place_without_a_key_is_a_room_among_keyed_ones():
    text = f"## Hooks\n{PROSE}\n## Entrance\n{PROSE}\n## 1. Porch\n{PROSE}\n## 2. Loft\n{PROSE}"
    assert rooms(text) == [(None, "Entrance"), ("1", "Porch"), ("2", "Loft")]


def test_a_short_list_does_not_outrank_named_places():
    text = book("{title}\n- ", "123").replace("Loft\n", "1. Smoke\n2. Sparks\nLoft\n")
    assert rooms(text) == [(None, title) for title in TITLES]


@pytest.mark.parametrize("title", ["Appendix B: Beasts", "New Monsters", "MONSTERS", "Bestiary", "NPC Stats"])
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_list_of_monsters_is_an_appendix(title, mark):
    text = f"{mark}1. Porch\n{PROSE}\n{mark}2. Loft\n{PROSE}\n\n{mark}{title}\n\nImp\nAC 5, HD 4, ML 10"
    found = [(room.title, room.appendix) for _, room, _ in read_slowly(text) if room]
    assert found == [("Porch", False), ("Loft", False), (title, True)]


def test_the_rooms_are_the_rank_under_the_books_parts():
    places = "".join(f"### {title}\n{PROSE}\n" for title in ["Wheel", "Deep Bin"])
    text = f"# Mill\n## Hooks\n1. **Gold.** {PROSE}\n2. **Eels.** {PROSE}\n## Inside\n{places}## Aftermath\n"
    assert rooms(text) == [(None, "Wheel"), (None, "Deep Bin")]


def test_a_quoted_heading_does_not_end_a_room():
    text = f"### 1. Porch\n> ### Actions\n> It bites.\n\n3 imps: AC 5, HD 1, ML 7\n### 2. Loft\n{PROSE}"
    assert [(room.key, len(room.creatures)) for room in read_adventure(text)] == [("1", 1), ("2", 0)]


def test_a_detail_set_as_high_as_the_keys_stays_in_its_room():
    text = book("## {key}. {title}\n## Monsters\n3 imps: AC 5, HD 1, ML 7\n", "123")
    assert [(room.key, len(room.creatures)) for room in read_adventure(text)] == [(key, 1) for key in "123"]


def test_rows_of_figures_are_no_headings():
    text = "Wandering Monsters\nName,Number,AC,HD,Morale\nImp,4,7,1,7\nBog Ogre,2,5,3,9\n"
    assert rooms(text) == [(None, "Wandering Monsters")]


@pytest.mark.parametrize("line", ["#AT 1; D 1-4; ML 7", "#dungeon"])
def test_not_every_hash_opens_a_heading(line):
    text = f"1. Porch\n{PROSE}\n{line}\n{PROSE}\n2. Loft\n{PROSE}"
    assert read_adventure(text)[0].text.count(PROSE) == 2


def test_a_stat_line_that_wraps_before_its_saves_is_no_key():
    text = (
        f"1. Porch\n{PROSE}\n2. Loft\nA djinn, HD 16 AC 2 2d8\nF16 MV 36; it hates the damp.\n3. Pit\n{PROSE}"
    )
    assert rooms(text) == [("1", "Porch"), ("2", "Loft"), ("3", "Pit")]


def test_short_lists_may_fill_over_a_quarter_of_a_book_without_keys():
    items = "\n".join(f"{n}. A bent spoon and some string" for n in range(1, 7))
    text = "".join(f"## {title}\n{PROSE}\n" for title in ("Great Hall", "Wheel Room", "Damp Cave"))
    found = rooms(f"{text}{PROSE}\n{items}")
    assert found == [(None, "Great Hall"), (None, "Wheel Room"), (None, "Damp Cave")]
