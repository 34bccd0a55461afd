"""Panics, and the rounds that move them on."""

from collections.abc import Callable

from morale.engine import panic
from morale.play.fight import checks, panics
from morale.web.fight.part import FightPart
from morale.web.widgets.screen import Event


class Panics(FightPart):
    def _panic_dice(self, event: Event, add: Callable[[panic.Victim, panic.Rolls], panic.Rolls]) -> None:
        group, member = self.who(event)
        for each in group.panics:
            if each.member == member and not each.over:
                who = panics.victim(self.state, group, each.member)
                self.do(
                    panics.PanicDice(
                        group.id, each.member, panics.pinned(who, add(who, panics.rolls_of(each)))
                    )
                )

    def on_panic_roll(self, event: Event) -> None:
        self._panic_dice(event, lambda who, rolls: panic.roll_next(who, rolls, self.app.rng))

    def on_panic_die(self, event: Event) -> None:
        self._panic_dice(event, lambda who, rolls: panic.with_die(who, rolls, event.value))

    def on_save_target(self, event: Event) -> None:
        self._panic_dice(event, lambda _, rolls: panic.with_target(rolls, event.value))

    def on_more_panic(self, event: Event) -> None:
        group, _ = self.who(event)
        for member in checks.calm(group)[-1:]:
            who = panics.victim(self.state, group, member)
            rolls = panic.roll_next(who, panic.Rolls(), self.app.rng)
            self.do(panics.PanicDice(group.id, member, panics.pinned(who, rolls)))

    def on_next_round(self, event: Event) -> None:
        self.do(panics.NextRound())
