"""Starting a fight: from the form, or from a link."""

from collections.abc import Mapping

from htpy import Node, a

from morale.engine.registry import FIRST, PICKER, entry_of, fight_rules, preset, rule_set
from morale.play.fight.forms import GroupFields, empty_fight, read_specs, rolled
from morale.play.fight.options import Options
from morale.play.fight.roster import Join
from morale.play.fight.state import Fight, Spec
from morale.store.links.address import Address
from morale.store.records.party import kills_prisoners
from morale.store.records.saves import Save
from morale.web.fight.group_sheet import GroupSheet
from morale.web.widgets import play_screen
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.parts import Ui, picker
from morale.web.widgets.party import last_party
from morale.web.widgets.screen import App, Event

DRAFT = "new-fight"


def _empty(app: App, name: str, fields: Mapping[str, str]) -> Fight:
    return empty_fight(name, fields)._replace(prisoners_killed=kills_prisoners(app.shelf))


def from_link(app: App, query: Mapping[str, str]) -> Save[Fight]:
    fight = _empty(app, query.get("rules") or FIRST, query)
    shared = ("rules", *rule_set(fight.rules).table_fields, *Options.fields)
    flags = fight.tracker.flags
    fields = {
        f"flag_{name}" if name in flags else name: text for name, text in query.items() if name not in shared
    }
    return Save.new(app.shelf, "fight", fight, Join("foes", read_specs(fight, rolled(fields, app.rng))))


def in_front(app: App) -> bool:
    """Whether the Fight tab was left on a half-filled form."""
    return bool(app.drafts.get(DRAFT).get("in_front"))


def set_aside(app: App) -> None:
    """A fight has opened. The draft waits under New."""
    if in_front(app):
        app.drafts.put(DRAFT, app.drafts.get(DRAFT) | {"in_front": False})


def as_left(app: App) -> "NewFight":
    left = app.drafts.get(DRAFT)
    if left and not in_front(app):
        app.drafts.put(DRAFT, left | {"in_front": True})
    return NewFight(app, next((entry for entry in PICKER if entry == left.get("entry")), ""))


class NewFight(GroupSheet):
    tab = "fight"
    draft_key = DRAFT
    address = Address(("fight", "new"), {})
    shared = (*GroupFields.fields, "hit_dice")

    def __init__(self, app: App, entry: str = "") -> None:
        id, fields = app.table.opening(entry or app.table.last_entry)
        if not rule_set(id).tracker:
            id, fields = app.table.opening(FIRST)
        super().__init__(app, _empty(app, id, fields), "foes", None, self._start)
        self.title, self.button = "New fight", "Start the fight"

    def snapshot(self) -> Snapshot:
        left = super().snapshot()
        return left and left | {"entry": entry_of(self.fight.rules, dict(self.fight.table)), "in_front": True}

    def _start(self, specs: tuple[Spec, ...]) -> None:
        events = [Join("foes", specs), *last_party(self.app, self.fight)]
        self.app.go(Save.new(self.app.shelf, "fight", self.fight, *events).address, push=False)

    def render(self) -> Node:
        among = tuple(entry for entry in PICKER if preset(entry)[0] in fight_rules())
        choose = picker("check", entry_of(self.fight.rules, dict(self.fight.table)), Ui.rules, among)
        return play_screen.setup(
            "fight",
            ["Name the first foes, or take them from ", a(href="#/adventure")["an adventure"], "."],
            choose,
            super().render(),
        )

    def on_rules(self, event: Event) -> None:
        self.finish()
        self.app.screen = other = NewFight(self.app, event.arg)
        self.app.table.last_entry = event.arg
        # Rule sets that share a field's name need not share its scale or its sign.
        same = other.rules.id == self.rules.id
        other.draft = {name: text for name, text in self.draft.items() if same or name in self.shared}
        other.draft = {name: text for name, text in other.draft.items() if name in other.fields}
        self.hand_over(other)
