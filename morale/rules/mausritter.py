"""Mausritter. Its rules are in mausritter.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("mausritter")
Situation, assess = GAME.morale.situation, GAME.morale.assess
