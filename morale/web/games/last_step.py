"""The last step of both the form and the file box."""

from morale.engine.registry import listed_as
from morale.store.links.address import Address
from morale.store.records.games import keep_game
from morale.web.games.draft import Data
from morale.web.widgets.screen import Screen

TO_GAMES = ("Your games", "#/games")


def keep_and_open(screen: Screen, data: Data, id: str = "") -> None:
    """With an `id`, it replaces that game. Without one, a game that is already on the list is not added again."""
    app = screen.app
    same = [] if id else listed_as(data)
    id = same[0] if same else keep_game(app.database, data, id)
    app.shelf.last_game = id
    app.go(Address(("check", id), {}))
    app.drafts.put(screen.draft_key, {})
    app.say("You have this game already." if same else "Kept among your games.")
