"""Events that change who is in a fight, and under what rules."""

from collections.abc import Iterator
from itertools import chain, count
from typing import Any, NamedTuple

from morale.core.errors import MoraleError
from morale.core.fields import Choice, Field, Switch
from morale.core.inputs import Values
from morale.core.wording import signed
from morale.engine.house import HouseModifiers
from morale.engine.registry import rule_set
from morale.engine.tracker import Scene
from morale.play.events import Event, Together
from morale.play.fight.due_checks import after_arrivals, after_recount, without_leader
from morale.play.fight.hit_points import for_more, listed, with_more
from morale.play.fight.options import Options
from morale.play.fight.problems import table_problem
from morale.play.fight.prompts import checks_end
from morale.play.fight.state import (
    MOST_GROUPS,
    STANDING,
    Fight,
    Group,
    Met,
    Nerve,
    Side,
    Spec,
    Status,
    leader_name,
)


def joined(before: Fight, side: Side, specs: tuple[Spec, ...]) -> tuple[Fight, list[str]]:
    """Asks nothing of their values, which may be those of a group already in play."""
    if any(spec.role == "leader" for spec in specs):
        before = without_leader(before, side)
    fight, lines = before, []
    for spec in specs:
        if len(fight.groups) >= MOST_GROUPS:
            raise MoraleError(f"A fight holds at most {MOST_GROUPS} groups.")
        fight.verify_size(side, spec)
        nerves = (Nerve(),) * (spec.count_ if spec.singly else 1)
        fight = fight._replace(
            groups=(*fight.groups, Group(fight.next_id, side, spec, Status.UP * spec.count_, nerves))
        )
        lines.append(f"Joined: {spec.name}{'' if spec.count_ == 1 else f' ({spec.count_})'}.")
    return after_arrivals(before, fight, side), lines


class Join(NamedTuple):
    side: Side
    specs: tuple[Spec, ...]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        for spec in self.specs:
            fight.verify_values(spec)
        return joined(fight, self.side, self.specs)


def stand_apart(fight: Fight, group: Group) -> bool:
    """Whether newcomers would inherit a defeat, a retreat or a resolve that is not theirs."""
    if group.spec.role == "players":
        return False
    if not group.standing:
        return True
    return not group.spec.singly and (checks_end(fight, group.nerves[0]) or bool(fight.stance(group)))


class Reinforce(NamedTuple):
    """More of a group's kind arrive, having passed no check. Without `hit_points` they have the group's average."""

    group: int
    many: int
    hit_points: tuple[int, ...] = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        if self.many < 1:
            raise MoraleError("Reinforcements are at least one creature.")
        if group.spec.role != "leader" and stand_apart(fight, group):
            return self._apart(fight, group)
        spec = with_more(group.spec, self.many, self.hit_points)
        fight.verify_size(group.side, spec, group.id)
        nerves = _nerves(group, spec) if spec.singly else (group.nerves[0]._replace(passes=0),)
        grown = group._replace(spec=spec, members=group.members + Status.UP * self.many, nerves=nerves)
        after = after_arrivals(fight, fight.with_group(grown), group.side)
        return after, [f"{group.name()}: {self.many} more arrived."]

    def _apart(self, fight: Fight, group: Group) -> tuple[Fight, list[str]]:
        spec = group.spec._replace(
            count_=self.many,
            role="troops" if group.spec.role == "replaced" else group.spec.role,
            hit_points=self.hit_points or for_more(group.spec, 1),
            flags=(),
            origin=None,
        )
        fight = told_apart(joined(fight, group.side, (spec,))[0])
        new = fight.groups[-1].name()
        return fight, [f"{group.name()}: {self.many} more arrived, and stand apart as {new}."]


