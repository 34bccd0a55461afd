"""Sharing. Links are built within the tap, because a browser allows copying and sharing only then."""

from collections.abc import Callable

from htpy import Element, Node, dd, div, dl, dt, h3, h4, input, p, section

from morale.store.links.address import read_address
from morale.store.links.card import Card
from morale.web.widgets.form import chip
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App, Event, Screen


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
    """A card, previewed. `options` draws the controls whose values `card` is given."""

    title = "Show players"

    def __init__(
        self, app: App, card: Callable[[dict[str, str]], Card], options: Callable[[dict[str, str]], Node]
    ) -> None:
        super().__init__(app)
        self.card = card
        self.options = options
        self.chosen: dict[str, str] = {}

    def target(self) -> str:
        return self.card(self.chosen).link

    def render(self) -> Node:
        options = div(data_edit=Ui.choose)[self.options(self.chosen)]
        return [
            options,
            preview(self.card(self.chosen)),
            action(Ui.copy_text, style="wide")["Copy as text"],
            self.handout(),
        ]

    def on_copy_text(self, event: Event) -> None:
        self.app.host.copy(self.card(self.chosen).text)

    def on_choose(self, event: Event) -> None:
        self.chosen[event.arg] = event.value
        self.status = ""


# Characters: what Discord carries in a message, what scans easily from a phone, and what a QR code holds.
CHAT, EASY_SCAN, QR = 2000, 400, 2900

qr_code = Element("qr-code")


def preview(card: Card) -> Node:
    """The same shape that static/js/card.js builds."""
    return div(".players")[
        h3(".title")[card.title],
        p(".aloud")[card.note],
        (
            section[h4[heading], dl[(div[dt[name], dd[text]] for name, text in entries)]]
            for heading, entries in card.parts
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
