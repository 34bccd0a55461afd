"""Dungeon Crawl Classics. Its rules are in dcc.toml."""

from morale.engine.game_file import builtin_game

__all__ = ["Situation", "assess"]

GAME = builtin_game("dcc")
Situation, assess = GAME.morale.situation, GAME.morale.assess
