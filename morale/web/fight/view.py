"""The Fight screen: two sides, and one row for each group."""

from collections.abc import Sequence
from fractions import Fraction

from htpy import Node, a, article, div, h2, h3, li, p, section, small, span, ul

from morale.engine.tracker import Scene
from morale.play.fight.aftermath import in_flight, summed_up
from morale.play.fight.prompts import Prompt, suggested_tide
from morale.play.fight.state import Fight, Side
from morale.web.fight import Do
from morale.web.widgets import dice
from morale.web.widgets.parts import action, kept

SIDES: dict[Side, str] = {"foes": "Foes", "party": "Party"}


def group(id: int, first_due: Prompt | None, rout: Fraction | None, row: Node, opened: Node) -> Node:
    check = first_due and first_due.check
    odds = (
        (("score", check.score), ("modifier", check.modifier), ("hold-chance", check.hold_chance))
        if check
        else ()
    )
    return _group(id, (*odds, *[("rout-chance", rout)] * (rout is not None)), bool(check), row, opened)


@kept
def _group(id: int, hooks: tuple[tuple[str, object], ...], due: bool, row: Node, opened: Node) -> Node:
    """A page hook is there whether or not its row is open."""
    return article(
        class_=["group", due and "is-due"], id=f"group-{id}", data_testid=due and "due", tabindex="-1"
    )[row, opened, (span(hidden=True, data_testid=hook, data_value=str(value)) for hook, value in hooks)]


def side(fight: Fight, side: Side, groups: list[Node], *below: Node) -> Node:
    tide = suggested = ""
    if groups and "tide" in fight.tracker.derive(Scene()):
        decided = any(summed_up(fight, each) for each in SIDES)
        tide = fight.tide(side)
        suggested = tide if decided else suggested_tide(fight, side)
    several = sum(group.standing for group in fight.groups if group.side == side) > 1
    return section(".stack.army", id=side)[
        _heading(side, tide, suggested, several),
        groups and div(".groups")[groups],
        _summary(side, tuple(lines), sum(map(len, in_flight(fight, side).values())))
        if (lines := summed_up(fight, side))
        else None,
        below,
    ]


@kept
def _heading(side: Side, tide: str, suggested: str, several: bool) -> Node:
    asks = tide == "even" != suggested
    return div(".row.side")[
        h2[SIDES[side]],
        tide
        and action(Do.ask_tide, side, "quiet asks" if asks else "quiet")[
            f"{suggested.capitalize()}?" if asks else tide.capitalize()
        ],
        several and action(Do.several, side, "quiet")["Hit several"],
        action(Do.add, side, "quiet", aria_label="Add foes" if side == "foes" else "Add allies")["+ Add"],
    ]


@kept
def _summary(side: Side, lines: tuple[str, ...], fled: int) -> Node:
    return div(".card", id=f"{side}-summary")[
        div(".row")[h3[f"{SIDES[side]}: none left standing"], action(Do.copy_summary, side, "quiet")["Copy"]],
        ul(".story")[(li[line] for line in lines)],
        fled > 0 and action(Do.ask_send, side, "wide")[f"Send the {fled:,} who fled to…"],
    ]


@kept
def head_count(last: str) -> Node:
    return div("#head-count.card")[
        last and action(Do.same_party, style="wide")[f"As last time: {last}"],
        dice.pad(Do.players, "How many player characters? They never check.", range(12)),
    ]


@kept
def followers(waiting: Sequence[tuple[str, str]], absent: str, campaign: str) -> Node:
    return div("#joiners.joiners")[
        (action(Do.join, key)[f"+ {name}"] for key, name in waiting),
        waiting[1:] and action(Do.join)["+ All followers"],
        a(".link-row", href=f"#/followers?campaign={campaign}")["Followers"],
        absent and p(".aside")[f"Not back since an earlier fight: {absent}."],
    ]


@kept
def prisoners() -> Node:
    return div("#prisoners.card.row")[
        p["The party is known to kill prisoners."], action(Do.forgive, style="quiet")["Clear"]
    ]


@kept
def beside_latest(due: tuple[str, ...], reported: bool) -> Node:
    """Rows may be out of sight, so this is there whenever anything is due, and says for whom."""
    return div("#urgent.beside-latest")[
        reported and action(Do.show_results)["Show players"],
        due and action(Do.roll, style="owed")["Roll all" if due[1:] else ["Roll for ", small[due[0]]]],
    ]


@kept
def next_round() -> Node:
    return action(Do.next_round, style="primary", id="next-round")["Next round"]
