"""A group's row: one height whatever happens, so that Kill never moves."""

from collections.abc import Iterator
from typing import NamedTuple

from htpy import Node, b, div, h3, p, small, span
from markupsafe import Markup

from morale.core.bands import Effect
from morale.core.wording import base, percent, plural
from morale.engine import panic
from morale.play.fight import panics
from morale.play.fight.aftermath import fates
from morale.play.fight.casualties import WOUND_WORDS
from morale.play.fight.checks import reasons
from morale.play.fight.problems import problem
from morale.play.fight.prompts import Prompt, checks_end, led_value
from morale.play.fight.state import LEAVES, MOST_PIPS, Fight, Group, Panic, Side, Status
from morale.web.fight import Do
from morale.web.fight.check_view import doing, ref
from morale.web.fight.pips import pip
from morale.web.widgets.parts import Ui, action, kept


class Word(NamedTuple):
    """A part of a row's second line, perhaps with a page hook and its value."""

    text: str
    hook: str | None = None
    value: str | None = None
    hue: str | None = None
    hidden: bool = False


class Button(NamedTuple):
    """What stands beside Kill."""

    do: Do | Ui
    arg: str
    label: str
    note: str = ""
    owed: bool = False


def tags(fight: Fight, group: Group, first: Prompt) -> list[str]:
    spec, nerve, check = group.spec, group.nerves[0], first.check
    found: list[str] = (
        [spec.role]
        if spec.role in ("leader", "follower") and not spec.name.lower().endswith(spec.role)
        else []
    )
    led = spec.role != "leader" and led_value(fight, group) is not None
    found.append(f"{' '.join(base(check)).lower()}{' with the leader' if led else ''}")
    found += [group.reaction.headline.lower()] if group.reaction else []
    if check.dice.keep_lowest:
        found.append("disadvantage")
    if check.fixed:
        found.append(check.fixed.label.lower())
    elif spec.singly:
        found.append("one by one")
    elif checks_end(fight, nerve):
        if not nerve.last or fight.band(nerve.last.settled).effect is not Effect.LAST_STAND:
            found.append("fights to the end")
    elif nerve.passes:
        found.append({1: "held once", 2: "held twice"}.get(nerve.passes, f"held {nerve.passes} times"))
    found += [
        fight.tracker.flags[id].label.lower().removesuffix(" this round") for id in fight.flags_now(spec)
    ]
    if check.house:
        found.append("house rules")
    # These come first, since a long line is cut short.
    return [word for word, applies in (("hidden", spec.hidden), ("ran before", group.ran)) if applies] + found


def _panic(fight: Fight, group: Group, each: Panic) -> tuple[Word, Button | None]:
    course = panics.course_of(fight, group, each)
    headline, _, rounds = doing(fight, each, course)
    text = f"#{each.member + 1} {headline.lower()}" if group.members[1:] else headline
    text += f", {plural(rounds, 'round')}" if rounds else ""
    text = text if course.reaction else "die to roll"
    word = Word(text, course.reaction and "panic", course.reaction, "violet")
    if not course.needs or not panics.wants_a_die(fight, each, course):
        return word, None
    what = {"panic_roll": "panic", "saves": "save"}.get(course.needs, "rounds")
    return word, Button(
        Ui.panic_roll, ref(group.id, each.member), "Roll", f"{what} d{panic.die_for(course.needs).high}", True
    )


def _results(fight: Fight, group: Group) -> list[Word]:
    """Those of this round, and any that still holds sway."""
    words = []
    for nerve in group.nerves:
        if (last := nerve.last) and (nerve.round == fight.round or fight.stance(group, last.member)):
            band = fight.band(last.outcome)
            who = f"#{last.member + 1}" if last.member is not None else last.some
            words.append(
                Word(
                    f"{who} {band.headline.lower()}" if who else band.headline,
                    "outcome",
                    last.outcome,
                    band.hue,
                    # "Standing firm" is no longer true of those who have since fallen.
                    hidden=not group.standing and band.effect not in LEAVES,
                )
            )
    return words


def _ending(group: Group, said: list[Word]) -> list[Word]:
    lone, told = len(group.members) == 1, any(word.hook == "outcome" and not word.hidden for word in said)
    if not group.fled and any(group.members[at] == Status.FLED for at in group.sent):
        return [Word("sent on"), Word("" if lone else fates([group]))]
    if lone and told and not group.sent and group.members in (Status.FLED, Status.SURRENDERED):
        return []
    return [Word(fates([group]).removeprefix("1 " if lone else ""))]


def can_rally(group: Group, prompts: list[Prompt]) -> bool:
    return bool(prompts and group.fled) and not prompts[0].check.certain


