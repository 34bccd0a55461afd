"""Each trigger that the rules name is offered exactly once, whenever a group joined.

The oracle shares nothing with the code. It keeps no list of what has fired: a check is due at the moment when a
cause becomes true of a group.
"""

from dataclasses import dataclass, field
from random import Random

import pytest

from tests.effort import runs
from tests.web.referee import fight

HIT_POINTS = 12
GAMES = {
    "moldvay": ("bx", {}),
    "moldvay by side": ("bx", {"count_by": "side"}),
    "ose": ("bx", {"edition": "ose"}),
    "bfrpg": ("bx", {"edition": "bfrpg"}),
    "adnd1e": ("adnd1e", {}),
    "adnd2e": ("adnd2e", {}),
    "dnd5e": ("dnd5e", {}),
}


@dataclass
class Band:
    id: int
    size: int
    slain: int = 0
    fled: int = 0
    damage: int = 0
    # What had befallen the side when it came.
    missed: set = field(default_factory=set)

    @property
    def standing(self):
        return self.size - self.slain - self.fled


def befallen(bands, chief=None):
    heads = sum(band.size for band in bands) + (chief is not None)
    lost = sum(band.slain + band.fled for band in bands) + (chief == "dead")
    facts = {
        "death": chief == "dead" or any(band.slain for band in bands),
        "quarter": lost * 4 >= heads,
        "half": lost * 2 >= heads,
        "chief": chief == "dead",
    }
    return {fact for fact, true in facts.items() if true}


def causes(game, band, bands, chief):
    own = befallen([band])
    side = (befallen(bands, chief) - band.missed) | (own & band.missed)
    lone = band.size == 1
    wounds = {
        name
        for name, least in [("hurt", 1), ("quarter", HIT_POINTS / 4), ("half", HIT_POINTS / 2)]
        if band.damage >= least
    }
    hurt = {f"wound {name}" for name in wounds - {"quarter"}}
    match game:
        case "moldvay":
            return hurt if lone else (own & {"death", "half"}) | ({"death"} if "chief" in side else set())
        case "moldvay by side":
            return hurt | (side & {"death", "half"})
        case "ose":
            return side & {"death", "half"}
        case "bfrpg":
            return {"opposition"} | (hurt - {"wound hurt"} if lone else own & {"half"})
        case "adnd1e":
            return (side | wounds) & {"quarter", "half", "chief"}
        case "adnd2e":
            return ((side | wounds) & {"quarter", "chief"}) | (side & {"half"}) | (hurt - {"wound hurt"})
        case "dnd5e":
            return hurt - {"wound hurt"} if lone else (own & {"half"}) | (side & {"chief"})


@pytest.mark.parametrize("seed", range(runs(2)))
@pytest.mark.parametrize("game", GAMES)
def test_a_check_is_offered_when_its_cause_comes_true_and_at_no_other_time(game, seed):
    random, (rules, fields) = Random(seed), GAMES[game]
    table = fight(rules, count=(size := random.randint(2, 9)), with_leader=1, **fields)
    bands, chief, before, offered = [Band(1, size)], "alive", {}, 0
    for _ in range(25):
        death = False
        standing = [band for band in bands if band.standing]
        band = random.choice(standing) if standing else None
        move = random.choice(["kill"] * 5 + ["flee", "join", "join", "chief"]) if band else "join"
        if move == "join":
            size = random.choice([1, 1, 2, 4, 8])
            table.add("foes", count=size, hit_points=HIT_POINTS)
            bands.append(Band(len(bands) + 2, size))
            bands[-1].missed = befallen(bands, chief)
            for each in bands:
                each.missed &= befallen(bands, chief)
        elif move == "chief" and chief == "alive":
            table.kill(2)
            chief, death = "dead", True
        elif band.size == 1 and band.damage < 8:
            table.hit(f"{band.id}.0", 2)
            band.damage += 2
        elif move == "flee":
            table.mark(band.id, "Fled")
            band.fled += 1
        else:
            table.kill(band.id)
            band.slain, death = band.slain + 1, True

        now = {band.id: causes(game, band, bands, chief) for band in bands}
        expected = {band.id for band in bands if band.standing and now[band.id] - before.get(band.id, set())}
        if game == "adnd2e" and death and "half" in befallen(bands, chief):
            expected = {band.id for band in bands if band.standing}
        assert set(table.due) == expected, (move, bands)
        for id in expected:
            table.send("wave_off", id)
        assert table.due == {}
        before, offered = now, offered + len(expected)
    assert offered
