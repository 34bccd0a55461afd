"""Recording or correcting an event that changes no unit's heads."""

from htpy import Node, b, div, p

from morale.core.errors import MoraleError
from morale.core.wording import signed
from morale.play.siege import events, timeline
from morale.play.siege.facts import FACTS, FORMS, OwnModifier, SiegeFact, Sortie, Stock
from morale.play.siege.state import Siege
from morale.rules import siege as rules
from morale.web.siege import Do
from morale.web.siege.forms import Dated, refuse_cleared, sortie_rows, verify_unchanged
from morale.web.siege.view import store
from morale.web.widgets.form import controls
from morale.web.widgets.parts import action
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

    def on_set(self, event: Event) -> None:
        if self.entry.kind == "hunger" and event.arg == "value":
            self.fill({"ruling": "0"})
        super().on_set(event)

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
            p[sortie_rows(values)] if isinstance(values, Sortie) and not errors else None,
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
        refuse_cleared(self, given)
        # A fact that returns to its default is news too.
        written = given.written()
        values = {name: field.write(getattr(given, name)) for name, field in self.own.items()}
        entry = self.entry._replace(values=tuple((values if self.entry.kind == "fact" else written).items()))
        entry, siege = entry if day is None else entry._replace(day=day), self.screen.state
        if self.new:
            self.screen.do(events.Record(entry._replace(id=events.new_entry_id(self.screen.state))))
        else:
            verify_unchanged(self.screen.state, self.entry)
            self.screen.do(events.correction(siege, self.entry, entry))

    def on_erase(self, event: Event) -> None:
        verify_unchanged(self.screen.state, self.entry)
        self.screen.do(events.Erase(self.entry.id))
        self.app.sheet = None
