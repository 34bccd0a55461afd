"""A referee's own creatures."""

from htpy import Node, b, div, li, p, small, span, ul

from morale.engine.registry import preset
from morale.store.links.address import Address
from morale.store.records.creatures import OTHER_GAMES, creature_fields, keep, own_creatures
from morale.web.library import Do
from morale.web.widgets.box import figures
from morale.web.widgets.form import controls
from morale.web.widgets.parts import TO_MORE, Ui, action, bar
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import FormSheet


def open_at(app: App, address: Address) -> Screen:
    return CreaturesScreen(app)


class CreaturesScreen(Screen):
    tab = "more"
    title = "Your creatures"

    def render(self) -> Node:
        own = sorted(own_creatures(self.app.database).items(), key=lambda each: each[1].name.lower())
        rows = [
            li(".row")[
                span[b[each.name], " ", small[figures(each.creature())]],
                action(Do.edit, key, "quiet", aria_label=f"Edit {each.name}")["Edit"],
            ]
            for key, each in own
        ]
        return div("#creatures.page.narrow")[
            bar(self.title, back=TO_MORE),
            p(".when" if rows else ".empty")[
                "A search finds these first. Add one here, or keep one that you pasted."
            ],
            rows and ul(".card.plain.padded.totals")[rows],
            action(Do.edit, style="primary wide")["+ Creature"],
        ]

    def on_edit(self, event: Event) -> None:
        self.app.sheet = CreatureSheet(self.app, event.arg)


class CreatureSheet(FormSheet):
    button = "Save"

    def __init__(self, app: App, key: str) -> None:
        old = own_creatures(app.database).get(key)
        self.inputs, self.key = creature_fields(preset(app.shelf.last_game)[0]), key
        super().__init__(app, self.inputs.fields, dict(old.values) if old else {}, new=not old)
        self.title = old.name if old else "New creature"

    def body(self) -> Node:
        values, errors = self.inputs.sift(self.draft)
        fields = sorted(self.inputs.fields.values(), key=lambda field: field.section == OTHER_GAMES)
        return [
            controls(values, self.draft, scope="ask", bad={error.field for error in errors}, fields=fields),
            not self.new and action(Ui.delete, self.key, "wide danger")["Delete"],
        ]

    def save(self) -> None:
        now = own_creatures(self.app.database).get(self.key)
        self.app.say(keep(self.app.database, self.merged(dict(now.values)) if now else self.draft, self.key))
