"""The party: one row for each follower, under their patron."""

from collections.abc import Mapping, Sequence

from htpy import Node, article, b, div, h2, h3, li, p, section, small, span, ul

from morale.core.check import Result
from morale.core.inputs import Values
from morale.core.wording import arithmetic, percent, signed
from morale.play.party.followers import Follower, Patron, service
from morale.play.party.loyalty_rolls import trial
from morale.play.party.words import briefly, strength, told
from morale.web.party import Do
from morale.web.widgets import dice
from morale.web.widgets.odds import base_terms
from morale.web.widgets.parts import Ui, action, kept

MOST_SHOWN = 30


def _opened(key: str, follower: Follower, is_open: bool, rolls: bool) -> Node:
    now, history = follower.now, follower.history
    hurt = not follower.company and (now.lost if follower.hit_points else now.wound)
    return div(".opened", hidden=not is_open)[
        now.state in ("serving", "disabled")
        and div(".buttons")[
            rolls and action(Do.ask_test, key)["Test with…"],
            bool(hurt) and action(Do.heal, key)["Heal fully"],
        ],
        now.state in ("left", "disabled") and action(Do.take_on, key, "wide")["Back in service"],
        base_terms(follower.working),
        bool(follower.service().morale) and p(".aside")[f"Fights with morale {signed(follower.morale)}."],
        ul(".history", aria_label="History")[
            (li[span[told(each)], " ", small[each.date]] for each in history[: -MOST_SHOWN - 1 : -1])
        ],
        len(history) > MOST_SHOWN and p(".aside")["Earlier entries are under Edit."],
    ]


@kept
def row(key: str, follower: Follower, table: Values, is_open: bool) -> Node:
    test = trial(follower, table, "peril") if follower.serving else None
    fixed = test and test.check.fixed
    latest = [briefly(each) for each in follower.history[-1:]]
    if fixed:
        test, latest = None, ["never checks" if fixed.held else "will not fight"]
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
            action(Do.edit, key, "beside", aria_label=f"Edit {follower.name}")["Edit"],
            test
            and action(Do.test, key, "beside primary")[
                "Test",
                span(".unseen")[f" {follower.name} in peril "],
                small[f"holds {percent(test.check.hold_chance)}"],
            ],
        ],
        _opened(key, follower, is_open, bool(test)),
    ]


def household(key: str, patron: Patron | None, rows: Sequence[Node], *, headed: bool = True) -> Node:
    rule = patron and service(patron.rules).patronage
    return section(".stack.army")[
        div(class_=["row side", not headed and "unseen"])[
            h2[patron.name if patron else "No patron"],
            patron
            and action(Do.patron, key, "quiet")[
                [span(".unseen")[f"Edit {patron.name} "], f"{rule.ability} {patron.charisma or '?'}"]
                if rule
                else ["Edit", span(".unseen")[f" {patron.name}"]]
            ],
        ],
        div(".groups")[rows] if rows else p(".when")["No followers yet."],
    ]


def results(rolled: Sequence[tuple[str, Result, bool]]) -> Node:
    """Each name, its roll, and whether they quit. Those who did come first."""
    lines = (
        li(class_=result.band.hue, data_testid="outcome", data_value=result.outcome)[
            div(".row")[
                h3[f"{name}: {'quits' if quits else result.band.headline.lower()}"],
                span(".thrown")[dice.thrown(result.check.dice, result.roll, result.faces)],
            ],
            (quits or not rolled[1:]) and p(".aloud")[result.band.sentence],
            small[arithmetic(result)],
        ]
        for name, result, quits in sorted(rolled, key=lambda each: not each[2])
    )
    return [
        ul(".plain.tested")[lines],
        div(".buttons")[action(Ui.undo)["Undo"], action(Ui.close, style="primary")["Done"]],
    ]


def households(
    patrons: Mapping[str, Patron], followers: Mapping[str, Follower], table: Values, opened: str
) -> list[Node]:
    """Those who serve come first."""
    rows: dict[str, list[Node]] = {key: [] for key in (*patrons, "")}
    for key, each in sorted(followers.items(), key=lambda pair: not pair[1].serving):
        rows[each.patron if each.patron in patrons else ""].append(row(key, each, table, key == opened))
    return [
        household(key, patrons.get(key), own, headed=bool(patrons)) for key, own in rows.items() if key or own
    ]
