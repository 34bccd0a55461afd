"""The bin, on the Saved screen."""

from collections.abc import Callable

from htpy import Node, b, details, li, p, small, span, summary, ul

from morale.core.wording import plural
from morale.store.records import bin
from morale.store.records.inspection import Look, which_copy
from morale.store.records.kinds import KINDS
from morale.store.records.shelf import kind_of
from morale.web.library import Do
from morale.web.library.confirmation import Sure
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import Answers, App, Event


class Bin(Answers):
    def __init__(self, app: App, look: Callable[[str, str], Look]) -> None:
        self.app, self.look = app, look

    def on_empty_bin(self, event: Event) -> None:
        body = p[f"{plural(len(bin.binned(self.app.shelf)), 'record')} will be gone for good."]
        self.app.sheet = Sure(self.app, "Empty the bin?", body, "Empty it", "danger", self._empty)

    def _empty(self) -> None:
        bin.empty(self.app.shelf)
        self.app.say("The bin is empty.")

    def _row(self, entry: bin.Binned) -> Node:
        shelf, key = self.app.shelf, entry.key
        found, ours = self.look(key, bin.text_of(shelf, entry)), shelf.get(key)
        what = "a record that cannot be opened" if found.problem else KINDS[kind_of(key)].one
        name, verb = found.name or what.capitalize(), "Bring back"
        if ours and bin.swaps(shelf, entry):
            what, verb = f"{what}, {which_copy(found, self.look(key, ours))}", "Swap in"
        left = f"{plural(entry.days_left, 'day')} left"
        return li(".row")[
            span[
                b[name],
                found.name and small[found.label.line or what.capitalize()],
                small["Until this tab closes" if entry.name in shelf.spilt else left],
            ],
            action(Ui.undelete, entry.name, "quiet", aria_label=f"{verb} {name}")[verb],
        ]

    def render(self) -> Node:
        entries = bin.binned(self.app.shelf)
        return (
            entries
            and details("#bin.card.fold")[
                summary["Bin", span(".count")[len(entries)]],
                ul(".plain")[map(self._row, entries)],
                action(Do.empty_bin, style="wide danger")["Empty the bin"],
            ]
        )
