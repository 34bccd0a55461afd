"""A referee's own game as it travels in a link or a file, so that it plays the same on any device."""

import json
import zlib
from typing import Any

from morale.engine import registry
from morale.engine.registry import OWN, OwnGame
from morale.store.records.packing import Newer, pack, reading, unpack

VERSION = 1


def receive(data: Any, sent_as: object = "") -> str:
    """The id to play it under: that of the same game on the referee's list, or else one made from its data."""
    from morale.engine.game_file import compile_game

    if not isinstance(data, dict):
        raise ValueError("no game")
    if same := registry.listed_as(data):
        return next((id for id in same if id == sent_as), same[0])
    text = json.dumps(data, sort_keys=True).encode()
    id = f"{OWN}link{zlib.crc32(text):08x}{zlib.adler32(text):08x}"
    if id not in registry.CARRIED:
        compile_game(data, id)
        registry.CARRIED[id] = OwnGame(data, listed=False)
    return id


def packed(id: str) -> str:
    return pack(VERSION, registry.own_data(id))


def receive_packed(text: str, sent_as: str) -> str:
    with reading("The game in this link"):
        version, data = unpack(text)
        if version > VERSION:
            raise Newer
        return receive(data, sent_as)
