"""Any text gives a game or a MoraleError, and any game that it gives can be played."""

from copy import deepcopy
from datetime import date
from random import Random

import pytest

from morale import MoraleError, read_game, read_stat_blocks
from morale.core.fields import Choice, Number, Switch
from morale.engine import reference
from morale.engine.game_file import parse, write
from morale.engine.tracker import Scene, Tally, Wound
from tests.effort import runs
from tests.engine.games import EVERY_FILE

TEXTS = list(EVERY_FILE.values())
FILES = [parse(text) for text in TEXTS]
SCRAPS = [*"[]{}=,.#\"'\\\n\r\t -+_09aZ“’–\x00\ud800", '"""', "```", "[[", "inf", "1e9", "9" * 30]
ODD_VALUES = [0, 1, -1, 2, 999, -999, 1000, 1.5, True, False, "", "d2", "6d6", "2d100", [], {}, date.min]
CREATURES = read_stat_blocks("Orc: AC 6, HD 2, Save F1, ML 8\n\nVole\n3hp, STR 9, DEX 11, WIL 13")
ROUT = Tally(9, slain=3, disabled=1, deserted=2)
SCENES = [
    Scene(),
    Scene(group=ROUT, side=ROUT, enemy=ROUT, counted=True, leader="lost", tide="losing"),
    Scene(lone=True, follower=True, wound=Wound.ALL),
]


def places(value):
    """Each table or list in a file, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


PAIRS = [(key, within[key]) for file in FILES for within, key in places(file)]


def mistyped(rng):
    text = rng.choice(TEXTS)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *SCRAPS]) + text[at + rng.choice((0, 1, 1, 12)) :]
    return text


def rearranged(rng):
    """Still TOML, with a few values lost, changed, or borrowed from another game."""
    data = deepcopy(rng.choice(FILES))
    for _ in range(rng.randint(1, 3)):
        within, key = rng.choice(list(places(data)))
        match rng.choice(("lose", "odd", "alike", "alike", "borrow")):
            case "lose":
                del within[key]
            case "odd":
                within[key] = deepcopy(rng.choice(ODD_VALUES))
            case "alike":
                alike = [value for _, value in PAIRS if type(value) is type(within[key])]
                within[key] = deepcopy(rng.choice(alike or ODD_VALUES))
            case "borrow" if isinstance(data.get("morale"), dict):
                key, value = rng.choice(list(rng.choice(FILES)["morale"].items()))
                data["morale"][key] = deepcopy(value)
    return write(data)


def any_fields(inputs, rng):
    fields = {}
    for name, field in inputs.fields.items():
        if isinstance(field, Switch):
            fields[name] = rng.random() < 0.3
        elif isinstance(field, Choice):
            fields[name] = rng.choice(list(field.options))
        elif isinstance(field, Number):
            fields[name] = rng.randint(field.low, field.high)
    return fields


def play(game, rng):
    for roll in (game.morale, *(made() for made in game.procedures.values())):
        for check in (roll.usual, roll.assess(roll.situation.of(any_fields(roll.situation, rng)))):
            odds = check.odds()
            assert sum(odds.values()) == 1
            assert odds[outcome := check.roll(rng).outcome] > 0 and outcome in roll.outcomes
        assert all(len(row) == len(table.head) for table in reference.tables(roll) for row in table.rows)
    for scene in SCENES:
        assert all(trigger.label for trigger in game.tracker.triggers(scene))
        derived = {name: each.value for name, each in game.tracker.derive(scene).items()}
        assert 0 <= game.check(**derived).hold_chance <= 1
    for creature in CREATURES:
        assert 0 <= game.check(**game.adopt(creature).values).hold_chance <= 1
    service = game.tracker.service
    assert service.working(service.factors.of(any_fields(service.factors, rng)))


@pytest.mark.parametrize("damaged", [mistyped, rearranged])
@pytest.mark.parametrize("seed", range(runs(2)))
def test_a_damaged_file_is_refused_or_can_be_played(damaged, seed):
    rng, accepted = Random(seed), 0
    for _ in range(250):
        text = damaged(rng)
        try:
            game = read_game(text)
        except MoraleError:
            continue
        play(game, rng)
        assert parse(write(data := parse(text))) == data
        accepted += 1
    assert 10 < accepted < 240
