"""A referee's own game at the table: in play, in links and files, and after it is edited or deleted."""

from copy import deepcopy

import pytest

from morale.engine import registry
from morale.store.links.address import Address
from morale.store.records import bin
from morale.store.records.games import keep_game, key_of, own_games
from tests.store.devices import fixture
from tests.web.adventures import MILL, start
from tests.web.fake import bestiary_file
from tests.web.host import FakeStorage
from tests.web.page import attribute
from tests.web.party import story
from tests.web.referee import Referee

DEGREES = {
    "format": 1,
    "name": "Three <degrees>",
    "morale": {
        "dice": "2d6",
        "score": {"usual": 7, "least": 2, "most": 12},
        "triggers": ["first_death", "half_gone", "leader_falls"],
        "modifiers": [{"id": "lair", "name": "In their lair", "value": 2}],
        "bands": [
            {"outcome": "holds"},
            {"from": 1, "outcome": "fall_back", "says": "They give ground."},
            {"from": 3, "outcome": "flee"},
            {"from": 5, "outcome": "surrender"},
        ],
    },
    "reaction": {"dice": "2d6", "bands": [{"outcome": "hostile"}, {"from": 7, "outcome": "friendly"}]},
}
ID = "own_degrees"


def edition(**morale):
    return deepcopy(DEGREES | {"morale": DEGREES["morale"] | morale})


HARSH = edition(bands=[{"outcome": "holds"}, {"from": 1, "outcome": "surrender"}])
# Nothing that was typed for the first edition fits this one.
PERCENTILE = edition(dice="d100", score={"usual": 50, "least": 20, "most": 90}, modifiers=[], leader="none")


@pytest.fixture(autouse=True)
def no_game_outlives_a_test():
    yield
    registry.CARRIED.clear()
    registry.learn({})


def keep(table, data=DEGREES):
    table.go("#/more").read(keep_game, table.app.database, deepcopy(data), ID)
    return table.go("#/more")


def owner(data=DEGREES):
    return keep(Referee(), data)


def restarted(table):
    """A new page knows no game that a link brought. Tabs under test share one Python."""
    registry.CARRIED.clear()
    return table.reload()


def delete(table, *, for_good):
    table.go("#/more").send("delete", key_of(ID))
    if for_good:
        table.read(lambda: bin.purge(table.app.shelf, bin.binned(table.app.shelf)))
    return table.go("#/more")


def listed(table):
    return list(own_games(table.app.database).values())


def picker(table):
    return {
        attribute(group, "aria-label"): [
            attribute(link, "href").removeprefix("#/check/") for link in group.css("a")
        ]
        for group in table.page.all(".picker [role=group]")
    }


def adventure(table):
    table.go(f"#/adventure/new?rules={ID}").send("bestiary", value=bestiary_file())
    return table.send("read", value=MILL).rest().send("keep").rest()


@pytest.mark.parametrize(("total", "outcome"), [(9, "holds"), (11, "fall_back"), (12, "flee")])
def test_its_check_takes_real_dice(total, outcome):
    table = owner().go(f"#/check/{ID}").fill(lair=True)
    assert table.shown("hold-chance") == "5/6"
    assert table.send("total", value=total).reload().shown("outcome") == outcome


def test_its_name_stays_text_on_every_screen():
    table = owner().start(ID)
    for address in ("#/fight", "#/campaign", "#/followers", "#/house", f"#/check/{ID}", "#/fight/new"):
        assert "<degrees>" not in table.go(address).html
        assert "Three <degrees>" in table.text()


def test_it_has_house_modifiers_and_a_players_card():
    table = owner().go(f"#/check/{ID}").save_modifier("Blessed", 1).reload().tick("Blessed:+1")
    assert table.shown("hold-chance") == "13/18"
    assert "They give ground." in table.load(4, 5).send("roll").tap("Show players").text()


def test_its_fight_has_prompts_and_a_forecast():
    table = owner().start(ID, count=4).kill(1).rest()
    assert table.due == {1: {"first_death"}}
    assert table.shown("rout-chance") == "95/144"  # They must pass two checks, each at 7/12.
    assert table.roll(1, 12).members(1) == "ksss"


def test_it_is_the_game_of_a_campaign_with_followers():
    table = owner().go("#/campaign").send("campaigns").tap("New campaign").submit(game=ID)
    table.go("#/followers").send("add").submit(name="Wat", score=9)
    assert table.campaign.settings.game == ID
    assert table.start(ID).tap("+ Wat").prompt(2).check.score == 9


@pytest.mark.parametrize("game", registry.fight_entries())
def test_every_game_keeps_followers(game):
    table = Referee().go(f"#/followers/{game}").send("add").submit(name="Wat").reload()
    assert story(table) == ["hired"]
    assert table.follower("Wat").offers("edit")


def test_its_adventure_travels_in_a_file_with_the_game():
    table = adventure(owner())
    table.send("as_file")
    other = Referee()
    other.restore(table.host.downloads[-1][1])
    assert start(restarted(other), "3a").kill("1.0").roll(1, 10).shown("outcome") == "fall_back"
    assert listed(other) == [DEGREES]


