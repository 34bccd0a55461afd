"""Creatures who leave their group: to lead, or for another fight. And those who come back from flight."""

from collections.abc import Sequence
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.creatures.search import same_name
from morale.play.fight.checks import spend
from morale.play.fight.due_checks import after_arrivals, without_leader
from morale.play.fight.hit_points import listed, with_more
from morale.play.fight.prompts import Prompt, prompt, prompts
from morale.play.fight.roster import joined, stand_apart
from morale.play.fight.state import (
    MOST_GROUPS,
    STANDING,
    FailedRally,
    Fight,
    Group,
    Nerve,
    Side,
    Spec,
    Status,
)


def _less(fight: Fight, group: Group, members: Sequence[int]) -> Fight:
    if rest := sorted(set(range(len(group.members))) - set(members)):
        return fight.with_group(group.only(rest))
    return fight._replace(groups=tuple(each for each in fight.groups if each.id != group.id))


def movable(group: Group) -> list[int]:
    return sorted([*group.fled, *(at for at, status in enumerate(group.members) if status in STANDING)])


class Leave(NamedTuple):
    """Those who fled still count as fled here. The others were no loss, so they no longer count at all."""

    group: int
    members: tuple[int, ...]
    to: str

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        fled = [member for member in group.fled if member in self.members]
        group = group._replace(sent=(*group.sent, *fled))
        line = f"{group.name()}: {len(self.members)} sent to {self.to}."
        return _less(fight, group, [member for member in self.members if member not in fled]), [line]


def _on_new_ground(fight: Fight, spec: Spec) -> Spec:
    """Without what was true only of the place and the fight that they left."""
    values = tuple(pair for pair in spec.values if pair[0] not in fight.tracker.place)
    return spec._replace(values=values, flags=())


def _with_old_wounds(fight: Fight, group: Group) -> Fight:
    """`group` is one of the fight's, with wounds from elsewhere. They call no check again."""
    for whole, hurt in zip(prompts(fight, fight.group(group.id)), prompts(fight, group), strict=True):
        old_news = tuple(trigger for trigger in hurt.triggers if trigger not in whole.triggers)
        group = group.with_nerve(hurt.member, spend(group.nerve(hurt.member), old_news))
    return fight.with_group(group)


class Arrive(NamedTuple):
    """From another fight, with wounds that call no check again."""

    group: Group

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        side, spec = self.group.side, self.group.spec
        at_home = spec.origin and spec.origin[0] == fight.room_key
        spec = spec._replace(flags=()) if at_home else _on_new_ground(fight, spec)
        spec = spec._replace(came_with=False)  # The group before it here may be a stranger.
        if spec.role == "replaced" or (
            spec.role == "leader" and (old := fight.leader(side)) and old.standing
        ):
            spec = spec._replace(role="troops")
        if spec.follower and any(group.spec.follower == spec.follower for group in fight.groups):
            raise MoraleError(f"{spec.name} is in that fight already.")
        fresh, lines = joined(fight, side, (spec,))
        return _with_old_wounds(fresh, fresh.groups[-1].marked_as(self.group)), lines


def own_kind(fight: Fight, group: Group) -> Group | None:
    """The group that runaways could fall in with. Neither loses a wound, a secret or a check that is due by it."""

    def plain(each: Group) -> bool:
        spec = each.spec
        alike = (each.side, spec.hidden, spec.role) == (group.side, group.spec.hidden, "troops")
        return alike and not (spec.singly or spec.follower or each.wound or stand_apart(fight, each))

    if not group.ran or group.members.strip(Status.UP) or not plain(group):
        return None
    if any(each.triggers for each in prompts(fight, group)):
        return None
    kin = (each for each in fight.groups if same_name(each.spec.name, group.spec.name))
    hosts = (each for each in kin if not each.ran and plain(each))
    return next((each for each in hosts if each.spec.hit_points or not group.damage), None)


