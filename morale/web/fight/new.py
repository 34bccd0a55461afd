"""Starting a fight: from the form, or from a link."""

from collections.abc import Mapping

from htpy import Node

from morale.engine.registry import FIRST, entry_of, fight_entries, has_fights, is_known, rule_set
from morale.play.campaign import fights
from morale.play.fight.forms import GroupFields, empty_fight, read_specs, rolled
from morale.play.fight.options import Options
from morale.play.fight.state import Fight, Spec
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.fight import pasted
from morale.web.fight.group_sheet import GroupSheet
from morale.web.widgets import play_screen
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.new_play import campaign_for_link, open_new
from morale.web.widgets.parts import Ui, picker
from morale.web.widgets.screen import App, Event

DRAFT = "new-fight"


def _from_fields(app: App, query: Mapping[str, str]) -> tuple[Fight, tuple[Spec, ...]]:
    fight = empty_fight(query.get("rules") or FIRST, query)
    shared = ("rules", *rule_set(fight.rules).table_fields, *Options.fields)
    flags = fight.tracker.flags
    fields = {
        f"flag_{name}" if name in flags else name: text for name, text in query.items() if name not in shared
    }
    return fight, read_specs(fight, rolled(fields, app.rng))


def from_link(app: App, query: Mapping[str, str]) -> play_screen.Found:
    fight, specs = _from_fields(app, query)
    entry = entry_of(fight.rules, dict(fight.table))
    if app.by_hand:  # A quick check is carried on, so its game is the referee's own choice.
        app.shelf.choose(campaign := app.shelf.for_game(entry))
    else:
        campaign = campaign_for_link(app, entry)
    key = fights.begin(campaign, fight, specs, party=app.by_hand)
    if app.by_hand:
        pasted.claim(app, key)
    return campaign, key


def in_front(app: App) -> bool:
    """Whether the Fight tab was left on a half-filled form."""
    return bool(app.drafts.get(DRAFT).get("in_front"))


def set_aside(app: App) -> None:
    """A fight has opened. The draft waits under New."""
    if in_front(app):
        app.drafts.put(DRAFT, app.drafts.get(DRAFT) | {"in_front": False})


def as_left(app: App) -> "NewFight":
    pasted.drop_unless_for(app, pasted.NEW_FIGHT)
    left = app.drafts.get(DRAFT)
    if left and not in_front(app):
        app.drafts.put(DRAFT, left | {"in_front": True})
    return NewFight(app, entry if is_known(entry := str(left.get("entry"))) else "")


class NewFight(GroupSheet):
    tab = "play"
    draft_key = DRAFT
    address = Address(("fight", "new"), {})
    shared = (*GroupFields.fields, "hit_dice")

    def __init__(self, app: App, entry: str = "") -> None:
        self._entry = entry or app.shelf.current.settings.game
        if not has_fights(self._entry):
            self._entry = FIRST
        empty = fights.under_house_rules(app.shelf.for_game(self._entry), self._entry)
        super().__init__(app, empty, "foes", None, self._start)
        self.title, self.button = "New fight", "Start the fight"

    @property
    def campaign(self) -> StoredCampaign:
        return self.app.shelf.for_game(self._entry)

    def snapshot(self) -> Snapshot:
        left = super().snapshot()
        return left and left | {"entry": entry_of(self.fight.rules, dict(self.fight.table)), "in_front": True}

    def _start(self, specs: tuple[Spec, ...]) -> None:
        key = fights.begin(campaign := self.campaign, self.fight, specs)
        pasted.claim(self.app, key)
        open_new(self.app, campaign, key)

    def render(self) -> Node:
        entry = entry_of(self.fight.rules, dict(self.fight.table))
        choose = picker("check", entry, Ui.rules, self.app.shelf.recent_games, fight_entries())
        return play_screen.setup("fight", None, choose, super().render())

    def on_rules(self, event: Event) -> None:
        self.finish()
        self.app.screen = other = NewFight(self.app, event.arg)
        self.app.shelf.last_game = event.arg
        # Rule sets that share a field's name need not share its scale or its sign.
        same = other.rules.id == self.rules.id
        other.draft = {name: text for name, text in self.draft.items() if same or name in self.shared}
        other.draft = {name: text for name, text in other.draft.items() if name in other.fields}
        self.hand_over(other)
