"""OSRIC. Its rules are in osric.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("osric")
Situation, assess = GAME.morale.situation, GAME.morale.assess
