"""The evening's recap, on the home."""

import re
import time
from random import Random

import pytest

from morale.play.campaign import copies, deeds, fights, party, prisoners, rooms, runaways, undo
from morale.play.campaign.adventures import room_key
from morale.play.campaign.deeds import Deed
from morale.play.campaign.places import fight_at, room_at
from morale.play.campaign.recap import recap
from morale.play.campaign.state import PARTY
from morale.play.fight.casualties import Mark
from morale.play.fight.movement import FallIn, Rally
from morale.play.fight.roster import Edit, Join
from morale.play.fight.state import Spec, Status
from morale.play.party.followers import HistoryEntry, body_of
from tests.store.devices import fixture
from tests.web.fake import Tab
from tests.web.page import run_on
from tests.web.referee import Referee, fight

GOBLINS = Spec("Goblins", 5, line="AC 6, XP 5")
SLAIN, FLED, TAKEN, UP = Status.SLAIN, Status.FLED, Status.SURRENDERED, Status.UP


def shown(tab):
    found = tab.page.first("[data-testid=recap]")
    return run_on(found) if found else ""


def told(tab):
    return shown(tab.go("#/campaign"))


class Evening:
    """Play in the sample dungeon, by the campaign's own steps."""

    def __init__(self):
        self.tab = Referee(fragment="#/campaign").tap("Try a sample dungeon")
        self.campaign, self.adventure = self.tab.campaign, self.tab.key

    def do(self, step, *given):
        return self.tab.read(step, self.campaign, *given)

    def room(self, id):
        return room_key(self.adventure, id)

    def enter(self, id):
        self.key = self.do(rooms.start, self.room(id), self.do(room_at, self.room(id)), Random(0))
        return self

    def meet(self, *specs):
        self.key = self.do(fights.begin, fights.under_house_rules(self.campaign, "bx"), specs)
        return self

    def play(self, event):
        self.do(fights.play, self.key, event)
        return self

    def mark(self, status, *members, group=1):
        return self.play(Mark(group, members, status))

    def group(self, name):
        return next(each.id for each in self.do(fight_at, self.key).groups if each.name() == name)

    @property
    def told(self):
        return told(self.tab)


@pytest.fixture
def clock(monkeypatch):
    """Sets the local day of April 2031, and the hour."""

    class Clock:
        mktime, strftime = time.mktime, time.strftime

        def set(self, day, hour):
            self.now = time.mktime((2031, 4, day, hour, 30, 0, 0, 0, -1))

        def localtime(self, at=None):
            return time.localtime(at or self.now)

    monkeypatch.setattr(deeds, "time", clock := Clock())
    clock.set(5, 20)
    return clock


def test_an_evening_reads_as_prose_and_is_copied_with_its_date(clock):
    evening = Evening().enter(1).mark(SLAIN, 0, 1, 2).mark(FLED, 3, 4)
    evening.enter(3).mark(SLAIN, 0, group=evening.group("Hobgoblin captain")).mark(TAKEN, 0)
    evening.meet(Spec("Wolf", 2)).mark(SLAIN, 0, 1).do(party.hire, "Wat", 0, "", ())
    evening.tab.go("#/campaign").tap("Copy the recap")
    assert evening.tab.host.clipboard.split("\n\n") == [
        "Saturday 5 April 2031",
        "The party entered Toll gate and Counting room. They slew 3 Goblins, the Hobgoblin captain and 2 Wolves, "
        "put 2 Goblins to flight, and took one of the Hobgoblins prisoner.",
        "Wat was hired.",
        f"The defeated are worth {5 * 5 + 35 + 15} XP. That leaves out 2 Wolves, with no XP printed.",
    ]


def test_there_is_none_until_something_happens_or_once_it_is_undone():
    evening = Evening().meet(GOBLINS)
    assert evening.told == ""
    before = evening.mark(SLAIN, 0, 1).told
    evening.do(undo.undo, evening.key)
    assert evening.told == ""
    evening.do(undo.redo, evening.key)
    assert evening.told == before == "The party slew 2 Goblins. The defeated are worth 10 XP."


def test_corrections_net_out():
    evening = Evening().meet(GOBLINS, Spec("Bats", 3)).mark(SLAIN, 0, 1, 2).mark(UP, 2).mark(FLED, 3, 4)
    evening.play(Rally(1, True, "")).mark(SLAIN, 0, group=2).do(fights.remove, evening.key, 2)
    evening.play(Edit(1, Spec("Orcs", 5, line="XP 10")))
    assert evening.told == "The party slew 2 Orcs. The defeated are worth 20 XP."


