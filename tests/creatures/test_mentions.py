"""Creatures that a room only names."""

import random

import pytest

from morale import MoraleError, read_adventure
from morale.creatures.reader.rooms.reading import read_slowly

BACK = """
## Appendix: Monsters
Orc: AC 6, HD 1, hp 4, ML 8

Giant Slug: AC 8, HD 2, ML 9

Brother Odo: AC 9, HD 1, ML 5
"""


def adventure(prose):
    return f"## 1. Porch\n{prose}\n\n## 2. Loft\nDust.\n{BACK}"


def porch(prose):
    return read_adventure(adventure(prose))[0]


def told(creatures):
    return [(each.name, each.count or each.count_dice, each.morale) for each in creatures]


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Three orcs mend a net.", [("Orc", 3, 8)]),
        ("Two thin, hungry wolves pace about.", [("Wolves", 2, None)]),
        ("Half a dozen kobolds are here.", [("Kobolds", 6, None)]),
        ("Twenty-four zombies fill the pews.", [("Zombies", 24, None)]),
        ("2-8 stirges roost above.", [("Stirges", "2d4", None)]),
        ("Giant Slug x3", [("Giant Slug", 3, 9)]),
        ("Brother Odo is brewing tea.", [("Brother Odo", None, 5)]),
        ("Two living statues flank the door.", [("Living statues", 2, None)]),
        ("A skeleton in a red hat waits.", [("Skeleton", 1, None)]),
        ("Two **snarks** (see appendix) block the way.", [("Snarks", 2, None)]),
        ("A pair of harpies sing.", [("Harpies", 2, None)]),
        ("**Giant rats** (7) chew the sacks.", [("Giant rats", 7, None)]),
        ("- Skeletons x4", [("Skeletons", 4, None)]),
        ("3 2nd-level fighters wait here.", [("Fighters", 3, None)]),
        ("A 10' tall ogre blocks the way.", [("Ogre", 1, None)]),
        ("Here are 2 male and 3 female gnolls.", [("Gnolls", 5, None)]),
        ("Under the boards lives a troll.", [("Troll", 1, None)]),
        ("A skeleton guards the door.", [("Skeleton", 1, None)]),
        ("Behind the statue lurk 3 ghouls.", [("Ghouls", 3, None)]),
        ("3 ghouls gnaw on the corpse of a dwarf.", [("Ghouls", 3, None)]),
        ("The well is home to a slug.", [("Giant Slug", 1, 9)]),
        ("Two orc guards doze.", [("Orc guards", 2, 8)]),
        ("Three orc tinkers sit by the fire.", [("Orc tinkers", 3, 8)]),
        ("Five orcs and an orc chief eat.", [("Orc", 5, 8), ("Orc chief", 1, None)]),
        ("Odo sits on the step.", [("Brother Odo", None, 5)]),
        ("Four thugs (as orcs) wait.", [("Thugs", 4, 8)]),
        ("Four wreckers (as orcs) wait.", [("Wreckers", 4, 8)]),
        ("Three **snarks** lurk in the rafters.", [("Snarks", 3, None)]),
        ("Four orcs play dice. The orcs are drunk, and one orc sleeps.", [("Orc", 4, 8)]),
        ("Four newts bask.\n\nNewt: AC 7, HD 1, ML 6", [("Newt", 4, 6)]),
        ("If the lid is lifted, 1d4 shadows attack.", [("Shadows", "1d4", None)]),
    ],
)
def test_a_name_takes_its_count_from_the_sentence_and_its_figures_from_the_text(prose, expected):
    assert told(porch(prose).creatures) == expected


@pytest.mark.parametrize(
    "prose",
    [
        "A carving shows three skeletons dancing.",
        "Two statues of orcs flank the door.",
        "Four gargoyle statues flank the door.",
        "The lid is carved with two dragons.",
        "Two dead goblins lie by the door.",
        "Three orcs lie dead.",
        "The bones of an ogre fill a corner.",
        "Wolf tracks lead north.",
        "An ogre's club leans on the wall.",
        "Legend says that a dragon sleeps here.",
        "A troll once lived here.",
        "Noise brings the 4 orcs from area 2.",
        "There are no goblins here.",
        'Someone has written "Beware of the troll".',
        "Two jade frogs sit on a shelf.",
        "You hear 3 orcs in the next room.",
        "Ship com-\nbat is rare.",
        "A giant mushroom grows here.",
        "Four **pillars** hold up the roof.",
    ],
)
def test_what_is_only_spoken_of_is_neither_there_nor_offered(prose):
    room = porch(prose)
    assert (room.creatures, room.maybe) == ((), ())


@pytest.mark.parametrize(
    "prose",
    [
        "There is a 1 in 6 chance that 2 trolls are here.",
        "The trolls dislike visitors.",
        "The horn summons a troll.",
    ],
)
def test_what_is_unsure_is_offered(prose):
    room = porch(prose)
    assert room.creatures == ()
    assert [each.name.rstrip("s") for each in room.maybe] == ["Troll"]


def test_hit_points_in_the_sentence_are_kept_beside_the_figures_from_the_back():
    (orcs,) = porch("Here are 3 orcs (hp 7, 5 and 2).").creatures
    assert (orcs.count, orcs.hit_points, orcs.morale) == (3, (7, 5, 2), 8)


def test_see_area_picks_that_rooms_block():
    text = "1. Gate\nElves (2): AC 5, HD 1, ML 8\n\n2. Hall\nElves (3): AC 5, HD 2, ML 10\n\n"
    text += "3. Yard\n4 elves (see area 2) drill."
    assert told(read_adventure(text)[2].creatures) == [("Elves", 4, 10)]


