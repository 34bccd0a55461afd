"""Knave. Its rules are in knave.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("knave")
Situation, assess = GAME.morale.situation, GAME.morale.assess
