"""After the rout: the summary, rallies, new leaders, and sending a group on."""

from htpy import Node, a, b, div, p, small

from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.wording import arithmetic, percent, plural
from morale.play.fight import movement
from morale.play.fight.aftermath import in_flight, summed_up
from morale.play.fight.state import Fight, Group, Side
from morale.play.history import Together
from morale.store.links.quick_check import read_total
from morale.store.records.saves import Save, same_rules
from morale.web.fight import Do
from morale.web.fight.part import FightPart
from morale.web.fight.view import SIDES
from morale.web.widgets import dice, odds
from morale.web.widgets.parts import action
from morale.web.widgets.party import last_party
from morale.web.widgets.screen import Event
from morale.web.widgets.sheets import Menu


def tell_room(save: Save[Fight]) -> None:
    """Only a fight in an adventure pays for this import."""
    if save.history.state.room:
        from morale.store.records.adventures import note_ending

        note_ending(save)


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
        others = [
            each for each in same_rules(self.app.shelf, self.state.rules) if each[0] != self.screen.save.id
        ]
        return div(".stack.places-to-go")[
            self.state.room and action(Do.ask_room, whom, "wide")["Another room…"],
            action(Do.send_to, whom, "wide")["A new fight"],
            (
                action(Do.send_to, whom, "wide", value=id)[
                    b[label.name or label.title], " ", small[label.line]
                ]
                for id, label in others
            ),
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
            p(".aside")[f"{many}, wounds and all. To take it back, Undo both here and there."],
            self._places(whom),
        ]
        self.app.sheet = Menu(self.app, f"Send {name} to…", content)

    def on_ask_room(self, event: Event) -> None:
        from morale.web.fight.rooms import RoomsSheet

        self.app.sheet = RoomsSheet(self.screen, lambda: self._leaving(event.arg)[1])

    def on_send_to(self, event: Event) -> None:
        fight, shelf = self.state, self.app.shelf
        called, going = self._leaving(event.arg)
        if not going:
            raise MoraleError(f"{called}: nobody is left to send.")
        arrive = [movement.Arrive(movement.only(fight.group(id), members)) for id, members in going.items()]
        if event.value:
            there: Save[Fight] = Save.open(shelf, "fight", event.value)
            there.push(Together(tuple(arrive)))
            tell_room(there)
        else:
            empty = fight._replace(round=1, groups=(), winning=None, room=None)
            party = last_party(self.app, empty) if arrive[0].group.side == "foes" else []
            called = self.screen.title if arrive[1:] else called
            there = Save.new(shelf, "fight", empty, *arrive, *party, name=f"{called[:66]}, regrouped")
        name = there.name or there.history.state.summary[0]
        self.do(Together(tuple(movement.Leave(id, tuple(members), name) for id, members in going.items())))
        self.app.sheet = Menu(
            self.app, "Sent", a(".button.wide.link-row", href=str(there.address))[f"Open {name}"]
        )
