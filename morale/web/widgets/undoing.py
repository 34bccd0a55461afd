"""Undo and Redo, for any screen that has a log."""

from collections.abc import Sequence

from htpy import Element, Node, div, li, p, section, ul

from morale.core.wording import plural
from morale.play.campaign import steps, undo
from morale.play.campaign.state import PARTY, Campaign, Step
from morale.web.widgets.confirmation import Sure
from morale.web.widgets.icons import icon
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.screen import Event, Screen

MOST_NAMED = 5


class LoggedScreen(Screen):
    # The screen's name in the campaign's logs.
    key: str
    # What Undo just took back, and the log as that left it. It is shown in place of the latest lines.
    _undone: tuple[object, list[str]] = (None, [])

    @property
    def records(self) -> Campaign:
        assert self.campaign
        return self.campaign

    @property
    def latest(self) -> list[str]:
        log, lines = self._undone
        return lines if log == self.records.log(self.key) else steps.latest(self.records, self.key)

    def _undo(self) -> None:
        lines = steps.latest(self.records, self.key)
        undo.undo(self.records, self.key)
        self._undone = self.records.log(self.key), [f"Undone: {line}" for line in lines]

    def on_undo(self, event: Event) -> None:
        if not (planned := undo.to_undo(self.records, self.key)):
            return
        *later, own = planned.values()

        def undo_all() -> None:
            if undo.to_undo(self.records, self.key).keys() == planned.keys():
                self._undo()
            else:  # Another tab has played on, so the question is no longer the same.
                self.on_undo(event)

        if later:
            yes = "Undo both" if len(later) == 1 else f"Undo all {len(later) + 1:,}"
            body = _resting_on(own, later[::-1])
            self.app.sheet = Sure(self.app, "Undo later steps too?", body, yes, "primary", undo_all)
        else:
            self.app.sheet = None
            self._undo()

    def on_redo(self, event: Event) -> None:
        if left_out := undo.redo(self.records, self.key):
            why = f"{plural(len(left_out), 'later step')} could not be redone, after changes made since"
            self.app.say(f"{why}. The first: “{left_out[0]}”")

    def dock(
        self, latest: Sequence[str] | Element | None = None, urgent: Node = None, onward: Node = None
    ) -> Node:
        self.records.expect(
            [PARTY, f"label/{self.key}", f"log/{self.key}"]
        )  # So that the next tap need not wait.
        latest = self.latest if latest is None else latest
        said = latest if isinstance(latest, Element) else [div[line, " "] for line in latest[:60]]
        buttons = _buttons(bool(self.records.log(self.key).done), undo.can_redo(self.records, self.key))
        return section("#dock.dock", aria_label="Latest, undo and time")[
            div("#latest.latest", role="status", tabindex="0")[said],
            urgent,
            div("#buttons.buttons")[buttons, self.handler(Ui.show_players) and _show_players(), onward],
        ]


def _resting_on(own: Step, later: list[Step]) -> Node:
    more = len(later) - MOST_NAMED
    return [
        p[f"“{own.says}” can only be taken back together with what came of it elsewhere:"],
        ul(".card.story")[
            (li[each.says] for each in later[:MOST_NAMED]),
            more > 0 and li[f"and {plural(more, 'more step')}"],
        ],
        p(".aside")["Redo here brings them back, until you change what they touched."],
    ]


@kept
def _buttons(can_undo: bool, can_redo: bool) -> Node:
    return [
        action(Ui.undo, style="stacked-icon", id="undo", data_testid="undo", disabled=not can_undo)[
            icon("undo"), "Undo"
        ],
        action(Ui.redo, style="stacked-icon", id="redo", disabled=not can_redo)[icon("redo"), "Redo"],
    ]


@kept
def _show_players() -> Node:
    return action(
        Ui.show_players, style="stacked-icon", data_testid="share-players", aria_label="Show players"
    )[icon("players"), "Players"]
