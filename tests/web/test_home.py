"""The campaign's home, and the sample dungeon."""

from tests.web.fake import Tab
from tests.web.referee import Referee, fight


def continued(tab):
    return tab.go(tab.go("#/campaign").page.first("a.continue").attrs["href"])


def sample():
    return Referee(fragment="#/campaign").tap("Try a sample dungeon")


def test_continue_leads_to_what_was_played_last_after_a_new_start():
    table = fight("bx", name="Orcs", count=4).kill(1)
    assert continued(Tab(table.storage, "#/check")).key == table.key


def test_continue_leads_back_to_the_rooms_once_a_rooms_fight_is_over():
    table = sample()
    rooms = table.key
    table.send("start", 1).kill(1, 5)
    assert continued(table).key == rooms


def test_a_fight_under_way_stands_under_its_adventure():
    table = sample().send("start", 1).go("#/campaign")
    adventures = table.page.first("#adventures").html
    assert adventures.index("The Flooded Tollhouse") < adventures.index("1. Toll gate")


def test_every_room_of_the_sample_starts_without_a_question():
    table = sample()
    address, rooms = table.host.fragment, [room.id for room in table.state.rooms if room.foes]
    assert len(rooms) == 7
    for id in rooms:
        assert table.go(address).send("start", id).key.startswith("fight:")
    assert table.go(address).send("start", 3).state.leader("foes").spec.name == "Hobgoblin captain"


def test_throwing_the_sample_away_takes_nothing_of_the_referees():
    table = sample()
    own = table.go("#/fight/new").submit(name="Orcs").host.fragment
    siege = table.go("#/siege/new").send("submit").host.fragment
    table.go("#/more").send("sample").go("#/campaign").tap("Delete the sample")
    assert [each.settings.name for each in table.app.shelf.campaigns()] == ["B/X"]
    assert table.go(own).state.summary[0] == "Orcs"
    assert table.go(siege).problem == ""


def test_a_sample_that_was_thrown_away_comes_back_unplayed():
    table = sample().send("start", 1).kill(1).go("#/campaign").tap("Delete the sample")
    assert not any(room.fight for room in table.go("#/more").send("sample").state.rooms)


def test_the_home_says_when_it_was_backed_up_and_does_it_in_a_tap():
    table = fight("bx", name="Orcs", count=4).go("#/campaign")
    assert "None yet" in table.text()
    assert "Last made today" in table.tap("Back up").text()
    elsewhere = Tab()
    elsewhere.restore(table.host.downloads[-1][1])
    assert continued(elsewhere).state.summary[0] == "Orcs"
