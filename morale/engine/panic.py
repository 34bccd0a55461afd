"""The panic table: what follows when a `bx` check fails on a natural 12."""

from enum import StrEnum
from random import Random
from typing import Annotated, NamedTuple

from morale.core.bands import Band, Effect, Outcome
from morale.core.errors import FieldError
from morale.core.fields import Number, Numbers, Roll, Ruling
from morale.core.inputs import Inputs
from morale.creatures.hit_dice import HitDice

__all__ = ["Course", "Reaction", "Rolls", "Victim", "follow", "roll_next"]


class Reaction(StrEnum):
    """In the order of the d6."""

    BOLT = "bolt"
    COWER = "cower"
    HYSTERICS = "hysterics"
    FAINT = "faint"
    BERSERK = "berserk"
    HEART_ATTACK = "heart_attack"


PANIC = Band(None, Outcome.PANIC, "Panic!", "Terror takes hold.", Effect.PANICS, "violet")
# What the rest of a group do meanwhile.
THE_REST = {
    Effect.FLEES: "turn and run",
    Effect.SURRENDERS: "beg for mercy",
    Effect.LAST_STAND: "fight to the end",
}
# Headline, what an onlooker sees, and the rule.
REACTIONS = {
    Reaction.BOLT: (
        "Bolting",
        "They bolt from the danger by the straightest way.",
        "Runs by the straightest way; cowers instead if cornered.",
    ),
    Reaction.COWER: ("Cowering", "They huddle on the ground, as small as they can be.", "Huddles."),
    Reaction.HYSTERICS: (
        "In hysterics",
        "They fall into a fit of shrieks and sobs.",
        "A save against spells ends the fit. Faints if it has not ended within 1d6 rounds.",
    ),
    Reaction.FAINT: ("In a faint", "Their eyes roll up, and they drop.", "Out for 1d12 rounds, then wakes."),
    Reaction.BERSERK: (
        "Berserk",
        "They lash out wildly at friend and foe alike.",
        "Attacks anyone at +1 for 1d6 rounds, then faints.",
    ),
    Reaction.HEART_ATTACK: (
        "Heart attack",
        "They stagger, clutching at their chest.",
        "Saves against death or has a heart attack, with effects of your choosing.",
    ),
}

# The least hit dice of each column, then the saves against death and spells. 1-1 counts as under one die.
SAVES = (
    (0, 14, 18),
    (1, 12, 16),
    (4, 10, 14),
    (7, 8, 12),
    (10, 6, 10),
    (13, 4, 8),
    (16, 2, 6),
    (19, 2, 4),
    (22, 2, 2),
)

SAVE_EACH_ROUND = Ruling(
    "Hysterics allows one save each round.", "The table sets a time limit but not how often to save."
)
STILL_BROKEN = Ruling(
    "Whoever makes the save, or wakes, has still lost morale and takes the ordinary failure.",
    "The check was failed; the table only says what happens first.",
)
ONE_PANICS = Ruling(
    "In a group one member panics and the rest take the ordinary failure. You may roll for more.",
    "The table describes one character, while a group checks as one.",
)
RULINGS = (SAVE_EACH_ROUND, STILL_BROKEN, ONE_PANICS)


class Victim(NamedTuple):
    """What the table needs to know. `ordinary` is how this creature fails when it does not panic."""

    hit_dice: HitDice
    cornered: bool
    ordinary: str


class Rolls(Inputs):
    """The dice of one panic, as far as they have been rolled."""

    panic_roll: Annotated[int | None, Roll("Panic die", 1, 6)] = None
    panic_rounds: Annotated[int | None, Roll("Rounds until they faint", 1, 6)] = None
    saves: Annotated[tuple[int, ...], Numbers("Save", 1, 20, most=6)] = ()
    faint_rounds: Annotated[int | None, Roll("Rounds in a faint", 1, 12)] = None
    save_target: Annotated[int | None, Number("Save target", 1, 30)] = None


class Stage(NamedTuple):
    """A reaction and the rounds it lasts: None when that is open or not yet rolled."""

    reaction: Reaction
    rounds: int | None = None


class Course(NamedTuple):
    """How a panic runs, as far as the dice tell.

    `needs` names the next field of `Rolls` to roll. `then` is the outcome once the creature comes to its
    senses; it is None while dice are missing, and for one who bolts, cowers or has a heart attack.
    """

    stages: tuple[Stage, ...] = ()
    needs: str | None = None
    then: str | None = None
    save_target: int | None = None
    saves: tuple[int, ...] = ()

    @property
    def reaction(self) -> Reaction | None:
        return self.stages[0].reaction if self.stages else None


