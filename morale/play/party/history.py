"""Followers in a fight: how they join it, and what a step of it adds to their histories."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from morale.core.bands import Effect
from morale.core.inputs import Values, edited
from morale.engine.registry import rule_set
from morale.engine.tracker import Wound
from morale.play.fight.movement import Arrive
from morale.play.fight.roster import Join
from morale.play.fight.state import LEAVES, Fight, Group, Spec, Status
from morale.play.history import Event, Together
from morale.play.party.followers import Follower, HistoryEntry, Kind, State

LOSSES: dict[Status, tuple[Kind, State]] = {
    Status.SLAIN: ("died", "dead"),
    Status.FLED: ("ran", "left"),
    Status.SURRENDERED: ("surrendered", "left"),
}


def as_group(key: str, follower: Follower) -> Group:
    """As they would join now. One who serves has a hit point left."""
    now, full = follower.now, follower.hit_points
    # A company checks as any group does.
    spec = Spec(
        follower.name,
        now.heads,
        "troops" if follower.company else "follower",
        follower.values,
        (full,) if full else (),
        follower=key,
    )
    group = Group(0, "party", spec, Status.UP * now.heads)
    if follower.company:
        return group
    if not full:
        return group._replace(wound=now.wound)
    return group._replace(damage=((0, lost),) if (lost := min(now.lost, full - 1)) else ())


class Muster(NamedTuple):
    """These join the party, with wounds that call no check again."""

    groups: tuple[Group, ...]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        events: list[Event[Fight]] = [
            Arrive(group) if group.damage or group.wound else Join("party", (group.spec,))
            for group in self.groups
        ]
        return Together(tuple(events)).apply(fight)


@lru_cache(maxsize=64)
def _scored(rules: str, values: Values, kept: Values) -> Values:
    fields, given = rule_set(rules).situation.fields, dict(values)
    changed = {name: text for name, text in kept if fields[name].read(given.get(name)) != int(text)}
    return tuple(edited(given, fields, changed).items())


def following(rules: str, group: Group, kept: Group, *, wounds: bool) -> Group:
    """With the name and score of the record, which is `kept`, and perhaps its hit points and wounds."""
    spec, lone = group.spec, kept.spec.role == "follower"
    # One who is promoted out of a company has a name of their own.
    name = kept.spec.name if lone or spec.role == "troops" else spec.name
    spec = spec._replace(name=name, values=_scored(rules, spec.values, kept.spec.values))
    if not (wounds and lone and group.standing == len(group.members) == 1):
        return group._replace(spec=spec)
    if kept.spec.hit_points:
        return group._replace(spec=spec._replace(hit_points=kept.spec.hit_points), damage=kept.damage)
    return group._replace(spec=spec, wound=group.wound if spec.hit_points else kept.wound)


def _checks(fight: Fight, follower: Follower, old: Group, new: Group) -> Iterator[HistoryEntry]:
    """A check that takes them off the field is told by that loss."""
    for before, nerve in zip(old.nerves, new.nerves, strict=False):
        rolled = (nerve.round, nerve.checks) != (before.round, before.checks)
        if (last := nerve.last) and (rolled or (last.overruled and last != before.last)):
            band = fight.band(last.outcome)
            gain = follower.service(fight.table).steeled.get(last.roll, 0) * rolled
            if band.held:
                yield HistoryEntry(gain, f"A natural {last.roll}" if gain else "", "held")
            elif band.effect is Effect.PANICS or band.effect not in LEAVES:
                yield HistoryEntry(gain, band.headline, "tested")


def _gone(groups: Sequence[Group], status: Status) -> int:
    """Those who fled and were sent on to another fight are still with the party."""
    return sum(len(g.fled) if status is Status.FLED else g.members.count(status) for g in groups)


def _of_a_company(old: Sequence[Group], new: Sequence[Group]) -> Iterator[HistoryEntry]:
    changes = ((_gone(old, status) - _gone(new, status), kind) for status, (kind, _) in LOSSES.items())
    # Returns come first, since a head count stops at none.
    for heads, kind in sorted(changes, reverse=True):
        if heads:
            yield HistoryEntry(kind=kind if heads < 0 else "returned", heads=heads)


def _of_one(follower: Follower, old: Group, new: Group) -> Iterator[HistoryEntry]:
    now = follower.now
    if follower.hit_points and new.spec.hit_points:
        if old.damage != new.damage and (hurt := dict(new.damage).get(0, 0) - now.lost):
            yield HistoryEntry(kind="wounded" if hurt > 0 else "healed", hurt=hurt)
    elif old.wound_of(0) != (wound := new.wound_of(0)) != now.wound:
        yield HistoryEntry(kind="wounded" if wound > now.wound else "healed", wound=Wound(wound))
    was, fate = ([each for each in LOSSES if _gone([group], each)] for group in (old, new))
    if fate != was:
        kind, state = LOSSES[fate[0]] if fate else ("returned", "serving")
        # A death in another fight is not this one's to take back.
        if now.state != "dead" or Status.SLAIN in was:
            yield HistoryEntry(kind=kind, state=state)


def befell(key: str, follower: Follower, before: Fight, after: Fight) -> list[HistoryEntry]:
    """What one step did to a follower. Joining a fight, or being taken out of it, does nothing."""
    old, new = ([g for g in fight.groups if g.spec.follower == key] for fight in (before, after))
    if not old or not new or old == new:
        return []
    checks = [each for a in old for b in new if a.id == b.id for each in _checks(after, follower, a, b)]
    losses = _of_a_company(old, new) if follower.company else _of_one(follower, old[0], new[0])
    return [*dict.fromkeys(checks), *losses]
