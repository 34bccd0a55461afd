"""Worlds Without Number. Its rules are in wwn.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("wwn")
Situation, assess = GAME.morale.situation, GAME.morale.assess
