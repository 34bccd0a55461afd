"""The house rules of a game's campaign."""

from htpy import Node, div, h2, p, section

from morale.core.fields import HOUSE_RULES, is_shown
from morale.core.wording import signed
from morale.engine.registry import fault_in, game_of, preset, rule_set
from morale.store.links.address import Address
from morale.web.widgets.form import chip
from morale.web.widgets.parts import TO_MORE, Ui, action, bar, error, picker
from morale.web.widgets.screen import App, Event, Screen


def open_at(app: App, address: Address) -> Screen:
    return HouseScreen(app)


class HouseScreen(Screen):
    tab = "more"
    title = "House rules"

    def render(self) -> Node:
        return div("#house.page.narrow")[
            bar(self.title, back=TO_MORE),
            p(".when")["These hold for new checks and fights in this game's campaign."],
            picker("check", entry := self.app.shelf.last_game, Ui.rules, self.app.shelf.recent_games),
            error(fault) if (fault := fault_in(entry)) else self._cards(entry),
        ]

    def _cards(self, entry: str) -> Node:
        id = preset(entry)[0]
        return [self._card(entry), *(self._card(f"{id}/{roll}") for roll in game_of(id).procedures)]

    def _card(self, entry: str) -> Node:
        id, fields = self.table.opening(entry)
        rules = rule_set(id)
        situation, named = rules.situation.of(fields), self.table.modifiers(rules)
        chips = [
            chip(f"{id}.{name}", field.label, getattr(situation, name), field.hint)
            for name, field in rules.table_fields.items()
            if field.section == HOUSE_RULES and is_shown(field.needs, situation)
        ]
        return section(".card", data_edit=Ui.set)[
            h2[rules.roll_name.capitalize()],
            chips and div(".chips")[chips],
            p(".aside")[", ".join(f"{term.label} {signed(term.value)}" for term in named)] if named else None,
            action(Ui.house_rules, id, "wide", aria_label=f"Your named modifiers for {rules.roll_name}")[
                "Your named modifiers…"
            ],
        ]

    def on_rules(self, event: Event) -> None:
        self.app.shelf.last_game = event.arg

    def on_set(self, event: Event) -> None:
        id, _, name = event.arg.partition(".")
        self.table.change(id, {name: event.value})
