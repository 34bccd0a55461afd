"""A creature exists once, a tap is one step, and nothing passes between campaigns."""

import pytest

from morale.play.campaign import party, rooms
from morale.play.party import followers
from tests.web.adventures import FAIL, bare, kept, room, start
from tests.web.library import chips
from tests.web.party import company, joined, patron, story, who
from tests.web.referee import Referee, fight

CAVE = """The Cave

1. Mouth
Goblins (4): AC 6; HD 1; hp 4 each; ML 7

2. Kennel
Wolf: AC 7; HD 2; hp 9; ML 8

3. Barracks
Orcs (14): AC 6; HD 1; hp 5 each; ML 8

4. Store
Empty sacks.
"""


@pytest.fixture
def cave():
    return kept(CAVE)


def to_rooms(table):
    return table.go("#/adventure")


def doing(table, key):
    return rooms.state_of(to_rooms(table).campaign, room(table, key))


def standing(table, side="foes"):
    groups = (group for group in table.state.groups if group.side == side)
    return [(group.spec.name, group.standing) for group in groups if group.standing]


def send_to_room(table, group, name):
    return table.send("ask_send", group).tap(name)


def send_on(table, group=1):
    """To a new fight, which it opens."""
    table.send("ask_send", group).tap("A new fight")
    return table.send(*next(each for each in table.controls() if each.action == "follow_them")[:3])


def copy_of(table, key):
    """Duplicates a fight or an adventure, and opens the copy."""
    kind, campaign = key.partition(":")[0], table.go("#/saved").campaign
    before = set(campaign.labels(kind))
    table.send("manage", f"{campaign.id}/{key}").tap("Duplicate")
    (copy,) = set(campaign.labels(kind)) - before
    return table.go("#/" + copy.replace(":", "/"))


def test_survivors_who_are_sent_twice_with_an_undo_between_arrive_once(cave):
    start(cave, "3").mark(1, "Slain", 9).roll(1, FAIL)
    send_to_room(send_to_room(cave, 1, "4. Store").tap("Undo"), 1, "4. Store")
    assert standing(start(to_rooms(cave), "4")) == [("Orcs", 5)]


def test_those_sent_on_cannot_be_overruled_into_standing_in_both_fights():
    table = fight("bx", name="Orcs", count=4).kill(1).roll(1, FAIL)
    first, second = table.host.fragment, send_on(table).host.fragment
    table.go(first).attempt("ask_overrule", 1)
    table.attempt("overrule", value="holds")
    assert standing(table.go(first)) + standing(table.go(second)) == [("Orcs", 3)]


def test_those_left_standing_in_a_room_are_there_when_others_arrive(cave):
    to_rooms(start(cave, "1").kill(1)).send("open", room(cave, "1").id).tap("End it here")
    send_to_room(start(cave, "2"), 1, "1. Mouth")
    assert standing(start(to_rooms(cave), "1")) == [("Goblins", 3), ("Wolf", 1)]


def test_undoing_a_join_in_the_fight_sends_the_room_home(cave):
    to_rooms(start(cave, "1")).send("open", room(cave, "2").id).tap("Join the fight in 1. Mouth")
    assert standing(cave.tap("Undo")) == [("Goblins", 4)]
    assert doing(cave, "2") == "waiting"
    assert standing(start(cave, "2")) == [("Wolf", 1)]


def test_undo_in_an_adventure_takes_back_its_own_last_step(cave):
    there = start(cave, "2").host.fragment
    to_rooms(cave).send("room", room(cave, "4").id).submit(title="Larder")
    to_rooms(cave.go(there).kill(1)).tap("Undo")
    assert (room(cave, "4").title, doing(cave, "2")) == ("Store", "done")
    assert room(cave.tap("Redo"), "4").title == "Larder"


