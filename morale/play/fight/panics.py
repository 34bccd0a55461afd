"""Panics, round by round."""

from typing import NamedTuple

from morale.core.bands import Band
from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import plural
from morale.engine import panic
from morale.engine.outcomes import SHARED
from morale.engine.panic import REACTIONS, Course, Reaction
from morale.engine.registry import rule_set
from morale.play.fight.problems import problem
from morale.play.fight.prompts import prompt
from morale.play.fight.state import LEAVES, Fight, Group, Panic, Status


def victim(fight: Fight, group: Group, member: int) -> panic.Victim:
    if not (of := rule_set(fight.rules).victim):
        raise MoraleError("These rules have no panic table.")
    return of(prompt(fight, group, member if group.spec.singly else None).situation)


def rolls_of(each: Panic) -> panic.Rolls:
    return panic.Rolls.of(dict(each.rolls))


def followable(fight: Fight, group: Group) -> list[Panic]:
    """The group's panics that the rules can follow. Any other stands still, as it was last announced."""
    if not group.panics or not rule_set(fight.rules).victim or problem(fight, group):
        return []
    return [
        each
        for each in group.panics
        if dict(each.rolls).keys() <= panic.Rolls.fields.keys() and not panic.Rolls.sift(dict(each.rolls))[1]
    ]


def course_of(fight: Fight, group: Group, each: Panic) -> Course:
    """What has been announced stands, whatever has changed since."""
    who = victim(fight, group, each.member)
    if each.doing in (Reaction.BOLT, Reaction.COWER):
        who = who._replace(cornered=each.doing == Reaction.COWER)
    return panic.follow(who._replace(ordinary=each.doing) if each.doing in SHARED else who, rolls_of(each))


def wants_a_die(fight: Fight, each: Panic, course: Course) -> bool:
    """A fit allows one save a round."""
    return (
        not each.over
        and bool(course.needs)
        and (course.needs != "saves" or len(course.saves) <= fight.round - each.since)
    )


def now(course: Course, elapsed: int) -> tuple[Reaction | Band, int | None]:
    """What the creature is doing so many rounds on, and for how many more."""
    if course.then and course.saves and len(course.stages) == 1:
        return SHARED[course.then], None
    for reaction, rounds in course.stages:
        if rounds is None or elapsed < rounds:
            return reaction, rounds and rounds - elapsed
        elapsed -= rounds
    return SHARED[course.then] if course.then else course.reaction or panic.PANIC, None


def _status(doing: Reaction | Band, course: Course) -> tuple[Status, bool]:
    """The creature's status, and whether the panic has run its course."""
    if doing is Reaction.BOLT:
        return Status.FLED, True
    if doing is Reaction.FAINT:
        return Status.DISABLED, False
    if doing is Reaction.HEART_ATTACK and course.saves:
        return Status.DISABLED, True
    if isinstance(doing, Band) and doing is not panic.PANIC:
        return LEAVES.get(doing.effect, Status.UP), True
    return Status.PANICKING, False


def advance(fight: Fight, id: int, each: Panic) -> tuple[Fight, list[str]]:
    """Brings one panic up to the present, and says what changed."""
    group = fight.group(id)
    course = course_of(fight, group, each)
    doing, rounds = now(course, fight.round - each.since)
    status, over = _status(doing, course)
    name, lines = group.name(each.member), []
    old = next((other for other in group.panics if other.member == each.member), None)
    if course.saves and course.save_target and (not old or rolls_of(old).saves != course.saves):
        made = "made" if course.saves[-1] >= course.save_target else "failed"
        lines.append(f"{name}: save {course.saves[-1]}, needing {course.save_target}: {made}.")
    if isinstance(doing, Reaction) and (doing != each.doing or over):
        lasts = f" for {plural(rounds, 'round')}" if rounds and doing is not Reaction.HYSTERICS else ""
        lines.append(f"{name}: {REACTIONS[doing][0].lower()}{lasts}.")
    elif isinstance(doing, Band) and over:
        comes = "wakes" if each.doing == Reaction.FAINT else "recovers"
        lines.append(f"{name}: {comes}, morale still lost: {doing.headline.lower()}.")
    others = tuple(other for other in group.panics if other is not old)
    announced = str(doing.outcome if isinstance(doing, Band) else doing)
    panics = tuple(sorted((*others, each._replace(doing=announced, over=over))))
    return fight.with_group(group.with_status(each.member, status)._replace(panics=panics)), lines


def _dice_words(rolls: Values) -> str:
    return ", ".join(panic.die_words(name, face) for name, face in rolls) or "panics"


class PanicDice(NamedTuple):
    """Starts a member's panic, or adds dice to it."""

    group: int
    member: int
    rolls: Values

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        running = (each for each in group.panics if each.member == self.member and not each.over)
        each = next(running, Panic(self.member, fight.round, ()))
        fight, lines = advance(fight, self.group, each._replace(rolls=self.rolls))
        added = tuple(die for die in self.rolls if die not in each.rolls)
        return fight, lines or [f"{group.name(self.member)}: {_dice_words(added)}."]


def pinned(who: panic.Victim, rolls: panic.Rolls) -> Values:
    """Dice to record, with the target that any save was made against."""
    target = {"save_target": str(panic.follow(who, rolls).save_target)} if rolls.saves else {}
    return tuple((rolls.written() | target).items())


class NextRound(NamedTuple):
    """Rolls nothing. A panic's die that is owed stays owed."""

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        fight, lines = fight._replace(round=fight.round + 1), []
        for group in fight.groups:
            for each in followable(fight, group):
                if not each.over:
                    fight, said = advance(fight, group.id, each)
                    lines += said
        return fight, [f"Round {fight.round} begins.", *lines]
