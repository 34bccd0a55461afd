"""A sheet that makes one roll, for whoever keeps its result."""

from collections.abc import Callable, Mapping

from htpy import Node, b, div, form, p, small

from morale.core.check import Check, Result
from morale.core.fields import CIRCUMSTANCES
from morale.core.inputs import edited
from morale.engine.game import Procedure
from morale.engine.registry import as_played
from morale.play.fight.state import Fight, Met
from morale.store.links.quick_check import read_total
from morale.web.widgets import dice, odds
from morale.web.widgets.form import controls, house_chips
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App, Event, Screen


class RollSheet(Screen):
    def __init__(
        self,
        app: App,
        title: str,
        rules: Procedure,
        values: Mapping[str, str],
        then: Callable[[Result], None],
    ) -> None:
        """It closes once it has rolled, unless `then` opens another sheet."""
        super().__init__(app)
        self.title, self.rules, self.draft, self.then = title, rules, dict(values), then

    @property
    def check(self) -> Check:
        return self.rules.assess(self.rules.situation.of(self.draft))

    def render(self) -> Node:
        rules = self.rules
        facts, errors = rules.situation.sift(self.draft)
        check, fields = (
            rules.assess(facts),
            [f for name, f in facts.fields.items() if not f.table and name != "house"],
        )
        named = house_chips(
            rules.house,
            self.table.modifiers(rules),
            rules.house.read(self.draft.get("house")),
            check.method,
        )
        return [
            p(".when")[rules.when],
            form(".stack", data_edit=Ui.set)[
                controls(
                    facts,
                    self.draft,
                    check.method,
                    scope="roll",
                    bad={e.field for e in errors},
                    fields=fields,
                    extra={CIRCUMSTANCES: named},
                )
            ],
            div(".card")[
                odds.odds(check, hooks=False),
                action(Ui.throw, style="primary wide")[f"Roll {check.dice}"],
                dice.pad(Ui.thrown, f"Or your {check.dice}", check.dice.totals),
            ],
        ]

    def on_set(self, event: Event) -> None:
        self.draft = edited(self.draft, self.rules.situation.fields, {event.arg: event.value})

    def on_house(self, event: Event) -> None:
        self.draft["house"] = self.rules.house.toggled(
            self.draft.get("house", ""), event.arg, on=event.value == "1"
        )

    def _done(self, result: Result) -> None:
        self.app.sheet = None
        self.then(result)

    def on_throw(self, event: Event) -> None:
        self._done(self.check.roll(self.app.rng))

    def on_thrown(self, event: Event) -> None:
        self._done(read_total(self.check, event.value))


def ask_reaction(app: App, fight: Fight, who: str, then: Callable[[Met], None]) -> None:
    """The speaker's Charisma is seldom different from last time."""
    rules = as_played(f"{fight.rules}/reaction", fight.table)
    name, key = "charisma_modifier", f"speaker.{fight.rules}"
    values = {field: text for field, text in fight.table if field in rules.table_fields}
    if last := app.drafts.get(key).get(name, ""):
        values[name] = str(last)

    def rolled(result: Result) -> None:
        app.drafts.put(key, {name: sheet.draft.get(name, "")})
        then(Met.of(result))

    app.sheet = sheet = RollSheet(app, f"Reaction: {who}", rules, values, rolled)


def reaction(met: Met) -> Node:
    return div(".met")[
        p[b[f"Reaction: {met.headline.lower()}"], " ", small[f"(rolled {met.sums})"]],
        p(".aloud")[met.sentence],
    ]
