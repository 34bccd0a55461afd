"""Cairn. Its rules are in cairn.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("cairn")
Situation, assess = GAME.morale.situation, GAME.morale.assess
