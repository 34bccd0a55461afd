"""Changing a built-in game for the length of one test."""

from collections.abc import Callable
from contextlib import contextmanager
from importlib import import_module

import pytest

from morale.engine import registry
from morale.engine.game import Game


def _forget_games():
    for value in vars(registry).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


@contextmanager
def changed_game(id: str, change: Callable[[Game], Game]):
    """The registry caches what it makes of a game, so it is emptied on the way in and on the way out."""
    module = import_module(f"morale.rules.{id}")
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, "GAME", change(module.GAME))
            _forget_games()
            assert registry.game_of(id) is module.GAME
            yield
    finally:
        _forget_games()


def with_morale(game: Game, **parts) -> Game:
    return game._replace(morale=game.morale._replace(**parts))


def with_tracker(game: Game, **parts) -> Game:
    return game._replace(tracker=game.tracker and game.tracker._replace(**parts))
