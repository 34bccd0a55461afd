"""What a rout leaves behind: prisoners, warned rooms, and runaways at large."""

import pytest

from morale.play.adventure.state import Adventure, Room
from morale.play.campaign import adventures, copies
from morale.play.campaign.party import followers
from morale.store.records import bin
from morale.store.records.database import Unread
from tests.campaign.moves import foe
from tests.store.devices import fixture
from tests.web.referee import Referee, fight

PARTY = "#/followers"
# On 2d6: a failure, and no panic.
FAIL = 11


def surrendered(rules="bx"):
    """Of three goblins with 5 hit points, the first is slain and the second has lost 2."""
    table = fight(rules, name="Goblins", count=3, hit_points=5).hit("1.1", 2).kill("1.0")
    return table.mark(1, "Surrendered", 2)


def held(table):
    party = Referee(table.storage, PARTY)
    return [each.label for each in party.controls() if each.action == "prisoners"]


def start_of(table, label):
    return table.send(*next(each for each in table.controls() if each.label.startswith(label))[:3])


def second_goblin(table):
    return start_of(table.go(PARTY), "2 Goblins").tap("#2")


def routed():
    """In room 1, one of three goblins is slain, and two flee with 1 and 4 hit points. Room 2 has four more."""
    table = fight("bx")
    rooms = (Room(1, "1", foes=(foe("Goblins", 3, 1),)), Room(2, "2", foes=(foe("goblins", 4, 1),)))
    key = table.read(adventures.begin, table.campaign, Adventure("Caves", "bx", rooms))
    table.rooms = f"#/adventure/{key.partition(':')[2]}"
    return table.go(table.rooms).send("start", 1).hit("1.1", 3).kill("1.0").roll(1, FAIL)


def test_nothing_shows_until_there_is_something_to_show():
    table = fight("bx", count=3).kill(1)
    assert "Prisoners" not in table.go(PARTY).text() and "Known for" not in table.text()
    assert "At large" not in table.go("#/campaign").text()


def test_those_who_surrender_are_with_the_party_until_that_is_undone_overruled_or_corrected():
    table = fight("bx", name="Goblins", count=3, cornered=1).kill(1).roll(1, FAIL)
    assert held(table) == ["2 Goblins taken in Goblins"]
    assert held(table.send("undo")) == [] and held(table.send("redo"))
    assert held(table.mark("1.1", "Back on its feet")) == ["1 of the Goblins taken in Goblins"]
    assert held(table.overrule(1, "holds")) == []


def test_followers_who_surrender_are_not_the_partys_prisoners():
    assert held(fight("bx").players(3).mark(2, "Surrendered")) == []


def test_a_tap_on_a_prisoner_offers_its_fates_and_no_damage_pad():
    table = surrendered().send("creature", "1.1")
    assert all(map(table.offers, ("release", "recruit", "ask_escape", "execute")))
    assert not table.offers("damage")
    assert table.tap("Wounds, or not a prisoner…").offers("damage")


def test_a_named_prisoner_is_recruited_with_its_wounds_and_undo_in_the_fight_takes_it_all_back():
    here = (table := surrendered()).host.fragment
    second_goblin(table).send("name_prisoner", value="  Snik <b> ").send("recruit").send("thrown", value=12)
    (snik,) = table.read(followers, table.campaign).values()
    assert (snik.name, snik.hit_points, snik.now.lost, snik.score) == ("Snik <b>", 5, 2, 7 + 1)
    assert "Known for mercy: 1 recruited." in table.send("close").text() and len(held(table)) == 1
    assert "1 slain, 1 prisoner (hp 5), 1 recruited (hp 3)" in table.go(here).text()
    table.send("undo")
    assert not table.read(followers, table.campaign) and held(table)[0].startswith("Snik")
    assert "Known for" not in table.go(PARTY).text()


def test_murder_counts_against_an_offer_and_one_who_refuses_is_still_held():
    table = second_goblin(surrendered()).send("execute")
    assert "Known for murder: 1 killed." in table.text()
    start_of(table, "1 of the Goblins").send("recruit").send("thrown", value=9)
    assert table.shown("outcome") == "undecided" and len(held(table)) == 1


def test_the_referee_clears_the_name_and_the_next_murder_brings_it_back():
    table = second_goblin(surrendered()).send("execute").send("reputation", "prisoners_killed", 0)
    assert not Referee(table.storage).start("bx").state.prisoners_killed
    start_of(table.reload(), "1 of the Goblins").send("execute")
    assert "Known for murder: 2 killed." in table.text() and table.start("bx").state.prisoners_killed


def test_with_no_hiring_roll_the_referees_word_recruits():
    table = second_goblin(surrendered("adnd2e")).send("recruit")
    assert [each.name for each in table.read(followers, table.campaign).values()] == ["Goblins #2"]


def test_a_second_tab_cannot_recruit_one_who_was_released():
    table = surrendered()
    other = second_goblin(Referee(table.storage)).send("recruit")
    table.send("prisoners", 1).tap("Release all")
    assert other.attempt("thrown", value=12) == "That prisoner is no longer held."
    assert "was released" in table.attempt("creature", "1.1")


def test_a_duplicate_or_a_link_doubles_no_prisoner_and_a_backup_keeps_them():
    table = surrendered()
    before, link = held(table), table.link()
    table.read(copies.duplicate, table.campaign, table.key, "Copy")
    assert held(table.go(link)) == before
    assert not table.send("prisoners", 1).tap("#2").offers("recruit")
    fresh = Referee()
    fresh.restore(table.send("close").back_up())
    assert held(fresh) == before


