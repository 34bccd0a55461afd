"""What happens to one creature, or to some of a group."""

from htpy import Node, div, p

from morale.core.amounts import roll_damage
from morale.core.fields import Number
from morale.creatures.creature import MOST_CREATURES
from morale.engine.tracker import Wound
from morale.play.fight.casualties import STATUS_WORDS, Blast, Mark, Prisoners, Wounded, pick
from morale.play.fight.hit_points import for_more
from morale.play.fight.roster import Reinforce
from morale.play.fight.state import MOST_PIPS, STANDING, Fight, Group, Status
from morale.web.fight import Do
from morale.web.fight.check_view import ref
from morale.web.fight.part import FightPart
from morale.web.fight.pips import tally
from morale.web.fight.several import OUT, SeveralSheet, damage_entry
from morale.web.widgets.dice import pad
from morale.web.widgets.form import lone
from morale.web.widgets.parts import action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import Event, Screen

MANY = Number("How many", 1, MOST_CREATURES).named("many", 1)


class CreatureSheet(Screen):
    def __init__(self, screen: PlayScreen[Fight], group: Group, member: int | None) -> None:
        super().__init__(screen.app)
        self.screen, self.group = screen, group
        self.member = member
        self.title, self.many = group.name(self.member), ""

    def render(self) -> Node:
        group, member = self.group, self.member
        if member is None:
            here = set(range(len(group.members))) - set(group.sent)
            return [
                tally(group),
                div(data_edit=Do.many)[lone(MANY, self.many)],
                _grid(
                    [_mark(status) for status in OUT if group.standing],
                    group.standing < len(group.members) and _mark(Status.UP),
                    any(group.members[at] == Status.SURRENDERED for at in here)
                    and action(Do.kill_prisoner)["Prisoner killed"],
                    group.spec.role == "troops" and action(Do.reinforce)["Reinforcements"],
                ),
            ]
        status, points = group.status(member), group.hit_points(member)
        return [
            p[STATUS_WORDS[status].capitalize(), points and f", {points[0]} of {points[1]} hit points"],
            points
            and div(".card")[
                pad(Do.damage, "Hit points lost", range(1, 13)),
                damage_entry(),
            ],
            _grid(
                [_mark(other) for other in (*OUT, Status.UP) if other is not status],
                len(group.members) == 1
                and group.spec.role == "troops"
                and action(Do.reinforce)["One more joins"],
            ),
        ]

    def on_many(self, event: Event) -> None:
        self.many = event.value

    def _do(self, event: Mark | Blast | Reinforce) -> None:
        self.screen.do(event)
        self.app.sheet = None

    def _mark(self, status: Status, among: tuple[Status, ...]) -> None:
        group = self.screen.state.group(self.group.id)
        members = pick(group, among, MANY.read(self.many)) if self.member is None else (self.member,)
        self._do(Mark(group.id, members, status))

    def on_mark(self, event: Event) -> None:
        status = Status(event.arg)
        self._mark(status, (*OUT[1:], OUT[0]) if status is Status.UP else STANDING)

    def on_kill_prisoner(self, event: Event) -> None:
        self._mark(Status.SLAIN, (Status.SURRENDERED,))

    def on_reinforce(self, event: Event) -> None:
        group, many = self.screen.state.group(self.group.id), MANY.read(self.many)
        self._do(Reinforce(group.id, many, for_more(group.spec, many, self.app.rng)))

    def on_damage(self, event: Event) -> None:
        self._do(Blast({(self.group.id, self.member or 0): 1}, roll_damage(event.value, self.app.rng)))


def _mark(status: Status) -> Node:
    return action(Do.mark, status.value)[
        "Back on its feet" if status is Status.UP else STATUS_WORDS[status].capitalize()
    ]


def _grid(*buttons: Node) -> Node:
    return div(".choices")[buttons]


class Casualties(FightPart):
    def on_slay(self, event: Event) -> None:
        group, member = self.who(event)
        self.do(Mark(group.id, pick(group, STANDING) if member is None else (member,), Status.SLAIN))

    def on_creature(self, event: Event) -> None:
        """A prisoner has a sheet of its own, from which this one is asked for with a value."""
        group, member = self.who(event)
        member = 0 if len(group.members) == 1 else member
        if member is not None and member in group.prisoners and not event.value:
            self._prisoners(group, [member])
            return
        if member is not None:
            group.insist_here(member)
        self.app.sheet = sheet = CreatureSheet(self.screen, group, member)
        if sheet.member is None and len(sheet.group.members) > MOST_PIPS:
            self.app.focus = f"lone-{MANY.name}"

    def _prisoners(self, group: Group, members: list[int]) -> None:
        from morale.play.campaign.prisoners import Lot
        from morale.web.widgets.prisoner_sheet import PrisonerSheet

        who = ref(group.id, None if members[1:] else members[0])
        correct = action(Do.creature, who, "quiet", value="correct")["Wounds, or not a prisoner…"]
        lot = Lot(self.key, group.id, tuple(members))
        self.app.sheet = PrisonerSheet(self.app, self.campaign, lot, correct)

    def on_prisoners(self, event: Event) -> None:
        group = self.who(event)[0]
        self._prisoners(group, group.prisoners)

    def on_several(self, event: Event) -> None:
        self.app.sheet = SeveralSheet(self.screen, "party" if event.arg == "party" else "foes")

    def on_wound(self, event: Event) -> None:
        group, wound = self.who(event)[0], Wound(int(event.value))
        if group.wound == wound:  # A second tap takes it back.
            wound = max((each for each in self.state.tracker.wounds if each < wound), default=Wound.NONE)
        self.do(Wounded(group.id, wound))

    def on_forgive(self, event: Event) -> None:
        self.do(Prisoners(False))