def test_xp_by_the_hit_point_needs_hit_points():
    line = "XP 20 + 2/hp"
    evening = Evening().meet(Spec("Gnolls", 3, hit_points=(9, 4, 7), line=line), Spec("Ogre", line=line))
    evening.mark(SLAIN, 0, 2).mark(SLAIN, 0, group=2)
    assert f"worth {2 * 20 + 2 * (9 + 7)} XP. That leaves out the Ogre" in evening.told


def test_runaways_who_fall_in_with_others_and_are_slain_count_once():
    evening = Evening().meet(GOBLINS).mark(FLED, 0, 1, 2)
    first = evening.key
    evening.meet(GOBLINS).do(fights.send_to_fight, first, {1: [0, 1, 2]}, evening.key)
    evening.play(FallIn(evening.group("Goblins B"))).mark(SLAIN, 0, 5, 6)
    assert evening.told == (
        "The party slew 3 Goblins and put one of the Goblins to flight. The defeated are worth 20 XP."
    )


def test_runaways_earn_nothing_on_a_later_evening_and_the_earlier_is_a_tap_away(clock):
    evening = Evening().meet(GOBLINS).mark(FLED, 0, 1)
    clock.set(12, 20)
    evening.play(Edit(1, GOBLINS._replace(name="Imps")))
    evening.key = evening.do(runaways.meet, evening.key)
    assert evening.mark(SLAIN, 0, 1).told == "The party slew 2 Imps."
    assert shown(evening.tab.tap("Earlier evening")).startswith("The party put 2 Goblins to flight.")
    assert shown(evening.tab.tap("Later evening")) == "The party slew 2 Imps."


def test_a_prisoner_was_taken_whatever_follows_and_is_worth_xp_once():
    evening = Evening().meet(GOBLINS).mark(TAKEN, 0, 1, 2, 3)
    lots = [prisoners.Lot(evening.key, 1, (at,)) for at in range(4)]
    fates = (prisoners.release, prisoners.recruit, prisoners.kill, prisoners.escape)
    for lot, name, fate in zip(lots, ("Nib", "Snik", "Gob", "Tat"), fates, strict=True):
        evening.do(prisoners.name, lot, name)
        evening.do(fate, lot)
    assert evening.told == (
        "The party took 4 Goblins prisoner. "
        "Of the prisoners, Nib was released, Snik joined the party, Gob was killed and Tat escaped. "
        "The defeated are worth 20 XP."
    )


def test_followers_are_hired_die_and_quit_and_a_companys_dead_count_once():
    evening = Evening()
    company = evening.do(party.recruit, "Spearmen")._replace(
        company=True, body=(body_of("u" * 6, company=True),)
    )
    keys = [evening.do(party.hire, name, 0, "", ()) for name in ("Wat", "Hans")]
    keys.append(evening.do(party.put, "", company))
    evening.meet(GOBLINS).do(fights.bring_followers, evening.key, keys)
    evening.mark(SLAIN, 0, group=evening.group("Wat")).mark(SLAIN, 0, 1, group=evening.group("Spearmen"))
    evening.meet(GOBLINS).do(party.note, {keys[1]: HistoryEntry(kind="quit")})
    assert evening.told == "Wat, Hans and the Spearmen were hired. Wat and 2 Spearmen died. Hans quit."
    evening.do(undo.undo, PARTY)
    assert "quit" not in evening.told


def test_evenings_that_differ_only_in_secrets_read_the_same():
    def played(secret):
        evening = Evening().enter(1).mark(SLAIN, 0).mark(FLED, 1, 2)
        evening.do(rooms.send, evening.key, {1: [1, 2]}, evening.room(5 if secret else 7))
        lurkers = Spec("Shades" if secret else "Spies", 2, hidden=True, line=f"XP {50 + secret}")
        evening.play(Join("foes", (lurkers, Spec(f"{lurkers.name}’ leader", role="leader"))))
        evening.mark(SLAIN, 0, group=evening.group(f"{lurkers.name}’ leader"))
        if secret:
            evening.mark(SLAIN, 0, group=evening.group("Shades"))
            evening.do(
                rooms.join, evening.room(6), evening.do(room_at, evening.room(6)), evening.key, Random(0)
            )
        return evening.tab.go("#/campaign").tap("Copy the recap").host.clipboard

    assert played(True) == played(False)
    assert "slew one of the Goblins and a leader" in played(True)


def test_play_past_midnight_belongs_to_the_evening_and_an_undo_next_week_reaches_it(clock):
    evening = Evening().meet(GOBLINS).mark(SLAIN, 0, 1)
    clock.set(6, 1)
    assert "slew 4 Goblins" in evening.mark(SLAIN, 2, 3).told
    clock.set(12, 20)
    evening.do(undo.undo, evening.key)
    assert "slew 2 Goblins" in evening.told
    assert "Saturday 5 April" in evening.tab.text()


