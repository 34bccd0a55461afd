"""Paying everyone who serves, as one step."""

from collections.abc import Mapping

from htpy import Node, div, li, p, ul

from morale.core.fields import Number, Text
from morale.play.party.followers import Follower, HistoryEntry
from morale.store.records import followers as retinue
from morale.store.records.shelf import new_id
from morale.web.party import Do
from morale.web.party.words import told
from morale.web.widgets.form import lone
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App
from morale.web.widgets.sheets import FormSheet, Menu

NOTE = Text("Note").named("note", "")


class PaySheet(FormSheet):
    title = "Pay"
    button = "Pay them all"

    def __init__(self, app: App, serving: Mapping[str, Follower]) -> None:
        self.changes = {
            key: Number(each.name, -100, 100).named(key.replace(":", "-"), 0) for key, each in serving.items()
        }
        fields = {field.name: field for field in self.changes.values()}
        super().__init__(app, {NOTE.name: NOTE, **fields}, dict.fromkeys(fields, "0"), new=True)

    def body(self) -> Node:
        return [
            p(".aside")["Each history records it. Change a score for a generous share, or a mean one."],
            div(".card")[(lone(field, self.draft.get(name, "")) for name, field in self.fields.items())],
        ]

    def save(self) -> None:
        note, source = NOTE.read(self.draft.get(NOTE.name, "")), f"pay:{new_id()}"
        entries = {
            key: HistoryEntry(field.read(self.draft.get(field.name, "")), note, "paid")
            for key, field in self.changes.items()
        }
        retinue.note(self.app.shelf, entries, source)
        paid = ul(".story")[(li[f"{self.changes[key].label}: {told(each)}"] for key, each in entries.items())]
        buttons = div(".buttons")[
            action(Do.take_back, source)["Undo"], action(Ui.close, style="primary")["Done"]
        ]
        self.app.sheet = Menu(self.app, "Paid", [paid, buttons])
