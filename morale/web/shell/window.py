"""The referee's side of the players' window. Nothing imports it until a window is open."""

from htpy import Node, div, small

from morale.store.links.card import window_message
from morale.web.widgets.icons import icon
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.screen import App

# The names of two choices: whether the window is held or blank, and the message that it is held at.
MODE, HELD = "window", "held"
LIVE, HOLD, BLANK = "live", "hold", "blank"
CAPTIONS = {LIVE: "Window on", HOLD: "Held", BLANK: "Blank"}


class PlayersWindow:
    def __init__(self, app: App) -> None:
        self.app = app
        self._sent = ""

    @property
    def mode(self) -> str:
        mode = self.app.choices.get(MODE)
        return mode if mode in CAPTIONS else LIVE

    def _message(self) -> str:
        if (mode := self.mode) == LIVE:
            return window_message(self.app.screen.live_card())
        return (mode == HOLD and self.app.choices.get(HELD)) or window_message(None)

    def switch(self, mode: str) -> None:
        """To that mode, or out of it. A hold keeps what the players see, even if that is nothing."""
        mode = LIVE if mode == self.mode else mode
        self.app.choices.set(HELD, self.app.host.players_see() if mode == HOLD else "")
        self.app.choices.set(MODE, mode)

    def follow(self) -> None:
        """A tap that changes only secrets sends nothing, so not even its timing crosses."""
        if (message := self._message()) != self._sent:
            self._sent = message
            self.app.host.show_players(message)

    def controls(self) -> Node:
        return _controls(self.mode)


@kept
def _controls(mode: str) -> Node:
    def switch(to: str, word: str) -> Node:
        pressed = "true" if mode == to else "false"
        return action(Ui.switch_window, to, "stacked-icon", aria_pressed=pressed)[icon(to), word]

    return div(class_=f"is-{mode}", role="group", aria_label="Players’ window", data_testid="window-on")[
        small(role="status")[CAPTIONS[mode]], switch(HOLD, "Hold"), switch(BLANK, "Blank")
    ]
