"""The forms of the Siege screen."""

from collections.abc import Collection, Mapping
from typing import Annotated

from htpy import Node, b, div, input, label, li, p, small, ul

from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CREATURE, MORE, Choice, Field, Number, Option, Switch, Text
from morale.core.inputs import Inputs
from morale.core.wording import goal, percent, signed
from morale.play.siege import events, timeline
from morale.play.siege.checks import able, unit_check
from morale.play.siege.facts import FACTS, FORMS, OwnModifier, SiegeFact, Sortie, Stock
from morale.play.siege.setup import new_units, setting_up
from morale.play.siege.state import MOST_UNITS, ORDERS, Move, Order, Siege, Unit
from morale.rules import siege as rules
from morale.store.links.quick_check import read_total, roll_field
from morale.web.siege import Do
from morale.web.siege.view import store
from morale.web.widgets import odds
from morale.web.widgets.form import chip, controls
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import FormSheet

TITLES = {
    "fact": "Event",
    "sortie": "Sortie",
    "water": "Water",
    "food": "Food",
    "hunger": "Hunger",
    "modifier": "Your modifier",
}


class Dated(Inputs):
    day: Annotated[int | None, Number("On day", 0, rules.LAST_DAY, section=CREATURE)] = None


def _refuse_cleared(sheet: FormSheet, given: Inputs) -> None:
    """A number that was rubbed out must not be saved as its default, unless a blank has a meaning of its own."""
    for name, field in given.fields.items():
        cleared = sheet.opened_with.get(name) and not sheet.draft.get(name, "").strip()
        if cleared and isinstance(field, Number) and getattr(given, name) is not None:
            raise FieldError(name, f"{field.label} is blank. Type a number.")


class UnitsSeen:
    """Finds again the units that a sheet opened with. After an Undo, a new unit may have the id of one."""

    def __init__(self, screen: PlayScreen[Siege]) -> None:
        self.screen, self.last_step = screen, screen.records.log(screen.key).done[-1:]

    def now(self, seen: Unit) -> Unit:
        unit, done = self.screen.state.unit(seen.id), self.screen.records.log(self.screen.key).done
        if unit != seen and any(step not in done for step in self.last_step):
            raise MoraleError("Another tab has taken back or replaced this unit. Close this, and look again.")
        return unit


class EntrySheet(FormSheet):
    def __init__(self, screen: PlayScreen[Siege], entry: SiegeFact, *, new: bool) -> None:
        self.screen, self.entry, self.inputs = screen, entry, FORMS[entry.kind]
        self.own = {entry.fact: FACTS[entry.fact]} if entry.kind == "fact" else self.inputs.fields
        # Nothing can be brought in to stores that are not counted.
        if self.inputs is Stock and new and not entry.values:
            self.own = {"days": self.own["days"]}
        draft = {"day": str(entry.day) if entry.day >= 0 else ""} | dict(entry.values)
        if self.inputs is Stock and not new:
            draft.setdefault("days", "0")
        super().__init__(screen.app, self.own | Dated.fields, draft, new=new)
        self.title, self.button = TITLES[entry.kind], "Record" if new else "Done"

    def _given(self) -> dict[str, str]:
        return {name: text for name, text in self.draft.items() if name in self.own}

    def _typed_days(self) -> bool:
        return bool(self.draft.get("days", "").strip())

    def _stock(self, stock: Stock) -> Node:
        """What there is and what there will be, so that a count is not taken for a delivery."""
        siege, kind = self.screen.state, self.entry.kind
        after = events.Record(
            self.entry._replace(
                id=events.new_entry_id(self.screen.state), values=tuple(stock.written().items())
            )
        ).apply(siege)[0]
        now, then = (
            store(getattr(timeline.Timeline(s.entries).on(s.day), kind), s.day) for s in (siege, after)
        )
        typed = self._typed_days() and self.draft.get("day") == self.opened_with["day"]
        return p(".card")[f"Now: {now}.", typed and [" With this: ", b[then], "."]]

    def on_preset(self, event: Event) -> None:
        self.fill({"name": event.arg, "value": event.value})

    def body(self) -> Node:
        saved = self.table.modifiers(rules.MORALE) if self.inputs is OwnModifier and self.new else ()
        presets = [
            action(Do.preset, name, value=str(value))[f"{name} {signed(value)}"] for name, value, _ in saved
        ]
        values, errors = self.inputs.sift(self._given())
        return [
            presets and div(".answers")[presets],
            controls(
                values, self.draft, scope="entry", bad={e.field for e in errors}, fields=self.own.values()
            ),
            p[_earned(values)] if isinstance(values, Sortie) and not errors else None,
            self._stock(values) if isinstance(values, Stock) and self.new and not errors else None,
            self.controls(Dated, "dated"),
            not self.new
            and p(".aside")[
                "A change redraws the chart. Rolls already made stand: tap a unit to change its order."
            ],
            not self.new and action(Do.erase, self.entry.id, "wide danger")["Erase this"],
        ]

    def save(self) -> None:
        given, day = self.inputs.of(self._given()), Dated.pick(self.draft).day
        if isinstance(given, Stock) and not given.days and (given.how == "added" or not self._typed_days()):
            raise MoraleError("Type the days' supply. For none at all, choose what is left and type 0.")
        _refuse_cleared(self, given)
        # A fact that returns to its default is news too.
        written = given.written()
        values = {name: field.write(getattr(given, name)) for name, field in self.own.items()}
        entry = self.entry._replace(values=tuple((values if self.entry.kind == "fact" else written).items()))
        entry, siege = entry if day is None else entry._replace(day=day), self.screen.state
        if self.new:
            self.screen.do(events.Record(entry._replace(id=events.new_entry_id(self.screen.state))))
        else:
            self._verify_unchanged()
            self.screen.do(events.correction(siege, self.entry, entry))

    def on_erase(self, event: Event) -> None:
        self._verify_unchanged()
        self.screen.do(events.Erase(self.entry.id))
        self.app.sheet = None

    def _verify_unchanged(self) -> None:
        """Its id is not enough to go by: after an Undo, the next fact gets the same one."""
        if self.entry not in self.screen.state.entries:
            raise MoraleError("Another tab has changed or erased this event. Close this, and look again.")


