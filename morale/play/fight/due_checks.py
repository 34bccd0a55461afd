"""What a change in a fight does to the checks that are owed."""

from collections.abc import Iterator

from morale.engine.tracker import Scene
from morale.play.fight.prompts import due, own_part, scene
from morale.play.fight.state import OTHER, STANDING, Fight, Group, Nerve, Side


def _stem(id: str) -> str:
    return id.partition(":")[0]


def _ids(fight: Fight, seen: Scene) -> list[str]:
    return [trigger.id for trigger in fight.triggers(seen._replace(answered=()))]


def _nerves(group: Group) -> Iterator[tuple[int | None, Nerve]]:
    return ((at if group.spec.singly else None, nerve) for at, nerve in enumerate(group.nerves))


def held(before: Fight, after: Fight, side: Side, *, rearmed: bool = False) -> Fight:
    """A check of that side stays due, though its cause has passed."""
    still = {(each.group, each.member, trigger.id) for each in due(after) for trigger in each.triggers}
    for each in due(before):
        group = after.group(each.group)
        if group.side != side or group.spec.singly != (each.member is not None):
            continue
        nerve = group.nerve(each.member)
        gone = (
            t
            for t in each.triggers
            if (each.group, each.member, t.id) not in still and t.id not in nerve.spent
        )
        pending = (*nerve.pending, *(t._replace(rearmed=rearmed) for t in gone if t not in nerve.pending))
        after = after.with_group(group.with_nerve(each.member, nerve._replace(pending=pending)))
    return after


def _whole(fight: Fight, side: Side) -> bool:
    return not any(group.members.strip("".join(STANDING)) for group in fight.groups if group.side == side)


def after_losses(before: Fight, after: Fight) -> Fight:
    """Dates them. And a side's first loss can end the cause of the other side's check."""
    for old, new in zip(before.groups, after.groups, strict=True) if after.tracker.counts_rounds else ():
        lost_in = after.round if new.standing < old.standing else new.lost_in
        hurt = new.wound > old.wound or sum(dict(new.damage).values()) > sum(dict(old.damage).values())
        after = after.with_group(new._replace(lost_in=lost_in, hurt_in=after.round if hurt else new.hurt_in))
    for side, other in OTHER.items():
        if _whole(before, side) and not _whole(after, side):
            after = held(before, after, other)
    return after


def rearmed(nerve: Nerve, stems: set[str]) -> Nerve:
    spent, spared = (tuple(id for id in ids if _stem(id) not in stems) for ids in (nerve.spent, nerve.spared))
    return nerve._replace(spent=spent, spared=spared)


def _sparing(fight: Fight, group: Group, member: int | None, wave: int) -> tuple[str, ...]:
    """What has been reached, but not by the members from `wave` on."""
    seen = scene(fight, group, member)
    own = _ids(fight, own_part(seen, group.members[wave:]))
    return tuple(id for id in _ids(fight, seen) if id not in own)


def _no_longer_reached(before: Fight, after: Fight, group: Group, member: int | None) -> set[str]:
    old = before.group(group.id)
    was = _ids(before, scene(before, old, (member or 0) if old.spec.singly else None))
    return set(map(_stem, was)) - set(map(_stem, _ids(after, scene(after, group, member))))


def after_recount(before: Fight, after: Fight, side: Side) -> Fight:
    """There were more than was thought, so a share that was never truly reached is armed again."""
    for group in [group for group in after.groups if group.side == side and group.spec.role != "players"]:
        known = len(before.group(group.id).members)
        nerves = tuple(
            rearmed(nerve, _no_longer_reached(before, after, group, member))
            if (member or 0) < known
            else nerve
            for member, nerve in _nerves(group)
        )
        after = after.with_group(group._replace(nerves=nerves))
    return after


def after_arrivals(before: Fight, after: Fight, side: Side) -> Fight:
    """Shares that are no longer reached are armed again. Newcomers are spared those that still are."""
    earlier = {group.id: group for group in before.groups}
    serving = {group.spec.follower for group in before.groups if group.spec.follower}
    for group in [group for group in after.groups if group.side == side and group.spec.role != "players"]:
        old, nerves = earlier.get(group.id), []
        wave = len(old.members) if old else 0
        for member, nerve in _nerves(group):
            if old and (member or 0) < wave:
                nerve = rearmed(nerve, _no_longer_reached(before, after, group, member))
                if member is None and wave < len(group.members):
                    again = [
                        id for id in _sparing(after, group, None, wave) if id in (*nerve.spent, *nerve.spared)
                    ]
                    spent = tuple(id for id in nerve.spent if id not in again)
                    nerve = nerve._replace(spent=spent, spared=tuple(again), wave=wave)
            # Followers were there all along, however late they are entered. Their reinforcements were not.
            elif group.spec.role != "follower" or old or group.spec.follower in serving:
                spared = _sparing(after, group, member, wave)
                nerve = rearmed(nerve, set(map(_stem, spared)))._replace(spared=spared, wave=wave)
            nerves.append(nerve)
        after = after.with_group(group._replace(nerves=tuple(nerves)))
    return held(before, after, side, rearmed=True)


def without_leader(fight: Fight, side: Side) -> Fight:
    """Makes way for a new leader, if the old one is down. A check that is due still counts the loss."""
    if not (old := fight.leader(side)) or old.standing:
        return fight
    owed = {(each.group, each.member) for each in due(fight)}
    for group in [group for group in fight.groups if group.side == side]:
        nerves = (
            nerve._replace(mourned=old.status(0))
            if (group.id, member) in owed
            else rearmed(nerve, {"leader"})
            for member, nerve in _nerves(group)
        )
        spec = group.spec._replace(role="replaced") if group is old else group.spec
        fight = fight.with_group(group._replace(spec=spec, nerves=tuple(nerves)))
    return fight
