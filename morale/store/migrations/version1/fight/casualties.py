"""The events that happened to creatures."""

from typing import Annotated, NamedTuple

from morale.store.migrations.version1.fight import words
from morale.store.migrations.version1.fight.due_checks import after_losses
from morale.store.migrations.version1.fight.state import (
    DISABLED,
    MOST_CREATURES,
    MOST_HIT_POINTS,
    SLAIN,
    STANDING,
    SURRENDERED,
    UP,
    Fight,
    Group,
    Status,
    Wound,
    standing,
)


def _with_damage(group: Group, member: int, lost: int) -> Group:
    others = tuple(hit for hit in group.damage if hit[0] != member)
    return group._replace(damage=(*others, (member, lost)) if lost else others)


class Mark(NamedTuple):
    group: int
    members: Annotated[tuple[int, ...], range(1, MOST_CREATURES + 1)]
    status: Status

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group, murder = fight.group(self.group), False
        for member in self.members:
            murder |= self.status == SLAIN and group.status(member) == SURRENDERED
            group = group.with_status(member, self.status)
            if (
                self.status not in (SLAIN, DISABLED)
                and (points := group.hit_points(member))
                and points[0] <= 0
            ):
                group = _with_damage(group, member, points[1] - 1)
        group, what = group.without_panics(set(self.members)), words.STATUSES[self.status]
        if len(group.members) > 1:
            who = len(self.members) if self.members[1:] else f"#{self.members[0] + 1}"
            what = f"{who} {what}, {standing(group.members)} of {len(group.members)} standing"
        lines = [f"{group.name()}: {what}."]
        if murder and group.side == "foes" and not fight.prisoners_killed:
            fight, said = Prisoners(killed=True).apply(fight)
            lines += said
        return after_losses(fight, fight.with_group(group)), lines


class HitPoints(NamedTuple):
    group: int
    member: int
    left: Annotated[int, range(-3 * MOST_HIT_POINTS, MOST_HIT_POINTS + 1)]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        status = group.status(self.member)
        if not (points := group.hit_points(self.member)):
            raise ValueError("no hit points")
        before, full = points
        left = min(max(self.left, -MOST_HIT_POINTS), full)
        fight = fight.with_group(_with_damage(group, self.member, full - left))
        said: list[str] = []
        if left <= 0 < before and status != SLAIN:
            fight, said = Mark(self.group, (self.member,), SLAIN).apply(fight)
        elif before <= 0 < left and status not in STANDING:
            fight, said = Mark(self.group, (self.member,), UP).apply(fight)
        return fight, [f"{group.name(self.member)}: {left} of {full} hit points.", *said]


class Wounded(NamedTuple):
    group: int
    wound: Wound

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)._replace(wound=self.wound)
        return fight.with_group(group), [f"{group.name()}: {words.WOUNDS[self.wound]}."]


class Prisoners(NamedTuple):
    killed: bool

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        line = f"The party is {'now' if self.killed else 'no longer'} known to kill prisoners."
        return fight._replace(prisoners_killed=self.killed), [line]
