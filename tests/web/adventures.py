"""Two small adventures, and ways to keep and run them."""

from tests.web.fake import bestiary_file
from tests.web.referee import Referee

FAIL = 11
MILL = """The Drowned Mill

1. Sluice gate
Rusted chains hang over the race.
Reed men (2d4): AC 7; HD 1; hp 4 each; ML 7

2. Flour loft
Nothing but dust and a secret ledger.

3a. Wheel pit
Mud folk (8): AC 6; HD 1-1; hp 3 each; ML 7 (9 with chief)
Mud chief: AC 4; HD 3; hp 15; ML 10

4. Eel pool
Old eel: AC 6; HD 4; hp 20
"""
ROAMING = """Wandering Monsters
Newts (2d4): AC 7; HD 1; ML 6
Mud folk (4): AC 6; HD 1; ML 7
Mud chief: AC 4; HD 3; hp 15; ML 10
Bandit captain: AC 4; HD 4; hp 20; ML 9

1. Sluice gate
Reed men (3): AC 7; HD 1; ML 7

2. Loft
Dust.
"""


def kept(text=MILL, rules="bx"):
    table = Referee()
    table.folded = True
    table.go(f"#/adventure/new?rules={rules}").send("bestiary", value=bestiary_file())
    return table.send("read", value=text).rest().send("keep").rest()


def stored(table):
    return str([table.storage.data, table.storage.disk])


def bare(rooms):
    return tuple(each.without_prose() for each in rooms)


def room(table, key):
    return next(each for each in table.state.rooms if each.key == key)


def start(table, key):
    return table.send("start", room(table, key).id)


def foes(table):
    return [group.spec.name for group in table.state.groups if group.side == "foes"]
