"""What is one tap further than an open row: real dice, the rarer actions, and the sums."""

from htpy import Node, div, h3, p, section

from morale.play.fight.prompts import Prompt, prompts
from morale.play.fight.state import Fight, Group, Status
from morale.store.records.settings import recall, remember
from morale.web.fight import Do
from morale.web.fight import check_view as checks
from morale.web.fight.checks import Checking
from morale.web.fight.forecasts import Forecasts
from morale.web.fight.group_view import actions
from morale.web.fight.row import tags
from morale.web.widgets import odds
from morale.web.widgets.form import chip
from morale.web.widgets.parts import action
from morale.web.widgets.screen import App, Event, Screen

DICE = "dice"


def rolls_own_dice(app: App) -> bool:
    return bool(recall(app.host.storage, DICE))


class RowSheet(Screen):
    """It follows its group from step to step. The screen beneath answers its buttons."""

    def __init__(self, checking: Checking, group: Group) -> None:
        super().__init__(checking.app)
        self.checking, self.id, self.title = checking, group.id, group.name()

    def body(self, fight: Fight, group: Group, found: list[Prompt]) -> Node:
        raise NotImplementedError

    @property
    def group(self) -> Group | None:
        return next((group for group in self.checking.state.groups if group.id == self.id), None)

    @property
    def outlasts_a_step(self) -> bool:
        return False

    def render(self) -> Node:
        fight, group = self.checking.state, self.group
        return self.body(fight, group, prompts(fight, group)) if group else p["No longer in the fight."]


class DiceSheet(RowSheet):
    @property
    def outlasts_a_step(self) -> bool:
        fight, group = self.checking.state, self.group
        return bool(group and checks.wants_dice(fight, group, prompts(fight, group)))

    def body(self, fight: Fight, group: Group, found: list[Prompt]) -> Node:
        first = next((each for each in found if each.triggers), None)
        pads = list(checks.real_dice(fight, group, found, first and self.checking.second_die(first)))
        return [
            pads and div(".card")[first and odds.odds(first.check, hooks=False), pads],
            div(".chips", data_edit=Do.own_dice)[
                chip(DICE, "I roll my own dice", rolls_own_dice(self.app), "Keeps this pad in every open row")
            ],
        ]

    def on_own_dice(self, event: Event) -> None:
        remember(self.app.host.storage, DICE, "1" if event.value == "1" else "")


class GroupMenu(RowSheet):
    def __init__(self, checking: Checking, group: Group, forecasts: Forecasts) -> None:
        super().__init__(checking, group)
        self.forecasts = forecasts

    def body(self, fight: Fight, group: Group, found: list[Prompt]) -> Node:
        own_dice, nerve = rolls_own_dice(self.app), group.nerves[0]
        first = next((each for each in found if each.triggers), found[0] if found else None)
        singly = group.spec.singly and checks.result_lines(fight, group, buttons=True)
        return [
            div(".menu")[
                actions(fight, group, found, ask_dice=not own_dice),
                own_dice and action(Do.ask_dice, group.id)["My dice"],
            ],
            singly and _card("Their last checks", singly),
            not singly
            and nerve.last
            and nerve.last.terms[1:]
            and _card("Last check", checks.terms(nerve.last)),
            first
            and group.standing > 0
            and _card(
                "The check that is due" if first.triggers else "If they checked now",
                (said := tags(fight, group, first))[1:] and p(".aside")[" · ".join(said).capitalize()],
                odds.odds(first.check, hooks=False),
                odds.working(first.check, first.reasons),
            ),
            first and Status.UP in group.members and _card("Forecast", self.forecasts.in_full(group)),
        ]


def _card(title: str, *content: Node) -> Node:
    return section(".card")[h3[title], content]
