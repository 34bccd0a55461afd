"""A game as a file. docs/game-file.md describes the format."""

from morale.engine.game_file.built_ins import builtin, builtin_game
from morale.engine.game_file.games import compile_game
from morale.engine.game_file.text import parse, write

__all__ = ["builtin", "builtin_game", "compile_game", "parse", "write"]