def test_it_is_in_the_backup_and_restoring_twice_adds_nothing():
    table = owner().start(ID, count=4).kill(1)
    address, backup, other = table.host.fragment, table.back_up(), Referee()
    other.restore(backup), other.restore(backup)
    assert listed(other) == [DEGREES]
    assert other.go(address).roll(1, 8).shown("outcome") == "fall_back"


@pytest.mark.parametrize(("good", "bad"), [("2d6", "2x6"), (r"\"version\":1", r"\"version\":99")])
def test_a_game_in_a_backup_that_does_not_open_is_set_aside(good, bad):
    backup, other = owner().back_up().replace(good, bad), Referee()
    other.restore(backup)
    assert listed(other) == [] and "A saved game cannot be opened" in other.go("#/saved").text()


def test_a_backup_overwrites_no_later_edit():
    table = owner()
    backup = table.back_up()
    keep(table, HARSH).restore(backup)
    assert [game["morale"] for game in listed(table)] == [HARSH["morale"], DEGREES["morale"]]


@pytest.mark.parametrize("deleted", [False, True])
def test_a_restored_campaign_plays_the_backups_version_of_its_game(deleted):
    table = owner().enlist(ID, name="Wat").start(ID, count=4).kill(1)
    fight = table.host.fragment
    backup = (delete(table, for_good=False) if deleted else table).back_up()
    other = owner(HARSH)
    other.restore(backup), other.restore(backup)
    assert len(other.app.shelf.campaigns()) == 1
    assert other.go(fight).tap("+ Wat").roll(1, 8).shown("outcome") == "fall_back"
    assert other.tap("Undo").tap("Undo").tap("Undo").members(1) == "uuuu"
    assert other.go(f"#/check/{ID}?roll=8").shown("outcome") == "surrender"


def test_an_edit_alone_makes_no_copy_of_a_campaign_on_restoring():
    table = owner().start(ID, count=4)
    backup = table.back_up()
    keep(table, HARSH).restore(backup)
    assert [each.settings.game for each in table.app.shelf.campaigns()] == [ID]


def test_a_damaged_game_is_named_and_locks_no_other():
    storage = owner().enlist(ID, name="Wat").go("#/check/bx").send("rules", ID).storage
    storage.disk = storage.disk | {key_of(ID): storage.disk[key_of(ID)].replace("2d6", "2x6")}
    assert "Mausritter" in Referee(storage, "#/rules/compare").text()
    for address in ("#/followers", f"#/games/edit/{ID}", "#/house"):
        assert "“Three <degrees>” cannot be opened" in (table := Referee(storage, address)).text()
    assert table.send("rules", "bx").offers("house_rules")


@pytest.mark.parametrize("page", ["check", "reaction", "rules"])
def test_its_pages_lead_to_its_form(page):
    assert f'href="#/games/edit/{ID}"' in owner().go(f"#/{page}/{ID}").html
    assert "#/games/edit" not in owner().go(f"#/{page}/bx").html


def test_a_new_modifier_is_not_on_for_those_who_had_a_removed_one():
    table = owner(edition(modifiers=[])).go(f"#/games/edit/{ID}").tap("Add a morale modifier")
    (first,) = listed(table.tap("Keep this game"))[0]["morale"]["modifiers"]
    fight = table.start(ID, count=4, **{first["id"]: 1}).host.fragment
    table.go(f"#/games/edit/{ID}").tap("Remove modifier 1").tap("Add a morale modifier").tap("Keep this game")
    assert table.go(fight).edit(1).modifiers(1) == []


def test_a_followers_score_has_no_sign():
    loyalty = {
        "dice": "2d6",
        "score": {"usual": 7, "least": 3, "most": 11},
        "bands": HARSH["morale"]["bands"],
    }
    table = owner(DEGREES | {"loyalty": loyalty}).enlist(ID, name="Wat", score=9)
    assert "Fights with morale 9." in table.go("#/followers").follower("Wat").text()


@pytest.mark.parametrize("theirs", [None, HARSH])
@pytest.mark.parametrize(("address", "outcome"), [("check", "fall_back"), ("reaction", "friendly")])
def test_a_checks_link_carries_the_game_and_stores_nothing(theirs, address, outcome):
    link = owner().go(f"#/{address}/{ID}?roll=8").link()
    other = owner(theirs) if theirs else Referee()
    before = dict(other.storage.disk), other.app.shelf.last_game
    assert other.go(link).shown("outcome") == restarted(other).shown("outcome") == outcome
    assert (other.storage.disk, other.app.shelf.last_game) == before


def test_a_game_from_a_link_is_added_only_when_asked():
    link = owner().go(f"#/check/{ID}").link()
    other = Referee().go(link)
    assert listed(other) == [] and "Yours" not in picker(other)
    assert listed(restarted(other.tap("Add it"))) == [DEGREES]
    assert not other.go(link).offers("list_game")


