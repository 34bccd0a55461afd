"""Adding or editing a unit."""

from collections.abc import Collection, Mapping
from typing import Annotated

from htpy import Node, div, p, small

from morale.core.amounts import has_dice, read_amount
from morale.core.errors import FieldError
from morale.core.fields import CREATURE, MORE, Choice, Number, Option, Switch, Text
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.engine.adoption import Adoption, printed_morale
from morale.play.siege import events
from morale.play.siege.setup import STRENGTH, new_units, setting_up
from morale.play.siege.state import MOST_UNITS, ORDERS, Move, Order, Siege, Unit
from morale.rules import siege as rules
from morale.web.siege import Do
from morale.web.siege.forms import UnitsSeen, refuse_cleared
from morale.web.widgets.creature_sheet import CreatureSheet
from morale.web.widgets.form import controls
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event


class UnitFields(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = "Unit"
    strength: Annotated[int | None, STRENGTH] = None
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
        if name in Unit._fields and not (unit.company and name in ("since", "until"))
    }


class UnitSheet(CreatureSheet):
    rules = rules.MORALE

    def __init__(self, screen: PlayScreen[Siege], unit: Unit, *, new: bool) -> None:
        super().__init__(screen.app, UnitFields.fields, _draft(unit) | ({"name": ""} if new else {}), new=new)
        self.screen, self.unit, self.seen = screen, unit, UnitsSeen(screen)
        self.title, self.button = (f"Add {unit.side}s", "Add") if new else (unit.name, "Done")

    def adoption(self, hit: Hit) -> Adoption:
        """A creature's count is the unit's strength."""
        found = super().adoption(hit)
        strength = found.values["count"] or self.draft.get("strength", "")
        return found._replace(
            values={"name": found.values["name"], "strength": strength, "rating": found.values["rating"]}
        )

    def _in_use(self, printed: Creature, adoption: Adoption) -> Creature:
        """As printed, since the form has a rating of its own, and its count is of units."""
        return printed

    def _converted(self, rating: int) -> str:
        """The printed score, if this rating is the conversion that was offered for it."""
        if not self.taken:
            return ""
        (hit, adoption), chosen = self.taken, {"rating": str(rating)}
        if not any("conversion" in words and values == chosen for words, values in adoption.choices.items()):
            return ""
        morale, dice = printed_morale(hit.creature), hit.creature.morale_dice
        return f"{morale[:40]} on {dice}" if morale and dice else "another game"

    def on_set(self, event: Event) -> None:
        self.choosing = False
        super().on_set(event)

    def body(self) -> Node:
        values, errors = UnitFields.sift(self.draft)
        bad = {error.field for error in errors} - (
            {"strength"} if has_dice(self.draft.get("strength", "")) else set()
        )
        skipped = ["order" if self.new else "count"]
        if self.unit.side == "attacker":
            skipped.append("immune")
        # A company's heads and comings are its own record's.
        skipped += ["strength", "since", "until"] if self.unit.company else []
        if self.new or setting_up(self.screen.state) or values.rating == self.unit.rating:
            skipped.append("always")
        fields = [field for name, field in self.fields.items() if name not in skipped]
        presets = (
            action(Ui.set, "rating", value=str(rating), aria_pressed=str(values.rating == rating).lower())[
                name, small[str(rating)]
            ]
            for name, rating in rules.RATINGS.items()
        )
        return [
            self.new and [self.box("unit"), self.report()],
            not self.question and div(".buttons.two-lines.presets")[presets],
            controls(values, self.draft, scope="unit", bad=bad, fields=fields),
            self.unit.company
            and p(".aside")["One of the party’s companies. What it loses here, it loses there."],
            not self.new
            and [
                action(Do.my_dice, self.unit.id, "wide")["Odds and my dice"],
                div(".choices.two-lines")[
                    not (self.unit.company and self.unit.until is not None)
                    and action(Do.depart, self.unit.id, "danger")[
                        "Gone", small["back to the party" if self.unit.company else "left or destroyed"]
                    ],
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

    def _given(self, unit: Unit) -> UnitFields:
        draft = dict(self.draft) if self.new else self.merged(_draft(unit))
        if has_dice(draft.get("strength", "")):
            draft["strength"] = str(read_amount(draft["strength"]).roll(self.app.rng))
        return UnitFields.of(draft)

    def save(self) -> None:
        siege = self.screen.state
        unit = self.unit if self.new else self.seen.now(self.unit)
        self.insist()
        given = self._given(unit)
        refuse_cleared(self, given)
        if given.rating != unit.rating:
            always = self.new or given.always or setting_up(self.screen.state)
            unit = unit.rated(given.rating, 0 if always else siege.day)
        if given.order != unit.order:
            unit = unit.moved(Move(siege.day, given.order))
        unit = unit._replace(name=given.name, order=given.order, immune=given.immune)
        if not unit.company:
            unit = unit._replace(strength=given.strength, since=given.since, until=given.until)
        if self.taken:
            unit = unit._replace(converted=self._converted(given.rating))
        units = new_units(events.new_unit_id(self.screen.state), unit, given.count) if self.new else [unit]
        self.screen.do(events.Muster(tuple(units)))
        if self.taken and (at := self.app.finder.position(self.taken[0])) is not None:
            self.app.finder.use({at: unit.name})