def _count(group: Group) -> str:
    """How many stand, or how a lone creature fares."""
    if len(group.members) != 1:
        return f"{group.standing} of {len(group.members)}"
    if points := _own_points(group):
        left = f"{max(points[0], 0)} of " if points[0] < points[1] else ""
        return "" if group.standing else f"{left}{points[1]} hp"  # Its pip has them while it stands.
    return WOUND_WORDS[group.wound] if group.wound and group.standing else ""


def _own_points(group: Group) -> tuple[int, int] | None:
    return group.hit_points(0) if len(group.members) == 1 and group.status(0) is not Status.SLAIN else None


def _with_state(fight: Fight, group: Group, prompts: list[Prompt], words: list[Word]) -> list[Word]:
    """The words of a group that owes no check."""
    if not group.standing:
        return words + _ending(group, words)
    if not prompts and (found := problem(fight, group)):
        return [Word(found, hue="owed"), *words]
    if prompts and Status.UP in group.members:
        return [*words, *map(Word, tags(fight, group, prompts[0]))]
    return words


def _news(fight: Fight, group: Group, prompts: list[Prompt]) -> tuple[list[Word], Button | None]:
    """What a row says under the name, and the button for any roll that is owed."""
    due, button = [each for each in prompts if each.triggers], None
    words = _results(fight, group) if group.spec.singly or not due else []
    if group.failed_rally and group.fled and not due:
        words.insert(0, Word("no rally", hue="red"))
    for each in reversed(panics.followable(fight, group)):
        if not each.over or each.since == fight.round:
            word, owed = _panic(fight, group, each)
            words.insert(0 if word.hook else len(words), word)
            button = owed or button
    if not due:
        return _with_state(fight, group, prompts, words), button
    why = reasons(tuple(t for each in due for t in each.triggers)).lower()
    if why == "first death" and group.standing == len(group.members):
        why = "a death on their side"
    label, odds = f"Roll {len(due)}" if due[1:] else "Roll", f"holds {percent(due[0].check.hold_chance)}"
    return [Word(why, hue="owed"), *words], Button(Do.roll, str(group.id), label, odds, True)


def _buttons(group: Group, prompts: list[Prompt]) -> Iterator[Markup]:
    id = str(group.id)
    if group.standing:
        if points := _own_points(group):
            yield pip(group.id, 0, group.status(0), points, group.name())
        if len(group.members) > MOST_PIPS:
            yield _beside(Button(Do.creature, id, "Losses"))
        yield _kill(group.id, group.side)
        return
    if can_rally(group, prompts):
        yield _beside(Button(Do.ask_rally, id, "Rally"))
    if group.prisoners:
        yield _beside(Button(Do.prisoners, id, "Prisoners" if group.prisoners[1:] else "Prisoner"))


def row(fight: Fight, group: Group, prompts: list[Prompt], is_open: bool) -> Node:
    words, owed = _news(fight, group, prompts)
    buttons = (*([_beside(owed)] if owed else []), *_buttons(group, prompts))
    called, stands = (group.spec.name, group.tag), group.standing > 0
    return _row(group.id, called, _count(group), tuple(words), group.spec.line, buttons, stands, is_open)


@kept
def _beside(button: Button) -> Node:
    do, arg, label, note, owed = button
    return action(do, arg, "beside primary" if owed else "beside", data_testid=do is Do.roll and "roll")[
        label, note and small[note]
    ]


@kept
def _kill(id: int, side: Side) -> Node:
    """Foes fall several to a blow. A second tap on the party's is more likely a slip."""
    # Without an id, patching would turn this button, and its focus, into a Roll that appears before it.
    kill = action(Do.slay, id, "kill", id=f"kill-{id}", data_testid="slay", data_repeat=side == "foes")
    return kill["Kill"]


@kept
def _row(
    id: int,
    called: tuple[str, str],
    count: str,
    words: tuple[Word, ...],
    line: str,
    buttons: tuple[Markup, ...],
    stands: bool,
    is_open: bool,
) -> Node:
    """A long name is cut short, but never the letter that tells it from its twin."""
    name, tag = called
    said = (
        span(class_=hue, data_testid=hook, data_value=value, hidden=hidden)[text]
        for text, hook, value, hue, hidden in sorted(words, key=lambda word: word.hidden)
        if text
    )
    return div(class_=["group-row", not stands and "finished"])[
        h3[
            action(Do.open, id, "opener", aria_expanded=str(is_open).lower())[
                span(".title")[b[name], tag and [" ", b(".twin")[tag]], " ", span(".standing")[count]],
                " ",
                small[[[each, " "] for each in said]],
            ]
        ],
        buttons,
        line and p(".stat-line", data_testid="stat-line")[line],
    ]