def test_undoing_the_start_of_a_finished_fight_asks_and_takes_back_all_of_it(cave):
    to_rooms(start(cave, "2").kill(1)).tap("Undo")
    assert cave.offers("sure") and doing(cave.send("close"), "2") == "done"
    assert doing(cave.tap("Undo").tap("Undo both"), "2") == "waiting"
    assert doing(cave.tap("Redo"), "2") == "done"


def test_correcting_a_room_corrects_its_fight(cave):
    to_rooms(start(cave, "3")).send("correct", f"{room(cave, '3').id}.0").submit(count=3)
    assert standing(start(cave, "3")) == [("Orcs", 3)]


def test_a_creature_added_to_a_room_that_is_done_can_be_fought(cave):
    to_rooms(start(cave, "2").kill(1)).send("correct", room(cave, "2").id)
    cave.paste("Bats (4): HD 1, AC 6, ML 6").submit().tap("Basic (2d6)")
    assert standing(start(cave, "2")) == [("Bats", 4)]


@pytest.mark.parametrize("was", ["waiting", "fighting"])
def test_finishing_a_room_in_a_copy_leaves_the_original(cave, was):
    here, key = cave.host.fragment, cave.key
    if was == "fighting":
        start(cave, "2")
    assert doing(start(copy_of(cave, key), "2").kill(1), "2") == "done"
    assert doing(cave.go(here), "2") == was


def test_a_death_in_a_copy_of_a_fight_kills_no_follower():
    table = joined()
    assert copy_of(table, table.key).kill(2).members(2) == "k"
    assert who(table).serving


def test_a_follower_killed_in_a_restored_fight_is_dead():
    table, phone = joined(), Referee()
    here = table.host.fragment
    phone.restore(table.back_up())
    assert who(phone.go(here).kill(2)).now.state == "dead"


def test_the_party_follows_its_foes_with_the_losses_it_has_had_since():
    table = company(Referee(), heads=10).enlist("bx", name="Cora").start("bx", count=4).players(3)
    first = table.tap("+ Cora").tap("+ Pikes").host.fragment
    table.send("ask_send", 1).tap("A new fight").send("close").kill(3).mark(4, "Slain", 6)
    (second,) = set(table.campaign.labels("fight")) - {table.key}
    table.send("follow_them", second)
    assert standing(table, "party") == [("Player characters", 3), ("Pikes", 4)]
    assert who(table.go(first), "Cora").now.state == "dead"


def routed_pikes():
    return company(Referee(), heads=6).start("bx").tap("+ Pikes").call(2, FAIL)


def test_a_company_that_rallies_in_two_fights_keeps_its_head_count():
    table = routed_pikes().send("rally_total", 2, 4).start("bx").tap("+ Pikes").call(2, FAIL)
    assert who(table.send("rally_total", 2, 4), "Pikes").now[:2] == ("serving", 6)


def test_a_company_put_back_in_service_has_nobody_left_to_rally():
    table = (
        routed_pikes()
        .go("#/followers")
        .follower("Pikes")
        .tap("Edit Pikes")
        .submit(state="serving")
        .go("#/fight")
    )
    assert not table.offers("ask_rally")
    assert (table.members(2), who(table, "Pikes").now.heads) == ("u" * 6, 6)


def test_reinforcements_count_among_a_companys_heads():
    table = company(Referee(), heads=12).start("bx").tap("+ Pikes").mark(2, "Reinforcements", 3)
    assert who(table.mark(2, "Slain", 12), "Pikes").now[:2] == ("serving", 3)


def test_wounds_from_two_fights_outlast_undo_and_redo_in_the_first():
    table = joined(hit_points=10).hit(2, 3)
    first = table.host.fragment
    table.start("bx").tap("+ Wat").hit(2, 4).go(first).tap("Undo").send("sure")
    assert who(table).now.lost == 0
    assert (who(table.tap("Redo")).now.lost, story(table)) == (7, ["hired", "wounded", "wounded"])