class FallIn(NamedTuple):
    """Runaways become reinforcements of their own kind, and from then on check with them."""

    group: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        if not (host := own_kind(fight, group)):
            raise MoraleError(f"{group.name()}: none of their kind is here to fall in with.")
        first, many = len(host.members), len(group.members)
        spec = with_more(host.spec, many, listed(group.spec) if host.spec.hit_points else ())
        fight.verify_size(host.side, spec, host.id)
        grown = host._replace(
            spec=spec, members=host.members + group.members, nerves=(host.nerves[0]._replace(passes=0),)
        )
        after = after_arrivals(fight, _less(fight.with_group(grown), group, range(many)), host.side)
        grown = after.group(host.id).with_captives(
            *(each._replace(member=first + each.member) for each in group.captives)
        )
        grown = grown._replace(damage=(*grown.damage, *((first + at, lost) for at, lost in group.damage)))
        return _with_old_wounds(after, grown), [f"{group.name()}: {many} fell in with {host.name()}."]


class Promote(NamedTuple):
    """The least hurt of a group takes command."""

    group: int
    name: str

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        fight = without_leader(fight, fight.group(self.group).side)
        group = fight.group(self.group)
        if not (able := [at for at, status in enumerate(group.members) if status == Status.UP]):
            raise MoraleError(f"{group.name()}: nobody is fit to lead.")
        member = max(reversed(able), key=lambda at: group.hit_points(at) or (0, 0))
        one = group.only([member])
        name = self.name or (
            group.spec.name if len(group.members) == 1 else f"{group.spec.name[:66]} (new leader)"
        )
        spec = one.spec._replace(name=name, role="leader", singly=False)
        fight.verify_size(group.side, spec)
        leader = one._replace(spec=spec, nerves=(Nerve(),), tag="")
        if len(group.members) == 1:
            fight = fight.with_group(leader)
        elif len(fight.groups) >= MOST_GROUPS:
            raise MoraleError(f"A fight holds at most {MOST_GROUPS} groups.")
        else:
            fight = _less(fight, group, [member])
            fight = fight._replace(groups=(*fight.groups, leader._replace(id=fight.next_id)))
        return fight, [f"{name} takes command."]


def _returned(fight: Fight, id: int) -> Fight:
    group = fight.group(id)
    if not (fled := group.fled):
        raise MoraleError(f"{group.name()}: nobody is in flight.")
    for member in fled:
        group = group.with_status(member, Status.UP)
    return fight.with_group(
        group._replace(panics=tuple(each for each in group.panics if each.member not in fled))
    )


def rally_check(fight: Fight, group: Group) -> Prompt:
    back = _returned(fight, group.id)
    return prompt(back, back.group(group.id), group.fled[0] if group.spec.singly else None)


class Rally(NamedTuple):
    group: int
    held: bool
    sums: str
    roll: int = 0
    faces: tuple[int, ...] = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        back, old = _returned(fight, self.group), fight.group(self.group)
        if not self.held:
            failed = old._replace(failed_rally=FailedRally(self.roll, self.faces, self.sums))
            return fight.with_group(failed), [f"{old.name()}: no rally ({self.sums})."]
        group = back.group(self.group)._replace(failed_rally=None)
        for each in prompts(back, group):
            if each.member is None or each.member in old.fled:
                # Those who stood all along still owe their own check.
                shared = each.triggers if each.member is not None or not old.standing else ()
                nerve = group.nerve(each.member)
                group = group.with_nerve(
                    each.member, (spend(nerve, shared) if shared else nerve)._replace(last=None)
                )
        return back.with_group(group), [f"{old.name()}: {len(old.fled)} rallied ({self.sums})."]


def heirs(fight: Fight, side: Side) -> list[Group]:
    able = (group for group in fight.groups if group.side == side and Status.UP in group.members)
    return [group for group in able if group.spec.role in ("troops", "replaced")]
