"""The More screen: pasted links, and this device."""

import re

from htpy import Node, a, b, button, details, div, form, h2, input, nav, p, section, small, summary

from morale.creatures.books import BOOKS
from morale.engine.reference import notices
from morale.store.links.address import Address
from morale.store.records.settings import recall, remember
from morale.web.library import Do
from morale.web.widgets.form import chip
from morale.web.widgets.parts import Ui, action, bar
from morale.web.widgets.screen import App, Event, Screen


def open_at(app: App, address: Address) -> Screen:
    return MoreScreen(app)


class MoreScreen(Screen):
    tab = "more"
    title = "More"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.on_storage(Event(Ui.storage))

    def on_storage(self, event: Event) -> None:
        self.awake = recall(self.app.host.storage, "awake") == "1"

    def render(self) -> Node:
        return _page(self.awake if self.app.host.can("wakeLock") else None)

    def on_awake(self, event: Event) -> None:
        self.awake = event.value == "1"
        remember(self.app.host.storage, "awake", event.value)
        self.app.host.keep_awake(self.awake)


# Each route, its name, and what is there.
PLACES = {
    "rules": ("Rules", "Each game’s tables, and our rulings"),
    "house": ("House rules", "Your own modifiers"),
    "games": ("Your games", "Change a game’s rules, or bring your own"),
    "creatures": ("Your creatures", "Found first in every search"),
    "saved": ("Backup and bin", "Restore, older fights, and what came by link"),
}


def _page(awake: bool | None) -> Node:
    """`awake` is None where the browser cannot keep the screen on."""
    return div("#more.page.narrow")[bar("More"), _places(), _paste(), _device(awake), _about()]


def _places() -> Node:
    return nav(".menu", aria_label="Your things")[
        a(href="guide.html")["Guide", small["An evening with Morale, step by step"]],
        (a(href=f"#/{route}")[name, small[what]] for route, (name, what) in PLACES.items()),
        action(Ui.sample)["Sample dungeon", small["Seven rooms to try Morale on"]],
    ]


def _paste() -> Node:
    return section(".card")[
        h2["Open a link"],
        p(".aside")["Links tapped elsewhere may not reach the installed app. Paste one here."],
        form(".keypad", data_do=Ui.paste)[
            input(
                id="pasted-link", aria_label="Link to open", placeholder="Paste a link", autocomplete="off"
            ),
            button(type="submit")["Open"],
        ],
    ]


def _device(awake: bool | None) -> Node:
    return section(".card", data_edit=Do.awake)[
        h2["This device"],
        p(".if-offline")["Everything is stored here: Morale works with no signal."],
        p(".unless-offline")[
            "Not stored for offline use yet. That needs a connection and a secure (https) address."
        ],
        p(".aside")["To install it, choose Add to Home Screen in your browser's menu or share sheet."],
        p(".aside")["This browser cannot keep the screen awake. Lengthen Auto-Lock in the device’s settings."]
        if awake is None
        else chip("awake", "Keep the screen awake", awake, "while Morale is showing"),
    ]


def _linked(text: str) -> Node:
    parts = re.split(r"(https://\S+[\w/])", text)
    return [a(href=part)[part.removeprefix("https://")] if at % 2 else part for at, part in enumerate(parts)]


def _about() -> Node:
    return details("#about.card.fold")[
        summary["About"],
        p["Nothing leaves this device unless you share it."],
        (p(".aside.credit")[b[f"{game}. "], _linked(notice)] for game, notice in notices().items()),
        (p(".aside.credit")[_linked(book.credit)] for book in BOOKS.values()),
        a(".link-row", href="licences.txt", target="_blank")["Third-party licences"],
    ]
