"""The list of rule sets. A module is imported only when its rule set is opened."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from morale.core.errors import FieldError, MoraleError, quoted
from morale.core.fields import slug
from morale.core.inputs import Values
from morale.engine.game import Game, Procedure
from morale.engine.tracker import Tracker

# Each entry is a module's name, which is also its id in links, perhaps with one field that picks an edition.
PICKER = {
    "bx": "B/X",
    "adnd1e": "AD&D 1e",
    "siege": "Siege",
    "bx?edition=ose": "OSE",
    "bx?edition=bfrpg": "Basic Fantasy",
    "adnd2e": "AD&D 2e",
    "dnd5e": "D&D 5e",
    "shadowdark": "Shadowdark",
    "cairn": "Cairn",
    "morkborg": "Mörk Borg",
    "dcc": "DCC",
    "wwn": "Worlds Without Number",
    "acks": "ACKS",
    "osric": "OSRIC",
    "cyclopedia": "Rules Cyclopedia",
    "dolmenwood": "Dolmenwood",
    "knave": "Knave",
    "mausritter": "Mausritter",
}
# The picker's headings. A game that is in no family stands under `OTHERS`.
FAMILIES = {
    "Basic D&D and its kin": (
        "bx",
        "bx?edition=ose",
        "bx?edition=bfrpg",
        "cyclopedia",
        "dolmenwood",
        "acks",
        "wwn",
    ),
    "Advanced D&D and later": ("adnd1e", "osric", "adnd2e", "dnd5e", "dcc"),
    "Rules-light": ("shadowdark", "cairn", "knave", "mausritter", "morkborg"),
}
OTHERS = "Others"
# Said here, so that a list of games loads none of them.
NO_FIGHTS = ("siege",)
RULE_SETS = {id: name for id, name in PICKER.items() if "?" not in id}
FIRST = next(iter(RULE_SETS))
# How the id of a referee's own game begins.
OWN = "own_"

Cached = TypeVar("Cached")


class OwnGame(NamedTuple):
    # That of a game file.
    data: dict[str, Any]
    # One that was deleted, or only came by link, is not on the referee's list. It still plays.
    listed: bool


# The device's own games, and those that links have brought since the start, by id.
_stored: dict[str, OwnGame] = {}
CARRIED: dict[str, OwnGame] = {}
_own = ChainMap(_stored, CARRIED)
_caches: list[Any] = []


def until_a_game_changes(cached: Cached) -> Cached:
    """For a cache whose keys hold a game's id."""
    _caches.append(cached)
    return cached


def learn(games: Mapping[str, OwnGame]) -> None:
    """Takes these as the device's own games. None is compiled until it is played."""
    if games != _stored:
        _stored.clear()
        _stored.update(games)
        for cached in _caches:
            cached.cache_clear()


def own_data(id: str) -> dict[str, Any] | None:
    """The data of an own game's file, or None for a built-in game."""
    return _own[id].data if id in _own else None


def own_ids() -> list[str]:
    """The games on the referee's list."""
    return [id for id, game in _stored.items() if game.listed]


def listed_as(data: Mapping[str, Any]) -> list[str]:
    return [id for id in own_ids() if _stored[id].data == data]


def entries() -> list[str]:
    """All that can be picked."""
    return [*own_ids(), *PICKER]


def is_known(entry: str) -> bool:
    """Whether it can be played, though it may no longer be picked."""
    return entry in PICKER or entry in _own


def name_of(entry: str) -> str:
    """Own games of one name are numbered. A game that is unknown goes by its id."""
    if entry not in _own:
        return PICKER.get(entry, entry)
    name = str(_own[entry].data["name"])
    return f"{name} ({same.index(entry) + 1})" if entry in (same := namesakes(entry))[1:] else name


def namesakes(id: str) -> list[str]:
    """The games on the referee's list that have the name of this own game."""
    return [each for each in own_ids() if _own[each].data["name"] == _own[id].data["name"]]


def preset(entry: str) -> tuple[str, dict[str, str]]:
    """The rule set and the fields of an entry in the picker."""
    id, _, field = entry.partition("?")
    name, _, value = field.partition("=")
    return id, {name: value} if name else {}


def entry_of(id: str, values: Mapping[str, str]) -> str:
    return next((entry for name, value in values.items() if (entry := f"{id}?{name}={value}") in PICKER), id)


def fight_rules() -> list[str]:
    """The rule sets that the Fight screen can follow."""
    return [id for id in (*RULE_SETS, *_own) if id not in NO_FIGHTS]


def fight_entries() -> tuple[str, ...]:
    return tuple(entry for entry in entries() if has_fights(entry))


def has_fights(entry: str) -> bool:
    return is_known(entry) and preset(entry)[0] not in NO_FIGHTS


@until_a_game_changes
@cache
def _compiled(id: str) -> Game:
    from morale.engine.game_file import compile_game

    try:
        return compile_game(_own[id].data, id)
    except MoraleError as mistake:
        raise MoraleError(f"Your game {quoted(name_of(id))} cannot be opened: {mistake}") from None


def fault_in(entry: str) -> str:
    """Why an own game cannot be played, if its record is damaged or from a newer release."""
    try:
        if entry in _own:
            _compiled(entry)
    except MoraleError as fault:
        return str(fault)
    return ""


def _game(name: str) -> Game:
    if name in _own:
        return _compiled(name)
    if name.startswith(OWN):
        raise FieldError(
            "rules", "That game is a referee's own, and is not on this device. Ask for its file."
        )
    if (found := name if name in RULE_SETS else slug(name)) not in RULE_SETS:
        raise FieldError("rules", f"There is no game {quoted(name)}. The games are {', '.join(PICKER)}.")
    game: Game = import_module(f"morale.rules.{found}").GAME
    return game


def game_of(id: str, table: Values | None = None) -> Game:
    """The game of any of its rolls; with a `table`, under that edition and those house rules."""
    name = id.partition("/")[0]
    return _game(name) if table is None else _under(name, table)


@until_a_game_changes
@lru_cache(maxsize=32)
def _under(name: str, table: Values) -> Game:
    game = _game(name)
    return game.variant(game, game.morale.situation.sift(dict(table))[0]) if game.variant else game


def rule_set(name: str) -> Procedure:
    """A game's morale check, or as in `bx/reaction` another of its rolls."""
    game, roll = game_of(name), name.partition("/")[2]
    if roll and roll not in game.procedures:
        others = ", ".join(id for id in RULE_SETS if roll in _game(id).procedures) or "none"
        raise FieldError(
            "rules", f"{game.name} has no {quoted(roll)} roll here. Those that have one: {others}."
        )
    return _made(game.procedures[roll]) if roll else game.morale


@until_a_game_changes
@cache
def _made(procedure: Callable[[], Procedure]) -> Procedure:
    return procedure()


def elsewhere(module: str, name: str) -> Callable[[], Procedure]:
    """A procedure in a module of its own, which start-up then does not load."""
    return lambda: getattr(import_module(f"morale.rules.{module}"), name)


@until_a_game_changes
@lru_cache(maxsize=32)
def as_played(id: str, table: Values) -> Procedure:
    """A roll under one table's edition and house rules."""
    game = game_of(id, table)
    roll = rule_set(id).id.partition("/")[2]
    return _made(game.procedures[roll])._replace(title=game.name) if roll else game.morale


def tracker_of(roll: Procedure) -> Tracker | None:
    """How a fight follows a roll. Only a morale check has one."""
    return None if "/" in roll.id else _game(roll.id).tracker
