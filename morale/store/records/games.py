"""The referee's own games. Each is the data of a game file, under `game:` and its id."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from morale.core.errors import MoraleError
from morale.engine import registry
from morale.engine.registry import OWN, OwnGame
from morale.store.records.database import Database
from morale.store.records.envelope import dump, new_id
from morale.store.records.packing import read_json

VERSION = 1
PREFIX = "game:"


def key_of(id: str) -> str:
    """Its key in the database, by which it is deleted."""
    return PREFIX + id


def written(game: OwnGame) -> str:
    return dump({"version": VERSION, "listed": game.listed, "data": game.data})


@lru_cache(maxsize=256)
def _read(text: str) -> OwnGame | None:
    try:
        record = read_json(text)
    except ValueError:
        return None
    match record:
        case {"version": 1, "listed": bool(listed), "data": {"name": str()} as data}:
            return OwnGame(dict(data), listed)
    return None


def stored_games(database: Database) -> dict[str, OwnGame]:
    """All that open, by id. One that is in the bin is not listed."""
    binned = database.under("bin/")
    return {
        key.removeprefix(PREFIX): game._replace(listed=game.listed and f"bin/{key}" not in binned)
        for key, text in sorted(database.under(PREFIX).items())
        if key.startswith(PREFIX + OWN) and (game := _read(text))
    }


def plays(game: OwnGame, id: str) -> bool:
    """False if its data is damaged, or from a newer release."""
    from morale.engine.game_file import compile_game

    try:
        compile_game(game.data, id)
    except MoraleError:
        return False
    return True


def own_games(database: Database) -> dict[str, dict[str, Any]]:
    """The data of those on the referee's list, by id. It is the caller's to change."""
    from copy import deepcopy

    return {id: deepcopy(game.data) for id, game in stored_games(database).items() if game.listed}


def teach_registry(database: Database) -> None:
    registry.learn(stored_games(database))


def edited_since(before: Mapping[str, OwnGame], now: Mapping[str, OwnGame]) -> list[str]:
    """The ids of the games that have changed, or are gone for good."""
    return [id for id, game in before.items() if id not in now or now[id].data != game.data]


def keep_game(database: Database, data: dict[str, Any], id: str = "") -> str:
    """Adds a game to the list, or with an `id` replaces that one. Returns its id."""
    from morale.engine.game_file import compile_game

    id = id or OWN + new_id()
    if not id.startswith(OWN):
        raise MoraleError("A built-in game cannot be changed. Start a game of your own from it.")
    compile_game(data, id)
    with database.transaction():
        database.put(key_of(id), written(OwnGame(data, listed=True)))
        database.put(f"bin/{key_of(id)}", None)
    teach_registry(database)
    return id


def list_game(database: Database, id: str) -> None:
    """Puts a game that came with a link or a file on the referee's list."""
    if (data := registry.own_data(id)) and id not in registry.own_ids():
        keep_game(database, data, id)


def hold_played_games(database: Database) -> None:
    """Stores, off the list, each game from a link that a campaign now plays."""
    for id, game in registry.CARRIED.items():
        if database.get(key_of(id)) is None and any(id in t for t in database.under("campaign:").values()):
            database.put(key_of(id), written(game))


def after_the_bin(database: Database, key: str) -> str | None:
    """What stays of a game that is deleted for good: all of it, off the list, if anything was played in it."""
    id, campaigns = key.removeprefix(PREFIX), database.under("campaign:")
    prefixes = [f"in/{each.removeprefix('campaign:')}/" for each in campaigns]
    database.expect(f"{prefix}*" for prefix in prefixes)
    played = any(id in text for each in (campaigns, *map(database.under, prefixes)) for text in each.values())
    game = _read(database.get(key) or "")
    return written(game._replace(listed=False)) if game and played else None
