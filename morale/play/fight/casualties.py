"""Events that happen to creatures."""

from collections.abc import Mapping
from itertools import groupby
from typing import Annotated, NamedTuple

from morale.core.errors import MoraleError
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.engine.tracker import Wound
from morale.play.events import Together
from morale.play.fight.due_checks import after_losses
from morale.play.fight.state import STANDING, Fight, Group, Status

STATUS_WORDS = {
    Status.UP: "standing",
    Status.PANICKING: "panicking",
    Status.SLAIN: "slain",
    Status.DISABLED: "disabled",
    Status.FLED: "fled",
    Status.SURRENDERED: "surrendered",
}
WOUND_WORDS = {
    Wound.NONE: "unhurt",
    Wound.HURT: "hurt",
    Wound.QUARTER: "25% lost",
    Wound.THIRD: "a third lost",
    Wound.HALF: "half",
    Wound.TWO_THIRDS: "a third left",
    Wound.THREE_QUARTERS: "a quarter left",
    Wound.ALL: "none left",
}


def pick(group: Group, among: tuple[Status, ...], many: int = 1) -> tuple[int, ...]:
    """Members in these states, for when the referee does not say which: earlier states and the wounded first."""
    left = {at: points[0] for at, _ in group.damage if (points := group.hit_points(at))}
    order = [*sorted(left, key=left.__getitem__), *(at for at in range(len(group.members)) if at not in left)]
    found = [at for status in among for at in order if group.members[at] == status and at not in group.sent]
    if len(found) < many:
        raise MoraleError(f"{group.name()}: only {len(found)} {STATUS_WORDS[among[0]]}.")
    return tuple(found[:many])


def _with_damage(group: Group, member: int, lost: int) -> Group:
    others = tuple(hit for hit in group.damage if hit[0] != member)
    return group._replace(damage=(*others, (member, lost)) if lost else others)


class Mark(NamedTuple):
    group: int
    members: Annotated[tuple[int, ...], range(1, MOST_CREATURES + 1)]
    status: Status

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group, murder = fight.group(self.group), False
        conscious = self.status not in (Status.SLAIN, Status.DISABLED) and not fight.tracker.stands_at_zero
        for member in self.members:
            murder |= self.status is Status.SLAIN and group.status(member) is Status.SURRENDERED
            group = group.with_status(member, self.status)
            if conscious and (points := group.hit_points(member)) and points[0] <= 0:
                group = _with_damage(group, member, points[1] - 1)
        group = group._replace(panics=tuple(each for each in group.panics if each.member not in self.members))
        what = "back up" if self.status is Status.UP else STATUS_WORDS[self.status]
        who = len(self.members) if self.members[1:] else f"#{self.members[0] + 1}"
        tally = f"{who} {what}, {group.standing} of {len(group.members)} standing"
        lines = [f"{group.name()}: {what if len(group.members) == 1 else tally}."]
        if murder and group.side == "foes" and not fight.prisoners_killed:
            fight, said = Prisoners(True).apply(fight)
            lines += said
        return after_losses(fight, fight.with_group(group)), lines


class HitPoints(NamedTuple):
    """0 or less is one casualty, in most games."""

    group: int
    member: int
    left: Annotated[int, range(-3 * MOST_HIT_POINTS, MOST_HIT_POINTS + 1)]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        group.insist_here(self.member)
        status = group.status(self.member)
        if not (points := group.hit_points(self.member)):
            raise MoraleError(f"{group.name()} has no hit points to change.")
        before, full = points
        falls = not fight.tracker.stands_at_zero
        left = min(max(self.left, -MOST_HIT_POINTS * falls), full)
        fight = after_losses(fight, fight.with_group(_with_damage(group, self.member, full - left)))
        lines, becomes = [f"{group.name(self.member)}: {left} of {full} hit points."], None
        if falls and left <= 0 < before and status is not Status.SLAIN:
            becomes = Status.SLAIN
        elif falls and before <= 0 < left and status not in STANDING:
            becomes = Status.UP
        if becomes:
            fight, said = Mark(self.group, (self.member,), becomes).apply(fight)
            lines += said
        return fight, lines


class Wounded(NamedTuple):
    group: int
    wound: Wound

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        what = "at half hit points" if self.wound is Wound.HALF else WOUND_WORDS[self.wound]
        return after_losses(fight, fight.with_group(group._replace(wound=self.wound))), [
            f"{group.name()}: {what}."
        ]


class Prisoners(NamedTuple):
    killed: bool

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        line = f"The party is {'now' if self.killed else 'no longer'} known to kill prisoners."
        return fight._replace(prisoners_killed=self.killed), [line]


# By group and member: 1 for the whole of a blow, and 2 for half.
Targets = Mapping[tuple[int, int], int]


def marking(targets: Targets, status: Status) -> list[Mark]:
    groups = groupby(sorted(targets), key=lambda target: target[0])
    return [Mark(id, tuple(member for _, member in members), status) for id, members in groups]


class Blast(NamedTuple):
    """Damage to several at once, or below 0 healing. It slays one whose hit points are not counted."""

    targets: Targets
    points: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        counted = {who: now[0] for who in self.targets if (now := fight.group(who[0]).hit_points(who[1]))}
        others = {who: 1 for who in self.targets if who not in counted}
        if others and self.points < 0:
            raise MoraleError(f"{fight.group(min(others)[0]).name()}: there are no hit points to heal.")
        blows = [
            HitPoints(*who, left - int(self.points / self.targets[who]))
            for who, left in sorted(counted.items())
        ]
        after, lines = Together((*blows, *marking(others, Status.SLAIN))).apply(fight)
        return after, [self._in_all(fight, after), *lines]

    def _in_all(self, before: Fight, after: Fight) -> str:
        """The first line, which may be all that there is room to show."""
        blow = f"{abs(self.points)} {'damage' if self.points > 0 else 'healed'}"
        if len(self.targets) == 1:
            return f"{blow}."
        if self.points <= 0:
            return f"{blow} for {len(self.targets):,}."
        slain = sum(
            after.group(id).members[at] == Status.SLAIN != before.group(id).members[at]
            for id, at in self.targets
        )
        counts = {"slain": slain, "hurt": len(self.targets) - slain}
        fates = ", ".join(f"{count:,} {fate}" for fate, count in counts.items() if count)
        return f"{blow} to {len(self.targets):,}: {fates}."
