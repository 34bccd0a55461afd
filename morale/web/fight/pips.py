"""A pip for each creature, and whether a fight has room to show them all."""

from math import ceil

from htpy import Node, b, div, p, span
from markupsafe import Markup

from morale.play.fight.aftermath import FREED
from morale.play.fight.casualties import STATUS_WORDS
from morale.play.fight.state import MOST_PIPS, Fight, Group, Status
from morale.web.fight import Do
from morale.web.fight.check_view import ref
from morale.web.widgets.parts import action, kept

MARKS = {
    Status.UP: "",
    Status.PANICKING: "!",
    Status.SLAIN: "×",
    Status.DISABLED: "z",
    Status.FLED: "»",
    Status.SURRENDERED: "⚑",
}
# On a screen of 360x740: what fits across, and in pixels the heights of a row's parts and the room for rows.
PIPS_ACROSS, LETTERS_ACROSS = 7, 52
ROW_HEIGHT, PIP_HEIGHT, LINE_HEIGHT, ROOM = 49, 44, 16, 440


def shows_pips(group: Group) -> bool:
    """While it is folded, if there is room. The party's show only where they have hit points to count."""
    return 1 < len(group.members) <= MOST_PIPS and (group.side == "foes" or bool(group.spec.hit_points))


def has_room(fight: Fight) -> bool:
    """Whether every row fits a phone with its pips. No loss changes the answer, so no tap moves a row."""
    needed = 0
    for group in fight.groups:
        needed += ROW_HEIGHT + LINE_HEIGHT * ceil(len(group.spec.line) / LETTERS_ACROSS)
        if shows_pips(group):
            needed += PIP_HEIGHT * ceil(len(group.members) / PIPS_ACROSS)
    return needed <= ROOM


def tally(group: Group) -> Markup:
    counts = ((group.members.count(status), words) for status, words in STATUS_WORDS.items())
    return Markup(p(".tally")[[span[b[f"{count:,}"], f" {words} "] for count, words in counts if count]])


def pips(group: Group) -> Node:
    size = len(group.members)
    if size > MOST_PIPS:
        return tally(group)
    numbered = bool(group.spec.singly or group.spec.hit_points or group.panics)
    points = tuple(map(group.hit_points, range(size)))
    freed = tuple((each.member, each.fate) for each in group.captives if each.fate in FREED)
    return _pips(group.id, group.name(), group.members, points, numbered, freed)


@kept
def _pips(
    id: int,
    name: str,
    members: str,
    points: tuple[tuple[int, int] | None, ...],
    numbered: bool,
    freed: tuple[tuple[int, str], ...],
) -> Node:
    fates = dict(freed)
    return div(".pips.numbered" if numbered else ".pips", role="group", aria_label=name)[
        (
            _freed(id, at, fates[at]) if at in fates else pip(id, at, Status(status), points[at])
            for at, status in enumerate(members)
        )
    ]


def _freed(group: int, member: int, fate: str) -> Node:
    """A prisoner who has gone."""
    style = "pip surrendered-pip freed"
    return action(Do.creature, ref(group, member), style, aria_label=f"#{member + 1}: {fate}", disabled=True)[
        "–"
    ]


@kept
def pip(group: int, member: int, status: Status, points: tuple[int, int] | None, name: str = "") -> Node:
    """A tap kills one that stands and has no hit points to count. Any other opens its sheet."""
    kills = status is Status.UP and not points
    text = str(points[0]) if points and status is Status.UP else MARKS[status]
    state = (
        f"{points[0]} of {points[1]} hit points" if points and status is Status.UP else STATUS_WORDS[status]
    )
    who = name or f"#{member + 1}"
    style = f"pip {STATUS_WORDS[status]}-pip{' hurt' if points and points[0] < points[1] else ''}"
    return action(
        Do.slay if kills else Do.creature,
        ref(group, member),
        style,
        aria_label=f"Kill {who}" if kills else f"{who}: {state}",
    )[text]
