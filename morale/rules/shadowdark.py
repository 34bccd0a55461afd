"""Shadowdark. Its rules are in shadowdark.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("shadowdark")
Situation, assess = GAME.morale.situation, GAME.morale.assess