@pytest.mark.parametrize("theirs", [None, HARSH])
def test_a_fights_link_carries_the_game(theirs):
    link = owner().start(ID, count=4).kill(1).link()
    other = owner(theirs) if theirs else Referee()
    assert restarted(other.go(link)).roll(1, 8).shown("outcome") == "fall_back"
    assert listed(other) == ([theirs] if theirs else [])
    assert (other.app.shelf.campaigns(), other.app.shelf.last_game) == ([], "bx")


def test_a_link_without_its_game_or_with_a_damaged_one_says_so():
    assert "not on this device" in Referee().go(f"#/check/{ID}?roll=8").problem
    assert "game in this link" in Referee().go(str(Address(("check", ID), {"own_game": "1.eJw"}))).problem


def test_an_edit_changes_no_past_roll():
    table = owner()
    check = table.go(f"#/check/{ID}").send("total", value=8).host.fragment
    fight = table.start(ID, count=4).kill(1).roll(1, 8).host.fragment
    keep(table, HARSH)
    assert table.go(check).shown("outcome") == table.go(fight).shown("outcome") == "fall_back"
    assert table.kill(1).roll(1, 8).members(1) == "kkss"


def test_an_edit_reaches_the_followers_of_a_fight_under_way():
    table = owner().enlist(ID, name="Wat").start(ID).tap("+ Wat")
    assert table.prompt(2).check.score == 7
    keep(table, edition(score={"usual": 9, "least": 2, "most": 12}))
    assert table.go("#/fight").prompt(2).check.score == 9


def test_an_edit_that_nothing_fits_locks_nothing():
    table = owner().go(f"#/check/{ID}").save_modifier("Blessed", 1).fill(lair=True, score=8)
    rooms = adventure(table).host.fragment
    table.enlist(ID, name="Wat", score=9).start(ID, count=4, score=8, lair=1, led=10).tap("+ Wat")
    fight = table.kill(1).host.fragment
    keep(table, PERCENTILE)
    assert "Edit this group" in table.go(fight).text()
    assert table.edit(1, score=60).roll(1, 61).shown("outcome") == "fall_back"
    table.go("#/followers").follower("Wat").tap("Edit Wat").submit(score=70)
    assert table.go(fight).prompt(2).check.score == 70
    assert "Its morale 7 holds 58%" in start(table.go(rooms), "3a").text()
    assert table.submit(score=58).state.rooms[2].foes[0].corrections == (("score", "58"),)
    assert table.go(f"#/check/{ID}").fill(score=60).shown("hold-chance") == "3/5"


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deleted_games_fights_and_followers_still_play(for_good):
    table = owner().enlist(ID, name="Wat").start(ID, count=4).kill(1)
    fight, other = table.host.fragment, Referee()
    backup = delete(table, for_good=for_good).back_up()
    other.restore(backup)
    for device in (table, other):
        assert restarted(device.go(fight)).roll(1, 8).shown("outcome") == "fall_back"
        assert "Wat" in device.go("#/followers").text()
        assert "Yours" not in picker(device.go("#/check/bx"))


def test_a_game_that_was_never_played_leaves_nothing_behind():
    table = owner().go("#/check/bx").send("rules", ID).fill(score=9)
    assert delete(table, for_good=True).storage.disk == {}
    assert table.go("#/check").problem == "" and table.host.fragment == "#/check/bx"


def test_two_tabs_agree():
    fight = owner().start(ID, count=4).kill(1)
    check = Referee(fight.storage, f"#/check/{ID}?score=7")
    keep(Referee(fight.storage), HARSH)
    assert fight.roll(1, 8).members(1) == "ksss"
    assert check.send("total", value=8).shown("outcome") == "surrender"


def test_the_picker_has_own_and_recent_games_first_and_each_game_once():
    table = owner().go("#/check/bx").send("rules", "knave").send("rules", "osric")
    groups = picker(table)
    assert list(groups.items())[:2] == [("Yours", [ID]), ("Recent", ["osric", "knave"])]
    assert groups["Rules-light"] == ["shadowdark", "cairn", "mausritter", "morkborg"]
    assert sorted(game for games in groups.values() for game in games) == sorted([ID, *registry.PICKER])
    assert 'href="#/games"' in table.html


def test_a_stored_game_of_version_1_opens():
    (storage := FakeStorage()).disk = {key_of(ID): fixture("own-game-v1.json")}
    assert Referee(storage, f"#/check/{ID}?lair=1&roll=12").shown("outcome") == "flee"


def test_links_that_carry_a_game_of_version_1_open():
    check = Referee().go(fixture("own-game-check-link-v1.txt").strip())
    assert (check.shown("hold-chance"), check.shown("outcome")) == ("5/6", "fall_back")
    fight = Referee().go(fixture("own-game-fight-link-v3.txt").strip())
    assert fight.kill(1).roll(1, 10).members(1) == "kkff"
