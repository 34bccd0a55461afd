"""A version 1 fight at one moment, with the few fields that version 2 added and the replay fills in."""

from typing import Annotated, Literal, NamedTuple

from morale.store.migrations.version1.shapes import Values

MOST_GROUPS, MOST_CREATURES, MOST_SINGLY, MOST_HIT_POINTS = 50, 1000, 40, 9999

Side = Literal["foes", "party"]
Outcome = Literal[
    "holds", "fearless", "will_not_fight", "fall_back", "retreat", "flee", "surrender", "last_stand", "panic"
]
# Each creature's status is one letter of its group's `members`.
Status = Literal["u", "p", "k", "d", "f", "s"]
UP: Status = "u"
PANICKING: Status = "p"
SLAIN: Status = "k"
DISABLED: Status = "d"
FLED: Status = "f"
SURRENDERED: Status = "s"
STANDING = UP + PANICKING
# Where an outcome leaves a creature. Any other leaves it standing.
LEAVES = {"flee": FLED, "surrender": SURRENDERED}
UNHURT, HURT, QUARTER, HALF = range(4)
Wound = Annotated[int, range(4)]


class Spec(NamedTuple):
    name: str
    count_: Annotated[int, range(MOST_CREATURES + 1)] = 1
    role: Literal["troops", "leader", "follower", "players"] = "troops"
    values: Values = ()
    # The last number serves for any further creatures.
    hit_points: tuple[Annotated[int, range(1, MOST_HIT_POINTS + 1)], ...] = ()
    # The score while the leader stands.
    led: int | None = None
    hidden: bool = False
    singly: bool = False
    # Each with the round in which it was set.
    flags: tuple[tuple[str, int], ...] = ()
    follower: str = ""


class Term(NamedTuple):
    label: str
    value: int
    house: bool = False


class Trigger(NamedTuple):
    id: str
    label: str
    # Version 2: it is still owed, but reinforcements have armed it again.
    rearmed: bool = False


class Verdict(NamedTuple):
    """A check as it was rolled. `member` is None when the group checked as one."""

    group: int
    member: int | None
    outcome: Outcome
    roll: int
    faces: tuple[int, ...]
    sums: str
    terms: tuple[Term, ...]
    triggers: tuple[Trigger, ...]
    # After a panic: what the rest do, and the panic dice so far.
    rest: Outcome | None = None
    panic: Values = ()
    overruled: bool = False
    house: bool = False


class Nerve(NamedTuple):
    """The checks of a group, or of one member where they check singly."""

    spent: Annotated[tuple[str, ...], range(100_000)] = ()
    pending: tuple[Trigger, ...] = ()
    passes: int = 0
    to_the_death: bool = False
    last: Verdict | None = None
    # The round of the last check, how many that round had, and who stood before it.
    round: int = 0
    checks: int = 0
    before: str = ""
    # Version 2: triggers that had been reached when the members from `wave` on arrived.
    spared: tuple[str, ...] = ()
    wave: int = 0
    # Version 2: the slain and the deserters of both sides at the last check, in AD&D 1e.
    heads: tuple[int, ...] = ()


class Panic(NamedTuple):
    member: int
    since: int
    rolls: Values
    # The reaction or outcome last announced.
    doing: str = ""
    over: bool = False


def standing(members: str) -> int:
    return members.count(UP) + members.count(PANICKING)


def lost(members: str) -> int:
    return len(members) - standing(members)


class Group(NamedTuple):
    id: int
    side: Side
    spec: Spec
    members: str
    nerves: tuple[Nerve, ...] = (Nerve(),)
    # Hit points lost, by member.
    damage: tuple[tuple[int, Annotated[int, range(1, 2 * MOST_HIT_POINTS + 1)]], ...] = ()
    # For a lone creature without hit points.
    wound: Wound = UNHURT
    panics: tuple[Panic, ...] = ()

    @property
    def checkers(self) -> list[int | None]:
        """Each member where they check singly, or else None for the group as one."""
        return list(range(len(self.members))) if self.spec.singly else [None]

    def name(self, member: int | None = None) -> str:
        if member is None or len(self.members) == 1:
            return self.spec.name
        return f"{self.spec.name} #{member + 1}"

    def status(self, member: int) -> str:
        if not 0 <= member < len(self.members):
            raise ValueError("no such creature")
        return self.members[member]

    def with_status(self, member: int, status: str) -> "Group":
        self.status(member)
        return self._replace(members=self.members[:member] + status + self.members[member + 1 :])

    def hit_points(self, member: int) -> tuple[int, int] | None:
        """Left and full."""
        if not (given := self.spec.hit_points):
            return None
        full = given[min(member, len(given) - 1)]
        return full - dict(self.damage).get(member, 0), full

    def has_no_points_left(self, member: int) -> bool:
        points = self.hit_points(member)
        return points is not None and points[0] <= 0

    def nerve(self, member: int | None) -> Nerve:
        if member not in self.checkers:
            raise ValueError("no such check")
        return self.nerves[member or 0]

    def with_nerve(self, member: int | None, nerve: Nerve) -> "Group":
        at = member or 0
        return self._replace(nerves=(*self.nerves[:at], nerve, *self.nerves[at + 1 :]))

    def without_panics(self, members: set[int]) -> "Group":
        return self._replace(panics=tuple(each for each in self.panics if each.member not in members))

    def verify(self) -> None:
        spec, size = self.spec, len(self.members)
        most = 1 if spec.role == "leader" else MOST_SINGLY if spec.singly else MOST_CREATURES
        least = 0 if spec.role == "players" and not spec.singly else 1
        if size != spec.count_ or not least <= size <= most or len(self.nerves) != len(self.checkers):
            raise ValueError("sizes")
        if self.members.strip("upkdfs"):
            raise ValueError("status")
        for member in (*dict(self.damage), *(each.member for each in self.panics)):
            self.status(member)


class Fight(NamedTuple):
    rules: Literal["bx", "adnd1e", "adnd2e", "dnd5e"]
    round: int = 1
    groups: Annotated[tuple[Group, ...], range(MOST_GROUPS + 1)] = ()
    prisoners_killed: bool = False
    # The edition and house rules.
    table: Values = ()
    # Version 2: the referee has set its rules.
    ruled: bool = False

    def group(self, id: int) -> Group:
        for group in self.groups:
            if group.id == id:
                return group
        raise ValueError("no such group")

    def with_group(self, changed: Group) -> "Fight":
        return self._replace(groups=tuple(changed if each.id == changed.id else each for each in self.groups))

    def leader(self, side: Side) -> Group | None:
        return next((each for each in self.groups if each.side == side and each.spec.role == "leader"), None)

    def members(self, side: Side) -> str:
        return "".join(each.members for each in self.groups if each.side == side)

    def verify(self) -> None:
        ids = [each.id for each in self.groups]
        led = [each.side for each in self.groups if each.spec.role == "leader"]
        if len(ids) > MOST_GROUPS or len(set(ids)) != len(ids) or len(set(led)) != len(led):
            raise ValueError("groups")
        for group in self.groups:
            group.verify()


def other(side: Side) -> Side:
    return "party" if side == "foes" else "foes"
