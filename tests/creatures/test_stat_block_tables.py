"""Tables with a row for each creature, and Obsidian's statblocks. All are invented."""

import pytest

from morale.creatures.reader.blocks import reading

BAND = [("Reaver", "1", 8), ("Skulker", "1", 7), ("Brute", "4", 10)]


def read(text, skipped=0):
    found = reading(text)
    assert len(found.skipped) == skipped
    return [(each.name, each.hit_dice and str(each.hit_dice), each.morale) for each in found.creatures]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tHD\tML\tNotes\nReaver\t1\t8\tspears\nSkulker\t1\t7\tBows.  Hates light\nBrute\t4\t10\tclub",
        "Name\tHD\tML\tNotes\nReaver\t1\t8\nSkulker\t1\t7\tbow | knife\nBrute\t4\t10\tclub",
        'Name,HD,ML,Notes\nReaver,1,8,"spears\nand nets"\nSkulker,1,7,bows\nBrute,4,10,club',
        'Name\tNotes\tHD\tML\r\nReaver\t"spears\r\n\r\nML 2"\t1\t8\r\nSkulker\t\t1\t7\r\nBrute\t"club\t4\t10',
        '"Name"\t"HD"\t"ML"\n"Reaver"\t"1"\t"8"\n"Skulker"\t"1"\t"7"\n"Brute"\t"4"\t"10"',
        "Name,Hit dice,Morale,Notes\nReaver,1,8,spears, nets\nSkulker,1,7\nBrute,4,10,club,,",
        "Name,Gear,HD,ML\nReaver,spears, nets,1,8\nSkulker,,1,7\nBrute,club,4,10",
        "Band;Name;HD;ML\nRed;Reaver;1;8\n;Skulker;1;7\n;Brute;4;10",
        "|Name|Gear|HD|ML|\n|-|-|-|-|\n| Reaver | a \\| b | 1 | 8 |\n| Skulker | a | b | 1 | 7 |\n|Brute||4|10|",
        "Name     HD  ML  Notes\nReaver   1   8\nSkulker  1   7   Bows.  Hates light\nBrute    4   10  club",
        "Name\tHD\tML\nReaver\t1\t8\nSkulker\t1\t7\nBig ones\nBrute\t4\t10",
        "Our foes,,\n,,\nName,HD,ML\nReaver,1,8\nSkulker,1,7\nBrute,4,10\nThey come at dusk, or later, by boat.",
        "1d6\tFoe\tHD\tML\n1-3\tReaver\t1\t8\n4-5\tSkulker\t1\t7\n6\tBrute\t4\t10",
        "| HD | ML |\n| Reaver | 1 | 8 |\n| Skulker | 1 | 7 |\n| Brute | 4 | 10 |",
        "Name Hit Dice Armor Class Morale\nReaver 1 6 [13] 8\nSkulker 1 7 [12] 7\nBrute 4 5 [14] 10",
        "Name\tHD\tML\nReaver\t1\t8\nSkulker\t1\t7\nBrute: AC 5, HD 4, ML 10",
    ],
)
def test_no_row_is_lost(text):
    assert read(text) == BAND


@pytest.mark.parametrize("over_names", ["", "Fen Folk ", "Name "])
def test_single_spaces_are_enough_where_the_head_makes_them_certain(over_names):
    text = (
        f"{over_names}HD AC Atk. Dmg. Shock Move ML Inst. Skill Save\n"
        "Eel Catcher or Guide 1 12a +1 Wpn Wpn 30' 7 4 +1 15+\n"
        "Reed Queen 7 17 +9 x2 Wpn+3 Wpn+3/- 30' 10 2 +2 12+\n"
        "Heron, Dire 3 13 +4 x2 1d6 None 50' fly 8 5 +1 14+"
    )
    assert read(text) == [("Eel Catcher or Guide", "1", 7), ("Reed Queen", "7", 10), ("Heron, Dire", "3", 8)]


