"""A fight at one moment. Saves and links hold these fields by name, so a name never changes."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from morale.core.bands import Band, Effect
from morale.core.check import Result, Term
from morale.core.errors import MoraleError, quoted
from morale.core.inputs import Values
from morale.core.wording import arithmetic
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.engine.registry import entry_of, fight_rules, game_of, name_of, rule_set
from morale.engine.tracker import Scene, Tracker, Trigger, Wound
from morale.play.fight.options import Options, read_options

MOST_GROUPS = 50
# The largest group that is shown, and can check, creature by creature.
MOST_PIPS = 40
LONGEST_LINE = 600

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
    # Its stat block as printed, on one line. It is for the referee's eyes, and no rule reads it.
    line: str = ""
    # A leader who was entered with the group before it, and is hidden and revealed with that group.
    came_with: bool = False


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


class Told(NamedTuple):
    """An outcome as the rules had it when this fight first came to it."""

    outcome: str
    headline: str
    sentence: str
    effect: Effect
    hue: Literal["green", "blue", "amber", "orange", "red", "dusk", "violet"]


class Nerve(NamedTuple):
    """The checks of a group, or of one member where they check singly."""

    spent: Annotated[tuple[str, ...], range(100_000)] = ()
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


class FailedRally(NamedTuple):
    roll: int
    faces: tuple[int, ...]
    sums: str


# What became of a prisoner who has left. One that is `copied` is in a duplicate, and the party holds the original.
Fate = Literal["", "released", "recruited", "copied"]


class Captive(NamedTuple):
    """What is known of one who surrendered or ran, besides that."""

    member: int
    name: str = ""
    fate: Fate = ""
    # Was a prisoner in this fight, until killed or escaped.
    was_held: bool = False
    # Fled or surrendered in an earlier fight, and so earns no XP again. It is the source of that deed.
    beaten: str = ""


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
    # Those who fled or surrendered, and are no longer here.
    sent: tuple[int, ...] = ()
    reaction: Met | None = None
    # The rounds of its latest loss and its latest wound, where the rules ask.
    lost_in: int = 0
    hurt_in: int = 0
    # Its latest roll, if that was a rally that failed.
    failed_rally: FailedRally | None = None
    captives: tuple[Captive, ...] = ()
    # They came here by running from another fight.
    ran: bool = False

    @property
    def standing(self) -> int:
        return sum(map(self.members.count, STANDING))

    @property
    def fled(self) -> list[int]:
        """Those who could still rally, or be sent on."""
        return [at for at, status in enumerate(self.members) if status == Status.FLED and at not in self.sent]

    @property
    def prisoners(self) -> list[int]:
        """The foes who have surrendered, and are still held."""
        if self.side != "foes" or Status.SURRENDERED not in self.members:
            return []
        gone = set(self.sent)
        return [at for at, each in enumerate(self.members) if each == Status.SURRENDERED and at not in gone]

    def captive(self, member: int) -> Captive:
        return next((each for each in self.captives if each.member == member), Captive(member))

    def with_captives(self, *changed: Captive) -> "Group":
        known = {each.member: each for each in (*self.captives, *changed)}
        return self._replace(captives=tuple(each for each in known.values() if any(each[1:])))

    def name(self, member: int | None = None) -> str:
        if member is not None and self.captives and (given := self.captive(member).name):
            return given
        name = f"{self.spec.name} {self.tag}" if self.tag else self.spec.name
        return name if member is None or len(self.members) == 1 else f"{name} #{member + 1}"

    def status(self, member: int) -> Status:
        if not 0 <= member < len(self.members):
            raise MoraleError("That creature is no longer in the fight.")
        return Status(self.members[member])

    def insist_here(self, member: int) -> None:
        self.status(member)
        if member in self.sent:
            how = self.captive(member).fate or "sent on"
            raise MoraleError(f"{self.name(member)} was {how}, and is no longer here. Undo that first.")

    def hit_points(self, member: int) -> tuple[int, int] | None:
        """A member's hit points now, and when unhurt. None if they are not counted."""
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

    def waiting_as(self, id: int) -> "Group":
        """Out of their fight: all standing, with their wounds, and with no check behind them."""
        spec = self.spec._replace(flags=(), singly=False)
        return Group(id, self.side, spec, Status.UP * len(self.members)).marked_as(self)

    def marked_as(self, other: "Group") -> "Group":
        """With what creatures take from one place to the next: their wounds, their names, and having run."""
        return self._replace(damage=other.damage, wound=other.wound, captives=other.captives, ran=other.ran)

    def verify(self) -> None:
        size = self.spec.count_
        if len(self.members) != size or len(self.nerves) != (size if self.spec.singly else 1):
            raise ValueError("sizes")
        for letter in set(self.members):
            Status(letter)
        if not all(0 <= member < size and 0 < lost <= 2 * MOST_HIT_POINTS for member, lost in self.damage):
            raise ValueError("damage")
        for at, nerve in enumerate(self.nerves):
            if nerve.last and (nerve.last.group, nerve.last.member) != (
                self.id,
                at if self.spec.singly else None,
            ):
                raise ValueError("another's check")
        named = (each.member for each in self.captives)
        for member in (*self.sent, *named, *(each.member for each in self.panics)):
            self.status(member)

    def with_status(self, member: int, status: Status) -> "Group":
        self.insist_here(member)
        group = self._replace(members=self.members[:member] + status + self.members[member + 1 :])
        killed = status is Status.SLAIN and self.side == "foes" and self.members[member] == Status.SURRENDERED
        if killed or (self.captives and status != self.members[member]):
            return group.with_captives(self.captive(member)._replace(fate="", was_held=killed))
        return group

    def only(self, members: Sequence[int]) -> "Group":
        """A group of just these members, each with its wounds and its checks."""
        places = {member: at for at, member in enumerate(members)}
        full = tuple(points[1] for member in members if (points := self.hit_points(member)))

        def kept(nerve: Nerve, at: int | None) -> Nerve:
            before = "".join(nerve.before[member : member + 1] for member in members)
            wave = sum(member < nerve.wave for member in members)
            return nerve._replace(
                before=before, wave=wave, last=nerve.last and nerve.last._replace(member=at)
            )

        singly = self.spec.singly
        return self._replace(
            spec=self.spec._replace(count_=len(members), hit_points=full if len(set(full)) > 1 else full[:1]),
            members="".join(self.members[member] for member in members),
            nerves=tuple(kept(self.nerves[m], at) for m, at in places.items())
            if singly
            else (kept(self.nerves[0], None),),
            damage=tuple((places[member], lost) for member, lost in self.damage if member in places),
            panics=tuple(
                each._replace(member=places[each.member]) for each in self.panics if each.member in places
            ),
            sent=tuple(places[member] for member in self.sent if member in places),
            captives=tuple(
                each._replace(member=places[each.member]) for each in self.captives if each.member in places
            ),
        )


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
    # The outcomes that its checks have come to, so that no change of the rules rewords them.
    told: tuple[Told, ...] = ()
    # A duplicate of a fight that had begun. The recap, the prisoners and the runaways are the original's.
    replay: bool = False

    @property
    def chosen(self) -> Options:
        return read_options(self.options)

    @property
    def tracker(self) -> Tracker:
        if not (tracker := game_of(self.rules, self.table).tracker):
            raise MoraleError(f"The rules of a fight are {', '.join(fight_rules())}; not {self.rules}.")
        return tracker

    @property
    def game(self) -> str:
        """Its rules, as the picker names them, or by their id if they are gone."""
        return name_of(entry_of(self.rules, dict(self.table)))

    @property
    def room_key(self) -> str:
        return f"room:{self.room[0]}.{self.room[1]}" if self.room else ""

    @property
    def adventure(self) -> str:
        """The id of the adventure that it is in, or that its foes came from."""
        rooms = (self.room_key, *(group.spec.origin[0] for group in self.groups if group.spec.origin))
        return next((room.partition(":")[2].partition(".")[0] for room in rooms if room), "")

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

    def known_as(self, group: Group) -> str:
        """Its name for the players, which must not tell of a hidden group."""
        name, shown = group.spec.name, (each for each in self.groups if each.members and not each.spec.hidden)
        if name.endswith(("’ leader", "’s leader")) and all(leader_name(g.spec.name) != name for g in shown):
            return "a leader"
        return name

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
        """As it was recorded, or else as the rules have it. One that neither knows is only its name."""
        for told in self.told:
            if told.outcome == outcome:
                return Band(None, *told)
        unknown = Band(None, outcome, outcome.replace("_", " ").capitalize(), "")
        return rule_set(self.rules).outcomes.get(outcome, unknown)

    def telling(self, outcome: str) -> "Fight":
        """With the words of an outcome on record. Refuses one that the rules do not have."""
        if not (band := rule_set(self.rules).outcomes.get(outcome)):
            raise MoraleError(f"These rules have no outcome {quoted(outcome)}.")
        if any(told.outcome == outcome for told in self.told):
            return self
        told = Told(str(outcome), band.headline, band.sentence, band.effect, band.hue)
        return self._replace(told=(*self.told, told))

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
        """Refuses a group that is being entered, if the rules do not take it."""
        self.verify_values(spec)
        self.verify_size(side, spec, id)

    def verify_values(self, spec: Spec) -> None:
        situation = rule_set(self.rules).situation
        situation.of(dict(spec.values))
        if spec.led is not None:
            situation.of({self.tracker.led or "led": spec.led})

    def verify_size(self, side: Side, spec: Spec, id: int | None = None) -> None:
        if not (0 if spec.role == "players" else 1) <= spec.count_ <= MOST_CREATURES:
            raise MoraleError(f"A group has 1 to {MOST_CREATURES:,} creatures.")
        if spec.singly and not 1 <= spec.count_ <= MOST_PIPS:
            raise MoraleError(f"Only a group of up to {MOST_PIPS} can check one by one.")
        if spec.role == "leader" and spec.count_ > 1:
            raise MoraleError("A leader is one creature.")
        if spec.role == "leader" and (leader := self.leader(side)) and leader.id != id:
            raise MoraleError(f"This side already has a leader: {leader.spec.name}.")

    def verify(self) -> None:
        """Its shape alone. A value that the rules no longer take is for `problems` to name."""
        if len({group.id for group in self.groups}) != len(self.groups):
            raise ValueError("ids")
        for group in self.groups:
            group.verify()
            if not group.spec.follower or group.members:  # A follower's seat is empty.
                self.verify_size(group.side, group.spec, group.id)