def test_prisoners_outlast_their_fight_in_the_bin_and_after():
    table = surrendered()
    before, name = held(table), table.campaign.prefix + table.key
    assert held(table.send("delete", name)) == before
    table.read(bin.purge, table.app.shelf, [bin.Binned(0, name)])
    assert held(table.go(PARTY)) == before
    start_of(table, "2 Goblins").tap("Escaped…")
    assert held(table) == [] and "At large 2 Goblins" in table.go("#/campaign").text()
    assert table.send("at_large").send("meet_again").state.group(1).hit_points(0) == (3, 5)


def test_a_prisoner_who_escapes_to_a_room_warns_it_by_name():
    table = routed().overrule(1, "surrender")
    second_goblin(table).send("name_prisoner", value="Snik").tap("Escaped…").send("send_to_room", 2)
    assert "Warned by Snik" in table.go(table.rooms).text()
    assert "Warned" not in table.send("undo").text() and len(held(table)) == 2


def test_runaways_warn_a_room_and_fall_in_with_their_kind_with_no_check_for_it():
    table = routed().send("ask_send", "foes").send("send_to_room", 2)
    table.go(table.rooms)
    assert "Warned by 2 Goblins" in table.text() and "At large" not in table.text()
    assert "Ran from an earlier fight" in table.send("open", 2).text()
    assert "ran before" in table.send("start", 2).text()
    (group,) = table.tap("Fall in with goblins").state.groups
    assert [group.hit_points(at)[0] for at in range(6)] == [4, 4, 4, 4, 1, 4] and not table.due
    assert table.kill(1).roll(1, 2).kill(1).due == {} and list(table.kill(1).due) == [1]
    assert "Warned" not in table.go(table.rooms).send("reset_room", 2).text()


def test_runaways_do_not_share_a_last_stand_that_they_never_swore():
    table = routed()
    table.go(table.rooms).send("start", 2).call(1, 2).call(1, 2)
    there = table.host.fragment
    table.go(table.rooms).send("at_large").send("send_to_room", 2)
    assert len(table.go(there).state.groups) == 2 and not table.offers("fall_in")


def test_runaways_are_at_large_in_their_adventure_and_are_met_again_with_their_wounds():
    table = routed()
    assert "At large" not in table.go("#/campaign").text()
    assert "At large 2 Goblins" in table.go(table.rooms).text()
    group = table.send("at_large").tap("Meet them again").state.group(1)
    assert (group.members, group.hit_points(0), group.ran) == ("uu", (1, 4), True)
    assert "At large" not in table.go(table.rooms).text()
    assert "At large 2 Goblins" in table.send("undo").text()
    assert "At large" not in table.send("at_large").send("write_off").text()


def test_a_copy_of_a_later_fight_does_not_point_at_the_one_that_they_fled():
    first = (table := routed()).key
    table.go(table.rooms).send("at_large").send("meet_again")
    copy = table.read(copies.duplicate, table.campaign, table.key, "Copy")
    assert first not in table.storage.disk[table.campaign.prefix + copy]


def test_listing_reads_no_fight_but_those_with_prisoners():
    ran = (table := routed()).campaign.prefix + table.key
    for address in (PARTY, table.rooms, "#/campaign"):
        with pytest.raises(Unread):
            Referee(table.storage, address).app.database.get(ran)


def test_a_stored_campaign_opens_with_its_consequences():
    """Snik's fight was deleted for good, after another goblin escaped. Of two orcs, one fled and one was released."""
    table = Referee()
    table.restore(fixture("prisoners-backup-v2.json"))
    assert held(table) == ["Snik Goblins · 1 of 4 hp · taken in 1"]
    assert "Known for mercy: 1 released." in table.go(PARTY).text()
    assert "At large 1 of the Orcs" in table.go("#/campaign").text()
    (key,) = table.campaign.labels("adventure")
    assert "Warned by 1 of the Goblins" in table.go(f"#/adventure/{key.partition(':')[2]}").text()


def test_a_murder_reaches_a_fight_under_way_and_so_do_its_undo_and_a_pardon():
    table = surrendered().start("bx", name="Orcs", count=4, cornered=1).kill(1)
    orcs = table.host.fragment
    second_goblin(table).send("execute")
    assert table.go(orcs).roll(1, FAIL).members(1) == "kuuu"
    table.send("undo").go(PARTY).send("undo")
    assert table.go(orcs).roll(1, FAIL).members(1) == "ksss"
    second_goblin(table.send("undo")).send("execute").send("reputation", "prisoners_killed", 0)
    assert table.go(orcs).roll(1, FAIL).members(1) == "ksss"


def test_what_befalls_a_prisoner_does_not_turn_continue_to_its_fight():
    table = surrendered()
    key, date = table.key, table.campaign.label(table.key).saved
    name, long_ago = f"{table.campaign.prefix}label/{key}", "2001" + date[4:]
    table.storage.disk[name] = table.storage.disk[name].replace(date, long_ago)
    table = Referee(table.storage)
    second_goblin(table).send("release").send("undo")
    second_goblin(table).send("execute")
    assert long_ago in table.storage.disk[name]


def test_a_duplicate_doubles_no_runaway():
    table = fight("bx", name="Goblins", count=3).kill(1).roll(1, FAIL)
    table.read(copies.duplicate, table.campaign, table.key, "Copy")
    assert [each.action for each in table.go("#/campaign").controls()].count("at_large") == 1


def test_a_death_that_is_corrected_is_no_longer_counted_as_a_murder():
    table = surrendered().send("creature", "1.1").send("execute").mark("1.1", "Back on its feet")
    assert "1 killed" not in table.go(PARTY).text()
