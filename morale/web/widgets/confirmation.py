"""A question to be answered before something is done."""

from collections.abc import Callable

from htpy import Node, div, fragment
from markupsafe import Markup

from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import App, Event, Screen


class Sure(Screen):
    def __init__(
        self, app: App, title: str, body: Node, yes: str, style: str, then: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.title, self.body, self.then = title, Markup(fragment[body]), then
        self.yes = action(Ui.sure, style=style)[yes]

    def render(self) -> Node:
        return [self.body, div(".choices.submit")[action(Ui.close)["Cancel"], self.yes]]

    def on_sure(self, event: Event) -> None:
        self.app.sheet = None
        self.then()
