"""After the rout: the summary, rallies, new leaders, and sending a group on."""

from htpy import Node, b, div, p, small

from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.wording import arithmetic, percent, plural
from morale.play.campaign import fights
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import id_of
from morale.play.fight import movement
from morale.play.fight.aftermath import in_flight, summed_up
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

MOST_FIGHTS = 12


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
        self.do(movement.Rally(group.id, result.band.held, arithmetic(result._replace(follow_up=None))))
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

    def _places(self, whom: str) -> Node:
        same_game = f"{self.state.game},"
        labels = sorted(self.campaign.labels("fight").items(), key=lambda each: each[1].saved)[::-1]
        others = [(key, each) for key, each in labels if key != self.key and each.line.startswith(same_game)]
        return div(".stack.places-to-go")[
            self.state.adventure and action(Do.ask_room, whom, "wide")["Another room…"],
            action(Do.send_to, whom, "wide")["A new fight"],
            [
                action(Do.send_to, whom, "wide", value=id_of(key))[b[label.title], " ", small[label.line]]
                for key, label in others[:MOST_FIGHTS]
            ],
        ]

    def _leaving(self, whom: str) -> tuple[str, dict[int, list[int]]]:
        """A name and, by group, the members: of a side those who fled, or `1.fled`, or `1.all`."""
        for side, heading in SIDES.items():
            if whom == side:
                going = in_flight(self.state, side)
                return self.state.group(min(going)).name() if len(going) == 1 else heading, going
        id, _, who = whom.partition(".")
        group = self.state.group(int(id))
        members = group.fled if who == "fled" else movement.movable(group)
        return group.name(), {group.id: members} if members else {}

    def _which(self, group: Group, who: str) -> Node:
        fled, everyone = len(group.fled), len(movement.movable(group))
        counts = {"fled": f"The {fled} who fled", "all": f"All {everyone}"}
        return (
            0 < fled < everyone
            and not group.spec.follower
            and div(".buttons")[
                (
                    action(Do.ask_send, group.id, value=id, aria_pressed=str(id == who).lower())[words]
                    for id, words in counts.items()
                )
            ]
        )

    def on_ask_send(self, event: Event) -> None:
        whom, which = event.arg, None
        if whom not in SIDES:
            group = self.state.group(int(whom))
            who = event.value or ("fled" if group.fled else "all")
            whom, which = f"{group.id}.{who}", self._which(group, who)
        name, going = self._leaving(whom)
        many = plural(sum(map(len, going.values())), "creature")
        content = [
            which,
            p(".aside")[f"{many}, wounds and all."],
            self._places(whom),
        ]
        self.app.sheet = Menu(self.app, f"Send {name} to…", content)

    def on_ask_room(self, event: Event) -> None:
        from morale.web.fight.rooms import RoomsSheet

        self.app.sheet = RoomsSheet(self.screen, lambda: self._leaving(event.arg)[1])

    def on_send_to(self, event: Event) -> None:
        called, going = self._leaving(event.arg)
        if not going:
            raise MoraleError(f"{called}: nobody is left to send.")
        if event.value:
            fights.send_to_fight(self.campaign, self.key, going, there := f"fight:{event.value}")
        else:
            called = self.screen.title if len(going) > 1 else called
            there = fights.send_to_new_fight(self.campaign, self.key, going, f"{called[:66]}, regrouped")
        name = fight_at(self.campaign, there).summary[0]
        self.app.sheet = Menu(self.app, "Sent", action(Do.follow_them, there, "wide")[f"Open {name}"])

    def on_follow_them(self, event: Event) -> None:
        """The party goes too, unless it has been in that fight already."""
        if not any(group.side == "party" for group in fight_at(self.campaign, event.arg).groups):
            fights.bring_party(self.campaign, event.arg)
        self.app.go(address_of(event.arg))
