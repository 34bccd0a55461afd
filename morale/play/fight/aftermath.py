"""How a side ended."""

from collections import Counter
from collections.abc import Iterable, Sequence

from morale.core.wording import plural
from morale.creatures.leaders import is_plural
from morale.play.fight.state import STANDING, Fight, Group, Side, Status

FATES = {
    Status.SLAIN: "slain",
    Status.DISABLED: "disabled",
    Status.FLED: "fled",
    Status.SURRENDERED: "prisoner",
}
FREED = ("released", "recruited")


def _by_fate(group: Group) -> dict[str, list[int]]:
    """Those who are out of the fight, under the word for what became of them."""
    freed = {each.member: each.fate for each in group.captives if each.fate in FREED}
    found: dict[str, list[int]] = {word: [] for word in (*FATES.values(), *FREED)}
    for at, letter in enumerate(group.members):
        if letter not in STANDING:
            found[freed.get(at) or FATES[Status(letter)]].append(at)
    return found


def _counted(heads: int, word: str) -> str:
    return plural(heads, word) if word == "prisoner" else f"{heads:,} {word}"


def fates(groups: Iterable[Group]) -> str:
    counts: Counter[str] = Counter()
    for group in groups:
        counts.update({word: len(members) for word, members in _by_fate(group).items()})
    return ", ".join(_counted(heads, word) for word, heads in counts.items() if heads)


def held(group: Group) -> list[int]:
    """Its prisoners who go with the party."""
    copied = {each.member for each in group.captives if each.fate == "copied"}
    return [at for at in group.prisoners if at not in copied]


def headcount(group: Group, members: Sequence[int]) -> str:
    """As in `Snik, 2 Goblins`."""
    names = [each.name for each in group.captives if each.name and each.member in members]
    if rest := len(members) - len(names):
        names.append(f"{rest:,} {group.spec.name}" if rest > 1 else _one_of(group.spec.name))
    return ", ".join(names)


def _one_of(name: str) -> str:
    return f"1 of the {name}" if is_plural(name) else name


def in_flight(fight: Fight, side: Side) -> dict[int, list[int]]:
    """By group, those who can be sent on. Player characters go where they please."""
    groups = (group for group in fight.groups if group.side == side and group.spec.role != "players")
    return {group.id: fled for group in groups if (fled := group.fled)}


def _line(group: Group) -> str:
    parts = []
    for word, members in _by_fate(group).items():
        left = [
            str(max(points[0], 0)) for at in members if word != "slain" and (points := group.hit_points(at))
        ]
        if members:
            who = _counted(len(members), word)
            parts.append(f"{who} (hp {', '.join(left)})" if left else who)
    return f"{group.name()}: {', '.join(parts)}."


def summed_up(fight: Fight, side: Side) -> list[str]:
    """The whole side and then each group, once none of it stands."""
    groups = [group for group in fight.groups if group.side == side and group.members]
    if not groups or any(group.standing for group in groups):
        return []
    total = [f"In all: {fates(groups)}."] if len(groups) > 1 else []
    return total + [_line(group) for group in groups]


def ending(fight: Fight) -> str:
    """How the foes ended, or nothing while any stands."""
    foes = [group for group in fight.groups if group.side == "foes"]
    return "" if any(group.standing for group in foes) else fates(foes) or "They moved on"
