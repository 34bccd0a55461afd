"""The Siege screen."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from htpy import Node, small

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.campaign import sieges
from morale.play.campaign.state import id_of
from morale.play.events import Event as Happening
from morale.play.siege import events, timeline, troops
from morale.play.siege.checks import able, unit_check
from morale.play.siege.facts import FACTS, FORMS, SiegeFact
from morale.play.siege.outlook import outlook
from morale.play.siege.setup import from_query, setting_up
from morale.play.siege.state import Side, Siege, Unit
from morale.rules.siege import Situation
from morale.store.links.address import Address
from morale.web.siege import Do, day_table, sides, view
from morale.web.siege.dice_sheet import DiceSheet
from morale.web.siege.entry_sheet import EntrySheet
from morale.web.siege.new_siege import NewSiege
from morale.web.siege.troop_sheet import TroopSheet, changes_heads
from morale.web.siege.unit_sheet import UnitSheet
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.play_screen import Found, PlayScreen, find
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Menu

if TYPE_CHECKING:
    from morale.store.links.card import Card

DAY = Situation.fields["day"]


def open_at(app: App, address: Address) -> Screen:
    def from_link(query: Mapping[str, str]) -> Found:
        return app.shelf.for_game("siege"), sieges.begin(app.shelf.for_game("siege"), *from_query(query))

    found = find(app, "siege", address, from_link)
    return SiegeScreen(app, *found) if found else NewSiege(app)


class SiegeScreen(PlayScreen[Siege]):
    charts_heads = False

    @property
    def state(self) -> Siege:
        siege: Siege = self.campaign.get(self.key)
        return siege

    def render(self) -> Node:
        siege = self.state
        return view.screen(
            id_of(self.key),
            self.bar(f"{plural(len(siege.units), 'unit')} · siege rules, 2d10"),
            siege,
            self.dock,
            charts_heads=self.charts_heads,
        )

    def menu(self) -> list[Node]:
        past = action(Do.entries)["Past events", small["Change a date or a number, or erase one"]]
        sided = self.app.choices.get(self._side_choice) not in ("", "neither")
        return [
            bool(self.state.entries) and past,
            sided and action(Ui.show_players, "anew")["Change the players’ side"],
        ]

    def for_a_link(self) -> Siege:
        return self.state.alone()

    def play(self, event: Happening[Siege]) -> None:
        before = self.state
        owing = (
            able(before, "due", rally=False)
            if isinstance(event, events.Rolls | events.WaveOff | events.Muster)
            else []
        )
        sieges.play(self.campaign, self.key, event)
        if owing and not able(self.state, "due", rally=False):
            # The banner is gone, and the results are down there.
            self.app.focus = "defenders" if any(unit.side == "defender" for unit in owing) else "attackers"
        elif isinstance(event, events.Record) and event.entry.heads and able(self.state, "due", rally=False):
            self.app.focus = "due"

    # Time

    def on_day(self, event: Event) -> None:
        if event.value.strip() and (day := DAY.read(event.value)) != self.state.day:
            self.do(events.go_to(self.state, day))

    def on_step(self, event: Event) -> None:
        self.on_day(Event(Do.day, value=str(self.state.day + int(event.arg))))

    # Facts

    def on_fact(self, event: Event) -> None:
        field = FACTS[event.arg]
        if change := events.set_fact(self.state, field.name, field.write(field.read(event.value))):
            self.do(change)

    def on_show(self, event: Event) -> None:
        self.app.focus = event.arg

    def _open(self, entry: SiegeFact, *, new: bool) -> None:
        sheet = TroopSheet if changes_heads(self.state, entry, new=new) else EntrySheet
        self.app.sheet = sheet(self, entry, new=new)

    def on_hunger_ruling(self, event: Event) -> None:
        if not timeline.today(self.state).hunger_ruled:
            self.do(events.accept_hunger_ruling(self.state))

    def on_chart(self, event: Event) -> None:
        self.charts_heads = event.arg == "heads"

    def on_record(self, event: Event) -> None:
        kind = next(kind for kind in FORMS if kind == event.arg)
        phase = timeline.today(self.state)
        counted = {"water": phase.water, "food": phase.food}.get(kind) is not None
        values = (("how", "added"),) if counted else (("name", ""),) if kind == "modifier" else ()
        if kind == "hunger" and phase.hunger:
            values = (("value", str(phase.hunger)),)
        elif kind == "hunger" and phase.hunger_ruled:
            values = (("ruling", "1"),)
        self._open(SiegeFact(self.state.day, 0, kind, values), new=True)

    def on_entries(self, event: Event) -> None:
        self.app.sheet = Menu(self.app, "Past events", view.entries(self.state))

    def on_correct(self, event: Event) -> None:
        for entry in self.state.entries:
            if entry.id == int(event.arg) and entry.kind == "fact" and entry.fact not in FACTS:
                erase = action(Do.erase, entry.id, "wide danger")["Erase this"]
                self.app.sheet = Menu(self.app, "The rules no longer have this event", erase)
                return
            if entry.id == int(event.arg):
                self._open(entry, new=False)
                return
        raise MoraleError("That event has been erased.")

    def on_erase(self, event: Event) -> None:
        if any(entry.id == int(event.arg) for entry in self.state.entries):
            self.do(events.Erase(int(event.arg)))
        self.app.sheet = None

    def on_command(self, event: Event) -> None:
        self.do(events.Command(event.value == "1"))

    def on_table(self, event: Event) -> None:
        self.app.sheet = Menu(self.app, "Morale by day", day_table.as_table(self.state, outlook(self.state)))

    # Units

    def on_side_menu(self, event: Event) -> None:
        side: Side = "attacker" if event.arg == "attacker" else "defender"
        companies = sieges.companies_for(self.campaign, self.key)
        self.app.sheet = Menu(self.app, f"{side.capitalize()}s", sides.side_menu(self.state, side, companies))

    def on_enlist(self, event: Event) -> None:
        side, _, company = event.arg.partition(" ")
        sieges.enlist(self.campaign, self.key, company, "attacker" if side == "attacker" else "defender")
        self.app.shelf.choose(self.campaign)
        self.app.sheet = None

    def on_add_unit(self, event: Event) -> None:
        side: Side = "attacker" if event.arg == "attacker" else "defender"
        siege = self.state
        since = 0 if setting_up(self.state) else siege.day
        self.app.sheet = UnitSheet(self, Unit(0, side, "", 12, since=since), new=True)

    def on_unit(self, event: Event) -> None:
        self.app.sheet = UnitSheet(self, self.state.unit(int(event.arg)), new=False)

    def on_depart(self, event: Event) -> None:
        unit = self.state.unit(int(event.arg))
        if self.state.day <= unit.since and not (unit.company or troops.has_record(self.state, unit)):
            self.on_disband(event)
        else:
            # One that came today and has fought is here until tonight.
            day = self.state.day if unit.company else max(self.state.day, unit.since + 1)
            self.do(events.Muster((unit.gone_on(day),)))
            self.app.sheet = None

    def on_disband(self, event: Event) -> None:
        self.do(events.Disband(int(event.arg)))
        self.app.sheet = None

    # Checks

    def _roll(self, who: str, *, rally: bool) -> None:
        siege, rng = self.state, self.app.rng
        if not (units := able(self.state, who, rally=rally)):
            raise MoraleError("No unit can do that now.")
        rolls = (
            events.rolled(siege, u, unit_check(siege, u, rally=rally).roll(rng), rally=rally) for u in units
        )
        self.do(events.Rolls(tuple(rolls)))

    def on_check(self, event: Event) -> None:
        self._roll(event.arg, rally=False)

    def on_rally(self, event: Event) -> None:
        self._roll(event.arg, rally=True)

    def on_my_dice(self, event: Event) -> None:
        if self.app.sheet:  # A unit's form, whose edits count toward these odds.
            self.app.sheet.on_close(event)
        self.app.sheet = DiceSheet(self, event.arg)

    def on_wave_off(self, event: Event) -> None:
        if units := able(self.state, "due", rally=False):
            self.do(events.WaveOff(tuple(unit.id for unit in units)))

    # The players

    @property
    def _side_choice(self) -> str:
        """The name under which this siege's choice of side is remembered."""
        return f"side.{id_of(self.key)}"

    def on_show_players(self, event: Event) -> None:
        from morale.web.siege.card import side_choice, siege_card
        from morale.web.widgets.share import PlayerLink

        if event.arg == "anew":
            self.app.choices.set(self._side_choice, "")
        self.app.sheet = PlayerLink(
            self.app,
            lambda chosen: siege_card(self.title, self.state, chosen),
            side_choice,
            subject=self.key,
            remembered={"side": self._side_choice},
        )

    def live_card(self) -> "Card":
        from morale.web.siege.card import siege_card

        return siege_card(
            self.title, self.state, {"side": self.app.choices.get(self._side_choice)}, results=True
        )
