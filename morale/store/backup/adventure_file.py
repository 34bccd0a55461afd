"""An adventure as a file for another referee: its rooms, unplayed and without the book's prose."""

from morale.core.errors import MoraleError
from morale.engine.registry import is_known
from morale.play.adventure.state import Adventure
from morale.play.campaign.adventures import adventure_at
from morale.play.campaign.state import id_of
from morale.store.backup.files import read_backup
from morale.store.links import carried_game
from morale.store.records.campaign import StoredCampaign
from morale.store.records.database import Database
from morale.store.records.envelope import dump
from morale.store.records.packing import Newer, read_json, reading
from morale.store.records.shapes import from_json, to_json

FORMAT, VERSION = "morale-adventure", 2


def _unplayed(adventure: Adventure) -> Adventure:
    return adventure._replace(rooms=tuple(room.unplayed() for room in adventure.rooms))


def as_file(adventure: Adventure) -> str:
    bare = adventure._replace(rooms=tuple(room.without_prose() for room in adventure.rooms))
    file = {"format": FORMAT, "version": VERSION, "adventure": to_json(_unplayed(bare))}
    return dump(file | carried_game.beside(adventure.entry))


def is_adventure_file(text: str) -> bool:
    return FORMAT in text[:100]


def _from_backup(text: str) -> Adventure:
    """A file of version 1 was a backup with one adventure in it."""
    backup = Database(lambda writes: None)
    backup.receive({"*": read_backup(text)})
    for campaign in (StoredCampaign(backup, id_of(key)) for key in backup.under("campaign:")):
        for key in campaign.labels("adventure"):
            return adventure_at(campaign, key)
    raise MoraleError("That file holds no adventure.")


def from_file(text: str) -> Adventure:
    if not is_adventure_file(text):
        return _unplayed(_from_backup(text))
    with reading("This adventure"):
        match read_json(text.lstrip("\ufeff")):
            case {"version": int(version)} if version > VERSION:
                raise Newer
            case {"adventure": data, **rest}:
                adventure = from_json(Adventure, data)
                adventure.verify()
                if game := rest.get(carried_game.FIELD):
                    adventure = adventure._replace(entry=carried_game.receive(game, adventure.entry))
                if not is_known(adventure.entry):
                    raise Newer
                return _unplayed(adventure)
        raise ValueError("no adventure")
