"""The one question between a hostile reaction and the fight, when the creature's score is not known."""

from collections.abc import Callable, Mapping

from htpy import Node, div, p

from morale.core.errors import MoraleError
from morale.core.fields import Field
from morale.web.widgets.form import lone
from morale.web.widgets.screen import App
from morale.web.widgets.sheets import FormSheet


class ScoreSheet(FormSheet):
    button = "Start the fight"

    def __init__(
        self, app: App, name: str, field: Field, printed: str, then: Callable[[Mapping[str, str]], None]
    ) -> None:
        super().__init__(app, {field.name: field}, {field.name: field.write(field.default)}, new=True)
        self.title, self.field, self.printed, self.then = name or "The foes", field, printed, then

    def body(self) -> Node:
        return [
            p["The fight needs their score in this game.", self.printed and f" As printed: {self.printed}."],
            div(".card")[lone(self.field, self.draft.get(self.field.name, ""))],
        ]

    def save(self) -> None:
        if not (text := self.draft.get(self.field.name, "").strip()):
            raise MoraleError(f"Fill in {self.field.label} first.")
        self.field.read(text)
        self.then({self.field.name: text})
