"""What losses and arrivals do to the checks that are owed.

Version 2 keeps this in each `Nerve`. Without it, a check could be lost or asked for twice in an old fight.
"""

from collections.abc import Iterable

from morale.store.migrations.version1.fight.state import UP, Fight, Group, Nerve, Side, Trigger, lost, other
from morale.store.migrations.version1.fight.triggers import Scene, never_rolls, reached, scene


def _due(fight: Fight, group: Group, member: int | None) -> dict[str, Trigger]:
    who = group.members if member is None else group.members[member]
    if UP not in who or group.spec.role == "players" or never_rolls(fight, group):
        return {}
    nerve = group.nerve(member)
    pending = {each.id: each for each in nerve.pending}
    if group.spec.role == "leader" or nerve.to_the_death or (fight.rules == "bx" and nerve.passes >= 2):
        return pending
    seen = scene(fight, group, member)._replace(answered=nerve.spent + nerve.spared)
    found = [each for each in reached(fight, seen) if each.id not in nerve.spared]
    found += [
        each for each in reached(fight, seen.of_only(group.members[nerve.wave :])) if each.id in nerve.spared
    ]
    return pending | {each.id: each for each in found if each.id not in nerve.spent}


def _held(before: Fight, after: Fight, side: Side, *, rearmed: bool) -> Fight:
    """A check of that side stays due, though its cause has passed."""
    held = after
    for old in before.groups:
        group = after.group(old.id)
        if group.side != side or group.spec.singly != old.spec.singly:
            continue
        for member in old.checkers[: len(group.nerves)]:
            if not (was := _due(before, old, member)):
                continue
            nerve, still = group.nerve(member), _due(after, group, member)
            gone = tuple(
                each._replace(rearmed=rearmed)
                for id, each in was.items()
                if id not in still and id not in nerve.spent and each not in nerve.pending
            )
            group = group.with_nerve(member, nerve._replace(pending=nerve.pending + gone))
            held = held.with_group(group)
    return held


def after_losses(before: Fight, after: Fight) -> Fight:
    """A side's first loss can end the cause of the other side's check."""
    sides: tuple[Side, ...] = ("foes", "party")
    for side in sides:
        if not lost(before.members(side)) and lost(after.members(side)):
            after = _held(before, after, other(side), rearmed=False)
    return after


def stem(id: str) -> str:
    """A trigger's id without its round or count."""
    return id.partition(":")[0]


def _ids(fight: Fight, seen: Scene) -> list[str]:
    return [each.id for each in reached(fight, seen)]


def _stems(ids: Iterable[str]) -> set[str]:
    return set(map(stem, ids))


def _rearmed(nerve: Nerve, stems: set[str]) -> Nerve:
    spent, spared = (tuple(id for id in ids if stem(id) not in stems) for ids in (nerve.spent, nerve.spared))
    return nerve._replace(spent=spent, spared=spared)


def _sparing(fight: Fight, group: Group, member: int | None, wave: int) -> tuple[str, ...]:
    """What has been reached, but not by the members from `wave` on."""
    seen = scene(fight, group, member)
    own = _ids(fight, seen.of_only(group.members[wave:]))
    return tuple(id for id in _ids(fight, seen) if id not in own)


def _reinforced(before: Fight, after: Fight, group: Group, member: int | None) -> Nerve:
    """Shares that are no longer reached are armed again. Newcomers are spared those that still are."""
    old = next((each for each in before.groups if each.id == group.id), None)
    nerve, wave = group.nerve(member), len(old.members) if old else 0
    if not old or (member or 0) >= wave:
        if group.spec.role == "follower":  # Followers were there all along, however late they are entered.
            return nerve
        spared = _sparing(after, group, member, wave)
        return _rearmed(nerve, _stems(spared))._replace(spared=spared, wave=wave)
    was = _ids(before, scene(before, old, (member or 0) if old.spec.singly else None))
    nerve = _rearmed(nerve, _stems(was) - _stems(_ids(after, scene(after, group, member))))
    if member is not None or wave >= len(group.members):
        return nerve
    again = tuple(id for id in _sparing(after, group, None, wave) if id in nerve.spent + nerve.spared)
    return nerve._replace(spent=tuple(id for id in nerve.spent if id not in again), spared=again, wave=wave)


def after_arrivals(before: Fight, after: Fight, side: Side) -> Fight:
    for group in after.groups:
        if group.side == side and group.spec.role != "players":
            nerves = tuple(_reinforced(before, after, group, member) for member in group.checkers)
            after = after.with_group(group._replace(nerves=nerves))
    return _held(before, after, side, rearmed=True)
