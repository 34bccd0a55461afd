"""The check that is due, and what came of the last one."""

from collections.abc import Iterator, Sequence

from htpy import Element, Node, b, div, h2, h4, li, p, small, span, ul

from morale.core.dice import Dice
from morale.core.wording import plural, signed
from morale.engine.panic import REACTIONS, Course, Reaction
from morale.play.fight import panics
from morale.play.fight.checks import calm, checked
from morale.play.fight.prompts import Prompt
from morale.play.fight.state import Fight, Group, Panic, Verdict
from morale.web.fight import Do
from morale.web.widgets import dice, odds, panic
from morale.web.widgets.parts import HOUSE, action, kept


def ref(group: int, member: int | None) -> str:
    """A button's argument, naming a group or one of its members."""
    return str(group) if member is None else f"{group}.{member}"


@kept
def owed(due: tuple[Prompt, ...], name: str) -> Node:
    """Where members check singly, the odds are the first one's."""
    first = due[0]
    return div(".due")[
        first.member is not None and p(".aside")[f"{len(due)} to check. Next is {name}."],
        odds.odds(first.check, hooks=False),
        first.check.dice.keep_lowest and p(".aside")[f"At disadvantage: {first.check.dice}."],
    ]


def _unrolled(fight: Fight, group: Group) -> list[tuple[Panic, Course]]:
    courses = ((each, panics.course_of(fight, group, each)) for each in panics.followable(fight, group))
    return [(each, course) for each, course in courses if panics.wants_a_die(fight, each, course)]


def wants_dice(fight: Fight, group: Group, prompts: Sequence[Prompt]) -> bool:
    return any(each.triggers for each in prompts) or bool(_unrolled(fight, group))


def real_dice(fight: Fight, group: Group, prompts: Sequence[Prompt], second: Dice | None) -> Iterator[Node]:
    """A pad for the first check that is due, and one for each panic that waits on a die."""
    if first := next((each for each in prompts if each.triggers), None):
        wanted = second or first.check.dice
        whose = "" if first.member is None else f" for {group.name(first.member)}"
        yield dice.pad(
            Do.total, f"{'Now your' if second else 'Your'} {wanted}{whose}", wanted.totals, str(group.id)
        )
    for each, course in _unrolled(fight, group):
        yield group.members[1:] and p(".aside")[f"The panic of {group.name(each.member)}"]
        yield panic.next_die(course, panics.victim(fight, group, each.member), ref(group.id, each.member))


def words(fight: Fight, found: Verdict) -> tuple[str, str]:
    """A result's headline, and its line to read aloud."""
    band, group = fight.band(found.outcome), fight.group(found.group)
    if found.some:
        return f"{found.some} {band.headline.lower()}", f"The rest stand, but not these. {band.sentence}"
    victims = [
        each for each in panics.followable(fight, group) if each.member in checked(group, found.member)
    ]
    if not found.rest or not victims:
        return band.headline, band.sentence
    course = panics.course_of(fight, group, victims[-1])
    if found.member is None and calm(group):
        return band.headline, panic.in_a_group(course, fight.band(found.rest).effect)
    return band.headline, doing(fight, victims[-1], course)[1]


def report(fight: Fight, verdicts: Sequence[Verdict]) -> Element:
    """What has just been rolled, failures first."""

    def one(found: Verdict) -> Node:
        headline, sentence = words(fight, found)
        return li(class_=fight.band(found.outcome).hue)[
            h2[f"{fight.group(found.group).name(found.member)}: {headline.lower()}"],
            p(".aloud")[sentence],
            p(".aside")[found.sums, found.overruled and " (overruled)", found.house and " †"],
        ]

    return div("#report.report", data_back=Do.hide_report)[
        action(Do.hide_report, style="close", aria_label="Put the results away")["×"],
        ul(".plain")[map(one, sorted(verdicts, key=lambda found: fight.band(found.outcome).held))],
    ]


@kept
def _result(id: int, hue: str, said: tuple[str, str], thrown: Node, sums: str, house: bool) -> Node:
    headline, sentence = said
    return div(class_=["result", hue], id=f"result-{id}", tabindex="-1")[
        h4[headline],
        sentence and p(".aloud")[sentence],
        div(".thrown")[thrown, p[sums, house and [" ", HOUSE]]],
    ]


