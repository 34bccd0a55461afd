"""The check that is due, and what came of the last one."""

from collections.abc import Sequence

from htpy import Element, Node, b, details, div, h2, h4, li, p, small, span, summary, ul

from morale.core.bands import Band
from morale.core.dice import Dice
from morale.core.wording import plural, signed
from morale.engine.panic import PANIC, REACTIONS, THE_REST, Course, Reaction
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


def folded(title: str, content: Node) -> Node:
    return details(".ruling.sum-fold")[summary[title], content]


@kept
def owed(due: tuple[Prompt, ...], name: str, second: Dice | None) -> Node:
    """Where members check singly, the odds and the real dice are the first one's."""
    first = due[0]
    wanted = second or first.check.dice
    return div(".due")[
        first.member is not None and p(".aside")[f"{len(due)} to check. Next is {name}."],
        odds.odds(first.check, hooks=False),
        dice.pad(Do.total, f"{'Now' if second else 'Or'} your {wanted}", wanted.totals, str(first.group)),
        bool(
            first.check.modifiers
            or first.check.house
            or first.check.working[1:]
            or first.check.dice.keep_lowest
        )
        and odds.working(first.check, first.reasons),
        div(".buttons")[
            action(Do.wave_off, first.group)["Wave off"],
            action(Do.edit, first.group, value="modifiers", aria_label=f"Adjust the check of {name}")[
                "Adjust"
            ],
        ],
    ]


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
    sentence = doing(fight, victims[-1], panics.course_of(fight, group, victims[-1]))[1]
    if found.member is None and calm(group):
        sentence = (
            f"Terror seizes one of them. {sentence} The rest {THE_REST[fight.band(found.rest).effect]}."
        )
    return band.headline, sentence.replace(f" {PANIC.sentence}", "")


def report(fight: Fight, verdicts: Sequence[Verdict]) -> Element:
    """What has just been rolled, failures first."""

    def one(found: Verdict) -> Node:
        headline, sentence = words(fight, found)
        return li(class_=fight.band(found.outcome).hue)[
            h2[f"{fight.group(found.group).name(found.member)}: {headline.lower()}"],
            p(".aloud")[sentence],
            p(".aside")[found.sums, found.overruled and " (overruled)", found.house and " †"],
        ]

    return div("#report.report")[
        action(Do.hide_report, style="close", aria_label="Put the results away")["×"],
        ul(".plain")[map(one, sorted(verdicts, key=lambda found: fight.band(found.outcome).held))],
    ]


@kept
def result(
    found: Verdict, band: Band, said: tuple[str, str], thrown: Node, offer_death: bool, more_panic: bool
) -> Node:
    headline, sentence = said
    terms = [
        li[span[label, house and [" ", HOUSE]], b[signed(value) if at else str(value)]]
        for at, (label, value, house) in enumerate(found.terms)
    ]
    at = ref(found.group, found.member)
    return div(class_=["result", band.hue], id=f"result-{found.group}", tabindex="-1")[
        div(".row")[
            h4[headline],
            action(Do.ask_overrule, at, "quiet")["Overrule"],
        ],
        p(".aloud")[sentence],
        div(".thrown")[
            thrown, p[found.sums, found.overruled and " (overruled)", found.house and [" ", HOUSE]]
        ],
        terms[1:] and folded("Working", ul(".working")[terms]),
        offer_death and action(Do.to_the_death, at, "wide")["Declare a fight to the death (house rule)"],
        more_panic and action(Do.more_panic, found.group, "wide")["Roll panic for another"],
    ]


def _offer_death(fight: Fight, group: Group, member: int | None) -> bool:
    nerve, after = group.nerve(member), fight.tracker.passes_offer
    return after is not None and nerve.passes >= after and not nerve.to_the_death and group.standing > 0


@kept
def _line(found: Verdict, headline: str, earlier_round: int, offer_death: bool) -> Node:
    at = ref(found.group, found.member)
    return li(".row")[
        span[
            found.member is not None and f"#{found.member + 1} ",
            small[f"Round {earlier_round}: {headline.lower()}"]
            if earlier_round
            else [b[headline], p(".aside")[found.sums]],
        ],
        offer_death and action(Do.to_the_death, at, "quiet")["To the death"],
        action(Do.ask_overrule, at, "quiet")["Overrule"],
    ]


def results(fight: Fight, group: Group, first: Prompt | None) -> Node:
    """A group's result of this round in full. Any other is a line, so that it can still be overruled."""
    found = [(nerve.last, nerve.round) for nerve in group.nerves if nerve.last]
    if not found:
        return None
    fallen = not group.standing and fight.band(found[0][0].outcome).held
    if not first or group.spec.singly or fallen or found[0][1] < fight.round:
        lines = (
            _line(
                last,
                fight.band(last.outcome).headline,
                0 if round == fight.round else round,
                _offer_death(fight, group, last.member),
            )
            for last, round in found
        )
        return ul(".verdicts")[lines]
    last = found[0][0]
    thrown = dice.thrown(first.check.dice, last.roll, last.faces)
    return result(
        last,
        fight.band(last.outcome),
        words(fight, last),
        thrown,
        _offer_death(fight, group, None),
        bool(last.rest and calm(group)),
    )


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
        div(".row")[
            h4[f"{group.name(each.member)}: {headline}"],
            action(Do.creature, ref(group.id, each.member), "quiet")["Change"],
        ],
        p(".aloud")[sentence],
        rounds and p[b[f"{plural(rounds, 'round')} to go"]],
        ul(".story")[(li[line] for line in panic.story(course))],
        panics.wants_a_die(fight, each, course)
        and panic.next_die(course, panics.victim(fight, group, each.member), ref(group.id, each.member)),
    ]