def test_one_who_was_sent_to_a_room_and_died_elsewhere_does_not_arrive(cave):
    start(cave.enlist("bx", name="Wat"), "1").tap("+ Wat")
    send_to_room(cave, 2, "2. Kennel").tap("+ Wat")
    cave.kill(cave.state.groups[-1].id)
    assert standing(start(to_rooms(cave), "2"), "party") == []
    assert who(cave).now.state == "dead"


def test_one_whose_death_is_undone_while_he_is_in_the_bin_comes_back_alive():
    table = joined().kill(2).go("#/followers").follower("Wat").tap("Edit Wat").tap("Remove from the roster")
    table.go("#/fight").tap("Undo").go("#/saved").tap("Bring back Wat").go("#/fight")
    assert (table.members(2), who(table).now.state, story(table)) == ("u", "serving", ["hired"])


def test_one_who_is_disabled_at_no_hit_points_stays_disabled():
    table = new_fight(joined(hit_points=4).players(3).hit(2, 4).mark(2, "Disabled"), "Rats")
    assert standing(table, "party") == [("Player characters", 3)] and not table.offers("join")
    assert (who(table).now.state, story(table)) == ("disabled", ["hired", "wounded", "disabled"])


def test_hit_points_given_in_a_fight_are_kept():
    table = joined().edit(2, hit_points=6).start("bx").tap("+ Wat")
    assert table.state.group(2).hit_points(0) == (6, 6)


@pytest.mark.parametrize(
    ("answer", "state"), [("No, it was a mistake", "serving"), ("Yes, it stands", "dead")]
)
def test_removing_a_dead_follower_from_a_fight_asks_whether_he_died(answer, state):
    table = joined().kill(2).send("remove", 2).tap(answer)
    assert (who(table).now.state, len(table.state.groups)) == (state, 1)


def test_an_offer_taken_from_earlier_rolls_is_as_it_was_and_is_taken_once():
    table = patron(charisma=9).choose("+ Add", "patron").submit(name="Bran", charisma=18).go("#/hiring/bx")
    offer = table.tap("Bran hires (+2)").fill(name="Wat").load(3, 4).send("roll").host.fragment
    table.send("employer", next(iter(table.campaign.labels("patron"))))
    table.send("bring_back", offer).tap("Hire as a follower")
    assert who(table).score == 10
    assert not table.go("#/hiring/bx").send("bring_back", offer).offers("hire")
    assert len(table.send("hire").storage.records("follower")) == 1


def test_two_offers_that_roll_the_same_can_both_be_taken():
    table = Referee()
    for _ in range(2):
        table.go("#/hiring/bx").load(4, 5).send("roll").tap("Hire as a follower")
    assert len(table.storage.records("follower")) == 2


def test_an_offer_is_rolled_with_the_patrons_charisma_as_it_is_now():
    table = patron(charisma=18).go("#/hiring").tap("Ysolde hires (+2)")
    table.go("#/followers").tap("Edit Ysolde").submit(charisma=6).go("#/hiring")
    assert "Ysolde hires (−1)" in table.text()
    assert table.load(3, 4).send("roll").shown("modifier") == "-1"


def test_a_charisma_typed_into_an_offer_is_kept():
    table = Referee(fragment="#/hiring/bx").fill(name="Wat", charisma_modifier=1).load(4, 4).send("roll")
    assert who(table.tap("Hire as a follower")).score == 8


def test_removing_the_patron_of_one_who_left_changes_no_score():
    table = patron(charisma=18).enlist("bx", name="Wat").follower("Wat").tap("Edit Wat").submit(state="left")
    assert who(table.tap("Edit Ysolde").tap("Remove this patron")).score == 10
    assert who(table.follower("Wat").tap("Edit Wat").submit(state="serving")).score == 10


