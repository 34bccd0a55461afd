"""The party: the player characters, and one row for each follower, under their patron."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from htpy import Node, article, b, div, h2, h3, input, label, li, p, section, small, span, ul

from morale.core.check import Result
from morale.core.inputs import Values
from morale.core.wording import arithmetic, percent
from morale.engine import panic
from morale.engine.comparison import shown as shown_score
from morale.engine.outcomes import SHARED
from morale.engine.registry import rule_set
from morale.play.campaign.state import Party
from morale.play.party.followers import Follower, Patron, service
from morale.play.party.loyalty_rolls import PERIL, further_occasions, trial
from morale.play.party.words import lately, strength, told
from morale.web.party import Do
from morale.web.party.prisoners import reputation
from morale.web.widgets import dice
from morale.web.widgets.form import chip
from morale.web.widgets.icons import icon
from morale.web.widgets.odds import base_terms
from morale.web.widgets.panic import in_a_group
from morale.web.widgets.parts import Ui, action, kept

MOST_SHOWN = 30


@kept
def player_characters(party: Party) -> Node:
    count = input(
        id="player-count",
        value="" if party.players is None else str(party.players),
        placeholder="?",
        inputmode="numeric",
        autocomplete="off",
        data_commit=Do.count_players,
    )
    return section("#player-characters.card", aria_label="The player characters")[
        div(".row")[
            label(for_="player-count")[b["Player characters"], small["They join each new fight"]],
            div(".stepper")[
                action(Do.more_players, -1, aria_label="One player character fewer")["−"],
                count,
                action(Do.more_players, 1, aria_label="One more player character")["+"],
            ],
        ],
        div(data_edit=Do.reputation)[
            chip("prisoners_killed", "Known to kill prisoners", party.prisoners_killed)
        ],
        reputation(party),
    ]


@kept
def nobody() -> Node:
    return section(".empty")[
        icon("party"),
        h2["No followers yet"],
        p["Hirelings and mercenaries keep their loyalty and wounds here, from one fight to the next."],
        action(Do.ask_add, style="primary")["+ Add"],
    ]


def additions() -> Node:
    return div(".menu")[
        action(Do.add)["Follower", small["One hireling or henchman"]],
        action(Do.add_company)["Company", small["Mercenaries, with a head count"]],
        action(Do.patron)["Patron", small["A player character whom followers serve"]],
    ]


def _opened(key: str, follower: Follower, table: Values, rolls: bool) -> Node:
    occasions = further_occasions(follower, table) if follower.serving else {}
    now, history = follower.now, follower.history
    hurt = not follower.company and (now.lost if follower.hit_points else now.wound)
    return div(".opened")[
        div(".follower-actions")[
            action(Do.edit, key, aria_label=f"Edit {follower.name}")["Edit"],
            rolls and action(Do.ask_test, key)["Roll with modifiers…"],
            (action(Do.occasion, f"{id} {key}")[f"{name}…"] for id, name in occasions.items()),
            bool(hurt) and now.state in ("serving", "disabled") and action(Do.heal, key)["Heal fully"],
            now.state in ("left", "disabled") and action(Do.take_on, key)["Back in service"],
        ],
        base_terms(follower.working),
        _morale_apart(follower),
        ul(".history", aria_label="History")[
            (li[span[told(each)], " ", small[each.date]] for each in history[: -MOST_SHOWN - 1 : -1])
        ],
        len(history) > MOST_SHOWN and p(".aside")["Earlier entries are under Edit."],
    ]


@kept
def row(key: str, follower: Follower, table: Values, is_open: bool, siege: str = "") -> Node:
    test = trial(follower, table, PERIL) if follower.serving else None
    fixed = test and test.check.fixed
    latest = lately(follower.history)
    if fixed:
        test, latest = None, ["never checks" if fixed.held else "will not fight"]
    if siege:
        latest = [f"at {siege}", *latest]
    return article(".group", id=key.replace(":", "-"))[
        div(class_=["group-row", not follower.serving and "finished"])[
            h3[
                action(Do.open, key, "opener", aria_expanded=str(is_open).lower())[
                    span(".title")[b[follower.name], " ", span(".standing")[strength(follower)]],
                    " ",
                    small[
                        span[follower.standing(table)],
                        ([" ", span[each]] for each in latest),
                    ],
                ]
            ],
            test
            and action(Do.test, key, "beside quiet")[
                "Roll",
                span(".unseen")[f" for {follower.name} in peril "],
                small[f"holds {percent(test.check.hold_chance)}"],
            ],
        ],
        is_open and _opened(key, follower, table, bool(test)),
    ]


def _too_many(key: str, patron: Patron | None, followers: Mapping[str, Follower], table: Values) -> Node:
    """The book's limit is a warning. The referee may go past it."""
    if not patron or not patron.charisma or not (most := service(patron.rules, table).most):
        return None
    kept_on = sum(
        each.patron == key and not each.company and not _is_gone(each) for each in followers.values()
    )
    allowed = most(patron.charisma)
    return (
        kept_on > allowed
        and p(".aside", role="status")[
            f"{patron.name} has {kept_on} retainers. Charisma {patron.charisma} allows {allowed}."
        ]
    )


