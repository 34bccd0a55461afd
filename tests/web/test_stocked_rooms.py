"""What the adventure screens make of a reading. The rooms are made by hand, so the reader plays no part."""

import pytest

from morale.creatures.creature import Creature
from morale.creatures.reader.rooms.room import Mention, Room, TableRow
from morale.play.adventure.events import Answer
from morale.play.adventure.state import Adventure, Foe
from morale.play.adventure.state import Room as KeptRoom
from tests.web.adventures import foes, room, start, stored
from tests.web.fake import bestiary_file
from tests.web.library import with_own
from tests.web.referee import Referee


def read(key, title, text, sure=(), maybe=(), **more):
    def mention(creature, is_sure):
        at = text.index(creature.name)
        sentence = text.rfind(".", 0, at) + 1, text.index(".", at) + 1
        figures = "here" if creature.morale else "none"
        return Mention(creature, (at, at + len(creature.name)), sentence, is_sure, figures)

    mentions = (*(mention(each, True) for each in sure), *(mention(each, False) for each in maybe))
    return Room(key, title, tuple(sure), tuple(maybe), text, mentions, **more)


NEWTS = Creature("newts", 3, morale=6, morale_dice="2d6")
ROWS = (
    TableRow(1, 2, "Three newts.", (0,)),
    TableRow(3, 7, "A bell tolls."),
    TableRow(8, 8, "Two snarks.", (1,)),
)
ROOMS = (
    read(
        "1",
        "Kennel",
        "Straw rots here. Two **wolves** gnaw a <boot>.",
        [Creature("wolves", 2, hit_points=(9, 7))],
    ),
    read("2", "Pantry", "Four snarks squabble over a ham.", [Creature("snarks", 4)]),
    read("3", "Stair", "A snark dozes on the landing.", [Creature("snark", 1)]),
    read("4", "Crypt", "Candles gutter. A ghoul may lurk below. Wax pools.", maybe=[Creature("ghoul", 1)]),
    read(
        None,
        "Wandering monsters",
        "1-2 Three newts.\n3-7 A bell tolls.\n8 Two snarks.",
        [NEWTS, Creature("snarks", 2)],
        die="1d8",
        rows=ROWS,
    ),
    Room(None, "Appendix", (Creature("Wolf spirit", morale=11, morale_dice="2d6"),), appendix=True),
)
PROSE = ("Straw", "squabble", "dozes", "lurk", "bell tolls", "Three newts")


@pytest.fixture(autouse=True)
def known(monkeypatch):
    """The names that the reader was last told to look for."""
    names = []

    def read_slowly(text, known=()):
        names[:] = known
        return ((1.0, each, ()) for each in ROOMS)

    monkeypatch.setattr("morale.web.adventure.new.read_slowly", read_slowly)
    return names


def pasted(table=None):
    table = table or Referee()
    table.folded = True
    return table.go("#/adventure/new?rules=bx").send("read", value="The Old Lodge").rest()


def kept(table=None):
    return pasted(table).send("bestiary", value=bestiary_file()).rest().send("keep").rest()


def test_a_named_creature_takes_the_bestiarys_figures_and_keeps_its_own_count_and_hit_points(known):
    table = kept().reload().send("open", 1)
    wolves = room(table, "1").foes[0].creature
    assert (wolves.count, wolves.hit_points, wolves.morale) == (2, (9, 7), 8)
    assert "from Basic Fantasy" in table.text() and "Giant Ant" in known
    assert foes(start(table, "1")) == ["Wolves"]


def test_the_referees_own_creature_comes_before_the_bestiarys(known):
    table = kept(with_own(name="Wolf", score=5)).send("open", 1)
    assert room(table, "1").foes[0].creature.morale == 5
    assert "from your creatures" in table.text() and "Wolf" in known


@pytest.mark.parametrize("fetched", [True, False])
def test_keep_waits_for_the_bestiary_and_goes_on_without_one_that_cannot_be_fetched(fetched):
    table = pasted().send("keep")
    assert table.host.asked == ["bestiary"] and "Reading" in table.text()
    table.send("bestiary", value=bestiary_file() if fetched else "").rest()
    assert room(table, "1").foes[0].source == ("book" if fetched else "none")


def test_a_monster_with_no_figures_is_asked_about_once_and_one_undo_takes_the_answer_back():
    table = kept()
    here, before = table.host.fragment, table.state
    assert "One answer serves" in start(table, "2").text()
    assert "in doubt" not in table.submit(score=9, count=5).text()
    assert table.send("undo").state == before
    start(table, "2").submit(score=9, count=5)
    snark = start(table, "3").state.groups[-1]
    assert (snark.spec.name, len(snark.members), dict(snark.spec.values)["score"]) == ("Snark", 1, "9")
    assert foes(table.go(here).load(8).send("roll_table", 5)) == ["Snarks"]


