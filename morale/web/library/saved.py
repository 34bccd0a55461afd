"""The Saved screen: games, what cannot be opened, the backup and the bin."""

from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache

from htpy import Node, a, b, div, h1, h2, li, p, section, small, span, ul

from morale.core.errors import MoraleError
from morale.store.links.address import Address
from morale.store.records.envelope import Label
from morale.store.records.inspection import look, renamed
from morale.store.records.kinds import KINDS, is_game
from morale.store.records.saves import copy_key
from morale.store.records.shelf import recall
from morale.web.library import Do
from morale.web.library.backup import BackupPart
from morale.web.library.bin import Bin
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, Name


def open_at(app: App, address: Address) -> Screen:
    return SavedScreen(app)


class SavedScreen(Screen):
    tab = "more"
    title = "Saved"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        # Reading a record is slow, and most do not change between taps.
        self._look = cache(look)
        self.bin, self.backup = Bin(app, self._look), BackupPart(app)
        self.parts = (self.bin, self.backup)

    def refresh(self) -> None:
        self.app.shelf.flush()

    def render(self) -> Node:
        shelf = self.app.shelf
        found = {key: self._look(key, shelf.get(key) or "") for key in shelf.keys_of()}
        games = {key: each.label for key, each in found.items() if is_game(key) and not each.problem}
        playing = [f"{name}:{recall(shelf.storage, name)}" for name, kind in KINDS.items() if kind.game]
        return div("#saved.page.narrow")[
            h1["Saved"],
            _games(games, playing),
            (_unreadable(key, each.problem) for key, each in found.items() if each.problem),
            self.backup.render(),
            self.bin.render(),
        ]

    def _text(self, key: str) -> str:
        if (text := self.app.shelf.get(key)) is None:
            raise MoraleError("That save was deleted in another tab.")
        return text

    def on_manage(self, event: Event) -> None:
        key, name = event.arg, look(event.arg, self._text(event.arg)).name

        def rename(named: Name) -> None:
            self.app.shelf.put(key, renamed(key, self._text(key), named.name))

        self.app.sheet = Ask(self.app, name, Name, rename, {"name": name}, new=False, below=manage(key))

    def on_duplicate(self, event: Event) -> None:
        """A name just typed is the copy's."""
        key, text, sheet = event.arg, self._text(event.arg), self.app.sheet
        typed = Name.of(sheet.draft).name if isinstance(sheet, Ask) and sheet.changed else ""
        copy = renamed(key, text, typed) if typed else renamed(key, text, look(key, text).name, "copy")
        self.app.shelf.put(copy_key(self.app.shelf, key), copy)
        self.app.sheet = None


def _local(saved: str) -> str:
    try:
        return f"{datetime.fromisoformat(saved).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return saved[:20]


@kept
def _game(key: str, found: Label, playing: bool) -> Node:
    name = found.name or found.title
    return li(".row")[
        a(href=f"#/{key.replace(':', '/')}")[
            b[name, " ", playing and span(".count")["open now"]],
            small[found.line],
            small[_local(found.saved)],
        ],
        action(Do.manage, key, "quiet", aria_label=f"Manage {name}")["Manage"],
    ]


def manage(key: str) -> Node:
    return div(".choices")[action(Do.duplicate, key)["Duplicate"], action(Ui.delete, key, "danger")["Delete"]]


def _unreadable(key: str, problem: str) -> Node:
    return section(".card")[
        p[problem, " It is kept as it is."],
        div(".choices")[action(Ui.download, key)["Download it"], action(Ui.delete, key, "danger")["Delete"]],
    ]


def _games(games: Mapping[str, Label], playing: Collection[str]) -> Node:
    newest = sorted(games.items(), key=lambda game: (game[1].saved, game[0]), reverse=True)
    *first, last = (kind.many for kind in KINDS.values() if kind.game)
    return section(".card")[
        h2[f"{', '.join(first)} and {last}".capitalize()],
        ul(".plain.saves")[(_game(key, label, key in playing) for key, label in newest)]
        if games
        else p["Nothing yet. Every fight and siege is saved here as you play."],
    ]
