"""What a rule set needs to know of a fight, and what it tells the fight in return."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from morale.core.check import Term
from morale.core.fields import Ruling
from morale.core.inputs import Inputs

NEWCOMERS = (
    Ruling(
        "A newcomer does not check for what befell its side before it came. It checks for its own losses and wounds "
        "in their place, and for all that happens later.",
        "The old losses weigh on its checks, but are no shock to it.",
    ),
    Ruling(
        "When reinforcements bring the losses back under a quarter or a half, reaching it again calls a new check.",
        "Fresh troops make it a new fight.",
    ),
)

REINFORCEMENTS = (
    Ruling(
        "Reinforcements have passed no check and sworn no last stand, so a group that takes them in counts its "
        "passes afresh. Those who join a group that has stopped checking, or is retreating, stand as a group of "
        "their own.",
        "Nerve is earned, or lost, by those who were there.",
    ),
    Ruling(
        "Reinforcements roll their hit points from the hit dice that you gave, or else have the average of their "
        "group. Where you gave one number for a whole group, they have it too.",
        "They are more of the same kind, not copies of its last member.",
    ),
)
PLACE = Ruling(
    "A bonus for a place, such as a lair, stays behind when its creatures leave. So does being cornered.",
    "It belongs to the ground, not to those who stood on it.",
)
NEW_LEADER = Ruling(
    "A new leader can be named when one falls. The old loss counts for the check that it caused, and no later one.",
    "The shock is in the loss, and passes once someone takes command.",
)
RALLY = Ruling(
    "Those who fled rally on an ordinary check, made as if they still stood. A failure leaves them in flight.",
    "Their own flight would otherwise count against them.",
)


class Tally(NamedTuple):
    total: int = 0
    slain: int = 0
    disabled: int = 0
    deserted: int = 0

    @property
    def casualties(self) -> int:
        return self.slain + self.disabled

    @property
    def lost(self) -> int:
        return self.slain + self.disabled + self.deserted

    @property
    def standing(self) -> int:
        return self.total - self.lost

    def lost_one_in(self, share: int) -> bool:
        return self.lost > 0 and self.lost * share >= self.total


class Wound(IntEnum):
    """How much of its hit points a creature has lost. Saves keep these numbers, and the order is as written."""

    NONE = 0
    HURT = 1
    QUARTER = 2
    THIRD = 4
    HALF = 3
    TWO_THIRDS = 5
    THREE_QUARTERS = 7
    ALL = 6

    @classmethod
    def of(cls, lost: int, full: int) -> "Wound":
        return (
            [wound for wound, twelfths in _TWELFTHS.items() if lost * 12 >= twelfths * full][-1]
            if lost > 0
            else cls.NONE
        )

    def __ge__(self, other: int) -> bool:
        return _ORDER[self] >= _ORDER[Wound(other)]

    def __lt__(self, other: int) -> bool:
        return not self >= other

    def __gt__(self, other: int) -> bool:
        return not Wound(other) >= self

    def __le__(self, other: int) -> bool:
        return Wound(other) >= self


_ORDER = {wound: at for at, wound in enumerate(Wound)}
_TWELFTHS = dict(zip(list(Wound)[1:], (0, 3, 4, 6, 8, 9, 12), strict=True))


class Scene(NamedTuple):
    """A fight as one group, or one creature, sees it."""

    round: int = 1
    group: Tally = Tally()
    side: Tally = Tally()
    # The side without its leader.
    ranks: Tally = Tally()
    enemy: Tally = Tally()
    # Whether both head counts are known.
    counted: bool = False
    leader: Literal["none", "present", "unconscious", "lost"] = "none"
    leader_slain: bool = False
    lone: bool = False
    follower: bool = False
    by_side: bool = False
    wound: Wound = Wound.NONE
    # The round in which each of the tracker's flags was set.
    flags: Mapping[str, int] = {}
    checks_this_round: int = 0
    # The triggers that have already fired.
    answered: tuple[str, ...] = ()
    prisoners_killed: bool = False
    tide: str = "even"
    # The rounds of the latest loss in the `band`, and of a lone creature's latest wound.
    lost_in: int = 0
    hurt_in: int = 0
    # The `heads` at the last check.
    heads_before: tuple[int, ...] = ()

    @property
    def heads(self) -> tuple[int, ...]:
        """The slain and the deserters of this side's ranks, and then of the enemy."""
        return self.ranks.slain, self.ranks.deserted, self.enemy.slain, self.enemy.deserted

    @property
    def band(self) -> Tally:
        """Whose losses a rule for groups looks at. A follower's group is the party."""
        return self.side if self.follower or self.by_side else self.group

    @property
    def one_of_many(self) -> bool:
        """Whether a rule for groups applies."""
        return not self.lone or self.follower or (self.by_side and self.side.total > 1)

    @property
    def leader_down(self) -> bool:
        return self.leader in ("unconscious", "lost")

    def rounds_after(self, flag: str) -> bool:
        return self.round > self.flags.get(flag, self.round)


