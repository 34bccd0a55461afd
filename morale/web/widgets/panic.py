"""How a panic runs, and the next die it needs."""

from collections.abc import Iterator

from htpy import Node, div, li, small, span, ul

from morale.core.bands import Effect
from morale.core.wording import plural
from morale.engine import panic
from morale.engine.outcomes import SHARED
from morale.engine.panic import REACTIONS, THE_REST, Course, Reaction, Victim
from morale.web.widgets.dice import pad
from morale.web.widgets.parts import Ui, action

# What the one who panics in a group is seen to do.
ONE = {
    Reaction.BOLT: "bolts in terror",
    Reaction.COWER: "huddles on the ground",
    Reaction.HYSTERICS: "falls into a fit of shrieks and sobs",
    Reaction.FAINT: "drops in a faint",
    Reaction.BERSERK: "lashes out at friend and foe alike",
    Reaction.HEART_ATTACK: "staggers, clutching at their chest",
}


def _against(course: Course) -> str:
    return "death" if course.reaction is Reaction.HEART_ATTACK else "spells"


def words(course: Course) -> tuple[str, str]:
    """A headline and a sentence to read aloud, for the first reaction and what any saves made of it."""
    reaction = course.stages[0].reaction
    headline, sentence, _ = REACTIONS[reaction]
    if not course.saves or course.needs == "saves":
        return headline, sentence
    if course.stages[1:]:
        return "Hysterics, then a faint", f"The fit does not pass. {REACTIONS[Reaction.FAINT][1]}"
    if not course.then:
        return headline, "They clutch at their chest and fall."
    passed = "The heart holds" if reaction is Reaction.HEART_ATTACK else "The fit passes"
    return passed, f"{passed}. {SHARED[course.then].sentence}"


def in_a_group(course: Course, rest: Effect) -> str:
    """Two sentences to read aloud: what the one does, and what the rest do."""
    one = ONE[course.stages[0].reaction] if course.stages else "is seized by terror"
    if course.saves and course.needs != "saves":
        one += ", then faints" if course.stages[1:] else ", but recovers" if course.then else ", and falls"
    return f"One of them {one}. The rest {THE_REST[rest]}."


def story(course: Course) -> Iterator[str]:
    """The course so far, a line for each step."""
    for number, (reaction, rounds) in enumerate(course.stages):
        headline, _, rule = REACTIONS[reaction]
        if not rounds:
            yield f"{headline}. {rule}" if number else rule
        elif reaction is Reaction.HYSTERICS and (course.needs == "saves" or course.stages[1:]):
            yield f"Faints unless a save ends the fit within {plural(rounds, 'round')}."
        else:
            how = ", attacking anyone at +1" if reaction is Reaction.BERSERK else ""
            yield f"{f'Then {headline.lower()}' if number else headline} for {plural(rounds, 'round')}{how}."
        if course.save_target and not number:
            for tries, save in enumerate(course.saves, 1):
                which = f"Round {tries} save" if reaction is Reaction.HYSTERICS else "Save"
                made = "made" if save >= course.save_target else "failed"
                yield f"{which}: {save}, needing {course.save_target}: {made}."
    if course.then:
        yield f"Then, morale still lost: {SHARED[course.then].headline.lower()}."


def next_die(course: Course, victim: Victim, arg: str | None = None) -> Node:
    if not course.needs:
        return None
    die = panic.die_for(course.needs)
    name, target = die.label, None
    if course.needs == "saves" and course.save_target:
        name = f"Save against {_against(course)}"
        if course.reaction is Reaction.HYSTERICS:
            name = f"Round {len(course.saves) + 1} save against spells"
        # Fixed once a save is rolled, or it would change what that save did.
        target = None if course.saves else _target(course.save_target, victim, arg)
    return div(".next-die")[
        target,
        action(Ui.panic_roll, arg, "wide")[f"{name}: roll d{die.high}"],
        pad(Ui.panic_die, f"Or your d{die.high}", range(1, die.high + 1), arg),
    ]


def _target(target: int, victim: Victim, arg: str | None) -> Node:
    return div(".row")[
        span["Save target ", small[f"(HD {victim.hit_dice})"]],
        div(".stepper")[
            action(Ui.save_target, arg, value=str(target - 1), aria_label="Lower the save target")["−"],
            span[str(target)],
            action(Ui.save_target, arg, value=str(target + 1), aria_label="Raise the save target")["+"],
        ],
    ]


def details(course: Course, victim: Victim) -> Node:
    return [
        ul(".story")[(li[line] for line in story(course))],
        next_die(course, victim),
        course.stages and action(Ui.panic_undo, style="quiet")["Take back the last die"],
    ]
