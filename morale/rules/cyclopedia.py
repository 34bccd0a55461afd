"""The Rules Cyclopedia. Its rules are in cyclopedia.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("cyclopedia")
Situation, assess = GAME.morale.situation, GAME.morale.assess