def test_the_home_reads_no_step_no_fight_and_only_the_last_two_evenings(clock):
    evening = Evening()
    for day in range(1, 6):
        clock.set(day, 20)
        evening.meet(GOBLINS).mark(SLAIN, 0)
    fetched = " ".join(Tab(evening.tab.storage, "#/campaign").host.fetched)
    assert re.findall(r"/deeds/(\d*)", fetched) == ["20310405", "20310404"]
    assert not re.search(r"/step/|(?<!label)/fight:", fetched)


def test_it_survives_a_backup_and_neither_a_duplicate_nor_a_guest_adds_to_it():
    table = fight("bx", name="Orcs", count=4).kill(1, 2)
    link, key, campaign = table.link(), table.key, table.campaign
    table.read(copies.duplicate, campaign, key, "Again")
    table.go(link).kill(1)
    restored = Tab()
    restored.restore(table.back_up())
    assert told(restored) == told(table) == "The party slew 2 Orcs. No XP is printed for 2 Orcs."


def test_a_siege_that_was_played_has_a_line():
    table = Tab(fragment="#/siege/new?strength=100")
    assert told(Tab(table.storage)) == ""
    table.tap("Next day").tap("Next day")
    assert told(table) == "The siege went on for 2 days."


def test_fights_in_two_tabs_both_count():
    first = fight("bx", name="Orcs", count=4).kill(1)
    second = Referee(first.storage).start("bx", name="Rats", count=3).kill(1, 2)
    first.kill(1)
    assert (
        told(first)
        == told(second)
        == "The party slew 2 Orcs and 2 Rats. No XP is printed for 2 Orcs and 2 Rats."
    )


@pytest.mark.parametrize("damage", ["", "{", "7", '[["slain"]]', '[["won","Orcs",1,0,""]]'])
def test_damaged_deeds_do_not_lock_the_home(damage):
    storage = fight("bx", name="Orcs", count=4).kill(1).storage
    storage.disk |= {key: damage for key in storage.disk if "/deeds/" in key}
    assert "Continue" in (home := Tab(storage, "#/campaign")).text()
    assert shown(home) == ""


@pytest.mark.parametrize(
    ("name", "heads", "words"),
    [
        *(("Lizard Man", 2, "2 Lizard Men"), ("Harpy", 3, "3 Harpies"), ("Human", 2, "2 Humans")),
        *(("Undead", 4, "4 Undead"), ("Beetle, Fire", 2, "2 Beetle, Fire"), ("Sir Odo", 1, "Sir Odo")),
        ("Mercenary", 2, "2 Mercenaries"),
    ],
)
def test_names_are_counted_in_plain_english(name, heads, words):
    assert recap([Deed("slain", name, heads)]) == [f"The party slew {words}."]


@pytest.mark.parametrize(
    ("kind", "name", "words"),
    [
        ("slain", "Grishnak", "The party slew Grishnak."),
        ("slain", "Silas", "The party slew Silas."),
        ("slain", "Cave Troll", "The party slew the Cave Troll."),
        ("released", "Orcs", "Of the prisoners, one of the Orcs was released."),
        ("released", "Ogre", "Of the prisoners, the Ogre was released."),
    ],
)
def test_a_kind_takes_an_article_and_a_name_does_not(kind, name, words):
    assert recap([Deed(kind, name)]) == [words]


def test_a_room_is_entered_once_by_its_reaction_or_its_fight():
    evening = Evening()
    evening.tab.send("open", 2).send("react", 2).send("thrown", value=7)
    assert evening.told == evening.enter(2).told == "The party entered Ferryman’s hut."


def test_a_replay_adds_nothing_but_a_duplicate_of_an_untouched_fight_does():
    evening = Evening().meet(GOBLINS)
    fresh = evening.do(copies.duplicate, evening.key, "More")
    replay = evening.mark(SLAIN, 0).do(copies.duplicate, evening.key, "What if")
    evening.mark(SLAIN, 1)
    for evening.key in (replay, fresh):
        evening.mark(SLAIN, 1)
    assert evening.told == "The party slew 3 Goblins. The defeated are worth 15 XP."


def test_a_released_leader_does_not_name_a_hidden_group():
    evening = Evening().meet(Spec("Shades", 2, hidden=True), Spec("Shades’ leader", role="leader"))
    evening.mark(TAKEN, 0, group=2).do(prisoners.release, prisoners.Lot(evening.key, 2, (0,)))
    assert "a leader was released" in evening.told and "Shades" not in evening.told


def test_a_stored_evening_is_retold():
    """Three goblins of 5 XP were slain in the Toll gate, and two fled."""
    table = Tab()
    table.restore(fixture("recap-backup-v2.json"))
    assert told(table) == (
        "The party entered Toll gate. They slew 3 Goblins and put 2 Goblins to flight. "
        "The defeated are worth 25 XP."
    )
