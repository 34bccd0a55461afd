"""The Siege screen."""

from collections.abc import Mapping

from htpy import Node, small

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.campaign import sieges
from morale.play.campaign.state import id_of
from morale.play.events import Event as Happening
from morale.play.siege import events, timeline
from morale.play.siege.checks import able, owed, unit_check
from morale.play.siege.facts import FACTS, FORMS, SiegeFact
from morale.play.siege.outlook import outlook
from morale.play.siege.setup import Setup, from_query, from_setup, setting_up
from morale.play.siege.state import Side, Siege, Unit
from morale.rules.siege import Situation
from morale.store.links.address import Address
from morale.web.siege import Do, chart, sides, view
from morale.web.siege.sheets import DiceSheet, EntrySheet, UnitSheet
from morale.web.widgets import play_screen
from morale.web.widgets.new_play import open_new
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import Found, PlayScreen, find
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, Menu

DAY = Situation.fields["day"]


def open_at(app: App, address: Address) -> Screen:
    def from_link(query: Mapping[str, str]) -> Found:
        return app.shelf.for_game("siege"), sieges.begin(app.shelf.for_game("siege"), *from_query(query))

    found = find(app, "siege", address, from_link)
    return SiegeScreen(app, *found) if found else NewSiege(app)


class NewSiege(Ask):
    tab = "play"
    button = "Begin the siege"
    address = Address(("siege", "new"), {})

    def __init__(self, app: App) -> None:
        def begin(setup: Setup) -> None:
            open_new(app, campaign := app.shelf.for_game("siege"), sieges.begin(campaign, *from_setup(setup)))

        super().__init__(app, "New siege", Setup, begin, {"name": ""})

    def render(self) -> Node:
        return play_screen.setup(
            "siege", "You can name the units and record events once it has begun.", super().render()
        )


class SiegeScreen(PlayScreen[Siege]):
    @property
    def state(self) -> Siege:
        siege: Siege = self.campaign.get(self.key)
        return siege

    def render(self) -> Node:
        siege = self.state
        return view.screen(id_of(self.key), self.bar(plural(len(siege.units), "unit")), siege, self.dock)

    def menu(self) -> list[Node]:
        past = action(Do.entries)["Past events", small["Change a date or a number, or erase one"]]
        return [bool(self.state.entries) and past]

    def play(self, event: Happening[Siege]) -> None:
        before = self.state
        sieges.play(self.campaign, self.key, event)
        owing = (any(owed(s, unit) is not None for unit in s.units) for s in (before, self.state))
        if (
            tuple(owing) == (True, False)
            and before.units != self.state.units
            and before.day == self.state.day
        ):
            self.app.focus = "defenders"  # The thirst banner is gone, and the results are down there.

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

    def on_record(self, event: Event) -> None:
        kind = next(kind for kind in FORMS if kind == event.arg)
        phase = timeline.today(self.state)
        counted = {"water": phase.water, "food": phase.food}.get(kind) is not None
        values = (("how", "added"),) if counted else (("name", ""),) if kind == "modifier" else ()
        if kind == "hunger" and phase.hunger:
            values = (("value", str(phase.hunger)),)
        self.app.sheet = EntrySheet(self, SiegeFact(self.state.day, 0, kind, values), new=True)

    def on_entries(self, event: Event) -> None:
        self.app.sheet = Menu(self.app, "Past events", view.entries(self.state))

    def on_correct(self, event: Event) -> None:
        for entry in self.state.entries:
            if entry.id == int(event.arg) and entry.kind == "fact" and entry.fact not in FACTS:
                erase = action(Do.erase, entry.id, "wide danger")["Erase this"]
                self.app.sheet = Menu(self.app, "The rules no longer have this event", erase)
                return
            if entry.id == int(event.arg):
                self.app.sheet = EntrySheet(self, entry, new=False)
                return
        raise MoraleError("That event has been erased.")

    def on_erase(self, event: Event) -> None:
        if any(entry.id == int(event.arg) for entry in self.state.entries):
            self.do(events.Erase(int(event.arg)))
        self.app.sheet = None

    def on_command(self, event: Event) -> None:
        self.do(events.Command(event.value == "1"))

    def on_table(self, event: Event) -> None:
        self.app.sheet = Menu(self.app, "Morale by day", chart.as_table(self.state, outlook(self.state)))

    # Units

    def on_side_menu(self, event: Event) -> None:
        side: Side = "attacker" if event.arg == "attacker" else "defender"
        self.app.sheet = Menu(self.app, f"{side.capitalize()}s", sides.side_menu(self.state, side))

    def on_add_unit(self, event: Event) -> None:
        side: Side = "attacker" if event.arg == "attacker" else "defender"
        siege = self.state
        since = 0 if setting_up(self.state) else siege.day
        self.app.sheet = UnitSheet(self, Unit(0, side, "", 12, since=since), new=True)

    def on_unit(self, event: Event) -> None:
        self.app.sheet = UnitSheet(self, self.state.unit(int(event.arg)), new=False)

    def on_depart(self, event: Event) -> None:
        unit = self.state.unit(int(event.arg))
        if self.state.day <= unit.since:
            self.on_disband(event)
        else:
            self.do(events.Muster((unit._replace(until=self.state.day - 1),)))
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

    def on_show_players(self, event: Event) -> None:
        from morale.web.siege.card import side_choice, siege_card
        from morale.web.widgets.share import PlayerLink

        self.app.sheet = PlayerLink(
            self.app, lambda chosen: siege_card(self.title, self.state, chosen), side_choice
        )
