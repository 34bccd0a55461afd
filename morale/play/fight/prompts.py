"""Who is due to check, and at what odds. Worked out from the state, never stored."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from morale.core.check import Check
from morale.core.errors import MoraleError
from morale.core.inputs import Inputs, Values, edited
from morale.engine.registry import rule_set, until_a_game_changes
from morale.engine.tracker import Derived, Scene, Tally, Trigger, Wound
from morale.play.fight.problems import problem
from morale.play.fight.state import STANDING, Fight, Group, Nerve, Side, Status


class Prompt(NamedTuple):
    """One group's or one member's check as it stands now. It is due if it has `triggers`."""

    group: int
    member: int | None
    triggers: tuple[Trigger, ...]
    check: Check
    situation: Inputs
    # The reason for each derived modifier, by its label.
    reasons: Values


def tally(members: str) -> Tally:
    count = members.count
    deserted = count(Status.FLED) + count(Status.SURRENDERED)
    return Tally(len(members), count(Status.SLAIN), count(Status.DISABLED), deserted)


def _tally(groups: Iterable[Group]) -> Tally:
    return tally("".join(group.members for group in groups))


def _with_leader(seen: Scene, status: Status) -> Scene:
    state: Any = "present" if status in STANDING else "unconscious" if status is Status.DISABLED else "lost"
    return seen._replace(leader=state, leader_slain=status is Status.SLAIN)


def _side_scene(fight: Fight, side: Side) -> Scene:
    own = [group for group in fight.groups if group.side == side]
    seen = Scene(
        round=fight.round,
        side=_tally(own),
        ranks=_tally(group for group in own if group.spec.role not in ("leader", "replaced")),
        enemy=_tally(group for group in fight.groups if group.side != side),
        counted=any(g.spec.role == "players" for g in fight.groups)
        and any(g.side == "foes" for g in fight.groups),
        by_side=fight.chosen.count_by == "side",
        prisoners_killed=fight.prisoners_killed and side == "foes",
        tide=fight.tide(side),
        lost_in=max((group.lost_in for group in own), default=0),
    )
    return _with_leader(seen, leader.status(0)) if (leader := fight.leader(side)) else seen


# The latest fight with its scenes. It is known by identity, since hashing a long fight costs more than they do.
_latest: dict[Side, tuple[Fight, Scene]] = {}


def side_scene(fight: Fight, side: Side) -> Scene:
    if side not in _latest or _latest[side][0] is not fight:
        _latest[side] = fight, _side_scene(fight, side)
    return _latest[side][1]


def scene(fight: Fight, group: Group, member: int | None) -> Scene:
    lone, nerve = len(group.members) == 1, group.nerve(member)
    seen = side_scene(fight, group.side)
    return (_with_leader(seen, nerve.mourned) if nerve.mourned else seen)._replace(
        heads_before=nerve.heads,
        lost_in=seen.lost_in if seen.by_side or group.spec.role == "follower" else group.lost_in,
        hurt_in=group.hurt_in,
        group=tally(group.members),
        lone=lone,
        follower=group.spec.role == "follower",
        wound=group.wound_of(member or 0) if lone or member is not None else Wound.NONE,
        flags=dict(group.spec.flags),
        checks_this_round=nerve.checks if nerve.round == fight.round else 0,
        answered=nerve.spent + nerve.spared,
    )


def with_derived(values: Mapping[str, str], derived: Mapping[str, Derived]) -> dict[str, object]:
    return {name: found.value for name, found in derived.items()} | dict(values)


@until_a_game_changes
@lru_cache(maxsize=256)
def _assess(
    rules: str, values: Values, derived: tuple[tuple[str, Derived], ...]
) -> tuple[Check, Inputs, Values]:
    found = rule_set(rules)
    situation = found.situation.of(with_derived(dict(values), dict(derived)))
    reasons = tuple(
        (
            situation.fields[name].term(getattr(situation, name), situation).label,
            "set by you" if name in dict(values) else reason,
        )
        for name, (_, reason) in derived
    )
    return found.assess(situation), situation, reasons


def checks_end(fight: Fight, nerve: Nerve) -> bool:
    limit = fight.tracker.passes_end
    return nerve.to_the_death or (limit is not None and nerve.passes >= limit)


def led_value(fight: Fight, group: Group) -> str | None:
    """What the leader's presence makes of the tracker's `led` field, if anything."""
    leader, tracker = fight.leader(group.side), fight.tracker
    if not leader and group.spec.chief and group.spec.led is not None:
        return str(group.spec.led)
    if not leader or not leader.standing or not tracker.led or any(nerve.mourned for nerve in group.nerves):
        return None
    if tracker.lends:
        return dict(leader.spec.values).get(tracker.led, "") if len(group.members) > 1 else None
    return None if group.spec.led is None else str(group.spec.led)


def own_part(seen: Scene, members: str) -> Scene:
    """As if these members were all that their side had ever had."""
    own = tally(members)
    return seen._replace(group=own, side=own, ranks=own, leader="none", leader_slain=False, answered=())


def unanswered(fight: Fight, members: str, nerve: Nerve, seen: Scene) -> list[Trigger]:
    """The triggers that a group of these members has reached, and has not checked for."""
    reached = [each for each in fight.triggers(seen) if each.id not in nerve.spared]
    if nerve.spared:
        own = own_part(seen, members[nerve.wave :])
        reached += [each for each in fight.triggers(own) if each.id in nerve.spared]
    return [each for each in reached if each.id not in nerve.spent]


def prompt(fight: Fight, group: Group, member: int | None = None) -> Prompt:
    if found := problem(fight, group):
        raise MoraleError(f"{group.name()} cannot check. {found}")
    return _prompt(fight, group, member)


def _prompt(fight: Fight, group: Group, member: int | None) -> Prompt:
    tracker, spec, nerve = fight.tracker, group.spec, group.nerve(member)
    seen, values = scene(fight, group, member), spec.values + fight.table
    if tracker.led and (led := led_value(fight, group)) is not None:
        fields = rule_set(fight.rules).situation.fields
        values = tuple(edited(dict(values), fields, {tracker.led: led}).items())
    check, situation, reasons = _assess(fight.rules, values, tuple(tracker.derive(seen).items()))
    triggers: dict[str, Trigger] = {}
    if Status.UP in (group.members if member is None else group.members[member]) and not check.certain:
        triggers = {trigger.id: trigger for trigger in nerve.pending}
        if spec.role != "leader" and not checks_end(fight, nerve):
            triggers |= {each.id: each for each in unanswered(fight, group.members, nerve, seen)}
    return Prompt(group.id, member, tuple(triggers.values()), check, situation, reasons)


def prompts(fight: Fight, group: Group) -> list[Prompt]:
    """One for the group, or one for each member if they check singly.

    None for player characters, nor for a group that has a `problem`.
    """
    if group.spec.role == "players" or problem(fight, group):
        return []
    members = range(len(group.members)) if group.spec.singly else [None]
    return [_prompt(fight, group, member) for member in members]


def due(fight: Fight) -> Iterator[Prompt]:
    return (each for group in fight.groups for each in prompts(fight, group) if each.triggers)


def served_by(fight: Fight, first: Prompt) -> list[Prompt]:
    """The checks that one throw of the dice settles."""
    if not (fight.chosen.one_roll and fight.chosen.count_by == "side") or first.member is not None:
        return [first]
    side = fight.group(first.group).side
    alike = (each for each in due(fight) if each.member is None and each.check.dice == first.check.dice)
    return [each for each in alike if fight.group(each.group).side == side]


def suggested_tide(fight: Fight, side: Side) -> str:
    """A side is losing once its share of losses is a quarter worse than the other's."""
    seen = side_scene(fight, side)
    own, enemy = (Fraction(each.lost, each.total or 1) for each in (seen.side, seen.enemy))
    return "even" if abs(own - enemy) * 4 < 1 else "losing" if own > enemy else "winning"
