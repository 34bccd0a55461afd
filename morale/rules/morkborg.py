"""Mörk Borg. Its rules are in morkborg.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("morkborg")
Situation, assess = GAME.morale.situation, GAME.morale.assess
