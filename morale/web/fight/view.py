"""The Fight screen: two sides, and one row for each group."""

from fractions import Fraction

from htpy import Node, a, article, div, h2, h3, li, p, section, small, span, ul

from morale.play.campaign.fights import Elsewhere
from morale.play.fight.aftermath import in_flight, summed_up
from morale.play.fight.prompts import Prompt, suggested_tide
from morale.play.fight.state import Fight, Side
from morale.web.fight import Do
from morale.web.widgets import dice
from morale.web.widgets.parts import action, kept

SIDES: dict[Side, str] = {"foes": "Foes", "party": "Party"}
# The most followers who are offered or named one by one.
FEW = 3


def group(id: int, first_due: Prompt | None, rout: Fraction | None, *parts: Node) -> Node:
    check = first_due and first_due.check
    odds = (
        (("score", check.score), ("modifier", check.modifier), ("hold-chance", check.hold_chance))
        if check
        else ()
    )
    return _group(id, (*odds, *([] if rout is None else [("rout-chance", rout)])), bool(check), parts)


@kept
def _group(id: int, hooks: tuple[tuple[str, object], ...], due: bool, parts: tuple[Node, ...]) -> Node:
    """A page hook is there whether or not its row is open."""
    return article(
        class_=["group", due and "is-due"], id=f"group-{id}", data_testid=due and "due", tabindex="-1"
    )[parts, (span(hidden=True, data_testid=hook, data_value=str(value)) for hook, value in hooks)]


def side(fight: Fight, side: Side, groups: list[Node], *below: Node) -> Node:
    """The foes' heading has what concerns both sides."""
    tide = suggested = ""
    if side == "foes" and groups and fight.tracker.tide_fields:
        decided = any(summed_up(fight, each) for each in SIDES)
        tide = fight.tide(side)
        suggested = tide if decided else suggested_tide(fight, side)
    several = side == "foes" and sum(group.standing for group in fight.groups) > 1
    lines = summed_up(fight, side)
    fled = sum(map(len, in_flight(fight, side).values())) if lines or side == "foes" else 0
    return section(".stack.army", id=side)[
        _heading(side, tide, suggested, several),
        groups and div(".groups")[groups],
        fled > 0 and _send(side, fled),
        lines and _summary(side, tuple(lines)),
        below,
    ]


@kept
def _heading(side: Side, tide: str, suggested: str, several: bool) -> Node:
    asks = tide == "even" != suggested
    words = f"{suggested.capitalize()}?" if asks else "Who’s ahead?" if tide == "even" else tide.capitalize()
    return div(".row.side")[
        h2[SIDES[side]],
        tide and action(Do.ask_tide, side, "quiet asks" if asks else "quiet")[words],
        several and action(Do.several, side, "quiet")["Hit several"],
        action(Do.add, side, "quiet", aria_label="Add foes" if side == "foes" else "Add to the party")[
            "+ Add"
        ],
    ]


@kept
def _send(side: Side, fled: int) -> Node:
    return action(Do.ask_send, side, "primary wide", data_testid="send")[f"Send the {fled:,} who fled to…"]


@kept
def _summary(side: Side, lines: tuple[str, ...]) -> Node:
    return div(".card", id=f"{side}-summary")[
        div(".row")[h3[f"{SIDES[side]}: none left standing"], action(Do.copy_summary, side, "quiet")["Copy"]],
        ul(".story")[(li[line] for line in lines)],
    ]


@kept
def rest_of_the_list() -> Node:
    return action(Do.add, "foes", "wide", id="pasted-list")["Add the rest of the pasted list…"]


@kept
def head_count(last: str) -> Node:
    return div("#head-count.card")[
        last and action(Do.same_party, style="wide")[f"As last time: {last}"],
        dice.pad(Do.players, "How many player characters? They never check.", range(12)),
    ]


def followers(others: Elsewhere) -> Node:
    many = len(others.waiting) > FEW
    chips = () if many else tuple((key, each.title) for key, each in others.waiting.items())
    return _followers(chips, many, _named(others.absent), _named(others.moved_on))


def _named(names: tuple[str, ...]) -> str:
    more = len(names) - FEW
    return ", ".join(names[:FEW]) + (f" and {more} more" if more > 0 else "")


@kept
def _followers(chips: tuple[tuple[str, str], ...], many: bool, absent: str, moved_on: str) -> Node:
    return (
        bool(chips or many or absent or moved_on)
        and div("#joiners.joiners")[
            (action(Do.join, key)[f"+ {name}"] for key, name in chips),
            chips[1:] and action(Do.join)["+ All followers"],
            many and action(Do.ask_followers)["Add followers…"],
            moved_on and p(".aside")[f"Moved on to a later fight: {moved_on}."],
            absent and p(".aside")[f"Not back since an earlier fight: {absent}."],
        ]
    )


@kept
def prisoners() -> Node:
    return div("#prisoners.card.row")[
        p["The party is known to kill prisoners."], action(Do.forgive, style="quiet")["Clear"]
    ]


@kept
def beside_latest(due: tuple[str, ...], reported: bool) -> Node:
    """Rows may be out of sight, so this is there whenever anything is due, and says for whom."""
    return div("#urgent.beside-latest")[
        reported and action(Do.show_results, style="quiet")["Show them this result"],
        due and action(Do.roll, style="owed")["Roll all" if due[1:] else ["Roll for ", small[due[0]]]],
    ]


@kept
def onward(stands_out: bool, rooms: str) -> Node:
    """The next round or, once the fight is over, the way to its adventure's `rooms`."""
    style = "primary" if stands_out else ""
    if rooms:
        return a(class_=["button link-row", style], href=rooms)["To the rooms"]
    return action(Do.next_round, style=style, id="next-round")["Next round"]