def test_a_mention_knows_its_name_and_its_sentence():
    room = porch("It is cold. Three **orcs** mend a net. It rains.")
    (mention,) = room.mentions
    assert room.text[slice(*mention.name)] == "orcs"
    assert room.text[slice(*mention.sentence)] == "Three **orcs** mend a net."
    assert mention.figures == "elsewhere"


def test_known_names_are_looked_for_too():
    text = adventure("Two glass quibblers glitter.")
    rooms = [room for _, room, _ in read_slowly(text, ["Quibbler, Glass"]) if room]
    assert told(rooms[0].creatures) == [("Glass quibblers", 2, None)]
    assert read_adventure(text)[0].creatures == ()


def test_an_appendix_is_read_but_is_no_room():
    text = adventure("Dust.")
    assert [room.key for room in read_adventure(text)] == ["1", "2"]
    (appendix,) = (room for _, room, _ in read_slowly(text) if room and room.appendix)
    assert [each.name for each in appendix.creatures] == ["Orc", "Giant Slug", "Brother Odo"]


def test_blocks_that_close_the_text_without_a_heading_are_not_the_last_rooms():
    text = "1. Gate: 3 orcs keep watch.\n2. Sty: 2 boars root.\n3. Tomb: Bare.\n"
    text += "Orc: AC 6, HD 1, ML 8\nBoar: AC 7, HD 3, ML 9"
    assert [told(room.creatures) for room in read_adventure(text)] == [[("Orc", 3, 8)], [("Boar", 2, 9)], []]


def test_a_wandering_table_keeps_every_row_and_its_die():
    text = (
        "## Wandering Monsters\n1. 2d4 orcs\n2. A cold wind\n3. 1d3 wolves and a troll\n4. 1d6 orcs\n\n"
        + adventure("Dust.")
    )
    table = read_adventure(text)[0]
    assert table.die == "1d4"
    assert [row.creatures for row in table.rows] == [(0,), (), (1, 2), (3,)]
    assert told(table.creatures) == [
        ("Orc", "2d4", 8),
        ("Wolves", "1d3", None),
        ("Troll", 1, None),
        ("Orc", "1d6", 8),
    ]


PIECES = [
    *("\n", "\n\n", "\n1. ", "\n2. ", "\n3. ", "\n## ", "\n- ", "\t", "\r", "\x0c", "Wandering Monsters\n"),
    *("Appendix\n", "see area 2", "half a dozen", "hp 4, 5", "AC 6", "HD 1", "ML 7", "Orc: AC 6, HD 1, ML 8"),
    *("5 HP, 8 STR, 9 DEX, 7 WIL", "**", "<b>", "](", "twenty", "99999", "2d4", "d0", "1-6", "Hall", "hp"),
    *("of", "the", "and", "as", "orc", "orcs", "giant", "rat", "guards", "wolves", "lurk", "statue", "dead"),
    *"_(),.:-'\"#|xa03²٣İﬁ",
]


@pytest.mark.parametrize("seed", range(20))
def test_any_text_gives_rooms_that_agree_with_themselves_or_a_refusal(seed):
    rng = random.Random(seed)
    for _ in range(25):
        text = "".join(rng.choice(PIECES) + rng.choice(("", " ", " ")) for _ in range(rng.randrange(150)))
        try:
            steps = list(read_slowly(rng.choice((text, adventure(text)))))
        except MoraleError:
            continue
        shares = [share for share, _, _ in steps]
        assert shares == sorted(shares)
        assert shares[-1] == 1
        for room in (room for _, room, _ in steps if room):
            assert tuple(each.creature for each in room.mentions) == room.creatures + room.maybe
            for each in room.mentions:
                assert 0 <= each.name[0] <= each.name[1] <= len(room.text)
                assert 0 <= each.sentence[0] <= each.sentence[1] <= len(room.text)
            assert all(at < len(room.creatures) for row in room.rows for at in row.creatures)


@pytest.mark.parametrize(
    "prose",
    [
        "If pressed, she admits that a troll lives upstream.",
        "- **If the bell rings:** The ghouls flee the hill.",
        "To get the password, you must bribe a goblin.",
        "Two bronze griffons flank the stair.",
        "Being a goblin is hard work.",
    ],
)
def test_news_consequences_tasks_and_ornaments_are_only_offered(prose):
    room = porch(prose)
    assert (len(room.creatures), len(room.maybe)) == (0, 1)


@pytest.mark.parametrize(
    ("prose", "counts"),
    [
        ("Lifting the lid reveals two ghouls.", [2]),
        ("If the bell rings, four ghouls attack.", [4]),
        ("Two stone golems flank the stair.", [2]),
        ("Two stone gargoyles attack.", [2]),
        ("Here are two guards, an orc and a gnoll.", [1, 1]),
        ("Here are two guards and two orcs.", [2, 2]),
        ("Here lurks a green slime (or an otyugh, aboleth or the like).", [1]),
    ],
)
def test_creatures_in_like_sentences_are_there_and_counted_once(prose, counts):
    assert [each.count for each in porch(prose).creatures] == counts


@pytest.mark.parametrize(
    "prose",
    [
        "**Painted door** (lions and bears).",
        "Whoever drinks will smell like a troll.",
        "The box hides a scroll of protection from demons.",
    ],
)
def test_a_decoration_a_comparison_or_a_charm_is_not_even_offered(prose):
    room = porch(prose)
    assert not room.creatures
    assert not room.maybe
