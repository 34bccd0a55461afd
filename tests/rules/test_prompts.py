"""A fight prompts for a check when the game's Rules page says so, and at no other loss or wound."""

from typing import NamedTuple

import pytest

from morale.engine.registry import PICKER, as_played, has_fights, preset
from tests.rules.checks import checked_at
from tests.web.referee import Referee, fight


class Said(NamedTuple):
    """Words of the page, and what they mean for a group of 12 and for a loner of 12 hit points."""

    words: str
    deaths: tuple[int, ...] = ()
    wounds: tuple[int, ...] = ()
    leader: bool = False
    at_once: bool = False


FIRST_DEATH = Said("a group's first death", deaths=(1,))
FIRST_CASUALTY = Said("a group's first casualty", deaths=(1,))
HALF = Said("half of a group are gone", deaths=(6,))
LEADER = Said("the leader falls", leader=True)
FIRST_WOUND = Said("a loner is first hurt", wounds=(1,))
HALF_HURT = Said("a loner is at half its hit points", wounds=(6,))
QUARTER_LEFT = Said("a quarter of its hit points left", wounds=(9,))
PAGES = {
    "bx": [Said("first death and half gone", (1, 6)), Said("first hurt and at half", wounds=(1, 6))],
    "bx?edition=ose": [Said("first death and half gone", (1, 6))],
    "bx?edition=bfrpg": [Said("first meeting", at_once=True), Said("half strength", (6,), (6,))],
    "adnd1e": [Said("25% and 50% lost", (3, 6), (3, 6)), LEADER],
    "adnd2e": [
        Said("25% and 50% lost", (3, 6), (3, 6)),
        Said("each death after", (7, 8, 9, 10, 11)),
        Said("the leader goes", leader=True),
    ],
    "dnd5e": [Said("at half", wounds=(6,)), Said("half are gone", (6,)), Said("leader is out", leader=True)],
    "acks": [
        Said("a third lost, or a third of a loner's hit points", (4,), (4,)),
        Said("each later round with a loss", tuple(range(5, 12)), tuple(range(5, 12))),
    ],
    "shadowdark": [HALF, HALF_HURT],
    "cairn": [FIRST_CASUALTY, HALF, Said("no hit points left", wounds=(12,))],
    "morkborg": [
        Said("leader is killed", leader=True),
        HALF,
        Said("a third of its hit points left", (), (8,)),
    ],
    "dcc": [FIRST_DEATH, HALF, HALF_HURT],
    "wwn": [FIRST_CASUALTY],
    "osric": [Said("a quarter of a side are gone", (3,)), Said("half of a side are gone", (6,)), LEADER],
    "cyclopedia": [Said("first death on either side", (1,)), HALF, FIRST_WOUND, QUARTER_LEFT],
    "dolmenwood": [FIRST_DEATH, HALF, FIRST_WOUND, QUARTER_LEFT],
    "knave": [HALF, LEADER, HALF_HURT],
    "mausritter": [Said("each round in which one of a side falls or flees", tuple(range(1, 12)))],
}

pytestmark = pytest.mark.parametrize("entry", [entry for entry in PICKER if has_fights(entry)])


def start(entry, **fields):
    id, edition = preset(entry)
    table = fight(id, **edition, **fields)
    assert bool(table.due) == any(said.at_once for said in PAGES[entry])
    for group in list(table.due):
        table.send("wave_off", group)
    return table


def test_the_page_says_it(entry):
    id, edition = preset(entry)
    when = as_played(id, tuple(edition.items())).when
    assert when in Referee(fragment=f"#/rules/{entry}").text()
    assert [said.words for said in PAGES[entry] if said.words not in when] == []


def test_a_group_checks_at_those_deaths(entry):
    found = checked_at(start(entry, count=12).players(4), lambda table: table.kill(1), 11, new_round=True)
    assert found == sorted(death for said in PAGES[entry] for death in said.deaths)


def test_a_loner_checks_at_those_wounds(entry):
    found = checked_at(start(entry, hit_points=12), lambda table: table.hit("1.0", 1), 12, new_round=True)
    assert found == sorted(wound for said in PAGES[entry] for wound in said.wounds)


def test_the_leaders_death_is_a_reason_of_its_own_only_where_the_page_says_so(entry):
    reasons = start(entry, count=12, with_leader=1).kill(2).due.get(1, ())
    assert ("leader" in reasons) == any(said.leader for said in PAGES[entry])
