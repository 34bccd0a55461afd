"""Dolmenwood. Its rules are in dolmenwood.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("dolmenwood")
Situation, assess = GAME.morale.situation, GAME.morale.assess