class Edit(NamedTuple):
    """A larger count brings reinforcements, unless it is a `correction` of a count that was wrong."""

    group: int
    spec: Spec
    correction: bool = False

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        old, spec = fight.group(self.group).spec, self.spec
        if spec.role == "leader" != old.role:
            fight = without_leader(fight, fight.group(self.group).side)
        group = fight.group(self.group)
        # A value that the rules no longer take need not hold up a change to something else.
        if (spec.values, spec.led) != (old.values, old.led):
            fight.verify_values(spec)
        fight.verify_size(group.side, spec, group.id)
        if spec.count_ > old.count_:
            return self._raise(fight, group)
        if spec.count_ < old.count_ and self.correction:
            group = group.only(_truly_there(group, spec.count_))
            if listed(spec) == listed(old)[: spec.count_]:  # Each keeps its own.
                spec = spec._replace(hit_points=group.spec.hit_points)
            return _changed(fight, group, spec, [f"corrected to {spec.count_}"])
        return _changed(fight, group, spec, [])

    def _raise(self, fight: Fight, group: Group) -> tuple[Fight, list[str]]:
        size, given = len(group.members), self.spec.hit_points
        more = self.spec.count_ - size
        # One number serves for all. Those beyond the end of a list have none yet.
        theirs = given if len(given) == 1 else given[size:]
        present = self.spec._replace(count_=size, hit_points=given[:size])
        if self.correction:
            spec = with_more(present, more, theirs)
            after, lines = _changed(fight, group, spec, [f"corrected to {spec.count_}"])
            return after_recount(fight, after, group.side), lines
        fight, lines = (fight, []) if present == group.spec else _changed(fight, group, present, [])
        fight, arrived = Reinforce(group.id, more, theirs).apply(fight)
        return fight, lines + arrived


def _truly_there(group: Group, size: int) -> list[int]:
    """Which members a smaller count keeps: all who are out of the fight, then those to whom anything has happened."""
    if (out := len(group.members) - group.standing) > size:
        raise MoraleError(f"{out} have already left the fight, so there must be at least {out}.")
    touched = dict(group.damage).keys() | {each.member for each in group.panics}
    order = sorted(
        range(len(group.members)), key=lambda at: (group.members[at] in STANDING, at not in touched)
    )
    return sorted(order[:size])


def _respecified(group: Group, spec: Spec) -> Group:
    size = spec.count_
    if group.members[size:].strip(Status.UP):
        least = len(group.members.rstrip(Status.UP))
        raise MoraleError(f"#{least} has already left the fight, so there must be at least {least}.")
    return group._replace(
        spec=spec,
        members=group.members[:size].ljust(size, Status.UP),
        nerves=_nerves(group, spec),
        damage=tuple(hit for hit in group.damage if hit[0] < size and spec.hit_points),
        panics=tuple(each for each in group.panics if each.member < size),
        captives=tuple(each for each in group.captives if each.member < size),
        tag=group.tag if spec.name == group.spec.name else "",
    )


def _felled(before: Group, after: Group) -> list[int]:
    """Those whom the damage already taken kills, now that they have fewer hit points."""
    spent = (member for member, _ in after.damage if _no_points_left(after, member))
    return [
        each for each in spent if not _no_points_left(before, each) and after.status(each) is not Status.SLAIN
    ]


def _changed(fight: Fight, group: Group, spec: Spec, news: list[str]) -> tuple[Fight, list[str]]:
    """The group under a new spec, with one line for the log that begins with `news`."""
    changed = _respecified(group, spec)
    felled = [] if fight.tracker.stands_at_zero else _felled(group, changed)
    for member in felled:
        changed = changed.with_status(member, Status.SLAIN)
    changed = changed._replace(panics=tuple(each for each in changed.panics if each.member not in felled))
    flags = [id for id in fight.flags_now(spec) if id not in fight.flags_now(group.spec)]
    news = news + [fight.tracker.flags[id].label.lower() for id in flags]
    news += _changes(fight, group.spec.values, spec.values)
    if spec.chief != group.spec.chief:
        news.append(f"their leader is {'with them' if spec.chief else 'gone'}")
    if felled:
        news.append(f"{len(felled)} slain by the damage already taken")
    return fight.with_group(changed), [f"{changed.name()}: {', '.join(news) or 'details changed'}."]


def _said(field: Field, value: Any) -> str:
    if isinstance(field, Switch):
        return "switched on" if value else "switched off"
    if isinstance(field, Choice) and value:
        return f"now {field.options[value].label}"
    if isinstance(field, HouseModifiers):
        return "now " + (", ".join(f"{term.label} {signed(term.value)}" for term in value) or "none")
    return f"now {field.write(value) or 'none'}"


def _changes(fight: Fight, old: Values, new: Values) -> Iterator[str]:
    before, after = dict(old), dict(new)
    for name, field in (rule_set(fight.rules).situation.fields | Options.fields).items():
        if before.get(name) != after.get(name):
            follows = name not in after and name in fight.tracker.derive(Scene())
            said = "follows the fight" if follows else _said(field, field.read(after.get(name)))
            yield f"{field.label.lower()} {said}"


