"""The game files that come with Morale. The build turns them into Python, so the browser parses none."""

from copy import deepcopy
from functools import cache
from importlib import import_module
from typing import Any

from morale.engine.game import Game
from morale.engine.game_file.games import compile_game
from morale.engine.game_file.text import parse

# The module in `morale.rules` that the build writes.
COMPILED = "_compiled_files"


def _parsed() -> dict[str, dict[str, Any]]:
    from pathlib import Path  # The browser never comes here.

    files = sorted((Path(__file__).parents[2] / "rules").glob("*.toml"))
    return {file.stem: parse(file.read_text(encoding="utf-8")) for file in files}


def as_python() -> str:
    return f"FILES = {_parsed()!r}\n"


@cache
def _files() -> dict[str, dict[str, Any]]:
    try:
        return dict(import_module(f"morale.rules.{COMPILED}").FILES)
    except ModuleNotFoundError:
        return _parsed()


def builtin(id: str) -> dict[str, Any] | None:
    """A copy of a built-in game's file, to start from. That of `bx` is as near as a file comes."""
    return deepcopy(_files().get(id))


def builtin_game(id: str) -> Game:
    game = compile_game(_files()[id], id)
    # Where its public name is, so that it can be pickled.
    game.morale.situation.__module__ = f"morale.rules.{id}"
    return game
