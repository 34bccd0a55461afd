"""The list of a referee's own games, and the addresses under it."""

from htpy import Node, a, div, h2, li, p, small, span, ul

from morale.core.errors import MoraleError
from morale.core.fields import slug
from morale.engine.game_file import write
from morale.engine.registry import name_of, own_data, own_ids
from morale.store.links import carried_game
from morale.store.links.address import Address
from morale.store.records.games import key_of
from morale.web.games import Do
from morale.web.games.draft import Data, at
from morale.web.games.form import GameForm
from morale.web.games.new import NewGame
from morale.web.widgets.icons import icon
from morale.web.widgets.parts import TO_MORE, Ui, action, bar, icon_button
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.share import RefereeLink


def open_at(app: App, address: Address) -> Screen:
    match address.path[1:]:
        case []:
            return GameList(app)
        case ["new"]:
            return NewGame(app)
        case ["from" | "edit" as way, id]:
            return GameForm(app, id, editing=way == "edit")
    raise MoraleError("There is no such page. Your games are at #/games, and a new one at #/games/new.")


def _listed(id: str) -> Data:
    if id not in own_ids():
        raise MoraleError("That game is no longer among yours.")
    return own_data(id) or {}


def _row(id: str) -> Node:
    data, name = _listed(id), name_of(id)
    way = "roll high" if at(data, "morale.roll") == "over" else "roll under"
    return li(".own-game")[
        a(href=f"#/games/edit/{id}")[span[name], small[f"{at(data, 'morale.dice')}, {way}"]],
        icon_button(Do.game_menu, "menu", f"Menu for {name}", id),
    ]


class GameList(Screen):
    tab = "more"
    title = "Your games"

    def render(self) -> Node:
        games = sorted(own_ids(), key=lambda id: name_of(id).casefold())
        empty = div(".empty")[
            icon("check"),
            h2["Play it your way"],
            p["Take a game and change its dice, modifiers and results. It then works like any other here."],
        ]
        return div("#games.page.narrow")[
            bar(self.title, back=TO_MORE),
            ul(".menu.plain")[map(_row, games)] if games else empty,
            a(".button.primary.make-game", href="#/games/new")["Make your own game"],
        ]

    def on_game_menu(self, event: Event) -> None:
        _listed(event.arg)
        self.app.sheet = GameMenu(self.app, event.arg)


class GameMenu(Screen):
    def __init__(self, app: App, id: str) -> None:
        super().__init__(app)
        self.id, self.title = id, name_of(id)

    def render(self) -> Node:
        return div(".menu")[
            a(href=f"#/check/{self.id}")["Roll a check"],
            a(href=f"#/games/edit/{self.id}")["Edit"],
            a(href=f"#/games/from/{self.id}")["Duplicate"],
            action(Do.share_game)["Share as a link"],
            action(Do.save_game_file)["Save as a file"],
            action(Ui.delete, key_of(self.id), "danger")["Delete"],
        ]

    def on_share_game(self, event: Event) -> None:
        _listed(self.id)
        address = Address(("check", self.id), {carried_game.FIELD: carried_game.packed(self.id)})
        holds = "This link holds the whole game. Whoever opens it can roll with it, and keep it."
        self.app.sheet = RefereeLink(self.app, str(address), holds)

    def on_save_game_file(self, event: Event) -> None:
        data = _listed(self.id)
        self.app.host.download(f"{slug(data['name']) or 'game'}.toml", write(data))
        self.app.sheet = None
