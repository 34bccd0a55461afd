"""What a tap on a group's row opens: how it stands, and the two things most likely to be wanted."""

from collections.abc import Iterator

from htpy import Node, div, p

from morale.core.dice import Dice
from morale.engine.registry import game_of
from morale.engine.tracker import Wound
from morale.play.fight import panics
from morale.play.fight.casualties import WOUND_WORDS
from morale.play.fight.movement import heirs, movable, own_kind
from morale.play.fight.problems import problem
from morale.play.fight.prompts import Prompt
from morale.play.fight.state import Fight, Group, Status
from morale.web.fight import Do
from morale.web.fight import check_view as checks
from morale.web.fight.row import can_rally
from morale.web.widgets.parts import action, kept
from morale.web.widgets.roll_sheet import reaction

# With More, and the three that a row can have, that makes six.
MOST_ACTIONS = 2


def opened(
    fight: Fight,
    group: Group,
    prompts: list[Prompt],
    forecast: Node,
    pips: Node,
    *,
    own_dice: bool,
    second: Dice | None,
) -> Node:
    """`second` is the follow-up die that real dice still call for."""
    due = tuple(each for each in prompts if each.triggers)
    counts_wounds = prompts and len(group.members) == 1 and group.standing and not group.spec.hit_points
    wounds = [_wound(group.id, wound, group.wound) for wound in fight.tracker.wounds if counts_wounds]
    likely = list(actions(fight, group, prompts, ask_dice=not own_dice))[:MOST_ACTIONS]
    return div(".opened")[
        pips,
        wounds and div(".wounds", role="group", aria_label="Wounds")[wounds],
        (found := problem(fight, group)) and p(".aside")[f"No check until this is mended. {found}"],
        bool(due) and checks.owed(due, group.name(due[0].member)),
        own_dice and checks.real_dice(fight, group, prompts, second),
        [checks.panicking(fight, group, each) for each in panics.followable(fight, group)],
        (group.spec.singly or not due) and checks.results(fight, group, prompts[0] if prompts else None),
        group.reaction and reaction(group.reaction),
        bool(prompts) and Status.UP in group.members and forecast,
        div(".buttons")[
            likely, action(Do.group_menu, group.id, aria_label=f"More for {group.name()}")["More"]
        ],
    ]


def actions(fight: Fight, group: Group, prompts: list[Prompt], *, ask_dice: bool) -> Iterator[Node]:
    """All that can be done with a group, the most pressing first."""
    due = any(each.triggers for each in prompts)
    yield from _pressing(fight, group, prompts, due=due, ask_dice=ask_dice)
    yield from _other(fight, group, due=due)


def _pressing(
    fight: Fight, group: Group, prompts: list[Prompt], *, due: bool, ask_dice: bool
) -> Iterator[Node]:
    id, spec, leader = group.id, group.spec, fight.leader(group.side)
    if ask_dice and checks.wants_dice(fight, group, prompts):
        yield action(Do.ask_dice, id)["My dice"]
    if due:
        yield action(Do.wave_off, id)["Skip check"]
    if host := own_kind(fight, group):
        yield action(Do.fall_in, id)[f"Fall in with {host.name()}"]
    if group is leader and not group.standing and heirs(fight, group.side):
        yield action(Do.ask_promote, id)["Name a new leader"]
    if not spec.singly and not due and group.nerves[0].last:
        yield action(Do.ask_overrule, id)["Overrule"]
    if prompts and not prompts[0].check.certain and Status.UP in group.members and not due:
        yield action(Do.call, id)["Check now"]
    if group.prisoners and group.standing:  # Otherwise it is on the row.
        yield action(Do.prisoners, id)["Prisoners…"]
    if group.standing and can_rally(group, prompts):  # Otherwise it is on the row.
        yield action(Do.ask_rally, id)["Rally"]


def _other(fight: Fight, group: Group, *, due: bool) -> Iterator[Node]:
    id, spec, leader = group.id, group.spec, fight.leader(group.side)
    if spec.led is not None and not leader and group.standing:
        yield action(Do.chief, id, aria_pressed=str(spec.chief).lower())[f"Leader alive: score {spec.led}"]
    yield action(Do.edit, id, aria_label=f"Edit {group.name()}")["Edit"]
    if due:
        yield action(Do.edit, id, value="modifiers")["Change the modifiers"]
    if group.members:
        yield action(Do.creature, id)["Losses and returns"]
    if group.side == "foes" and group.standing and "reaction" in game_of(fight.rules).procedures:
        yield action(Do.react, id)["Reaction"]
    if spec.role != "players" and movable(group):
        yield action(Do.ask_send, id)["Send to…"]
    if not spec.singly and not due:
        yield from checks.sequels(fight, group)


@kept
def _wound(group: int, wound: Wound, current: Wound) -> Node:
    on = current >= wound
    return action(Do.wound, group, "wound", value=str(wound.value), aria_pressed=str(on).lower())[
        WOUND_WORDS[wound].capitalize()
    ]
