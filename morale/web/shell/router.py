"""Routes addresses to screens and events to their actions, then paints what changed."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

from htpy import Node, fragment

from morale.core.errors import MoraleError, quoted
from morale.engine.registry import OwnGame
from morale.store.links.address import Address, find_link, read_address
from morale.store.records.database import Unread
from morale.store.records.games import edited_since, hold_played_games, stored_games, teach_registry
from morale.store.records.old_storage import take_in
from morale.store.records.shelf import ALWAYS
from morale.web.shell import frame
from morale.web.shell.deletion import Deletion
from morale.web.widgets.drafts import EDIT
from morale.web.widgets.host import Host
from morale.web.widgets.parts import Ui, labelled
from morale.web.widgets.screen import ANSWERED, App, Event, Screen

if TYPE_CHECKING:
    from morale.web.shell.window import PlayersWindow

# The first part of an address names a module. It is imported when first opened, so that start-up
# pays only for the screen on show.
ROUTES = {
    **dict.fromkeys(("check", "reaction", "hiring", "loyalty", "obedience"), "check.screen"),
    "fight": "fight.screen",
    "siege": "siege.screen",
    "adventure": "adventure.screen",
    "followers": "party.screen",
    "retinue": "party.screen",
    "campaign": "home.screen",
    "saved": "home.saved",
    "games": "games.screen",
    **{route: f"library.{route}" for route in ("creatures", "house", "rules", "more")},
}


# Work between taps waits so many milliseconds for another tap, and then runs for so many seconds at a time.
PAUSE, SLICE, LONG_SLICE = 250, 0.006, 0.05


class Lost(Screen):
    title = "Bad link"

    def __init__(self, app: App, error: MoraleError) -> None:
        super().__init__(app)
        self.problem = error

    def render(self) -> Node:
        return frame.lost(str(self.problem), getattr(self.problem, "record", None))


class Router(App):
    def __init__(self, host: Host, rng: Random | None = None) -> None:
        super().__init__(host, rng)
        self.deletion = Deletion(self)
        self.parts = (self.deletion,)
        self._painted: dict[str, str] = {}
        self.drafts.meet(self.finder)
        # The events that wait for the database to answer, and whether it has been asked.
        self._queue: list[Event] = []
        self._fetching = False
        self._migrated = False
        # Why the database is not taking what is written, if it is not.
        self._trouble = ""
        # The screen that early taps were made on, unless it no longer looks as it did then.
        self._tapped: Screen | None = self.screen
        # Why an early tap was refused. The taps behind it would otherwise wipe that before it was seen.
        self._early_refusal = ""
        # The referee's own games, as they were after the last event.
        self._games: dict[str, OwnGame] = {}
        self._window: PlayersWindow | None = None

    def handle(self, *events: Event) -> None:
        waited = self._fetching
        for event in events:
            self._take(event)
        if self._fetching:
            return
        try:
            self._play(paint_owed=waited)
        except Unread as lacking:
            self._fetching = True
            self.host.read(lacking.queries)

    def _take(self, event: Event) -> None:
        """What the database says is taken in at once. Anything else waits its turn."""
        if event.action == Ui.rows:
            self._fetching = False
            self.database.receive(json.loads(event.value))
        elif event.action == Ui.stored:
            self._trouble = event.value
        elif event.action == Ui.stale:
            self.database.forget(json.loads(event.value))
            self._queue.append(Event(Ui.storage))
        else:
            self._queue.append(event)

    def _play(self, *, paint_owed: bool) -> None:
        self.database.expect(ALWAYS)
        teach_registry(self.database)
        if not self._migrated:
            with self._guarded():
                self.host.release_old(take_in(self.database, self.host.old_storage, self.host.storage))
            self._migrated = True
        if not paint_owed and self._queue == [Event(Ui.idle)] and not self._worked():
            return self._queue.clear()
        while self._queue:
            with self._guarded(), self._as_one_step():
                self._answer(self._queue[0])
                hold_played_games(self.database)
                self.drafts.meet(self.screen, self.sheet)
            teach_registry(self.database)
            self._games = stored_games(self.database)
            if self._queue.pop(0).early and self.error:
                self._early_refusal = self.error
        self.error, self._early_refusal = self.error or self._early_refusal, ""
        if self._window:
            with self._guarded():
                self._window.follow()
        with self._guarded():
            self._paint(self.sheet, self.screen.render())
            self.drafts.keep(self.finder, self.screen, self.sheet)
            if self.screen.work:
                self.host.later(0 if self.screen.awaited else PAUSE)
            return None
        self.sheet = None
        return self._paint(None, frame.broken(self.screen.handler(Ui.undo) is not None), "Cannot be shown")

    @contextmanager
    def _as_one_step(self) -> Iterator[None]:
        """A tap is stored whole or not at all. One that has to wait for the database is as if it had not been made."""
        owners = [self, self.screen, *self.screen.parts, *filter(None, [self.sheet])]
        before, dice = [dict(vars(owner)) for owner in owners], self.rng.getstate()
        try:
            with self.database.transaction():
                yield
        except Unread:
            for owner, held in zip(owners, before, strict=True):
                vars(owner).clear()
                vars(owner).update(held)
            self.rng.setstate(dice)
            raise

    def _worked(self) -> bool:
        """Does a slice of the screen's work, and says whether there is anything to paint."""
        screen = self.screen
        work, until = screen.work, time.perf_counter() + (LONG_SLICE if screen.awaited else SLICE)
        with self._guarded(), suppress(Unread):  # Painting fetches what it lacked, and sets it going again.
            for _ in work or ():
                if time.perf_counter() > until:
                    self.host.later(0)
                    return screen.awaited
        screen.work = None
        return bool(work)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Unread:
            raise
        except MoraleError as error:
            self.error = labelled(error)
        except Exception as error:
            self.host.report(error)
            self.error = f"Morale went wrong ({type(error).__name__}). That tap changed nothing."

    def _answer(self, event: Event) -> None:
        if event.action not in ANSWERED:
            raise LookupError(event.action)
        if event.action not in (Ui.storage, Ui.bestiary, Ui.undelete, Ui.wide, Ui.idle, Ui.players_window):
            self.error = self.news = ""
        if event.action != Ui.address:
            self._follow_games()
            self.screen.refresh()
            if event.early and self.screen is not self._tapped:
                raise MoraleError("A tap made while loading did not count: the screen had changed.")
        sheet = self.sheet
        # There may be none: a tap can arrive after its screen has gone.
        if handler := self.owner(event.action, beneath=event.early):
            handler(event)
        if self.sheet is not sheet and event.action != Ui.address:
            self._sheet_changed(sheet, event)

    def _follow_games(self) -> None:
        """Another tab may have edited a game, or deleted it for good. The screen is then opened anew."""
        now = stored_games(self.database)
        if edited := edited_since(self._games, now):
            # The Check screen follows an edit itself, and a game's form must not lose what is typed in it.
            if self.screen.tab in ("play", "party") or (self.screen.tab == "check" and edited[0] not in now):
                self.on_address(Event(Ui.address, value=self.host.location()))
            self.say(f"“{self._games[edited[0]].data['name']}” was changed in another tab.")

    def _sheet_changed(self, closed: Screen | None, event: Event) -> None:
        if closed and closed.draft_key == EDIT and closed.last_kept:
            self.drafts.put(EDIT, {})
        if self.sheet and not self.sheet.opener.action:
            self.sheet.opener = event

    def owner(self, action: str, *, beneath: bool = False) -> Callable[[Event], None] | None:
        """With `beneath`, the sheet is passed over: it was not yet on show."""
        owners = (None if beneath else self.sheet, self.screen, self)
        return next(filter(None, (each.handler(action) for each in owners if each)), None)

    def on_storage(self, event: Event) -> None:
        """Another tab wrote something, so the screen has been refreshed."""
        self.deletion.refresh()
        if (
            isinstance(self.screen, Lost) and "?" not in self.host.location()
        ):  # It may be within reach by now.
            self.on_address(Event(Ui.address, value=self.host.location()))

    def on_conflict(self, event: Event) -> None:
        from morale.store.records.conflicts import keep_both

        self.say(keep_both(self.shelf, json.loads(event.value)))

    def _open(self, address: Address) -> Screen:
        if (route := address.path[0] if address.path else "check") not in ROUTES:
            raise MoraleError(f"There is no screen {quoted(route)}. The screens are {', '.join(ROUTES)}.")
        if not self.finder.pasted and self.finder.hits:
            self.finder.look(self.finder.text)  # The referee's own creatures may have changed.
        screen: Screen = import_module(f"morale.web.{ROUTES[route]}").open_at(self, address)
        return screen

    def go(self, address: Address, *, push: bool = True) -> None:
        self.by_hand = True
        self.screen, self.sheet = self._open(address), None
        self.host.set_address(str(self.screen.address or address), push=push)

    def follow(self, link: str) -> None:
        if not link.startswith("#"):
            return self.host.visit(link)
        self.host.set_address(link, push=True)
        return self.on_address(Event(Ui.address, value=link))

    def on_address(self, event: Event) -> None:
        self.drafts.keep(self.screen, self.sheet)
        if event.early and self.screen is not self._tapped:  # An early tap may have led to another address.
            self.host.set_address(event.value or "#", push=False)
        self.sheet, self.screen, self.by_hand = None, Screen(self), False
        try:
            with self.database.transaction():
                self.screen = self._open(read_address(event.value))
        except MoraleError as error:
            self.screen = Lost(self, error)
        if self.starting and self.drafts.get(EDIT):
            self._reopen_edit()
        self.starting = False
        if event.early:
            self._tapped = self.screen

    def _reopen_edit(self) -> None:
        from morale.web.widgets.sheets import interrupted_edit

        if (opener := interrupted_edit(self)) and opener.action in ANSWERED:
            with suppress(MoraleError):  # What was being edited may be gone.
                self._answer(opener)

    def on_kept_screen(self, event: Event) -> None:
        """The next taps were made on this HTML, and something has been saved since it was kept."""
        if str(fragment[self.screen.render()]) != event.value:
            self._tapped = None

    def on_news_read(self, event: Event) -> None:
        """Like any event, it takes the news away."""

    def on_idle(self, event: Event) -> None:
        """The screen's work is done, and painting again shows it."""

    def on_refuse(self, event: Event) -> None:
        raise MoraleError(event.value)

    def on_paste(self, event: Event) -> None:
        link, find = find_link(event.value), (self.sheet or self.screen).handler(Ui.find)
        if link:
            self.follow(link)
        elif find:
            find(Event(Ui.find, "pasted", event.value))
        else:
            raise MoraleError("That is not a Morale link. One has #/ or card.html# in it.")

    def on_sample(self, event: Event) -> None:
        from morale.web.home.sample import open_sample

        open_sample(self)

    def on_wide(self, event: Event) -> None:
        """The window has gained or lost the room for panes, and painting again shows it."""

    def on_players_window(self, event: Event) -> None:
        """One has opened, the last has closed, or another tab has changed what it is to show."""
        from morale.web.shell.window import PlayersWindow

        self._window = PlayersWindow(self) if event.value else None

    def on_switch_window(self, event: Event) -> None:
        if self._window:
            self._window.switch(event.arg)

    def on_enter_room(self, event: Event) -> None:
        from morale.web.shell.panes import enter_room

        enter_room(self, event.arg)

    def on_keys(self, event: Event) -> None:
        from morale.web.shell.panes import KeysSheet

        self.sheet = KeysSheet(self)

    def _panes(self) -> Node:
        if not self.host.wide():
            return None
        from morale.web.shell.panes import beside

        return beside(self.screen)

    def on_bestiary(self, event: Event) -> None:
        self.finder.load(event.value)

    def on_house_rules(self, event: Event) -> None:
        from morale.web.widgets.house import HouseSheet

        if self.sheet:
            self.sheet.on_close(Event(Ui.close, value="back"))
        self.sheet = HouseSheet(self, event.arg)

    def _paint(self, sheet: Screen | None, screen: Node, title: str = "") -> None:
        if self.screen.address:
            self.host.set_address(str(self.screen.address), push=False)
        views = {
            "tabs": frame.tabs(self.screen.tab),
            "remote": self._window.controls() if self._window else None,
            "screen": screen,
            # Only a screen that cannot be shown is given a title, and the fault may lie in its panes.
            "panes": None if title else self._panes(),
            "sheet": frame.sheet(sheet.title, sheet.render(), self.error) if sheet else None,
            "notice": frame.notice("" if sheet else self.error, self.news, self.deletion.can_undo),
            "warning": frame.warning(self._trouble),
        }
        regions = {name: str(fragment[view]) for name, view in views.items()}
        changed = {name: html for name, html in regions.items() if self._painted.get(name) != html}
        # The players' view is a sheet, and a screen's title may name what is hidden from them.
        title = title or (sheet or self.screen).title
        self._painted, focus, self.focus = regions, self.focus, ""
        # A whole campaign is read only for a backup or a migration, which the next start does not repeat.
        wanted = [query for query in self.database.wanted() if not re.fullmatch(r"(in/\w+|old)/\*", query)]
        self.host.paint(changed, f"{title} · Morale", focus, wanted)