def _no_points_left(group: Group, member: int) -> bool:
    points = group.hit_points(member)
    return points is not None and points[0] <= 0


def _nerves(group: Group, spec: Spec) -> tuple[Nerve, ...]:
    """Whatever has fired stays fired, for newcomers too, and when a group starts or stops checking singly."""
    if not group.spec.singly and not spec.singly:
        return group.nerves
    spent = tuple(dict.fromkeys(id for nerve in group.nerves for id in nerve.spent))
    standing = [n for n, status in zip(group.nerves, group.members, strict=False) if status == Status.UP]
    if group.spec.singly and spec.singly:
        # A newcomer shares what the group has been marked with, and no check for losses or wounds.
        newcomer = Nerve(tuple(id for id in spent if id.partition(":")[0] in dict(group.spec.flags)))
        return (group.nerves + (newcomer,) * spec.count_)[: spec.count_]
    pending = {
        trigger: None for nerve in group.nerves for trigger in nerve.pending if trigger.id not in spent
    }
    shared = Nerve(
        spent,
        tuple(pending),
        min(nerve.passes for nerve in standing or group.nerves),
        all(nerve.to_the_death for nerve in standing or group.nerves),
        spared=group.nerves[0].spared,
        wave=group.nerves[0].wave,
    )
    return (shared,) * (spec.count_ if spec.singly else 1)


class Remove(NamedTuple):
    """For a group entered by mistake: it no longer counts for anything."""

    group: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        gone = fight.group(self.group)
        groups = tuple(group for group in fight.groups if group is not gone)
        return fight._replace(groups=groups), [f"Removed: {gone.name()}."]


class SetTable(NamedTuple):
    table: Values
    options: Values = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        changed = fight._replace(table=self.table, options=self.options, ruled=True)
        if refusal := table_problem(changed):
            raise MoraleError(refusal)
        news = _changes(fight, fight.table + fight.options, self.table + self.options)
        return changed, [f"Rules of the fight: {', '.join(news) or 'unchanged'}."]


def editing(fight: Fight, group: Group, spec: Spec) -> Event[Fight]:
    """A leader who came with a group is hidden with it, and one who is named after it is renamed with it."""
    leader, old = fight.leader(group.side), group.spec
    if not leader or leader.id == group.id:
        return Edit(group.id, spec)
    namesake, follows = leader.spec.name == leader_name(old.name), leader.spec
    if namesake:
        follows = follows._replace(name=leader_name(spec.name))
    own_leader = leader.spec.came_with and leader.id == group.id + 1
    # A name is reason enough to hide a leader, and never to reveal one.
    if spec.hidden != old.hidden and (own_leader or (namesake and spec.hidden)):
        follows = follows._replace(hidden=spec.hidden)
    if follows == leader.spec:
        return Together((Edit(group.id, spec),))
    return Together((Edit(group.id, spec), Edit(leader.id, follows)))


class Tide(NamedTuple):
    winning: Side | None

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        words = {
            "foes": "The foes are winning.",
            "party": "The party is winning.",
            None: "The fight is even.",
        }
        return fight._replace(winning=self.winning), [words[self.winning]]


def tags() -> Iterator[str]:
    return chain([""], "BCDEFGHIJKLMNOPQRSTUVWXYZ", map(str, count(27)))


def told_apart(fight: Fight) -> Fight:
    """The second group of a name is B, the third C."""
    names = [group.name().casefold() for group in fight.groups]
    if len(set(names)) == len(names):
        return fight
    for at, group in enumerate(fight.groups):
        if names[at] in names[:at]:
            group = next(
                new for tag in tags() if (new := group._replace(tag=tag)).name().casefold() not in names
            )
            fight, names[at] = fight.with_group(group), group.name().casefold()
    return fight


class React(NamedTuple):
    groups: tuple[int, ...]
    met: Met

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        for id in self.groups:
            fight = fight.with_group(fight.group(id)._replace(reaction=self.met))
        names = ", ".join(fight.group(id).name() for id in self.groups)
        return fight, [f"{names}: {self.met.headline.lower()}. {self.met.sentence} ({self.met.sums})"]
