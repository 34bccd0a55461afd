"""The New siege form."""

from collections.abc import Collection

from htpy import Node, div, h2, input, label, li, p, section, ul

from morale.core.check import Method
from morale.core.errors import MoraleError
from morale.play.campaign import sieges
from morale.play.siege.setup import Setup, forces_of, from_setup, units_of
from morale.play.siege.state import SIDES, Side
from morale.store.links.address import Address
from morale.web.siege.view import WHICH_RULES
from morale.web.widgets import play_screen
from morale.web.widgets.form import control, controls
from morale.web.widgets.new_play import open_new
from morale.web.widgets.parts import labelled
from morale.web.widgets.screen import App
from morale.web.widgets.sheets import Ask


def _has_scores(setup: Setup, side: Side) -> bool:
    try:
        return any(force.morale is not None for force in forces_of(setup, side))
    except MoraleError:
        return False


def _as_read(setup: Setup, side: Side) -> Node:
    try:
        units = units_of(setup, side)
    except MoraleError as error:
        return p(".aside")[labelled(error)]
    return ul(".plain.aside")[(li[f"{unit.name}: {unit.figures}"] for unit in units)]


class NewSiege(Ask):
    tab = "play"
    button = "Begin the siege"
    address = Address(("siege", "new"), {})

    def __init__(self, app: App) -> None:
        def begin(setup: Setup) -> None:
            open_new(app, campaign := app.shelf.for_game("siege"), sieges.begin(campaign, *from_setup(setup)))

        super().__init__(app, "New siege", Setup, begin, {"name": ""})

    def _side(self, setup: Setup, side: Side, bad: Collection[str], *, asks_dice: bool) -> Node:
        """Troops that are written out take the place of a number of units."""
        field = self.fields[f"{side}_troops"]
        id, text = f"ask-{field.name}", self.draft.get(field.name, "")

        def of(name: str) -> Node:
            return control(self.fields[name], setup, self.draft, Method.ADJUST_SCORE, "ask", name in bad)

        return section(".card", id=f"ask-{side}s-section")[
            h2[field.section.title],
            div(".field.stacked.forces", id=f"{id}-field")[
                label(for_=id)[field.label],
                input(
                    id=id,
                    name=field.name,
                    value=text,
                    placeholder=f"e.g. {field.hint}",
                    autocomplete="off",
                    enterkeyhint="done",
                ),
            ],
            div(".field.as-read", id=f"{id}-read")[_as_read(setup, side)] if text.strip() else of(f"{side}s"),
            asks_dice and of("dice"),
            of(f"{side}_quality"),
            _has_scores(setup, side) and p(".aside")["That is for units with no morale of their own."],
        ]

    def body(self) -> Node:
        setup, errors = Setup.sift(self.draft)
        bad, asking = (
            {error.field for error in errors},
            [side for side in SIDES if _has_scores(setup, side)][:1],
        )

        def part(scope: str, *names: str) -> Node:
            return controls(
                setup, self.draft, scope=scope, bad=bad, fields=[self.fields[name] for name in names]
            )

        return [
            part("ask", "name", "day"),
            [self._side(setup, side, bad, asks_dice=side in asking) for side in SIDES],
            part("stores", "water", "food"),
        ]

    def render(self) -> Node:
        return play_screen.setup("siege", WHICH_RULES, super().render())
