"""What a tap on a group's row opens: its pips, odds, working and forecast."""

from collections.abc import Iterator

from htpy import Node, b, div, p, span

from morale.core.dice import Dice
from morale.engine.registry import rule_set
from morale.engine.tracker import Wound
from morale.play.fight.casualties import STATUS_WORDS, WOUND_WORDS
from morale.play.fight.movement import heirs, movable
from morale.play.fight.panics import followable
from morale.play.fight.problems import problem
from morale.play.fight.prompts import Prompt
from morale.play.fight.state import MOST_PIPS, Fight, Group, Status
from morale.web.fight import Do
from morale.web.fight import check_view as checks
from morale.web.fight.row import can_rally, tags
from morale.web.widgets import odds
from morale.web.widgets.parts import action, kept
from morale.web.widgets.roll_sheet import reaction

MARKS = {
    Status.UP: "",
    Status.PANICKING: "!",
    Status.SLAIN: "×",
    Status.DISABLED: "z",
    Status.FLED: "»",
    Status.SURRENDERED: "⚑",
}


def opened(fight: Fight, group: Group, prompts: list[Prompt], second: Dice | None, forecast: Node) -> Node:
    """`second` is the follow-up die that real dice still call for."""
    due, size = tuple(each for each in prompts if each.triggers), len(group.members)
    counts_wounds = prompts and size == 1 and group.standing and not group.spec.hit_points
    numbered = size > 1 and bool(group.spec.singly or group.spec.hit_points or group.panics)
    pips = [
        _pip(group.id, at, group.status(at), group.hit_points(at)) for at in range(size * (size <= MOST_PIPS))
    ]
    # The row may have cut them short. The reaction is shown in full.
    said = tags(fight, group._replace(reaction=None), prompts[0]) if prompts else []
    return div(".opened")[
        div(".pips.numbered" if numbered else ".pips", role="group", aria_label=group.name())[
            pips,
            (_wound(group.id, wound, group.wound) for wound in fight.tracker.wounds if counts_wounds),
            size > MOST_PIPS and p(".tally")[tally(group)],
        ],
        (found := problem(fight, group)) and p(".aside")[f"No check until this is mended. {found}"],
        bool(due) and checks.owed(due, group.name(due[0].member), second),
        [checks.panicking(fight, group, each) for each in followable(fight, group)],
        (group.spec.singly or not due) and checks.results(fight, group, prompts[0] if prompts else None),
        group.reaction and reaction(group.reaction),
        div(".answers")[_buttons(fight, group, prompts)],
        bool(prompts)
        and group.standing > 0
        and [
            said[1:] and p(".aside")[" · ".join(said).capitalize()],
            not due
            and checks.folded(
                "Odds of a check now",
                [
                    odds.odds(prompts[0].check, hooks=False),
                    odds.working(prompts[0].check, prompts[0].reasons),
                ],
            ),
            Status.UP in group.members and forecast,
        ],
    ]


def _buttons(fight: Fight, group: Group, prompts: list[Prompt]) -> Iterator[Node]:
    id, spec, leader = group.id, group.spec, fight.leader(group.side)
    rolls = bool(prompts) and not prompts[0].check.certain
    if group.members:
        yield action(Do.creature, id)["Other…"]
    if rolls and Status.UP in group.members and not any(each.triggers for each in prompts):
        yield action(Do.call, id)["Check"]
    if group.standing and can_rally(group, prompts):  # Otherwise it is on the row.
        yield action(Do.ask_rally, id)["Rally"]
    if group.side == "foes" and group.standing and "reaction" in rule_set(fight.rules).procedures:
        yield action(Do.react, id)["Reaction"]
    if spec.role != "players" and movable(group):
        yield action(Do.ask_send, id)["Send to…"]
    yield action(Do.edit, id, aria_label=f"Edit {group.name()}")["Edit"]
    if group is leader and not group.standing and heirs(fight, group.side):
        yield action(Do.ask_promote, id)["Name a new leader"]
    if spec.led is not None and not leader and group.standing:
        yield action(Do.chief, id, aria_pressed=str(spec.chief).lower())[f"Leader alive: score {spec.led}"]


def tally(group: Group) -> Node:
    counts = ((group.members.count(status), words) for status, words in STATUS_WORDS.items())
    return [span[b[f"{count:,}"], f" {words} "] for count, words in counts if count]


@kept
def _pip(group: int, member: int, status: Status, points: tuple[int, int] | None) -> Node:
    """A tap kills one that stands and has no hit points to count. Any other opens its sheet."""
    kills = status is Status.UP and not points
    text = str(points[0]) if points and status is Status.UP else MARKS[status]
    state = (
        f"{points[0]} of {points[1]} hit points" if points and status is Status.UP else STATUS_WORDS[status]
    )
    label = f"Kill #{member + 1}" if kills else f"#{member + 1}: {state}"
    style = f"pip {STATUS_WORDS[status]}-pip{' hurt' if points and points[0] < points[1] else ''}"
    return action(Do.slay if kills else Do.creature, checks.ref(group, member), style, aria_label=label)[text]


@kept
def _wound(group: int, wound: Wound, current: Wound) -> Node:
    on = current >= wound
    return action(Do.wound, group, "wound", value=str(wound.value), aria_pressed=str(on).lower())[
        WOUND_WORDS[wound].capitalize()
    ]
