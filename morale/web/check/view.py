"""The Check screen: a form, and a dock with the result, the odds and the dice."""

from collections.abc import Collection, Mapping

from htpy import Node, a, details, div, form, h2, nav, p, section, small, span, summary

from morale.core.bands import Effect
from morale.core.check import Check, Term
from morale.core.fields import CIRCUMSTANCES, CREATURE
from morale.core.inputs import Inputs
from morale.core.wording import arithmetic
from morale.engine.head_counts import counts_heads
from morale.engine.registry import game_of, namesakes, own_data, own_ids, preset, tracker_of
from morale.engine.subject import WITH_LEADER, led_fields
from morale.store.links.address import Address
from morale.store.links.quick_check import QuickCheck
from morale.web.check import Do
from morale.web.check.words import told
from morale.web.widgets import dice, odds, panic
from morale.web.widgets.form import chip, control, controls, house_chips, lone
from morale.web.widgets.icons import icon
from morale.web.widgets.parts import Ui, action, bar, edit_game, icon_button, kept, labelled, picker


def screen(
    quick: QuickCheck,
    draft: Mapping[str, str],
    finder: Node,
    saved: tuple[Term, ...] = (),
    *,
    pad: bool = False,
    waiting: str | None = None,
    typed: Collection[str] = (),
    hired: bool = False,
    rolls: Node = None,
    recent: tuple[str, ...] = (),
    sample: bool = True,
) -> Node:
    """`waiting` stands in place of the odds, as while Python loads or the creature lacks a score.

    An error in a field that was `typed` names its label. One in a link names its id too.
    """
    live = waiting is None
    rules, check, bad = quick.rules, quick.check, {error.field for error in quick.errors}
    named = house_chips(rules.house, saved, getattr(quick.situation, rules.house.name), check.method)
    # Where the heads are counted, how many there were comes before how many are lost.
    count = counts_heads(rules) and _subject(quick, "count", draft, bad)
    return div(".split.check", id=f"check-{rules.id}")[
        div(".page")[
            _bar(quick.entry, recent),
            sample and _sample(),
            _procedures(quick.entry, rules.route),
            finder,
            form(data_edit=Ui.set, aria_label="The creature and its circumstances")[
                controls(
                    _as_counted(quick),
                    draft,
                    check.method,
                    scope=rules.id,
                    bad=bad,
                    extra={CREATURE: count or _leader(quick, draft), CIRCUMSTANCES: named},
                    before_folds=_who(quick, draft, bad),
                ),
            ],
            rolls,
            _sums(check) if live and not bad else None,
            _more(quick.entry, rules.route, rules.when),
        ],
        section("#dock.dock", aria_label="Odds and result")[
            div("#result", role="status")[_result(quick, hired)],
            _problems(quick, typed) if bad else odds.odds(check) if live else div(".odds.idle")[waiting],
            dice.pad(Do.total, f"Your {check.dice}", check.dice.totals)
            if pad and not check.certain
            else None,
            _buttons(str(check.dice), pad, bool(check.certain)),
        ],
    ]


@kept
def _bar(entry: str, recent: tuple[str, ...]) -> Node:
    return bar("Morale", "Do they stand or run?", end=picker("check", entry, Ui.rules, recent))


@kept
def other_game(id: str) -> Node:
    """A note on an own game that is not on the referee's list."""
    if not own_data(id) or id in own_ids():
        return None
    note = div("#other-game.row.when")
    if mine := namesakes(id):
        return note["This is another version of your game.", action(Ui.rules, mine[0], "quiet")["Use mine"]]
    return note["This game is not among yours.", action(Do.list_game, style="quiet")["Add it"]]


@kept
def _sample() -> Node:
    return div("#sample")[
        action(Ui.sample, style="quiet")[icon("adventure"), "Try a sample dungeon"],
        icon_button(Do.no_sample, "close", "No sample, thanks"),
    ]


@kept
def _procedures(entry: str, shown: str) -> Node:
    game, fields = preset(entry)
    routes = {"check": "Morale"} | {name: name.capitalize() for name in game_of(game).procedures}
    tabs = (
        a(
            href=str(Address((route, game), fields)),
            aria_current=route == shown and "true",
            data_do=Do.procedure,
            data_arg=route,
        )[name]
        for route, name in routes.items()
    )
    return len(routes) > 1 and nav(".procedures", aria_label="Which roll")[tabs]


def _as_counted(quick: QuickCheck) -> Inputs:
    given = quick.situation
    return given.of(given.changed() | {"losses": quick.losses.value}) if quick.losses else given