def test_a_blast_that_one_followers_history_cannot_hold_hurts_nobody(monkeypatch):
    table = joined(hit_points=4)
    before = dict(table.storage.disk)
    monkeypatch.setattr(followers, "MOST_ENTRIES", 2)
    assert "limit" in table.send("creature", 2).attempt("damage", value=4)
    assert (table.state.group(2).hit_points(0), table.storage.disk) == ((4, 4), before)


@pytest.mark.parametrize("link", ["#/check/cairn?roll=3", "#/fight/new?rules=cairn&name=Boggart", "shared"])
def test_a_link_in_another_game_changes_nothing_of_mine(link):
    link = fight("cairn").link() if link == "shared" else link
    table = Referee(fragment="#/check").send("rules", "bx?edition=ose").fill(name="Ghoul")
    table.go("#/fight/new").fill(name="Newts").go(link)
    assert table.problem == ""
    assert (table.app.shelf.last_game, table.app.shelf.campaigns()) == ("bx?edition=ose", [])
    assert table.go("#/check").entered("name") == "Ghoul"
    assert table.go("#/fight/new").entered("name") == "Newts"


def test_an_adventures_file_opens_as_a_new_one_each_time(cave):
    original, book = cave.key, bare(cave.state.rooms)
    shared = to_rooms(start(cave, "2").kill(1)).menu("Share as a file").host.downloads[-1][1]
    keys = {original}
    for _ in range(2):
        assert cave.go("#/adventure/new").send("file", value=shared).state.rooms == book
        keys.add(cave.key)
        start(cave, "2").kill(1)
    assert len(keys) == 3


def begin_campaign(table, name, **fields):
    return table.go("#/saved").tap("Campaigns").tap("New campaign").submit(name=name, **fields)


def switch(table, name):
    found = next(each for each in table.app.shelf.campaigns() if each.settings.name == name)
    return table.go("#/saved").tap("Campaigns").send("switch", found.id)


def manage(table, name):
    return table.go("#/saved").tap("Campaigns").tap(f"Manage {name}")


def names(table):
    return sorted(each.settings.name for each in table.app.shelf.campaigns())


def new_fight(table, name):
    return table.go("#/fight/new").submit(name=name, count=4)


@pytest.fixture
def two():
    """Monday has played, and Friday, in the same game, is open and has not."""
    table = begin_campaign(Referee(), "Monday").go("#/check").save_modifier("Blessed", 1).fill(panic=False)
    table.go("#/followers").choose("+ Add", "patron").submit(name="Ysolde").choose("+ Add", "add").submit(
        name="Wat"
    )
    new_fight(table, "Orcs").players(5).tap("+ Wat").mark(1, "Surrendered").mark(1, "Prisoner killed")
    return begin_campaign(table, "Friday")


def at_hand(table):
    """The last fight, the followers, the patrons, the house rules, and what a new fight begins with."""
    last = getattr(table.go("#/fight").app.screen, "key", "") and table.state.group(1).spec.name
    campaign = table.go("#/followers").campaign
    people = [each.name for each in (party.followers(campaign) | party.patrons(campaign)).values()]
    house = chips(table.go("#/check")), table.entered("panic")
    new_fight(table, "Rats")
    return last, people, house, standing(table, "party"), table.state.prisoners_killed


MONDAY = "Orcs", ["Wat", "Ysolde"], (["Blessed:+1"], ""), [("Player characters", 5), ("Wat", 1)], True
UNPLAYED = "", [], ([], "1"), [], False


@pytest.mark.parametrize("reloads", [False, True])
def test_a_new_campaign_has_nothing_of_another_and_switching_finds_that_one_as_it_was(two, reloads):
    assert at_hand(two.reload() if reloads else two) == UNPLAYED
    assert not two.offers("join")
    switch(two.players(2), "Monday")
    assert at_hand(two.reload() if reloads else two) == MONDAY


def test_saved_lists_only_the_open_campaign(two):
    assert "Orcs" not in two.text() and "Orcs" in switch(two, "Monday").text()


