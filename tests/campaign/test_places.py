"""Ways in which a creature could be lost, doubled or raised from the dead."""

from random import Random

import pytest

from morale.core.errors import MoraleError
from morale.play.adventure.state import Adventure, Room
from morale.play.campaign import adventures, fights, party, rooms, undo
from morale.play.campaign.places import fight_at, room_at
from morale.play.campaign.state import PARTY, Settings
from morale.play.fight.casualties import Mark
from morale.play.fight.movement import Promote
from morale.play.fight.roster import Join, Reinforce
from morale.play.fight.state import MOST_GROUPS, Spec, Status
from morale.play.party.followers import HistoryEntry, Patron, body_of
from morale.store.records import bin
from tests.campaign.device import opened
from tests.campaign.moves import foe

ORCS, WAT = 1, 2


class Table:
    """Four orcs fight Wat, a follower. In an adventure, a room holds three rats."""

    def __init__(self):
        self.tab = opened({})
        self.campaign = self.tab.shelf.unmade(Settings("Tuesdays", "bx"))
        self.fight, self.wat = self.begin("Orcs"), party.hire(self.campaign, "Wat", 0, "", ())
        fights.bring_followers(self.campaign, self.fight, [self.wat])
        cellar = Room(1, "1", foes=(foe("Rats", 3, 1),))
        self.room = adventures.room_key(
            adventures.begin(self.campaign, Adventure("Caves", "bx", (cellar,))), 1
        )

    def begin(self, name):
        empty = fights.under_house_rules(self.campaign, "bx")
        return fights.begin(self.campaign, empty, [Spec(name, 4)], party=False)

    def play(self, event):
        fights.play(self.campaign, self.fight, event)

    def start_room(self):
        return rooms.start(self.campaign, self.room, room_at(self.campaign, self.room).waiting, Random(0))

    def members(self, key):
        """As a new tab reads them."""
        fight = fight_at(opened(self.tab.disk).shelf.campaign(self.campaign.id), key)
        return {group.name(): group.members for group in fight.groups}


@pytest.fixture
def table():
    return Table()


def test_a_newcomer_does_not_take_the_seat_of_a_follower_whom_undo_brings_back(table):
    fights.bring_followers(table.campaign, there := table.begin("Bats"), [table.wat])
    table.play(Join("foes", (Spec("Ogre"),)))
    undo.undo(table.campaign, there)
    assert table.members(table.fight) == {"Orcs": "uuuu", "Wat": "u", "Ogre": "u"}


def test_a_new_leader_does_not_take_the_seat_of_a_follower_in_the_bin(table):
    bin.delete(table.tab.shelf, name := table.campaign.prefix + table.wat)
    table.play(Promote(ORCS, "Chief"))
    bin.bring_back(table.tab.shelf, name)
    assert table.members(table.fight) == {"Orcs": "uuu", "Wat": "u", "Chief": "u"}


def test_empty_seats_cannot_make_a_fight_too_large_to_open(table):
    fights.bring_followers(table.campaign, table.begin("Bats"), [table.wat])
    table.play(Join("foes", tuple(Spec(f"Imp {n}") for n in range(MOST_GROUPS - 2))))
    with pytest.raises(MoraleError, match="at most 50 groups"):
        table.play(Join("foes", (Spec("Ogre"),)))
    assert len(table.members(table.fight)) == MOST_GROUPS - 1


@pytest.mark.parametrize("status", [Status.UP, Status.SLAIN])
def test_one_follower_is_never_reinforced_into_several(table, status):
    table.play(Mark(WAT, (0,), status))
    with pytest.raises(MoraleError, match="Wat is one follower"):
        table.play(Reinforce(WAT, 2))


@pytest.mark.parametrize("status", [Status.FLED, Status.SURRENDERED, Status.SLAIN])
def test_a_follower_who_is_gone_cannot_quit_and_so_vanish(table, status):
    table.play(Mark(WAT, (0,), status))
    with pytest.raises(MoraleError, match="no longer serves"):
        party.note(table.campaign, {table.wat: HistoryEntry(kind="quit")})
    assert table.members(table.fight)["Wat"] == status


def test_a_follower_who_died_while_waiting_in_a_room_does_not_rise_for_its_fight(table):
    rooms.send(table.campaign, table.fight, {WAT: [0]}, table.room)
    party.put(table.campaign, table.wat, table.campaign.get(table.wat).becoming("dead"))
    assert table.members(table.start_room()) == {"Rats": "uuu"}
    assert table.campaign.get(table.wat).now.state == "dead"


def test_removing_a_foe_removes_every_group_of_it_that_waits_in_the_room(table):
    fights.play(table.campaign, table.start_room(), Promote(1, "Rat king"))
    rooms.end(table.campaign, table.room)
    assert len(room_at(table.campaign, table.room).groups) == 2
    rooms.drop_foe(table.campaign, table.room, 1, Random(0))
    assert room_at(table.campaign, table.room).groups == ()


def test_a_fallen_leader_who_is_left_behind_cannot_lock_the_fight(table):
    pikes = party.recruit(table.campaign, "Pikes")._replace(
        company=True, body=(body_of("uuu", company=True),)
    )
    fights.bring_followers(table.campaign, table.fight, [key := party.put(table.campaign, "", pikes)])
    table.play(Promote(3, "Sergeant"))
    table.play(Mark(4, (0,), Status.SLAIN))
    bin.delete(table.tab.shelf, table.campaign.prefix + key)
    table.play(Join("party", (Spec("Captain", role="leader"),)))
    bin.bring_back(table.tab.shelf, table.campaign.prefix + key)
    fights.bring_followers(table.campaign, table.begin("Bats"), [key])
    assert table.members(table.fight) == {"Orcs": "uuuu", "Wat": "u", "Sergeant": "k", "Captain": "u"}


def test_neither_undo_nor_redo_brings_back_a_patron_who_was_deleted_for_good(table):
    key = party.put(table.campaign, "", Patron("Ilse", "bx", 12))
    party.put(table.campaign, key, Patron("Ilse", "bx", 16))
    undo.undo(table.campaign, PARTY)
    bin.delete(table.tab.shelf, table.campaign.prefix + key)
    bin.purge(table.tab.shelf, bin.binned(table.tab.shelf))
    for again in (undo.undo, undo.redo):
        with pytest.raises(MoraleError, match="no longer be"):
            again(table.campaign, PARTY)
    assert party.patrons(table.campaign) == {}
