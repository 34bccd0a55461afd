"""After the rout: the summary, rallies, new leaders, and sending a group on."""

from htpy import Node, b, div, p

from morale.core.check import Result
from morale.core.wording import arithmetic, percent
from morale.play.campaign import fights
from morale.play.campaign.places import fight_at
from morale.play.fight import movement
from morale.play.fight.aftermath import summed_up
from morale.play.fight.state import Group, Side
from morale.store.links.quick_check import read_total
from morale.web.fight import Do
from morale.web.fight.part import FightPart
from morale.web.fight.view import SIDES
from morale.web.widgets import dice, odds
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import action
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import Menu


class Aftermath(FightPart):
    def on_copy_summary(self, event: Event) -> None:
        side: Side = "party" if event.arg == "party" else "foes"
        heading = f"{self.screen.title}: {SIDES[side].lower()}, after round {self.state.round}"
        self.app.host.copy("\n".join([heading, *summed_up(self.state, side)]))

    def on_copied(self, event: Event) -> None:
        self.app.say("Copied." if event.value else "This browser would not copy. Select the text instead.")

    def on_ask_rally(self, event: Event) -> None:
        group, _ = self.who(event)
        owed = movement.rally_check(self.state, group)
        content: list[Node] = [
            # No odds bar: a failure changes nothing, so its bands would promise panics that never come.
            p[
                f"{len(group.fled)} in flight. ",
                b[percent(owed.check.hold_chance)],
                " to hold, and come back.",
            ],
            div(".card")[odds.working(owed.check, owed.reasons)],
            action(Do.rally, group.id, "primary wide")["Roll"],
            dice.pad(Do.rally_total, f"Or your {owed.check.dice}", owed.check.dice.totals, str(group.id)),
        ]
        self.app.sheet = Menu(self.app, f"Rally {group.name()}", content)

    def _rally(self, group: Group, result: Result) -> None:
        sums = arithmetic(result._replace(follow_up=None))
        self.do(movement.Rally(group.id, result.band.held, sums, result.roll, result.faces))
        self.app.sheet = None

    def on_rally(self, event: Event) -> None:
        group, _ = self.who(event)
        self._rally(group, movement.rally_check(self.state, group).check.roll(self.app.rng))

    def on_rally_total(self, event: Event) -> None:
        group, _ = self.who(event)
        self._rally(group, read_total(movement.rally_check(self.state, group).check, event.value))

    def on_ask_promote(self, event: Event) -> None:
        choices = [
            action(Do.promote, group.id, "wide")[
                f"One of the {group.name()}" if group.members[1:] else group.name()
            ]
            for group in movement.heirs(self.state, self.who(event)[0].side)
        ]
        note = p(".aside")["The old loss still counts for a check that is due now, and no later one."]
        self.app.sheet = Menu(self.app, "Who takes command?", [choices, note])

    def on_promote(self, event: Event) -> None:
        self.do(movement.Promote(int(event.arg), ""))
        self.app.sheet = None

    def on_fall_in(self, event: Event) -> None:
        self.do(movement.FallIn(int(event.arg)))

    def on_ask_send(self, event: Event) -> None:
        from morale.web.fight.sending import SendSheet

        whom = event.arg
        if whom not in SIDES:
            whom += f".{event.value or ('fled' if self.state.group(int(whom)).fled else 'all')}"
        self.app.sheet = SendSheet(self.screen, whom)

    def on_follow_them(self, event: Event) -> None:
        """The party goes too, unless it has been in that fight already."""
        if not any(group.side == "party" for group in fight_at(self.campaign, event.arg).groups):
            fights.bring_party(self.campaign, event.arg)
        self.app.go(address_of(event.arg))
