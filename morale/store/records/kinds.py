"""Every kind of record. A line here puts a kind in the backup, the bin and the Saved screen."""

from importlib import import_module
from typing import Any, NamedTuple

from morale.store.records.shelf import kind_of


class Kind(NamedTuple):
    one: str
    many: str
    # Under `morale`, the NamedTuple that it holds. Imported on first use, so that a fight does not pay for sieges.
    path: str
    # A game has a history, is listed under Saved, and opens at `#/KIND/ID`.
    game: bool = False
    # No two may share a name.
    unique: bool = False

    @property
    def shape(self) -> Any:
        module, _, name = self.path.rpartition(".")
        return getattr(import_module(f"morale.{module}"), name)

    def counted(self, count: int) -> str:
        return f"{count:,} {self.one if count == 1 else self.many}"


KINDS = {
    "fight": Kind("fight", "fights", "play.fight.state.Fight", game=True),
    "siege": Kind("siege", "sieges", "play.siege.state.Siege", game=True),
    "adventure": Kind("adventure", "adventures", "play.adventure.state.Adventure", game=True),
    "follower": Kind("follower", "followers", "play.party.followers.Follower"),
    "patron": Kind("patron", "patrons", "play.party.followers.Patron"),
    "creature": Kind("creature", "creatures", "store.records.creatures.OwnCreature", unique=True),
    "house": Kind("set of house rules", "sets of house rules", "store.records.house.House"),
    "party": Kind("note on prisoners", "notes on prisoners", "store.records.party.Party"),
}


def is_game(key: str) -> bool:
    return kind_of(key) in KINDS and KINDS[kind_of(key)].game