class Trigger(NamedTuple):
    """A reason to check. Each id fires once, and saves keep it, so an id never changes."""

    id: str
    label: str
    # It is still owed, but reinforcements have armed it again.
    rearmed: bool = False


class Flag(NamedTuple):
    """A fact that only the referee can know."""

    label: str
    # It tells of one round, so it can be set again in a later one.
    passing: bool = False
    lone_only: bool = False


class Derived(NamedTuple):
    value: object
    reason: str


class Patronage(NamedTuple):
    """A patron's ability score answers one of the factors for all who serve them."""

    factor: str
    worth: Callable[[int], int]
    ability: str = "Charisma"


class Service(NamedTuple):
    """How a rule set scores a follower: the sum of `working` is the value of the field `sets`."""

    factors: type[Inputs]
    working: Callable[[Any], tuple[Term, ...]]
    sets: str
    band: Callable[[int], str] | None = None
    # What the score is called, where it is not that field's label.
    label: str = ""
    patronage: Patronage | None = None
    # For a mercenary company, where it is not scored as one follower is.
    company: "Service | None" = None
    # Whether a test is the morale check, though the game has a loyalty roll.
    by_morale: bool = False
    # Whether the morale check is made at an adventure's end too, where one who fails it quits.
    checks_after_adventure: bool = False
    # By the natural roll of a check in a fight, what it adds to the score for good.
    steeled: Mapping[int, int] = {}
    # Whether a follower's check in a fight is one of loyalty, and so counts as no pass of morale.
    replaces_morale: bool = False
    # By a patron's Charisma, how many followers the book allows. Companies do not count.
    most: Callable[[int], int] | None = None
    # Where the score is for the loyalty roll alone: the value of `sets`, from the factors.
    morale: Callable[[Any], int] | None = None


class Tracker(NamedTuple):
    # Every trigger that a scene has reached.
    triggers: Callable[[Scene], Iterable[Trigger]]
    # The fields that follow from a scene. Always the same fields.
    derive: Callable[[Scene], Mapping[str, Derived]] = lambda scene: {}
    # By id. A derived field of the same name follows the flag, and has no control of its own.
    flags: Mapping[str, Flag] = {}
    # The wounds that matter for a lone creature with no hit points.
    wounds: tuple[Wound, ...] = (Wound.HURT, Wound.HALF)
    # Passes after which checking ends, or after which a fight to the death is offered.
    passes_end: int | None = None
    passes_offer: int | None = None
    # The field that may differ while the leader stands.
    led: str | None = None
    # Whether it is then the leader's own value.
    lends: bool = False
    # Whether the loss of a leader is among the triggers, with the id `leader`.
    mourns: bool = False
    # Whether a check depends on `Scene.heads_before`, under any house rule.
    counts_heads: bool = False
    # Whether a trigger depends on `Scene.lost_in` or `hurt_in`.
    counts_rounds: bool = False
    # Whether a creature with no hit points left is still in the fight.
    stands_at_zero: bool = False
    # Whose losses a new fight counts, where the triggers look at `Scene.band`.
    count_by: Literal["group", "side"] | None = None
    # The fields that tell of where they stand, and so do not go with them to another fight.
    place: tuple[str, ...] = ()
    service: Service | None = None
    rulings: tuple[Ruling, ...] = ()

    @property
    def tide_fields(self) -> list[str]:
        """The fields that follow the referee's word on who is winning."""
        even, *others = (self.derive(Scene(tide=tide)) for tide in ("even", "winning", "losing"))
        return [name for name in even if any(other[name].value != even[name].value for other in others)]


def losses(scene: Scene) -> Derived:
    """The side's losses or the creature's own wounds, whichever is worse."""
    for value, share, wound in (("half", 2, Wound.HALF), ("quarter", 4, Wound.QUARTER)):
        if scene.side.lost_one_in(share):
            return Derived(value, f"{scene.side.lost} of {scene.side.total} on this side are out")
        if scene.wound >= wound:
            return Derived(value, f"a {value} of its hit points gone".replace("a half", "half"))
    return Derived("none", "less than a quarter lost")


def numbers(scene: Scene) -> Derived:
    if not scene.counted:
        return Derived("even", "needs both head counts")
    own, enemy = scene.side.standing, scene.enemy.standing
    value = "outnumbered" if enemy >= 3 * own > 0 else "outnumbering" if own >= 3 * enemy > 0 else "even"
    return Derived(value, f"{own} standing against {enemy}")


def first_loss(scene: Scene, label: str, *, slain_only: bool) -> Iterator[Trigger]:
    """A leader's fall is one for every group of the side."""
    own = scene.band.slain if slain_only else scene.band.casualties
    if scene.one_of_many and (
        own or scene.leader_slain or (scene.leader == "unconscious" and not slain_only)
    ):
        yield Trigger("first_death", label)


def half_gone(scene: Scene) -> Iterator[Trigger]:
    if scene.one_of_many and scene.band.lost_one_in(2):
        yield Trigger("half_gone", "Half are gone")


def half_hurt(scene: Scene) -> Iterator[Trigger]:
    if scene.lone and scene.wound >= Wound.HALF:
        yield Trigger("half_hurt", "Half its hit points gone")