def _offer_death(fight: Fight, group: Group, member: int | None) -> bool:
    nerve, after = group.nerve(member), fight.tracker.passes_offer
    return after is not None and nerve.passes >= after and not nerve.to_the_death and group.standing > 0


def sequels(fight: Fight, group: Group) -> Iterator[Node]:
    """What the last result allows, of a group that checks as one."""
    nerve = group.nerves[0]
    if nerve.last and _offer_death(fight, group, None):
        yield action(Do.to_the_death, group.id)["Declare a fight to the death (house rule)"]
    if nerve.last and nerve.last.rest and nerve.round == fight.round and calm(group):
        yield action(Do.more_panic, group.id)["Roll panic for another"]


@kept
def _line(found: Verdict, headline: str, earlier_round: int, buttons: bool, offer_death: bool) -> Node:
    at = ref(found.group, found.member)
    return li(".row")[
        span[
            found.member is not None and f"#{found.member + 1} ",
            small[f"Round {earlier_round}: {headline.lower()}"]
            if earlier_round
            else [b[headline], p(".aside")[found.sums]],
        ],
        buttons and offer_death and action(Do.to_the_death, at, "quiet")["To the death"],
        buttons and action(Do.ask_overrule, at, "quiet")["Overrule"],
    ]


def result_lines(fight: Fight, group: Group, *, buttons: bool) -> Node:
    lines = [
        _line(
            last,
            fight.band(last.outcome).headline,
            0 if nerve.round == fight.round else nerve.round,
            buttons,
            _offer_death(fight, group, last.member),
        )
        for nerve in group.nerves
        if (last := nerve.last)
    ]
    return lines and ul(".verdicts")[lines]


def results(fight: Fight, group: Group, first: Prompt | None) -> Node:
    """A group's latest roll in full, if it still tells how they stand. Any other is a line."""
    if first and group.fled and (rally := group.failed_rally):
        thrown = dice.thrown(first.check.dice, rally.roll, rally.faces)
        return _result(group.id, "red", ("No rally", "They keep running."), thrown, rally.sums, False)
    last, earlier = group.nerves[0].last, group.nerves[0].round < fight.round
    if not first or not last or group.spec.singly or earlier:
        return result_lines(fight, group, buttons=False)
    band = fight.band(last.outcome)
    if band.held and not group.standing:
        return result_lines(fight, group, buttons=False)
    thrown = dice.thrown(first.check.dice, last.roll, last.faces)
    sums = f"{last.sums} (overruled)" if last.overruled else last.sums
    headline, sentence = words(fight, last)
    # One who panics has a card of their own, just above.
    courses = ((each, panics.course_of(fight, group, each)) for each in panics.followable(fight, group))
    if any(doing(fight, each, course)[1] == sentence for each, course in courses):
        sentence = ""
    return _result(group.id, band.hue, (headline, sentence), thrown, sums, last.house)


def terms(found: Verdict) -> Node:
    """The score and modifiers of a check, as it was rolled."""
    return ul(".working")[
        (
            li[span[label, house and [" ", HOUSE]], b[signed(value) if at else str(value)]]
            for at, (label, value, house) in enumerate(found.terms)
        )
    ]


def doing(fight: Fight, each: Panic, course: Course) -> tuple[str, str, int | None]:
    """A headline, a line to read aloud, and the rounds to go."""
    now, rounds = panics.now(course, fight.round - each.since)
    if now is Reaction.HEART_ATTACK or (each.over and course.saves):
        return *panic.words(course), rounds
    return (
        (*REACTIONS[now][:2], rounds) if isinstance(now, Reaction) else (now.headline, now.sentence, rounds)
    )


def panicking(fight: Fight, group: Group, each: Panic) -> Node:
    if each.over and each.since < fight.round:
        return None
    course = panics.course_of(fight, group, each)
    headline, sentence, rounds = doing(fight, each, course)
    return div(".result.panic.violet", id=f"panic-{group.id}-{each.member}", tabindex="-1")[
        h4[f"{group.name(each.member)}: {headline}"],
        p(".aloud")[sentence],
        rounds and p[b[f"{plural(rounds, 'round')} to go"]],
        ul(".story")[(li[line] for line in panic.story(course))],
    ]