def test_renaming_a_campaign_changes_only_its_name(two):
    manage(two, "Monday").submit(name="Tuesday").reload()
    assert (names(two), two.campaign.settings.name) == (["Friday", "Tuesday"], "Friday")
    assert at_hand(switch(two, "Tuesday")) == MONDAY


def test_a_campaign_with_followers_keeps_its_game(two):
    assert "begin a new campaign" in manage(two, "Monday").fill(game="cairn").attempt("submit")


def test_a_campaign_goes_to_the_bin_whole_and_comes_back_whole(two):
    there = switch(two, "Monday").go("#/fight").host.fragment
    assert names(manage(two, "Monday").tap("Delete").reload()) == ["Friday"]
    assert "bin" in two.go(there).problem
    assert at_hand(two) == UNPLAYED
    assert names(two.go("#/saved").tap("Bring back Monday")) == ["Friday", "Monday"]
    assert at_hand(switch(two, "Monday")) == MONDAY


def test_emptying_the_bin_of_one_campaign_leaves_the_other(two):
    gone = new_fight(two, "Rats").campaign.id
    manage(two, "Friday").tap("Delete").tap("Empty the bin").tap("Empty it")
    assert not [name for name in two.storage.disk if gone in name]
    assert at_hand(two.reload()) == MONDAY


def test_ending_a_joined_fight_sends_each_room_its_own(cave):
    start(cave, "1")
    to_rooms(cave).send("reinforce", room(cave, "3").id, room(cave, "1").id)
    to_rooms(cave).send("end_meeting", room(cave, "3").id)
    held = {key: [(g.spec.name, g.standing) for g in room(cave, key).groups] for key in ("1", "3")}
    assert held == {"1": [("Goblins", 4)], "3": [("Orcs", 14)]}


def test_a_corrected_score_reaches_survivors_in_another_room(cave):
    send_to_room(start(cave, "3").mark(1, "Slain", 9).roll(1, FAIL), 1, "4. Store")
    to_rooms(cave).send("correct", f"{room(cave, '3').id}.0").submit(score=10)
    assert start(cave, "4").prompt(1).check.score == 10
    assert standing(cave) == [("Orcs", 5)]


def test_survivors_who_regrouped_can_still_be_sent_to_a_room(cave):
    send_on(start(cave, "3").mark(1, "Slain", 9).roll(1, FAIL))
    send_to_room(cave, 1, "4. Store")
    assert standing(start(to_rooms(cave), "4")) == [("Orcs", 5)]


def test_redo_says_which_later_steps_no_longer_fit(cave):
    start(cave.enlist("bx", name="Wat"), "1").send("join")
    to_rooms(cave).tap("Undo").send("sure")
    cave.go("#/followers").follower("Wat").tap("Edit Wat").submit(name="Walter")
    assert "1 later step could not be redone" in to_rooms(cave).tap("Redo").app.news


def test_a_copy_that_was_played_on_does_not_stand_for_the_backup():
    table = fight("bx", name="Orcs", count=8)
    address, backup = table.host.fragment, table.back_up()
    table.go(address).kill(1).restore(backup)
    original, copy = table.app.shelf.campaigns()
    table.go(f"{address}?campaign={copy.id}").kill(1, 3)
    assert standing(table.reload()) == [("Orcs", 5)]
    assert standing(table.go(f"{address}?campaign={original.id}").reload()) == [("Orcs", 7)]
    table.restore(backup)
    assert len(table.app.shelf.campaigns()) == 3


def test_one_sheet_offers_the_rooms_by_name_after_a_rout(cave):
    start(cave, "3").send("call", 1).roll(1, 11)
    assert cave.shown("send") == ""
    buttons = cave.send("ask_send", "foes").page.all("[data-testid=send-to]")
    places = [each.text(deep=False) for each in buttons]
    assert places == ["1. Mouth", "2. Kennel", "4. Store", "A new fight"]