def _leader(quick: QuickCheck, draft: Mapping[str, str]) -> Node:
    field = led_fields(quick.rules).get("led")
    if not field or not (draft.get("led") or draft.get("with_leader")):
        return None
    switch = chip(WITH_LEADER.name, WITH_LEADER.label, WITH_LEADER.name in quick.leader)
    return [lone(field, draft.get("led", "")), div(".field")[div(".chips")[switch]]]


def _subject(quick: QuickCheck, name: str, draft: Mapping[str, str], bad: Collection[str]) -> Node:
    subject = quick.subject
    return control(subject.fields[name], subject, draft, quick.check.method, quick.rules.id, name in bad)


def _who(quick: QuickCheck, draft: Mapping[str, str], bad: Collection[str]) -> Node:
    rules, names = quick.rules, ["name"]
    if tracker_of(rules) or rules.route == "reaction":
        if not counts_heads(rules):
            names.append("count")
        if draft.get("hit_points"):
            names.append("hit_points")
    return section("#carry-on.card")[
        [_subject(quick, name, draft, bad) for name in names],
        rules.route == "check" and _start(game_of(rules.id).carries_on),
        quick.losses and p(".aside")[f"Losses follow the count: {quick.losses.reason}."],
    ]


@kept
def _start(game: str) -> Node:
    return action(Do.carry_on, style="wide")[f"Start a {game} with them"]


@kept
def _sums(check: Check) -> Node:
    terms = check.working or check.modifiers
    return bool(terms) and details("#sums.card.fold")[summary["How it adds up"], odds.working(check)]


@kept
def _more(entry: str, route: str, when: str) -> Node:
    game, fields = preset(entry)
    page = str(Address(("rules", game) if route == "check" else ("rules", game, route), fields))
    return div("#check-more.menu")[
        a(href=page, data_do=Do.read_rules, data_arg=page)["Rules and rulings", small[when]],
        edit_game(game),
        action(Ui.copy_link)["Link for a co-referee", small["It shows the score and the dice."]],
        action(Do.reset)["Clear the form"],
    ]


@kept
def _buttons(dice_name: str, pad: bool, idle: bool) -> Node:
    return div("#buttons.buttons")[
        action(Do.pad, id="my-dice", aria_expanded=str(pad).lower(), data_again=pad, disabled=idle)[
            "My dice"
        ],
        action(Do.roll, style="primary", id="roll", data_testid="roll", disabled=idle)[
            "Roll ", span(".aside")[dice_name]
        ],
    ]


def _problems(quick: QuickCheck, typed: Collection[str]) -> Node:
    lines = (labelled(error) if error.field in typed else str(error) for error in quick.errors)
    return div(".problems")[
        div(".error", role="alert", data_testid="error", tabindex="0")[(p[line] for line in lines)],
        action(Do.drop_errors)["Discard"],
    ]


def _result(quick: QuickCheck, hired: bool) -> Node:
    if not (band := quick.band):
        return None
    headline, sentence = band.headline, told(quick, band)[1]
    course, result = quick.course, None if quick.check.certain else quick.result
    reaction: Node = None
    if course and course.reaction:
        name = panic.words(course)[0]
        reaction = [" ", span(data_testid="panic", data_value=course.reaction)[name]]
    return div(class_=["result", band.hue], tabindex="0")[
        result and action(Do.clear, style="close", aria_label="Clear the result")[icon("close")],
        quick.subject.name and p(".who")[quick.subject.name],
        h2[span(data_testid="outcome", data_value=quick.outcome)[headline], reaction],
        p(".aloud")[sentence],
        result
        and div(".thrown")[
            # The total of real dice has no faces to draw, and the words give it.
            bool(result.faces or quick.check.dice.number == 1)
            and dice.thrown(quick.check.dice, result.roll, result.faces),
            p["Rolled ", arithmetic(result)],
            course and quick.rolls.panic_roll and span(".panic-die")[dice.die(6, quick.rolls.panic_roll)],
        ],
        band.then and dice.pad(Do.total, f"Now your {band.then.dice}", band.then.dice.totals, "second"),
        course and quick.victim and panic.details(course, quick.victim),
        odds.working(quick.check)
        if result and (quick.check.modifiers or quick.check.house or quick.check.working[1:])
        else None,
        band.effect is Effect.JOINS
        and (
            p(".aside")["Already hired."]
            if hired
            else action(Do.hire, style="wide onward")["Hire as a follower"]
        ),
        band.effect is Effect.ATTACKS and action(Do.fight, style="wide onward")["Start the fight"],
        action(Ui.show_players, style="quiet with-icon", data_testid="share-players")[
            icon("players"), "Show players"
        ],
    ]
