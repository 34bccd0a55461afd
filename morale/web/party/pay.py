"""Paying everyone who serves, as one step."""

from collections.abc import Mapping

from htpy import Node, div, p

from morale.core.fields import Number, Text
from morale.play.campaign import party
from morale.play.party.followers import Follower, HistoryEntry
from morale.store.records.campaign import StoredCampaign
from morale.web.widgets.form import lone
from morale.web.widgets.screen import App
from morale.web.widgets.sheets import FormSheet

NOTE = Text("Note").named("note", "")


def _change(follower: Follower) -> Number:
    most = follower.widest_change
    return Number(follower.name, -most, most, hint="Change of score")


class PaySheet(FormSheet):
    title = "Pay"
    button = "Pay them all"

    def __init__(self, app: App, campaign: StoredCampaign, serving: Mapping[str, Follower]) -> None:
        self.records = campaign
        self.changes = {key: _change(each).named(key.replace(":", "-"), 0) for key, each in serving.items()}
        fields = {field.name: field for field in self.changes.values()}
        super().__init__(app, {NOTE.name: NOTE, **fields}, dict.fromkeys(fields, "0"), new=True)

    def body(self) -> Node:
        return [
            p(".aside")[
                "Put the coin in the note. Raise a score for a generous share, or lower it for a mean one."
            ],
            div(".card")[(lone(field, self.draft.get(name, "")) for name, field in self.fields.items())],
        ]

    def save(self) -> None:
        note = NOTE.read(self.draft.get(NOTE.name, ""))
        entries = {
            key: HistoryEntry(field.read(self.draft.get(field.name, "")), note, "paid")
            for key, field in self.changes.items()
        }
        party.note(self.records, entries)
