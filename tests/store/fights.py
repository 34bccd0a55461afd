"""Saved fights: opening them, playing one in two tabs, and knowing the rich one."""

from tests.store.devices import address, upgraded
from tests.web.referee import Referee, fight


def opened(text):
    return upgraded("fight:first", text)


def two_tabs():
    one = fight("bx", name="Goblins", count=8)
    return one, Referee(one.storage, one.host.fragment)


def every_version(table):
    keys = table.storage.records("fight")
    return sorted(Referee(table.storage, address(key)).members(1) for key in keys)


def assert_is_the_rich_fight(table):
    state = table.state
    assert (state.rules, state.round, state.prisoners_killed) == ("bx", 2, True)
    assert [(group.spec.name, group.spec.role, group.members) for group in state.groups] == [
        ("Goblins <b>&", "troops", "kkkuuuuuuu"),
        ("King Grüm", "leader", "u"),
        ("Player characters", "players", "uuuu"),
        ("Wat", "follower", "u"),
        ("Wolves", "troops", "ukf"),
        ("Ogre", "troops", "p"),
    ]
    assert [table.prompt(group).check.score for group in (1, 4, 6)] == [9, 9, 10]
    assert (state.group(5).hit_points(0), state.group(6).spec.hidden) == ((5, 9), True)
    assert table.due == {4: {"called"}}
    for words in ("fights to the end", "In hysterics", "Round 1 save: 5, needing 16: failed"):
        assert words in table.text()
