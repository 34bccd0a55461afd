"""A referee's own game as it travels in a link or a file, so that it plays the same on any device."""

import json
import zlib
from functools import cache
from itertools import count
from typing import Any

from morale.engine import registry
from morale.engine.registry import OWN, OwnGame
from morale.store.records.packing import Newer, pack, reading, unpack

VERSION = 1
# Its field in a check's link, and its key in the JSON of a fight's link or an adventure's file.
FIELD = "own_game"


def receive(data: Any, sent_as: object = "") -> str:
    """The id to play it under: that of the very same game on this device, or else one made from its data."""
    from morale.engine.game_file import compile_game

    if not isinstance(data, dict):
        raise ValueError("no game")
    if isinstance(sent_as, str) and registry.own_data(sent_as) == data:
        return sent_as
    if same := registry.listed_as(data):
        return same[0]
    text = json.dumps(data, sort_keys=True).encode()
    # The first id is taken if this game was once kept under it, and has been edited since.
    ids = (f"{OWN}link{zlib.crc32(text, salt):08x}{zlib.adler32(text):08x}" for salt in count())
    id = next(id for id in ids if registry.own_data(id) in (None, data))
    if id not in registry.CARRIED:
        compile_game(data, id)
        registry.CARRIED[id] = OwnGame(data, listed=False)
    return id


def beside(id: str) -> dict[str, Any]:
    """What to add to JSON that names this game. Nothing for a built-in one."""
    return {FIELD: data} if (data := registry.own_data(id)) else {}


@registry.until_a_game_changes
@cache
def packed(id: str) -> str:
    """An own game as a link carries it, or nothing for a built-in game."""
    return pack(VERSION, data) if (data := registry.own_data(id)) else ""


def receive_packed(text: str, sent_as: str) -> str:
    with reading("The game in this link"):
        version, data = unpack(text)
        if version > VERSION:
            raise Newer
        return receive(data, sent_as)
