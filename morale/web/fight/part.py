"""One job of the Fight screen."""

from morale.play.fight.state import Fight, Group
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Answers, Event


class FightPart(Answers):
    def __init__(self, screen: PlayScreen[Fight]) -> None:
        self.screen, self.app, self.do = screen, screen.app, screen.do
        self.campaign, self.key = screen.campaign, screen.key

    @property
    def state(self) -> Fight:
        return self.screen.state

    def who(self, event: Event) -> tuple[Group, int | None]:
        group, _, member = event.arg.partition(".")
        return self.state.group(int(group)), int(member) if member else None
