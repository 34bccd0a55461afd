"""The events that changed who was in a fight, and under what rules."""

from typing import NamedTuple

from morale.store.migrations.version1.fight import words
from morale.store.migrations.version1.fight.due_checks import after_arrivals, stem
from morale.store.migrations.version1.fight.state import SLAIN, UP, Fight, Group, Nerve, Side, Spec, Trigger
from morale.store.migrations.version1.shapes import Values

# The checks that were due as newcomers arrived. Version 2 keeps more than this says, so it is worked out afresh.
Owed = tuple[tuple[int, int | None, tuple[Trigger, ...]], ...]


class Join(NamedTuple):
    side: Side
    specs: tuple[Spec, ...]
    owed: Owed = ()

    def apply(self, before: Fight) -> tuple[Fight, list[str]]:
        groups, lines = list(before.groups), []
        for id, spec in enumerate(self.specs, 1 + max((each.id for each in groups), default=0)):
            nerves = (Nerve(),) * (spec.count_ if spec.singly else 1)
            groups.append(Group(id, self.side, spec, UP * spec.count_, nerves))
            lines.append(f"Joined: {spec.name}{'' if spec.count_ == 1 else f' ({spec.count_})'}.")
        after = before._replace(groups=tuple(groups))
        after.verify()
        return after_arrivals(before, after, self.side), lines


def _nerves(group: Group, spec: Spec) -> tuple[Nerve, ...]:
    """Whatever has fired stays fired when a group grows, or starts or stops checking singly."""
    if not group.spec.singly and not spec.singly:
        return group.nerves
    spent = tuple(dict.fromkeys(id for nerve in group.nerves for id in nerve.spent))
    if group.spec.singly and spec.singly:
        # A newcomer shares what the group has been marked with, and no check for losses or wounds.
        newcomer = Nerve(tuple(id for id in spent if stem(id) in dict(group.spec.flags)))
        return (group.nerves + (newcomer,) * spec.count_)[: spec.count_]
    standing = [nerve for nerve, status in zip(group.nerves, group.members, strict=False) if status == UP]
    pending = (each for nerve in group.nerves for each in nerve.pending if each.id not in spent)
    shared = Nerve(
        spent,
        tuple(dict.fromkeys(pending)),
        min(nerve.passes for nerve in standing or group.nerves),
        all(nerve.to_the_death for nerve in standing or group.nerves),
        spared=group.nerves[0].spared,
        wave=group.nerves[0].wave,
    )
    return (shared,) * (spec.count_ if spec.singly else 1)


def _marked(fight: Fight, spec: Spec) -> list[str]:
    """The words for a group's flags, less those that told of an earlier round."""
    known = words.flags(fight)
    return [
        known[id].lower()
        for id, since in spec.flags
        if id in known and not (id in words.PASSING and since < fight.round)
    ]


class Edit(NamedTuple):
    """A larger count brings reinforcements."""

    group: int
    spec: Spec
    owed: Owed = ()

    def apply(self, before: Fight) -> tuple[Fight, list[str]]:
        old, size = before.group(self.group), self.spec.count_
        if old.members[size:].strip(UP):
            raise ValueError("fewer than have left the fight")
        group = old._replace(
            spec=self.spec,
            members=old.members[:size].ljust(size, UP),
            nerves=_nerves(old, self.spec),
            damage=tuple(hit for hit in old.damage if hit[0] < size and self.spec.hit_points),
            panics=tuple(each for each in old.panics if each.member < size),
        )
        felled = {
            at
            for at, _ in group.damage
            if group.has_no_points_left(at) and not old.has_no_points_left(at) and group.status(at) != SLAIN
        }
        for member in felled:
            group = group.with_status(member, SLAIN)
        after, news = before.with_group(group.without_panics(felled)), []
        after.verify()
        if size > len(old.members):
            after = after_arrivals(before, after, group.side)
            news.append(f"{size - len(old.members)} more arrived")
        news += [flag for flag in _marked(before, self.spec) if flag not in _marked(before, old.spec)]
        news += words.changes(before, old.spec.values, self.spec.values)
        if felled:
            news.append(f"{len(felled)} slain by the damage already taken")
        return after, [f"{group.name()}: {', '.join(news) or 'details changed'}."]


class Remove(NamedTuple):
    group: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        gone = fight.group(self.group)
        groups = tuple(each for each in fight.groups if each is not gone)
        return fight._replace(groups=groups), [f"Removed: {gone.name()}."]


class SetTable(NamedTuple):
    table: Values

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        news = ", ".join(words.changes(fight, fight.table, self.table)) or "unchanged"
        return fight._replace(table=self.table, ruled=True), [f"Rules of the fight: {news}."]
