"""The deeds that a record shows. Those of a step are the difference that it made, so a correction nets out."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from morale.creatures.experience import experience_in
from morale.play.campaign.deeds import Deed, Kind
from morale.play.campaign.state import kind_of

if TYPE_CHECKING:  # A siege does not pay for loading fights, nor a fight for sieges.
    from morale.play.adventure.state import Room
    from morale.play.fight.state import Fight, Group
    from morale.play.party.followers import Follower
    from morale.play.siege.state import Siege

# By the letter of a `Status`.
SLAIN, FLED, SURRENDERED = "k", "f", "s"
FATES: dict[str, Kind] = {SLAIN: "slain", "d": "disabled", FLED: "fled", SURRENDERED: "taken"}


def _experience(group: "Group", members: list[int], who: str, source: str) -> Deed:
    printed = experience_in(group.spec.line)
    if not printed or (printed.per_hit_point and not group.spec.hit_points):
        return Deed("unpriced", who, len(members), source=source)
    points = sum(left_and_full[1] for at in members if (left_and_full := group.hit_points(at)))
    return Deed(
        "earned", who, len(members), printed.each * len(members) + printed.per_hit_point * points, source
    )


def _of_foes(group: "Group", who: str, source: str) -> Iterator[Deed]:
    """A prisoner who is killed, or escapes, was still taken."""
    held = [each for each in group.captives if each.was_held]
    fates = Counter(group.members)
    fates.subtract(group.members[each.member] for each in held)
    fates[SURRENDERED] += len(held)
    for letter, kind in FATES.items():
        yield Deed(kind, who, fates[letter], source=source)
    for each in held:
        if group.members[each.member] == SLAIN:
            yield Deed("killed", each.name or who, source=f"{source}/{each.member}" if each.name else source)
    earlier = {each.member: each.beaten for each in group.captives if each.beaten}
    fallen = [at for at, letter in enumerate(group.members) if letter in FATES]
    for fled_from in (earlier[at] for at in fallen if at in earlier):
        yield Deed("caught", "", source=fled_from)
    yield _experience(group, [at for at in fallen if at not in earlier], who, source)


def marked_as_beaten(key: str, going: "Group") -> "Group":
    """Foes who leave a fight, with a mark on each who ran. A prisoner who escaped was not counted as fled."""
    ran = [going.captive(at) for at in going.fled] if going.side == "foes" else []
    source = f"{key}/{going.id}"
    return going.with_captives(
        *(each._replace(was_held=False, beaten=key if each.was_held else source) for each in ran)
    )


def _of_fight(key: str, fight: "Fight", seats: set[int]) -> Iterator[Deed]:
    """`seats` are followers' groups. Their own records tell of them, and of the losses that they leave behind."""
    shown = [group for group in fight.groups if not group.spec.hidden]
    for group in shown:
        if group.standing == len(group.members) or group.id in seats:
            continue
        who, source = fight.known_as(group), f"{key}/{group.id}"
        if group.side == "foes":
            yield from _of_foes(group, who, source)
        else:
            yield Deed("died", who, group.members.count(SLAIN), source=source)


def _dead_of_a_company(company: "Follower", *, in_fight: bool) -> int:
    if in_fight:
        return sum(group.members.count(SLAIN) for group in company.body)
    return -sum(entry.heads for entry in company.history if entry.kind == "died")


def _of_follower(key: str, follower: "Follower", dead: int) -> Iterator[Deed]:
    if any(group.spec.hidden for group in follower.body):
        return
    yield Deed("died", follower.name, dead, source=key)
    if follower.now.state == "left":
        partings = (entry.kind for entry in reversed(follower.history) if entry.kind in ("quit", "ran"))
        if next(partings, "") == "quit":
            yield Deed("quit", follower.name, source=key)
        elif any(FLED in group.members for group in follower.body):
            yield Deed("deserted", follower.name, source=key)


def _follower_accounts(key: str, old: "Follower", new: "Follower") -> tuple[list[Deed], list[Deed]]:
    if new.company:
        # One that marches on leaves its dead behind, and is none the better for it.
        marched = new.place != old.place and [entry.kind for entry in new.history[-1:]] != ["returned"]
        in_fight = kind_of(old.place) == "fight" and not marched
        before, after = (_dead_of_a_company(each, in_fight=in_fight) for each in (old, new))
    else:
        before, after = (int(each.now.state == "dead") for each in (old, new))
    return (
        [Deed("hired", old.name, source=key), *_of_follower(key, old, before)],
        [Deed("hired", new.name, source=key), *_of_follower(key, new, after)],
    )


def _of_siege(key: str, siege: "Siege") -> list[Deed]:
    assaults = sum(entry.kind == "assault" for entry in siege.entries)
    return [
        Deed("days", siege.name, siege.day, source=key),
        Deed("assaults", siege.name, assaults, source=key),
    ]


def _accounts(key: str, old: Any, new: Any) -> tuple[list[Deed], list[Deed]]:
    match kind_of(key):
        case "fight" | "captives" if not new.replay:
            seats = {group.id for group in old.groups if group.spec.follower}
            return list(_of_fight(key, old, seats)), list(_of_fight(key, new, seats))
        case "follower":
            return _follower_accounts(key, old, new)
        case "siege":
            return _of_siege(key, old), _of_siege(key, new)
        case "room" if new.reaction and new.reaction != old.reaction and not new.wanders:
            return [], [entering(key, new)]
        case "room" if (old.fight and new.fight) or (old.reaction and new.reaction):
            return [entering(key, old)], [entering(key, new)]
    return [], []


def entering(key: str, room: "Room") -> Deed:
    return Deed("entered", room.title or f"room {room.key}".strip(), source=key)


def deeds_between(key: str, old: Any, new: Any) -> list[Deed]:
    """A record that is made, such as a duplicate, has done nothing yet, unless it is a follower just hired."""
    if old is None and new is not None and kind_of(key) == "follower":
        return [Deed("hired", new.name, source=key)]
    if old is None or new is None:
        return []
    before, after = _accounts(key, old, new)
    heads: Counter[tuple[Kind, str]] = Counter()
    xp: Counter[tuple[Kind, str]] = Counter()
    for sign, account in ((-1, before), (1, after)):
        for deed in account:
            heads[deed.kind, deed.source] += sign * deed.heads
            xp[deed.kind, deed.source] += sign * deed.xp
    was = {deed.source: deed.who for deed in before}
    names = was | {deed.source: deed.who for deed in after}
    return [
        Deed(kind, names[source], change, xp[kind, source], source)
        for (kind, source), change in heads.items()
        if change or xp[kind, source] or names[source] != was.get(source, names[source])
    ]
