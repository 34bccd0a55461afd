"""What the Fight, Siege and Adventure screens share: opening, playing, the log and links."""

from collections.abc import Callable, Mapping
from typing import Generic

from htpy import Node, div, h3, li, p, section, small, ul

from morale.core.errors import MoraleError
from morale.play import events
from morale.play.campaign.state import Sections, id_of, kind_of
from morale.play.campaign.steps import read_log
from morale.play.events import S
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.store.records.envelope import Unreadable
from morale.store.records.settings import PREFIX, recall, remember
from morale.web.widgets.deleted import Deleted
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import TO_PLAY, Back, Ui, action, bar, icon_button, kept
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, Menu, Name
from morale.web.widgets.undoing import LoggedScreen

# A campaign, and the key of a record in it.
Found = tuple[StoredCampaign, str]


def _pointer(app: App, kind: str, campaign: StoredCampaign | None = None) -> str:
    current = campaign if campaign and not campaign.settings.guest else app.shelf.current
    return f"last.{current.id if current.made else ''}.{kind}"


def last_opened(app: App, kind: str) -> str:
    """The key of the fight, siege or adventure that was last on show while this campaign was the current one."""
    storage = app.host.storage
    id = app.last_opened.get(pointer := _pointer(app, kind)) or recall(storage, pointer)
    return f"{kind}:{id or recall(storage, f'last..{kind}')}"


def find(
    app: App, kind: str, address: Address, begin: Callable[[Mapping[str, str]], Found] | None = None
) -> Found | None:
    """What an address asks for, or None for the set-up form. `begin` reads a `new` link."""
    match address.path[1:]:
        case ("new",):
            return begin(address.query) if begin and address.query else None
        case ("open",) if begin:
            from morale.store.links.play import open_link

            return open_link(app.shelf, address)
        case ():
            try:
                return (app.shelf.holder(key), key) if id_of(key := last_opened(app, kind)) else None
            except Unreadable:
                raise
            except MoraleError:
                return None
    key = f"{kind}:{'.'.join(address.path[1:])}"
    return app.shelf.holder(key, address.query.get("campaign", "")), key


class PlayScreen(LoggedScreen, Generic[S]):
    tab = "play"

    def __init__(self, app: App, campaign: StoredCampaign, key: str) -> None:
        super().__init__(app)
        self._campaign, self.key = campaign, key
        # It replaces a `new` or `open` link, so that a reload makes no second copy.
        self.address = address_of(key)._replace(
            query={"campaign": campaign.id} if app.shelf.has_twin(campaign) else {}
        )
        self._title = self.state.summary[0]
        self._remember()
        app.host.persist()

    def _remember(self) -> None:
        storage, kind = self.app.host.storage, kind_of(self.key)
        if self.app.last_opened.get(pointer := _pointer(self.app, kind, self.campaign)) != id_of(self.key):
            self.app.last_opened[pointer] = id_of(self.key)
            storage.remove(f"{PREFIX}last..{kind}")
            remember(storage, pointer, id_of(self.key))

    @property
    def campaign(self) -> StoredCampaign:
        return self._campaign

    @property
    def state(self) -> S:
        raise NotImplementedError

    def play(self, event: events.Event[S]) -> None:
        """Makes one step of an event."""
        raise NotImplementedError

    def do(self, event: events.Event[S]) -> None:
        self.play(event)
        self.app.shelf.choose(self.campaign)
        self._remember()

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.state.summary[0]

    def refresh(self) -> None:
        campaign, app = self.campaign, self.app
        names = [
            name
            for name in (campaign.prefix + self.key, campaign.key)
            if f"bin/{name}" in app.database.under("bin/")
        ]
        if names or not campaign.made or not campaign.get(self.key):
            closed = self, app.sheet
            app.go(Address(("campaign",), {}), push=False)
            words = f"“{self._title}” was {'deleted' if names else 'taken back or deleted'} in another tab."
            app.news = Deleted(words, names, closed) if names else words

    def bar(self, line: str, back: Back = TO_PLAY) -> Node:
        settings = self.campaign.settings
        if not settings.guest and self.campaign is not self.app.shelf.current:
            line = f"In another campaign · {line}"
        return _bar(self.title, line, back)

    def menu(self) -> list[Node]:
        """Its own rare actions, for the menu at the top."""
        return []

    def on_menu(self, event: Event) -> None:
        kind = kind_of(self.key)
        own = [action(Ui.log)["Log"], *self.menu(), action(Ui.rename)["Rename"]]
        secrets = action(Ui.copy_link)[
            "Continue on another device", small["A link with every secret. Not for players."]
        ]
        self.app.sheet = Menu(
            self.app, self.title, [div(".menu")[own], kind != "adventure" and div(".menu")[secrets]]
        )

    def on_rename(self, event: Event) -> None:
        def rename(named: Name) -> None:
            self.do(events.Rename(named.name))

        self.app.sheet = Ask(self.app, "Rename", Name, rename, {"name": self.title}, new=False)
        self.app.focus = "ask-name"

    def on_log(self, event: Event) -> None:
        self.app.sheet = LogSheet(self.app, self.title, read_log(self.campaign, self.key))

    def for_a_link(self) -> S:
        return self.state

    def on_copy_link(self, event: Event) -> None:
        from morale.store.links.play import link_to
        from morale.web.widgets.share import RefereeLink

        kind = kind_of(self.key)
        holds = f"This {kind} as it stands, secrets and all, without its log. Keep it from the players."
        self.app.sheet = RefereeLink(self.app, str(link_to(kind, self.for_a_link())), holds)
        self.app.sheet.title = "Continue on another device"


@kept
def _bar(title: str, line: str, back: Back) -> Node:
    return bar(title, line, back, icon_button(Ui.menu, "menu", "Menu"))


def setup(kind: str, intro: Node, *content: Node) -> Node:
    return div(".page.narrow.setup", id=f"new-{kind}")[
        bar(f"New {kind}", back=TO_PLAY), intro and p(".when")[intro], content
    ]


MOST_SHOWN = 500


class LogSheet(Screen):
    title = "Log"
    status = ""

    def __init__(self, app: App, heading: str, log: Sections) -> None:
        super().__init__(app)
        self.heading, self.log = heading, log

    def render(self) -> Node:
        parts, room = [], MOST_SHOWN
        for when, lines in reversed(self.log):
            if room > 0:
                parts.append(section(".card")[h3[when], ul(".story")[(li[line] for line in lines[-room:])]])
            room -= len(lines)
        return [
            action(Ui.copy, style="wide")["Copy as text"],
            p(".aside", role="status")[self.status],
            parts,
            room < 0 and p(".aside")["Earlier lines are in the copied text."],
        ]

    def on_copy(self, event: Event) -> None:
        parts = ("\n".join([when, *(f"- {line}" for line in lines)]) for when, lines in self.log)
        self.app.host.copy("\n\n".join([self.heading, *parts]))

    def on_copied(self, event: Event) -> None:
        self.status = "Copied." if event.value else "This browser would not copy."
