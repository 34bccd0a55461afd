"""Saving a referee's own named modifiers."""

from htpy import Node, div, li, p, span, ul

from morale.core.check import Term
from morale.core.errors import MoraleError
from morale.core.fields import Field
from morale.engine.house import MOST_MODIFIERS, NAME, by_name
from morale.engine.registry import rule_set
from morale.web.widgets.form import lone
from morale.web.widgets.parts import Ui, action, effect
from morale.web.widgets.screen import App, Event
from morale.web.widgets.sheets import FormSheet


class HouseSheet(FormSheet):
    title = "Your named modifiers"
    button = "Save the modifier"

    def __init__(self, app: App, rules: str) -> None:
        self.rules = rule_set(rules)
        self.field = self.rules.house
        fields: dict[str, Field] = {
            "name": NAME.named("name", ""),
            "value": self.field.value.named("value", 0),
        }
        super().__init__(app, fields, {}, new=True)

    @property
    def draft_key(self) -> str:
        return f"modifier.{self.rules.id}"

    def body(self) -> Node:
        method = self.rules.usual.method
        rows = [
            li(".row")[
                span[term.label, " ", effect(term.value, method)],
                action(Ui.forget, self.field.write([term]), "quiet", aria_label=f"Remove {term.label}")[
                    "Remove"
                ],
            ]
            for term in self.table.modifiers(self.rules)
        ]
        return [
            p[
                f"Each can be ticked in every {self.rules.title} {self.rules.roll_name} roll here. "
                "To change one, save its name again."
            ],
            rows and ul(".card.plain.padded")[rows],
            div(".card")[
                (lone(field, self.draft.get(name, "")) for name, field in self.fields.items()),
                p(".aside")[f"In these rules, plus {'helps' if method.helps(1) else 'hurts'}."],
            ],
        ]

    def _set(self, one: str, *, on: bool) -> None:
        saved = self.field.write(self.table.modifiers(self.rules))
        self.table.change(self.rules.id, {"house": self.field.toggled(saved, one, on=on)})

    def on_forget(self, event: Event) -> None:
        self._set(event.arg, on=False)
        # It waits in the form, so that one tap saves it again.
        if not self.changed:
            for term in self.field.read(event.arg):
                self.opened_with = {"name": term.label, "value": str(term.value)}
                self.draft = dict(self.opened_with)

    def save(self) -> None:
        name, value = (field.read(self.draft.get(name)) for name, field in self.fields.items())
        if not name or not value:
            raise MoraleError("Give it a name, and a modifier other than 0.")
        if len(by_name([*self.table.modifiers(self.rules), Term(name, value)])) > MOST_MODIFIERS:
            raise MoraleError(f"A rule set holds at most {MOST_MODIFIERS} named modifiers. Remove one first.")
        self._set(self.field.write([Term(name, value)]), on=True)
        played = self.rules.situation.sift(self.table.house(self.rules.id))[0].table_values()
        if self.table.offered(self.rules, played):
            self.app.say(f"Saved. “{name}” is now among the circumstances.")
        else:
            self.app.say(f"Saved. “{name}” is hidden while you play by the book only.")