@pytest.mark.parametrize(
    "text",
    [
        "Name AC HD ML\nReaver 6 1 8\nMud Lurker 2 9\nSkulker 7 1 7\nBrute 5 4 10",
        "Name  AC  HD  ML\nReaver  6  1  8\nMud Lurker    2  9\nSkulker  7  1  7\nBrute  5  4  10",
        "Name\tHD\tML\nReaver\t1\t8\nMud Lurker\t2\t9\t3\nSkulker\t1\t7\nBrute\t4\t10",
    ],
)
def test_a_row_in_doubt_is_named_and_the_rest_are_read(text):
    assert read(text, skipped=1) == BAND
    assert "Mud Lurker" in reading(text).skipped[0]


def test_a_row_with_no_name_and_no_figure_is_no_creature():
    assert read("Name,Count,HD,ML\n,(each),,\nReaver,4,1,8") == BAND[:1]


FENCE = """```statblock
name: Newt, Giant
layout: BFRPG
ac: "6 [13]"
hit_dice: "3+1**"
hp: 14
stats: ["3+1**", "14", "6 [13]", "+3"]
moral: "7 (9)"
roll-moral: 2d6
traits:
  - name: Brood
    desc: "The young are HD 1, ML 5."
```
"""
FRONT = "---\nstatblock: inline\nname: Newt, Giant\ntags:\n  - monster\n---\n\n"
AGES = "\nAn old one has more hit dice.\n\n| Age | 1 | 2 |\n|---|---|---|\n| Hit Dice | 3 | 4 |\n| Attack | +3 | +4 |\n"


@pytest.mark.parametrize(
    "text",
    [
        FENCE,
        FRONT + FENCE + AGES,
        (FRONT + FENCE).replace("\n", "\r\n"),
        "".join(f"> {line}\n" for line in FENCE.splitlines()),
        FENCE.removesuffix("```\n"),
        FENCE.replace("```statblock", "---\nstatblock: true").replace("```", "---"),
    ],
)
def test_a_statblock_gives_one_creature(text):
    (newt,) = reading(text).creatures
    assert (newt.name, str(newt.hit_dice), newt.hit_points) == ("Newt, Giant", "3+1", (14,))
    assert (newt.morale, newt.morale_dice, newt.wisdom) == (7, "2d6", None)


@pytest.mark.parametrize(("saves", "wisdom"), [("", -1), ("saves:\n  - dexterity: 4\n  - wisdom: 2\n", 2)])
def test_a_5e_statblock_gives_wisdom_and_hit_points(saves, wisdom):
    text = "```statblock\nname: Toll Ogre\nac: 12\nhp: 45\nhit_dice: 6d10 + 12\n"
    text += f"stats: [18, 9, 15, 6, 8, 7]\n{saves}cr: 2\n```"
    (ogre,) = reading(text).creatures
    assert (ogre.name, ogre.hit_points, ogre.hit_dice_from, ogre.wisdom) == (
        "Toll Ogre",
        (45,),
        "hit_points",
        wisdom,
    )


def test_a_shadowdark_statblock_gives_level_and_wisdom():
    text = (
        '```statblock\nname: Ash Ape\nac: "12"\nlevel: "4"\nhp: 19\nattributes: [3, 1, 1, -2, "-1", 0]\n```'
    )
    (ape,) = reading(text).creatures
    assert (str(ape.hit_dice), ape.hit_dice_from, ape.hit_points, ape.wisdom) == ("4", "level", (19,), -1)


def test_statblocks_and_other_blocks_keep_their_order():
    text = f"Reaver: HD 1, ML 8\n{FENCE}\n---\nName: Brute\nHD: 4\nML: 10\n---\n"
    assert read(text) == [BAND[0], ("Newt, Giant", "3+1", 7), BAND[2]]


def test_a_statblock_that_only_names_a_monster_is_reported():
    found = reading("```statblock\nmonster: Fen Hag\n```")
    assert not found.creatures and "Fen Hag" in found.skipped[0]
