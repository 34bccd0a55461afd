"""When each game called for a check, as version 2 first read it."""

from collections.abc import Iterator
from typing import NamedTuple

from morale.store.migrations.version1.fight import words
from morale.store.migrations.version1.fight.state import (
    DISABLED,
    HALF,
    HURT,
    QUARTER,
    SLAIN,
    STANDING,
    UNHURT,
    UP,
    Fight,
    Group,
    Trigger,
    lost,
    other,
    standing,
)
from morale.store.migrations.version1.shapes import is_on

BX_KINDS = {"ordinary": 7, "cowardly": 6, "trained": 8, "follower": 7, "mindless": 12, "noncombatant": 2}


class Scene(NamedTuple):
    """A fight as one group, or one creature, sees it."""

    round: int
    # The members of the group, or for a follower those of its side.
    band: str
    side: str
    enemy: str
    # The leader's status. A side with no leader has lost none, so it is as if one stood.
    leader: str
    lone: bool
    follower: bool
    wound: int
    flags: dict[str, int]
    # The triggers that have already fired.
    answered: tuple[str, ...] = ()

    @property
    def one_of_many(self) -> bool:
        return not self.lone or self.follower

    def rounds_after(self, flag: str) -> bool:
        return self.round > self.flags.get(flag, self.round)

    def of_only(self, members: str) -> "Scene":
        """As if these members were all that their side had ever had."""
        return self._replace(band=members, side=members, leader=UP, answered=())


def _wound(group: Group, member: int | None) -> int:
    lone = len(group.members) == 1
    if points := group.hit_points(member or 0):
        left, full = points
        gone = full - left if lone or member is not None else 0
        return (gone > 0) + (gone * 4 >= full) + (gone * 2 >= full)
    return group.wound if lone else UNHURT


def scene(fight: Fight, group: Group, member: int | None) -> Scene:
    side, leader, follower = (
        fight.members(group.side),
        fight.leader(group.side),
        group.spec.role == "follower",
    )
    return Scene(
        round=fight.round,
        band=side if follower else group.members,
        side=side,
        enemy=fight.members(other(group.side)),
        leader=leader.members if leader else UP,
        lone=len(group.members) == 1,
        follower=follower,
        wound=_wound(group, member),
        flags=dict(group.spec.flags),
    )


def _lost_one_in(share: int, members: str) -> bool:
    return lost(members) > 0 and lost(members) * share >= len(members)


def _bx(seen: Scene, table: dict[str, str]) -> Iterator[Trigger]:
    edition = table.get("edition")
    if edition == "bfrpg":
        yield Trigger("opposition", "First meeting opposition")
    if seen.one_of_many and not (edition == "ose" and seen.follower):
        if edition != "bfrpg" and SLAIN in seen.band + seen.leader:
            yield Trigger("first_death", "First death")
        if _lost_one_in(2, seen.band):
            yield Trigger("half_gone", "Half are gone")
    if seen.lone and edition != "ose":
        if edition != "bfrpg" and seen.wound >= HURT:
            yield Trigger("hurt", "First wound")
        if seen.wound >= HALF:
            yield Trigger("half_hurt", "Half its hit points gone")


def _adnd1e(seen: Scene, table: dict[str, str]) -> Iterator[Trigger]:
    if seen.rounds_after("surprised") and not is_on(table.get("book_only")):
        yield Trigger("surprised", "Surprised (house rule)")
    for id, percent, share, wound in (("quarter", 25, 4, QUARTER), ("half", 50, 2, HALF)):
        if _lost_one_in(share, seen.side):
            yield Trigger(id, f"{percent}% of the side lost")
        elif seen.wound >= wound:
            yield Trigger(id, f"{percent}% of its hit points lost")
    if seen.leader not in STANDING:
        yield Trigger("leader", "Leader down")
    if "overpowered" in seen.flags:
        yield Trigger(f"overpowered:{seen.round}", "An overpowering foe")


def _adnd2e_shocks(seen: Scene) -> Iterator[Trigger]:
    labels = words.FLAGS["adnd2e"]
    for flag, since in seen.flags.items():
        if (
            flag in labels
            and flag != "offered_surrender"
            and (flag != "surprised" or seen.rounds_after(flag))
        ):
            yield Trigger(f"{flag}:{since}", labels[flag].removesuffix(" this round"))
    if _lost_one_in(4, seen.side) or seen.wound >= QUARTER:
        yield Trigger("quarter", "25% lost")
    if seen.wound >= HALF:
        yield Trigger("half_hurt", "50% lost")
    if _lost_one_in(2, seen.side):
        counts = [int(id.removeprefix("deaths:")) for id in seen.answered if id.startswith("deaths:")]
        if (slain := seen.side.count(SLAIN)) > max(counts, default=-1):
            yield Trigger(f"deaths:{slain}", "Another death" if counts else "50% lost")
    if seen.leader not in STANDING + DISABLED:
        yield Trigger("leader", "Leader dead or fled")


def _adnd2e(seen: Scene, table: dict[str, str]) -> Iterator[Trigger]:
    yield from _adnd2e_shocks(seen)
    if since := seen.flags.get("offered_surrender"):
        lasting = {id: at for id, at in seen.flags.items() if id not in words.PASSING or at >= since}
        if any(_adnd2e_shocks(seen._replace(flags=lasting, answered=()))):
            yield Trigger(f"offered_surrender:{since}", "Offered surrender")


def _dnd5e(seen: Scene, table: dict[str, str]) -> Iterator[Trigger]:
    if "surprised" in seen.flags:
        yield Trigger("surprised", "Surprised")
    if seen.lone and seen.wound >= HALF:
        yield Trigger("half_hurt", "Half its hit points gone")
    if seen.lone and "cannot_harm" in seen.flags:
        yield Trigger("cannot_harm", "Cannot harm the enemy")
    if seen.one_of_many and seen.leader not in STANDING:
        yield Trigger("leader", "Leader out of the fight")
    if seen.one_of_many and _lost_one_in(2, seen.band) and not lost(seen.enemy):
        yield Trigger("half_gone", "Down to half, and the other side has lost nobody")


GAMES = {"bx": _bx, "adnd1e": _adnd1e, "adnd2e": _adnd2e, "dnd5e": _dnd5e}


def reached(fight: Fight, seen: Scene) -> Iterator[Trigger]:
    return GAMES[fight.rules](seen, dict(fight.table))


def _bx_score(fight: Fight, group: Group) -> int:
    values, leader = dict(group.spec.values), fight.leader(group.side)
    if leader and standing(leader.members) and group.spec.led is not None:
        return group.spec.led
    if (kind := values.get("kind")) not in BX_KINDS:
        return int(values.get("score") or 7)
    if kind == "follower":
        return BX_KINDS[kind] + int(values.get("charisma_modifier") or 0) + int(values.get("treatment") or 0)
    return BX_KINDS[kind]  # Being elite adds 1, which takes no kind to 2 or 12.


def never_rolls(fight: Fight, group: Group) -> bool:
    if fight.rules == "bx":
        return not 2 < _bx_score(fight, group) < 12
    return fight.rules == "adnd1e" and is_on(dict(group.spec.values).get("mindless"))