def save_target(hit_dice: HitDice, reaction: Reaction) -> int:
    dice = 0 if hit_dice.dice == 1 and hit_dice.bonus < 0 else hit_dice.dice
    _, death, spells = next(row for row in reversed(SAVES) if dice >= row[0])
    return death if reaction is Reaction.HEART_ATTACK else spells


def follow(victim: Victim, rolls: Rolls) -> Course:
    """Follow the table as far as `rolls` go."""
    if rolls.panic_roll is None:
        return Course(needs="panic_roll")
    reaction = tuple(Reaction)[rolls.panic_roll - 1]
    target = rolls.save_target or save_target(victim.hit_dice, reaction)
    match reaction:
        case Reaction.BOLT | Reaction.COWER:
            return Course((Stage(Reaction.COWER if victim.cornered else reaction),))
        case Reaction.FAINT:
            return _faint(Course(), victim, rolls)
        case Reaction.HEART_ATTACK:
            course = Course((Stage(reaction),), save_target=target, saves=rolls.saves[:1])
            if not rolls.saves:
                return course._replace(needs="saves")
            saved = rolls.saves[0] >= target
            return course._replace(stages=(Stage(reaction, 0),), then=victim.ordinary) if saved else course
    course = Course((Stage(reaction, rolls.panic_rounds),))
    if rolls.panic_rounds is None:
        return course._replace(needs="panic_rounds")
    if reaction is Reaction.HYSTERICS:
        saves = rolls.saves[: rolls.panic_rounds]
        for tries, save in enumerate(saves, 1):
            if save >= target:
                return Course((Stage(reaction, tries),), None, victim.ordinary, target, saves[:tries])
        course = course._replace(save_target=target, saves=saves)
        if len(saves) < rolls.panic_rounds:
            return course._replace(needs="saves")
    return _faint(course, victim, rolls)


def _faint(before: Course, victim: Victim, rolls: Rolls) -> Course:
    course = before._replace(stages=(*before.stages, Stage(Reaction.FAINT, rolls.faint_rounds)))
    if rolls.faint_rounds is None:
        return course._replace(needs="faint_rounds")
    return course._replace(then=victim.ordinary)


def die_for(needs: str) -> Roll:
    """The one die that `Course.needs` asks for."""
    field = Rolls.fields[needs]
    assert isinstance(field, Number)
    return Roll(field.label, field.low, field.high).named(needs)


def die_words(name: str, face: str) -> str:
    """One of the `Rolls` for a log, as in `panic die 3` or `2 rounds until they faint`."""
    label = Rolls.fields[name].label.lower()
    if not name.endswith("rounds"):
        return f"{label} {face}"
    return f"{face} {label.replace('rounds', 'round') if face == '1' else label}"


def with_target(rolls: Rolls, target: object) -> Rolls:
    return Rolls.of(rolls.changed() | {"save_target": target})


def with_die(victim: Victim, rolls: Rolls, face: object) -> Rolls:
    """Adds the die that the panic needs next."""
    if not (needs := follow(victim, rolls).needs):
        return rolls
    die = die_for(needs)
    if (face := die.read(face)) is None:
        raise FieldError(needs, f"Type the d{die.high} first: {die.takes}.")
    return Rolls.of(rolls.changed() | {needs: (*rolls.saves, face) if needs == "saves" else face})


def without_last(rolls: Rolls) -> Rolls:
    """Takes back the latest die."""
    kept = rolls.changed()
    last = next(
        (name for name in ("faint_rounds", "saves", "panic_rounds", "panic_roll") if name in kept), None
    )
    if last == "saves":
        return Rolls.of(kept | {last: rolls.saves[:-1]})
    return Rolls.of(kept | {last: None}) if last and last != "panic_roll" else Rolls()


def roll_next(victim: Victim, rolls: Rolls, rng: Random | None = None) -> Rolls:
    """Roll the next die and the durations that follow. Stops before a further save: that is a new round."""
    rng = rng or Random()
    needs = follow(victim, rolls).needs
    while needs:
        rolls = with_die(victim, rolls, rng.randint(1, die_for(needs).high))
        if (needs := follow(victim, rolls).needs) == "saves":
            break
    return rolls