def test_an_answer_leaves_alone_a_namesake_that_has_a_score_of_its_own():
    asked = Foe(Creature("Guard"), source="elsewhere")
    other = asked._replace(creature=Creature("Guards", morale=10))
    adventure = Adventure("Keep", "bx", (KeptRoom(1, foes=(other, asked)),))
    after = Answer(asked, None, (("score", "6"),)).apply(adventure)[0]
    assert [foe.corrections for foe in after.rooms[0].foes] == [(), (("score", "6"),)]


def test_the_answer_may_be_another_creatures_figures():
    table = start(kept(), "2").pick("Wolf spirit").send("submit")
    snark = room(table, "3").foes[0].creature
    assert (snark.name, snark.count, snark.morale) == ("snark", 1, 11)


def test_a_maybe_is_offered_beside_its_sentence_and_its_room_never_looks_empty():
    table = kept()
    assert "maybe 1 ghoul" in table.text() and "finished" not in table.html
    assert "1 ghoul: here? A ghoul may lurk below. Yes No" in table.send("open", 4).text()
    crypt = room(table.send("maybe", "4.1", "no"), "4")
    assert (crypt.foes, crypt.maybe) == ((), ())
    assert foes(start(table.send("undo").send("maybe", "4.1", "yes"), "4")) == ["Ghoul"]


def test_an_opened_room_shows_its_text_with_its_creatures_marked():
    table = kept().reload()
    assert "Straw" not in table.html
    assert "Straw rots here. Two <mark>wolves</mark> gnaw a &lt;boot&gt;." in table.send("open", 1).html


def test_the_text_is_in_a_backup_and_in_nothing_that_is_shared():
    table = kept()
    here = table.host.fragment
    table.load(4).send("roll_table", 5)
    shared = table.menu("Share as a file").host.downloads[-1][1]
    assert not [words for words in PROSE if words in shared + str(table.log)]
    theirs = Referee(fragment="#/adventure/new").send("file", value=shared)
    assert "maybe 1 ghoul" in theirs.text() and "3–7 No creature" in theirs.send("open", 5).text()
    # A fight's links and cards are made from the fight.
    for fight in (start(table, "1").state, table.go(here).load(1).send("roll_table", 5).state):
        assert not [words for words in PROSE if words in repr(fight)]
    restored = Referee()
    restored.restore(table.back_up())
    assert room(restored.go(here), "1").text == ROOMS[0].text and "Straw" in stored(restored)


def test_the_appendix_is_no_room_and_is_found_first_only_within_its_adventure():
    table = kept().reload()
    assert len(table.state.rooms) == 5
    assert table.send("correct", 1).search("wolf").found[0] == "Wolf spirit"
    start(table.send("close"), "1").reload()
    assert table.tap("Add foes").search("wolf").found[0] == "Wolf spirit"
    assert "Wolf spirit" not in table.go("#/check").search("wolf").found


def test_a_table_rolls_its_own_die_and_a_row_with_no_creature_shows_its_words():
    table = kept()
    here = table.host.fragment
    assert table.load(7).tap("Roll 1d8").app.news == "Rolled 7 on 1d8: A bell tolls."
    assert table.host.fragment == here and len(table.page.all(".table-row[aria-current]")) == 1
    assert foes(table.tap("2")) == ["Newts"] and table.app.news == "Rolled 2 on 1d8: 3 newts"


def test_a_table_can_be_rolled_while_its_last_fight_is_open():
    table = kept()
    here = table.host.fragment
    first = table.load(1).tap("Roll 1d8").host.fragment
    second = table.go(here).load(2).tap("Roll 1d8").host.fragment
    assert len({here, first, second}) == 3
    assert table.go(here).send("open", 5).tap("Resume").host.fragment == second
    assert foes(table.go(first)) == ["Newts"]


@pytest.mark.parametrize(
    ("typed", "refusal"), [("9", "no row for 9"), ("", "as a number"), ("x", "as a number")]
)
def test_a_real_roll_that_is_not_on_the_table_is_refused(typed, refusal):
    assert refusal in kept().attempt("roll_table", "5.real", typed)


@pytest.mark.parametrize(("typed", "title"), [("wolf", "Kennel"), ("ghouls", "Crypt")])
def test_a_room_is_found_by_the_singular_or_the_plural_of_its_creatures(typed, title):
    text = kept().send("look", value=typed).text()
    assert title in text and "Pantry" not in text