def _earned(sortie: Sortie) -> str:
    facts = rules.sortie_facts(sortie.sent, sortie.lost, sortie.drew_blood, sortie.failed)
    terms = rules.Situation.of(facts).terms()
    return (
        "; ".join(f"{term.label}: {signed(term.value)}" for term in terms) or "This sortie earns no modifier."
    )


class UnitFields(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = "Unit"
    count: Annotated[int, Number("How many units", 1, MOST_UNITS, section=CREATURE)] = 1
    order: Annotated[
        Order, Choice("Order", *(Option(id, id.capitalize()) for id in ORDERS), section=CREATURE)
    ] = "good"
    rating: Annotated[int, Number("Morale rating", 2, 20, section=CREATURE)] = 12
    always: Annotated[
        bool, Switch("It always had this rating", hint="otherwise from today", section=CREATURE)
    ] = False
    immune: Annotated[
        bool, Switch("Ignores thirst and hunger", hint="undead, elementals", section=CREATURE)
    ] = False
    since: Annotated[int, Number("Here from day", 0, rules.LAST_DAY, section=MORE)] = 0
    until: Annotated[
        int | None,
        Number("Last day here", 0, rules.LAST_DAY, hint="If it left or was destroyed", section=MORE),
    ] = None

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        if self.until is not None and self.until < self.since:
            raise FieldError("until", f"Last day here takes {self.since} or later, not {self.until}.")
        return {}


def _draft(unit: Unit) -> dict[str, str]:
    return {
        name: field.write(getattr(unit, name))
        for name, field in UnitFields.fields.items()
        if name in Unit._fields
    }


class UnitSheet(FormSheet):
    def __init__(self, screen: PlayScreen[Siege], unit: Unit, *, new: bool) -> None:
        super().__init__(screen.app, UnitFields.fields, _draft(unit) | ({"name": ""} if new else {}), new=new)
        self.screen, self.unit, self.seen = screen, unit, UnitsSeen(screen)
        self.title, self.button = (f"Add {unit.side}s", "Add") if new else (unit.name, "Done")

    def body(self) -> Node:
        values, errors = UnitFields.sift(self.draft)
        skipped = ["order" if self.new else "count", *["immune"] * (self.unit.side == "attacker")]
        skipped += ["always"] * (
            self.new or setting_up(self.screen.state) or values.rating == self.unit.rating
        )
        fields = [field for name, field in self.fields.items() if name not in skipped]
        presets = (
            action(Ui.set, "rating", value=str(rating), aria_pressed=str(values.rating == rating).lower())[
                name, small[str(rating)]
            ]
            for name, rating in rules.RATINGS.items()
        )
        return [
            div(".buttons.two-lines.presets")[presets],
            controls(values, self.draft, scope="unit", bad={error.field for error in errors}, fields=fields),
            not self.new
            and [
                action(Do.my_dice, self.unit.id, "wide")["Odds and my dice"],
                div(".choices.two-lines")[
                    action(Do.depart, self.unit.id, "danger")["Gone", small["left or destroyed"]],
                    action(Do.disband, self.unit.id, "danger")["Remove", small["was never here"]],
                ],
            ],
        ]

    def _pass_on(self, event: Event) -> None:
        """The screen goes by the unit's id, so that must still be this unit's."""
        self.seen.now(self.unit)
        if answer := self.screen.handler(event.action):
            answer(event)

    on_depart = on_disband = on_my_dice = _pass_on

    def save(self) -> None:
        siege = self.screen.state
        unit = self.unit if self.new else self.seen.now(self.unit)
        given = UnitFields.of(self.draft if self.new else self.merged(_draft(unit)))
        _refuse_cleared(self, given)
        if given.rating != unit.rating:
            always = self.new or given.always or setting_up(self.screen.state)
            unit = unit.rated(given.rating, 0 if always else siege.day)
        if given.order != unit.order:
            unit = unit.moved(Move(siege.day, given.order))
        unit = unit._replace(name=given.name, order=given.order, immune=given.immune)
        unit = unit._replace(since=given.since, until=given.until)
        units = new_units(events.new_unit_id(self.screen.state), unit, given.count) if self.new else [unit]
        self.screen.do(events.Muster(tuple(units)))


class DiceSheet(FormSheet):
    """Real dice, for one unit or many."""

    title = "My dice"
    button = "Use these"

    def __init__(self, screen: PlayScreen[Siege], who: str) -> None:
        self.screen, self.who, self.seen = screen, who, UnitsSeen(screen)
        self.choices = {rally: able(screen.state, who, rally=rally) for rally in (False, True)}
        fields: dict[str, Field] = {"rally": Switch("Rally").named("rally")}
        for unit in self.choices[False] + self.choices[True]:
            fields[f"u{unit.id}"] = roll_field(unit_check(screen.state, unit)).named(f"u{unit.id}")
        super().__init__(screen.app, fields, {"rally": "0" if self.choices[False] else "1"}, new=True)
        screen.app.focus = "".join(f"dice-{name}" for name in list(fields)[1:2])

    @property
    def rally(self) -> bool:
        return self.draft["rally"] == "1"

    def body(self) -> Node:
        units = self.choices[self.rally]
        checks = [unit_check(self.screen.state, unit, rally=self.rally) for unit in units]
        rows = (
            li(".row")[
                label(for_=f"dice-u{unit.id}")[
                    unit.name, small[f"{goal(check)} ({percent(check.hold_chance)})"]
                ],
                input(
                    id=f"dice-u{unit.id}",
                    name=f"u{unit.id}",
                    value=self.draft.get(f"u{unit.id}", ""),
                    inputmode="numeric",
                    autocomplete="off",
                    placeholder=str(check.dice),
                ),
            ]
            for unit, check in zip(units, checks, strict=True)
        )
        return [
            self.choices[True] and chip("rally", "This is a rally", self.rally, "a failure costs nothing"),
            ul(".card.plain.padded.totals")[rows] if units else p["No unit can do that now."],
            div(".card")[odds.working(checks[0])]
            if len(checks) == 1
            else p(".aside")["A unit left blank does not roll."],
        ]

    def save(self) -> None:
        siege, rolls = self.screen.state, []
        for unit in self.choices[self.rally]:
            if self.draft.get(f"u{unit.id}", "").strip():
                self.seen.now(unit)
        for unit in able(siege, self.who, rally=self.rally):
            if text := self.draft.get(f"u{unit.id}", "").strip():
                try:
                    result = read_total(unit_check(siege, unit, rally=self.rally), text)
                except MoraleError as error:
                    raise MoraleError(f"{unit.name}: {error}") from None
                rolls.append(events.rolled(siege, unit, result, rally=self.rally))
        if not rolls:
            raise MoraleError("Type at least one total first.")
        self.screen.do(events.Rolls(tuple(rolls)))
