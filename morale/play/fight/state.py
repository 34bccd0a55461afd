"""A fight at one moment. Saves and links hold these fields by name, so a name never changes."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from morale.core.bands import Band, Effect
from morale.core.check import Result, Term
from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import arithmetic
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.engine import panic
from morale.engine.registry import PICKER, RULE_SETS, as_played, entry_of, fight_rules, rule_set
from morale.engine.tracker import Scene, Tracker, Trigger, Wound
from morale.play.fight.options import Options, read_options
from morale.play.history import MOST_EVENTS

MOST_GROUPS = 50
# The largest group that is shown, and can check, creature by creature.
MOST_PIPS = 40

Side = Literal["foes", "party"]


OTHER: dict[Side, Side] = {"foes": "party", "party": "foes"}
LEADER_FALLS = Trigger("leader", "Leader down (house rule)")


class Status(StrEnum):
    """One letter each, so that a group of a thousand is one short string."""

    UP = "u"
    PANICKING = "p"
    SLAIN = "k"
    DISABLED = "d"
    FLED = "f"
    SURRENDERED = "s"


STANDING = (Status.UP, Status.PANICKING)
# Where an outcome leaves a creature. Any other leaves it standing.
LEAVES = {Effect.FLEES: Status.FLED, Effect.SURRENDERS: Status.SURRENDERED}


def leader_name(group: str) -> str:
    return f"{group[:70]}’{'' if group[:70].endswith('s') else 's'} leader"


class Spec(NamedTuple):
    """What the referee says of a group."""

    name: str
    count_: Annotated[int, range(MOST_CREATURES + 1)] = 1
    role: Literal["troops", "leader", "follower", "players", "replaced"] = "troops"
    # Fields of the rule set. One that the fight derives is here only when it is overridden.
    values: Values = ()
    # Full hit points. The last number serves for any further creatures.
    hit_points: tuple[Annotated[int, range(1, MOST_HIT_POINTS + 1)], ...] = ()
    led: int | None = None
    hidden: bool = False
    singly: bool = False
    # Each of the tracker's flags that is on, with the round in which it was set.
    flags: tuple[tuple[str, int], ...] = ()
    # The follower's id in the roster.
    follower: str = ""
    # `led` applies for a leader who is not in the fight.
    chief: bool = False
    # The room, and the id of its foe, that the group was rolled from. A correction there finds it by this.
    origin: tuple[str, int] | None = None


class Verdict(NamedTuple):
    """A check as it was rolled. `member` is None when the group checked as one."""

    group: int
    member: int | None
    outcome: str
    roll: int
    faces: tuple[int, ...]
    sums: str
    terms: tuple[Term, ...]
    triggers: tuple[Trigger, ...]
    # After a panic: what the rest do, and the panic dice so far.
    rest: str | None = None
    panic: Values = ()
    overruled: bool = False
    house: bool = False
    # How many it befell, where the referee ruled that the rest stand.
    some: int | None = None

    @property
    def settled(self) -> str:
        """What it comes to for those who do not panic."""
        return self.rest or self.outcome


class Nerve(NamedTuple):
    """The checks of a group, or of one member where they check singly."""

    spent: Annotated[tuple[str, ...], range(20 * MOST_EVENTS)] = ()
    # Checks that stay due whatever happens next.
    pending: tuple[Trigger, ...] = ()
    passes: int = 0
    to_the_death: bool = False
    last: Verdict | None = None
    # The round of the last check, how many that round had, and who stood before it.
    round: int = 0
    checks: int = 0
    before: Annotated[str, range(MOST_CREATURES + 1)] = ""
    # Triggers that had been reached when the members from `wave` on arrived. Only their own losses fire these.
    spared: tuple[str, ...] = ()
    wave: int = 0
    # What became of a leader who was replaced while this check was due.
    mourned: Status | None = None
    heads: tuple[int, ...] = ()


class Panic(NamedTuple):
    member: int
    since: int
    rolls: Values
    # The reaction or outcome last announced.
    doing: str = ""
    over: bool = False


class Met(NamedTuple):
    """A reaction as it was rolled."""

    outcome: str
    headline: str
    sentence: str
    sums: str
    hostile: bool = False

    @classmethod
    def of(cls, result: Result) -> "Met":
        band = result.band
        return cls(
            str(band.outcome), band.headline, band.sentence, arithmetic(result), band.effect is Effect.ATTACKS
        )


class Group(NamedTuple):
    id: int
    side: Side
    spec: Spec
    members: Annotated[str, range(MOST_CREATURES + 1)]
    nerves: tuple[Nerve, ...] = (Nerve(),)
    # Hit points lost, by member.
    damage: tuple[tuple[int, int], ...] = ()
    # For a lone creature without hit points.
    wound: Wound = Wound.NONE
    panics: tuple[Panic, ...] = ()
    # Tells it from others of its name.
    tag: str = ""
    # Those who fled, and have been sent on to another fight.
    sent: tuple[int, ...] = ()
    reaction: Met | None = None
    # The rounds of its latest loss and its latest wound, where the rules ask.
    lost_in: int = 0
    hurt_in: int = 0

    @property
    def standing(self) -> int:
        return sum(map(self.members.count, STANDING))

    @property
    def fled(self) -> list[int]:
        """Those who could still rally, or be sent on."""
        return [at for at, status in enumerate(self.members) if status == Status.FLED and at not in self.sent]

    def name(self, member: int | None = None) -> str:
        name = f"{self.spec.name} {self.tag}" if self.tag else self.spec.name
        return name if member is None or len(self.members) == 1 else f"{name} #{member + 1}"

    def status(self, member: int) -> Status:
        if not 0 <= member < len(self.members):
            raise MoraleError("That creature is no longer in the fight.")
        return Status(self.members[member])

    def insist_here(self, member: int) -> None:
        self.status(member)
        if member in self.sent:
            raise MoraleError(f"{self.name(member)} was sent on, and is no longer here. Undo that first.")

    def hit_points(self, member: int) -> tuple[int, int] | None:
        """Left and full."""
        if not (given := self.spec.hit_points):
            return None
        full = given[min(member, len(given) - 1)]
        return full - dict(self.damage).get(member, 0), full

    def wound_of(self, member: int) -> Wound:
        if not (points := self.hit_points(member)):
            return self.wound if len(self.members) == 1 else Wound.NONE
        left, full = points
        return Wound.of(full - left, full)

    def nerve(self, member: int | None) -> Nerve:
        if (member is not None) != self.spec.singly or not 0 <= (member or 0) < len(self.nerves):
            raise MoraleError("That check is no longer in the fight.")
        return self.nerves[member or 0]

    def with_nerve(self, member: int | None, nerve: Nerve) -> "Group":
        at = member or 0
        return self._replace(nerves=(*self.nerves[:at], nerve, *self.nerves[at + 1 :]))

    def with_status(self, member: int, status: Status) -> "Group":
        self.insist_here(member)
        return self._replace(members=self.members[:member] + status + self.members[member + 1 :])


class Fight(NamedTuple):
    rules: str
    round: int = 1
    groups: Annotated[tuple[Group, ...], range(MOST_GROUPS + 1)] = ()
    prisoners_killed: bool = False
    # The edition and house rules, which hold for every group.
    table: Values = ()
    # Written fields of `Options`.
    options: Values = ()
    winning: Side | None = None
    # The ids of the adventure and the room that it is fought in.
    room: tuple[str, int] | None = None
    # The referee's name for it, if not that of its foes.
    name: str = ""
    # The referee has set its rules, so the campaign's house rules are no longer offered.
    ruled: bool = False

    @property
    def chosen(self) -> Options:
        return read_options(self.options)

    @property
    def tracker(self) -> Tracker:
        if not (tracker := as_played(self.rules, self.table).tracker):
            raise MoraleError(f"The rules of a fight are {', '.join(fight_rules())}; not {self.rules}.")
        return tracker

    @property
    def game(self) -> str:
        """Its rules, as the picker names them."""
        return PICKER[entry_of(self.rules, dict(self.table))]

    @property
    def when(self) -> str:
        return f"Round {self.round}"

    @property
    def summary(self) -> tuple[str, str]:
        foes = [group for group in self.groups if group.side == "foes"]
        names = dict.fromkeys(g.spec.name for g in foes if g.spec.role != "leader" or len(foes) == 1)
        standing, total = sum(group.standing for group in foes), sum(len(group.members) for group in foes)
        title = ", ".join(list(names)[:3])[:80] or "Fight"
        return self.name or title, f"{self.game}, round {self.round}, {standing} of {total} standing"

    @property
    def line_up(self) -> list[str]:
        return [f"{g.name()}: {g.standing} of {len(g.members)} standing." for g in self.groups]

    def group(self, id: int) -> Group:
        for group in self.groups:
            if group.id == id:
                return group
        raise MoraleError("That group is no longer in the fight.")

    def with_group(self, changed: Group) -> "Fight":
        return self._replace(groups=tuple([changed if g.id == changed.id else g for g in self.groups]))

    def leader(self, side: Side) -> Group | None:
        return next((g for g in self.groups if g.side == side and g.spec.role == "leader"), None)

    def triggers(self, scene: Scene) -> Iterator[Trigger]:
        yield from self.tracker.triggers(scene)
        if scene.leader_down and self.chosen.leader_falls and not self.tracker.mourns:
            yield LEADER_FALLS

    def tide(self, side: Side) -> str:
        return "even" if not self.winning else "winning" if self.winning == side else "losing"

    @property
    def next_id(self) -> int:
        return 1 + max((group.id for group in self.groups), default=0)

    def band(self, outcome: str) -> Band:
        return rule_set(self.rules).outcomes[outcome]

    def stance(self, group: Group, member: int | None = None) -> Band | None:
        """A failure that left them on the field."""
        if (member is not None) != group.spec.singly or not (last := group.nerve(member).last):
            return None
        band, who = self.band(last.settled), group.members if member is None else group.members[member]
        return band if band.effect in (Effect.WAVERS, Effect.LAST_STAND) and Status.UP in who else None

    def flags_now(self, spec: Spec) -> dict[str, int]:
        """A group's flags, less those that told of an earlier round."""
        known = self.tracker.flags
        lapsed = {
            id for id, since in spec.flags if id not in known or (known[id].passing and since < self.round)
        }
        return {id: since for id, since in spec.flags if id not in lapsed}

    def verify_spec(self, side: Side, spec: Spec, id: int | None = None) -> None:
        situation = rule_set(self.rules).situation
        situation.of(dict(spec.values))
        if spec.led is not None:
            situation.of({self.tracker.led or "led": spec.led})
        if not (0 if spec.role == "players" else 1) <= spec.count_ <= MOST_CREATURES:
            raise MoraleError(f"A group has 1 to {MOST_CREATURES:,} creatures.")
        if spec.singly and not 1 <= spec.count_ <= MOST_PIPS:
            raise MoraleError(f"Only a group of up to {MOST_PIPS} can check one by one.")
        if spec.role == "leader" and spec.count_ > 1:
            raise MoraleError("A leader is one creature.")
        if spec.role == "leader" and (leader := self.leader(side)) and leader.id != id:
            raise MoraleError(f"This side already has a leader: {leader.spec.name}.")

    def verify(self) -> None:
        _ = self.tracker, self.chosen
        rules = rule_set(self.rules)
        rules.situation.of(dict(self.table))
        if not dict(self.table).keys() <= rules.table_fields.keys():
            raise ValueError("table")
        if self.rules not in RULE_SETS or len({group.id for group in self.groups}) != len(self.groups):
            raise ValueError("ids")
        for group in self.groups:
            self.verify_spec(group.side, group.spec, group.id)
            size = group.spec.count_
            if len(group.members) != size or len(group.nerves) != (size if group.spec.singly else 1):
                raise ValueError("sizes")
            for letter in set(group.members):
                Status(letter)
            if not all(
                0 <= member < size and 0 < lost <= 2 * MOST_HIT_POINTS for member, lost in group.damage
            ):
                raise ValueError("damage")
            for at, nerve in enumerate(group.nerves):
                if nerve.last:
                    self.verify_verdict(nerve.last)
                    if (nerve.last.group, nerve.last.member) != (group.id, at if group.spec.singly else None):
                        raise ValueError("another's check")
            for member in group.sent:
                group.status(member)
            for each in group.panics:
                group.status(each.member)
                panic.Rolls.of(dict(each.rolls))
            if group.panics and not rule_set(self.rules).victim:
                raise ValueError("panic")

    def verify_verdict(self, verdict: Verdict) -> None:
        if not {verdict.outcome, verdict.settled} <= rule_set(self.rules).outcomes.keys():
            raise ValueError("outcome")
