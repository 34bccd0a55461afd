"""Morale checks for tabletop games. The rule sets are in `morale.rules`."""

from typing import TYPE_CHECKING

from morale.core.bands import Outcome
from morale.core.check import Check, Result, Term
from morale.core.errors import MoraleError
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDice
from morale.creatures.reader.rooms.room import Room

if TYPE_CHECKING:
    from morale.engine.game import Game

__all__ = [
    "Check",
    "Creature",
    "HitDice",
    "MoraleError",
    "Outcome",
    "Result",
    "Room",
    "Term",
    "hiring",
    "loyalty",
    "reaction",
    "read_adventure",
    "read_game",
    "read_stat_blocks",
]


def read_stat_blocks(text: str) -> list[Creature]:
    """The creatures in pasted text, in order. Text with no stat block gives an empty list."""
    from morale.creatures.reader.blocks import read  # Its patterns are slow to compile, so start-up does not.

    return read(text)


def read_adventure(text: str) -> list[Room]:
    """The rooms of a pasted adventure, in order, each with its creatures."""
    from morale.creatures.reader.rooms.reading import read

    return read(text)


def read_game(text: str) -> "Game":
    """The game in the text of a game file. It has a `name`, and `check(**fields)` is its morale check."""
    from morale.engine.game_file import compile_game, parse

    return compile_game(parse(text), "own")


def _roll(rules: str, roll: str, fields: dict[str, object]) -> Check:
    from morale.engine.registry import rule_set

    found = rule_set(f"{rules}/{roll}")
    return found.assess(found.situation.of(fields))


def reaction(rules: str, /, **fields: object) -> Check:
    """The reaction roll of a rule set, such as `bx`. The fields are those of its link."""
    return _roll(rules, "reaction", fields)


def hiring(rules: str, /, **fields: object) -> Check:
    """The roll for an offer of service."""
    return _roll(rules, "hiring", fields)


def loyalty(rules: str, /, **fields: object) -> Check:
    """A follower's loyalty check."""
    return _roll(rules, "loyalty", fields)