def household(key: str, patron: Patron | None, rows: Sequence[Node], warning: Node, *, alone: bool) -> Node:
    """`alone` if the party has no patrons to tell it from."""
    rule = patron and service(patron.rules).patronage
    return section(".household")[
        div(".row")[
            h2[patron.name if patron else "Followers" if alone else "No patron"],
            patron
            and action(Do.patron, key, "quiet")[
                [span(".unseen")[f"Edit {patron.name} "], f"{rule.ability} {patron.charisma or '?'}"]
                if rule
                else ["Edit", span(".unseen")[f" {patron.name}"]]
            ],
        ],
        warning,
        div(".groups")[rows] if rows else p(".when")["Nobody serves them now."],
    ]


class Tested(NamedTuple):
    name: str
    result: Result
    quits: bool
    # What the panic table made of it.
    panic: Node = None


def one_panics(who: panic.Victim, rolls: panic.Rolls) -> Node:
    course = panic.follow(who, rolls)
    thrown = ", ".join(panic.die_words(name, face) for name, face in rolls.written().items())
    return [
        p(".aloud", data_testid="panic", data_value=course.reaction)[
            in_a_group(course, SHARED[who.ordinary].effect)
        ],
        p(".aside")[f"{thrown.capitalize()}."],
    ]


def results(rolled: Sequence[Tested]) -> Node:
    """Those who quit come first."""
    lines = (
        li(class_=result.band.hue, data_testid="outcome", data_value=result.outcome)[
            div(".row")[
                h3[f"{name}: {'quits' if quits else result.band.headline.lower()}"],
                span(".thrown")[dice.thrown(result.check.dice, result.roll, result.faces)],
            ],
            panicked or ((quits or not rolled[1:]) and p(".aloud")[result.band.sentence]),
            small[arithmetic(result)],
        ]
        for name, result, quits, panicked in sorted(rolled, key=lambda each: not each.quits)
    )
    return [
        ul(".plain.tested")[lines],
        div(".buttons")[action(Ui.undo)["Undo"], action(Ui.close, style="primary")["Done"]],
    ]


def _is_gone(follower: Follower) -> bool:
    return follower.now.state in ("left", "dead")


def gone(followers: Mapping[str, Follower], table: Values, opened: str, *, shown: bool) -> Node:
    """They only grow in number, so they are drawn when asked for."""
    keys = [key for key, each in followers.items() if _is_gone(each)]
    return (
        bool(keys)
        and section("#gone.household")[
            h2[
                action(Do.show_gone, style="quiet", aria_expanded=str(shown).lower(), data_again=shown)[
                    f"Dead and departed ({len(keys):,})", icon("open")
                ]
            ],
            shown
            and div(".groups")[(row(key, followers[key], table, key == opened) for key in reversed(keys))],
        ]
    )


def households(
    patrons: Mapping[str, Patron],
    followers: Mapping[str, Follower],
    table: Values,
    opened: str,
    sieges: Mapping[str, str],
) -> list[Node]:
    """Those who serve come first, and then the disabled. `sieges` names the one that a company is in."""
    rows: dict[str, list[Node]] = {key: [] for key in (*patrons, "")}
    for key, each in sorted(followers.items(), key=lambda pair: not pair[1].serving):
        if not _is_gone(each):
            rows[each.patron if each.patron in patrons else ""].append(
                row(key, each, table, key == opened, sieges.get(key, ""))
            )
    return [
        household(
            key, patrons.get(key), own, _too_many(key, patrons.get(key), followers, table), alone=not patrons
        )
        for key, own in rows.items()
        if key or own
    ]


def _morale_apart(follower: Follower) -> Node:
    """Where the score on show is a loyalty, and another is used in fights."""
    if not follower.service().morale:
        return None
    return p(".aside")[f"Fights with morale {shown_score(rule_set(follower.rules), follower.morale)}."]
