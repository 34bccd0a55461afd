"""What the Fight and Siege screens share: opening, saving, undo, the log and links."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from htpy import Element, Node, a, div, h1, h3, li, p, section, ul

from morale.play import history
from morale.play.history import History, S
from morale.store.links.address import Address
from morale.store.records.saves import Save, game_link
from morale.store.records.shelf import recall, remember
from morale.web.widgets.deleted import Deleted
from morale.web.widgets.parts import Ui, action, kept, sharing
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, Name


def find_save(
    app: App, kind: str, address: Address, begin: Callable[[Mapping[str, str]], Save[S]] | None = None
) -> Save[S] | None:
    """The game that an address asks for, or None for the set-up form. `begin` reads a `new` link."""
    current: Save[S] | None = app.open_saves.get(kind)
    last = current.id if current else recall(app.host.storage, kind)
    match address.path[1:]:
        case ("new",):
            return begin(address.query) if begin and address.query else None
        case ("open",):
            return Save.from_link(app.shelf, address)
        case () if not app.shelf.get(f"{kind}:{last}"):
            return None
    id = "/".join(address.path[1:]) or last
    if current and current.id == id and app.shelf.get(current.key):
        return current.refreshed()
    return Save.open(app.shelf, kind, id)


class PlayScreen(Screen, Generic[S]):
    def __init__(self, app: App, save: Save[S]) -> None:
        super().__init__(app)
        self.tab = self.tab or save.kind
        # What undo or redo just did, in place of the latest lines.
        self.said: list[str] | None = None
        self._hold(save)
        app.host.persist()

    def _hold(self, save: Save[S]) -> None:
        """Its address replaces a `new` or `open` link, so that a reload makes no second copy."""
        self.save, self.address = save, save.address
        self.app.open_saves[save.kind] = save
        remember(self.app.host.storage, save.kind, save.id)

    @property
    def state(self) -> S:
        return self.up_to_date(self.save.history.state)

    def up_to_date(self, state: S) -> S:
        """With the facts that other records hold the truth of. The next step records them."""
        return state

    @property
    def title(self) -> str:  # type: ignore[override]
        return self.save.name or self.state.summary[0]

    @property
    def latest(self) -> list[str]:
        return self.save.history.latest if self.said is None else self.said

    def refresh(self) -> None:
        shelf = self.app.shelf
        shelf.flush()
        # With the last game's id gone too, the browser has wiped its storage. Playing on saves the game again.
        if shelf.get(self.save.key) is None and recall(shelf.storage, self.save.kind):
            return self._leave_deleted()
        if (save := self.save.refreshed()).address != self.address:
            self.app.say("Another tab changed this too. Both versions are in Saved.")
        if save is not self.save or save.address != self.address:
            self.said = None
            self._hold(save)
        return None

    def _leave_deleted(self) -> None:
        from morale.store.records.bin import latest, put_in

        app, key = self.app, self.save.key
        entry, closed = latest(app.shelf, key) or put_in(app.shelf, key, self.save.text()), (self, app.sheet)
        app.go(Address(("saved",), {}), push=False)
        app.news = Deleted(f"“{self.title}” was deleted in another tab.", entry.name, closed)

    def do(self, event: history.Event[S]) -> None:
        before = self.state
        self.save.push(event, before)
        self.said = None
        self.changed(before)

    def changed(self, before: S) -> None:
        """Called after each event, undo and redo."""

    def _move(self, step: Callable[[], None], said: Callable[[], list[str]]) -> None:
        before = self.state
        step()
        self.said = said()
        self.save.write()
        self.changed(before)

    def on_undo(self, event: Event) -> None:
        undone = self.save.history.latest
        self._move(self.save.history.undo, lambda: [f"Undone: {line}" for line in undone])

    def on_redo(self, event: Event) -> None:
        self._move(self.save.history.redo, lambda: self.save.history.latest)

    def on_rename(self, event: Event) -> None:
        def rename(named: Name) -> None:
            self.save.name = named.name
            self.save.write()

        self.app.sheet = Ask(self.app, "Rename", Name, rename, {"name": self.title}, new=False)
        self.app.focus = "ask-name"

    def on_log(self, event: Event) -> None:
        self.app.sheet = LogSheet(self.app, self.title, self.save.history)

    def on_copy_link(self, event: Event) -> None:
        from morale.web.widgets.share import RefereeLink

        holds = (
            f"This {self.tab} as it stands, secrets and all, to carry on from another device. Not the log."
        )
        self.app.sheet = RefereeLink(self.app, str(game_link(self.tab, self.state, self.save.name)), holds)


@kept
def heading(kind: str, title: str, line: str, back: tuple[str, str] = ("Saved", "#/saved")) -> Node:
    return div(".row.heading")[
        div[h1[action(Ui.rename, style="title", title="Rename")[title]], line and p(".aside")[line]],
        div(".links")[a(href=back[1])[back[0]], a(href=f"#/{kind}/new", aria_label=f"New {kind}")["New"]],
    ]


@kept
def tools(table: str = "") -> Node:
    return section("#tools.card", aria_label="Share and review")[
        sharing(),
        div(".buttons")[action(Ui.log)["Log"], table and action(Ui.table)[table]],
        p(".aside.if-safari")[
            "Safari erases a site's saves after seven days without a visit. ",
            a(href="#/saved")["Make a backup"],
            ", or add Morale to your Home Screen.",
        ],
    ]


@kept
def _undo(can_undo: bool, can_redo: bool) -> Node:
    return [
        action(Ui.undo, id="undo", data_testid="undo", disabled=not can_undo)["Undo"],
        action(Ui.redo, id="redo", disabled=not can_redo)["Redo"],
    ]


def dock(history: History[Any], latest: Sequence[str] | Element, urgent: Node, onward: Node) -> Node:
    said = latest if isinstance(latest, Element) else [div[line, " "] for line in latest[:60]]
    return section("#dock.dock", aria_label="Latest, undo and time")[
        div("#latest.latest", role="status", tabindex="0")[said],
        urgent,
        div("#buttons.buttons")[_undo(history.cursor > 0, history.can_redo), onward],
    ]


def setup(kind: str, intro: Node, *content: Node) -> Node:
    return div(".page.narrow.setup", id=f"new-{kind}")[
        div(".row.heading")[h1[f"New {kind}"], div(".links")[a(href="#/saved")["Saved"]]],
        p(".when")[intro],
        content,
    ]


MOST_SHOWN = 500


class LogSheet(Screen):
    title = "Log"
    status = ""

    def __init__(self, app: App, heading: str, history: History[Any]) -> None:
        super().__init__(app)
        self.heading, self.log = heading, list(history.log())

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
