"""Sharing. Links are built within the tap, because a browser allows copying and sharing only then."""

from collections.abc import Callable, Mapping

from htpy import Element, Node, dd, div, dl, dt, h3, h4, i, input, p, section

from morale.store.links.address import read_address
from morale.store.links.card import Card, CardLine
from morale.web.widgets.changes import as_copied, changes
from morale.web.widgets.form import chip
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App, Event, Screen

# The name, among the app's choices, of the card that was last copied.
LAST_COPY = "copied"


class Handout(Screen):
    status = ""

    def target(self) -> str:
        """Where the link leads, relative to the site."""
        raise NotImplementedError

    @property
    def link(self) -> str:
        page = self.app.host.location().split("#")[0].split("?")[0]
        return f"{page.rpartition('/')[0]}/{self.target()}"

    def handout(self) -> Node:
        return handout(self.link, self.status, self.app.host.can("share"))

    def on_copy(self, event: Event) -> None:
        self.app.host.copy(self.link)

    def on_copied(self, event: Event) -> None:
        self.status = "Copied." if event.value else "This browser would not copy. Select the link above."

    def on_send(self, event: Event) -> None:
        self.app.host.share(self.link)


class RefereeLink(Handout):
    """Everything, for a co-referee or another device."""

    title = "Link for a co-referee"

    def __init__(self, app: App, fragment: str, holds: str) -> None:
        super().__init__(app)
        self.fragment = read_address(fragment).copied
        self.holds = holds
        app.host.copy(self.link)

    def target(self) -> str:
        return self.fragment

    def render(self) -> Node:
        return [p[self.holds], self.handout()]


class PlayerLink(Handout):
    """A card, previewed. `options` draws the controls whose values `card` is given.

    The `subject` is the key of a fight or a siege, whose changes can be copied. `remembered` has each option that
    outlasts the sheet, with its name among the app's choices.
    """

    title = "Show players"

    def __init__(
        self,
        app: App,
        card: Callable[[dict[str, str]], Card],
        options: Callable[[dict[str, str]], Node],
        subject: str = "",
        remembered: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(app)
        self._card, self.options, self.subject, self.remembered = card, options, subject, remembered or {}
        self._chosen: dict[str, str] = {}
        # What is on its way to the clipboard. It counts as the last copy once it is there.
        self._copying = ""

    @property
    def chosen(self) -> dict[str, str]:
        return self._chosen | {option: self.app.choices.get(name) for option, name in self.remembered.items()}

    @property
    def card(self) -> Card:
        return self._card(self.chosen)

    @property
    def changed(self) -> str:
        return changes(self.app.choices.get(LAST_COPY), self.subject, self.card)

    def target(self) -> str:
        return self.card.link

    def render(self) -> Node:
        return [
            div(data_edit=Ui.choose)[self.options(self.chosen)],
            preview(self.card),
            div(".buttons")[
                action(Ui.copy_text)["Copy as text"],
                self.subject and action(Ui.copy_changes, disabled=not self.changed)["Copy changes"],
            ],
            action(Ui.open_window, style="wide")["Open the players’ window"],
            self.handout(),
        ]

    def _copy(self, text: str) -> None:
        self._copying = self.subject and as_copied(self.subject, self.card)
        self.app.host.copy(text)

    def on_copy(self, event: Event) -> None:
        self._copy(self.link)

    def on_copy_text(self, event: Event) -> None:
        self._copy(self.card.text)

    def on_copy_changes(self, event: Event) -> None:
        if changed := self.changed:
            self._copy(changed)

    def on_copied(self, event: Event) -> None:
        super().on_copied(event)
        if event.value and self._copying:
            self.app.choices.set(LAST_COPY, self._copying)

    def on_open_window(self, event: Event) -> None:
        self.app.host.open_window()
        self.app.sheet = None

    def on_choose(self, event: Event) -> None:
        if event.arg in self.remembered:
            self.app.choices.set(self.remembered[event.arg], event.value)
        else:
            self._chosen[event.arg] = event.value
        self.status = ""


# Characters: what Discord carries in a message, what scans easily from a phone, and what a QR code holds.
CHAT, EASY_SCAN, QR = 2000, 400, 2900

qr_code = Element("qr-code")


def _entry(line: CardLine) -> Node:
    pips = line.pips and dd(".heads", aria_hidden="true")[(i(class_=f"is-{letter}") for letter in line.pips)]
    return div[dt[line.name], dd[line.text], pips]


def preview(card: Card) -> Node:
    """The same shape that static/js/drawing.js builds. It is HTML, so that a start can show it before any script."""
    return div(".players")[
        h3(".title")[card.title],
        p(".aloud")[card.note],
        (
            section(class_="news" if part.news else None)[h4[part.heading], dl[map(_entry, part.entries)]]
            for part in card.parts
        ),
    ]


def reveal(on: bool) -> Node:
    return chip("reveal", "Reveal the dice and the sums", on, "otherwise they are not in the link")


def handout(link: str, status: str, can_share: bool) -> Node:
    return [
        input(".link", readonly=True, value=link, aria_label="Link", data_testid="link"),
        div(".buttons")[
            action(Ui.copy, style="" if can_share else "primary")["Copy"],
            can_share and action(Ui.send, style="primary")["Share…"],
        ],
        p(".aside", role="status")[status],
        len(link) > CHAT
        and p(".aside")[f"At {len(link):,} characters, this is too long for some chat apps."],
        qr_code(text=link, role="img", aria_label="QR code of the link")
        if len(link) <= QR
        else p(".aside")["This link is too long for a QR code."],
        EASY_SCAN < len(link) <= QR and p(".aside")["A dense code: hold it close and still."],
    ]
