"""What every screen has in common, and what they all share."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from htpy import Node

from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.store.records.database import Database
from morale.store.records.shelf import Shelf
from morale.web.widgets.choices import Choices
from morale.web.widgets.drafts import Drafted, Drafts
from morale.web.widgets.finder import Finder
from morale.web.widgets.host import Host
from morale.web.widgets.table import Table

if TYPE_CHECKING:
    from morale.store.links.card import Card

# Every action that something has been defined to answer.
ANSWERED: set[str] = set()


class Event(NamedTuple):
    """A tap or an edit. For an edit, `arg` is the input's name."""

    action: str
    arg: str = ""
    value: str = ""
    # It was made before Python answered, on the screen that the last address showed.
    early: bool = False


class Answers:
    """Answers each declared action that has a method `on_<action>`, here or in one of its parts."""

    parts: "Sequence[Answers]" = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        ANSWERED.update(name[3:] for name in vars(cls) if name.startswith("on_"))

    def handler(self, action: str) -> Callable[[Event], None] | None:
        return next(
            filter(None, (getattr(owner, f"on_{action}", None) for owner in (self, *self.parts))), None
        )


class Screen(Answers, Drafted):
    """A whole page under the tabs, or a sheet that slides over one."""

    tab = ""
    title = ""
    # Where a reload finds it, if not at the address that opened it.
    address: Address | None = None
    # What it works out between taps, a short step at a time. It is painted again when that is done.
    work: Iterator[None] | None = None
    # The referee is waiting for that work, so it starts at once and is painted as it goes.
    awaited = False
    # For a sheet, the tap that opened it.
    opener = Event("")

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def campaign(self) -> StoredCampaign | None:
        """The one that it shows, if any. A sheet's is that of the screen beneath."""
        return self.app.screen.campaign if self is self.app.sheet else None

    @property
    def table(self) -> Table:
        return Table(self.app.shelf, self.campaign)

    def refresh(self) -> None:
        """Called before each action, to take up what another tab has done."""

    def live_card(self) -> "Card | None":
        """What the players' window shows while this screen is on show. It is asked only if one is open."""
        return None

    def on_close(self, event: Event) -> None:
        self.app.sheet = None

    def render(self) -> Node:
        raise NotImplementedError


class App(Answers):
    """One browser tab, as its screens see it."""

    def __init__(self, host: Host, rng: Random | None = None) -> None:
        self.host, self.rng, self.database = host, rng or Random(), Database(host.write)
        self.shelf = Shelf(self.database, host.storage)
        self.finder = Finder(self.database, host)
        self.screen = Screen(self)
        self.sheet: Screen | None = None
        # These last until the next event.
        self.error = self.news = self.focus = ""
        self.drafts = Drafts(host.storage, host.session)
        self.choices = Choices(host.storage)
        # What `play_screen.last_opened` gives in this tab, whatever another has opened since.
        self.last_opened: dict[str, str] = {}
        # Whether the screen being opened was asked for within the app, and not by a link.
        self.by_hand = False
        # Until the first address has opened.
        self.starting = True

    def say(self, news: str) -> None:
        self.news = news

    def go(self, address: Address, *, push: bool = True) -> None:
        """Raises MoraleError, and stays where it is, if the address does not open."""
        raise NotImplementedError

    def follow(self, link: str) -> None:
        """Goes where a link from outside leads."""
        raise NotImplementedError
