"""The most dice, and the largest, that a file may have are rolled by the whole app."""

import pytest

from morale.core.dice import Dice
from morale.engine.game_file import parse
from morale.engine.game_file.entries import MOST_DICE, MOST_SIDES
from morale.store.records.games import keep_game
from tests.engine.games import THREE_DEGREES
from tests.web.referee import Referee


@pytest.mark.parametrize("dice", [Dice(3, 6), Dice(MOST_DICE, 6), Dice(2, MOST_SIDES)], ids=str)
def test_the_highest_roll_surrenders_in_a_check_its_link_and_a_fight(dice):
    table, highest = Referee(), [dice.sides] * dice.number
    id = keep_game(table.app.shelf.database, parse(THREE_DEGREES.replace("2d6", str(dice))))
    table.rest().reload().go(f"#/check/{id}").load(*highest).send("roll")
    assert table.shown("outcome") == Referee().go(table.link()).shown("outcome") == "surrender"
    table.start(id, count=3).kill(1).load(*highest).send("roll", 1)
    assert table.reload().members(1) == "kss"
