"""B/X's panic table, followed round by round from the dice that were recorded."""

import re
from typing import NamedTuple

from morale.core.wording import plural
from morale.store.migrations.version1.fight.state import (
    DISABLED,
    FLED,
    LEAVES,
    PANICKING,
    UP,
    Fight,
    Group,
    Outcome,
    Panic,
)
from morale.store.migrations.version1.fight.words import OUTCOMES
from morale.store.migrations.version1.shapes import Values, is_on

# In the order of the d6.
REACTIONS = {
    "bolt": "bolting",
    "cower": "cowering",
    "hysterics": "in hysterics",
    "faint": "in a faint",
    "berserk": "berserk",
    "heart_attack": "heart attack",
}
# Each recorded number's words, and the highest that it can be.
DICE = {
    "panic_roll": ("panic die", 6),
    "panic_rounds": ("rounds until they faint", 6),
    "saves": ("save", 20),
    "faint_rounds": ("rounds in a faint", 12),
    "save_target": ("save target", 30),
}
FAILURES = ("flee", "surrender", "last_stand")


def _cornered(group: Group) -> bool:
    return is_on(dict(group.spec.values).get("cornered"))


def failure(fight: Fight, group: Group) -> Outcome:
    """How this group fails when it does not panic."""
    if not _cornered(group):
        return "flee"
    said = dict(group.spec.values).get("prisoners_killed")
    no_mercy = (fight.prisoners_killed and group.side == "foes") if said is None else is_on(said)
    return "last_stand" if no_mercy else "surrender"


def _faces(rolls: Values) -> dict[str, list[int]]:
    faces = {name: [int(face) for face in text.split(",") if face] for name, text in rolls}
    if not all(name in DICE and all(1 <= face <= DICE[name][1] for face in faces[name]) for name in faces):
        raise ValueError("panic dice")
    return faces


def _save_target(group: Group, reaction: str) -> int:
    """For a save that was recorded without its target. Anything but whole dice, and 1-1, is under one die."""
    whole = re.fullmatch(r"(?!1-)(\d+)([+-]\d+)?", dict(group.spec.values).get("hit_dice", "1"))
    against_death = 12 - (int(whole[1]) - 1) // 3 * 2 if whole else 14
    return max(against_death if reaction == "heart_attack" else against_death + 4, 2)


class Course(NamedTuple):
    """How a panic runs, as far as the dice tell."""

    # Each reaction with the rounds that it lasts: None when that is open or not yet rolled.
    stages: list[tuple[str, int | None]]
    # The saves that count, and what they needed.
    saves: list[int]
    target: int = 0

    @property
    def saved(self) -> bool:
        return bool(self.saves) and self.saves[-1] >= self.target

    def after(self, elapsed: int) -> tuple[str | None, int | None]:
        """The reaction so many rounds on, and its rounds left. None once the creature has come to its senses."""
        if not self.saved:
            for reaction, rounds in self.stages:
                if rounds is None or elapsed < rounds:
                    return reaction, rounds and rounds - elapsed
                elapsed -= rounds
        return None, None


def _course(group: Group, each: Panic) -> Course:
    faces = _faces(each.rolls)
    die = {name: rolled[0] for name, rolled in faces.items() if rolled}
    if "panic_roll" not in die:
        return Course([("panic", None)], [])
    reaction, saves = list(REACTIONS)[die["panic_roll"] - 1], faces.get("saves", [])
    target = die.get("save_target") or _save_target(group, reaction)
    rounds, faint = die.get("panic_rounds"), ("faint", die.get("faint_rounds"))
    match reaction:
        case "bolt" | "cower":
            # What has been announced stands, whatever has changed since.
            cornered = each.doing == "cower" if each.doing in ("bolt", "cower") else _cornered(group)
            return Course([("cower" if cornered else reaction, None)], [])
        case "faint":
            return Course([faint], [])
        case "berserk":
            return Course([(reaction, rounds), faint], [])
        case "heart_attack":
            return Course([(reaction, None)], saves[:1], target)
    saves = saves[: rounds or 0]
    tries = next((at for at, save in enumerate(saves, 1) if save >= target), len(saves))
    return Course([(reaction, rounds if len(saves) == rounds else None), faint], saves[:tries], target)


def advance(fight: Fight, id: int, each: Panic) -> tuple[Fight, list[str]]:
    """Brings one panic up to the present, and says what changed."""
    if fight.rules != "bx":
        raise ValueError("no panic table")
    group, lines = fight.group(id), []
    course, name = _course(group, each), group.name(each.member)
    old = next((other for other in group.panics if other.member == each.member), None)
    if course.saves and (not old or _faces(old.rolls).get("saves") != course.saves):
        made = "made" if course.saved else "failed"
        lines.append(f"{name}: save {course.saves[-1]}, needing {course.target}: {made}.")
    doing, rounds = course.after(fight.round - each.since)
    if doing is None:
        doing = each.doing if each.doing in FAILURES else failure(fight, group)
        status, over = LEAVES.get(doing, UP), True
        comes = "wakes" if each.doing == "faint" else "recovers"
        lines.append(f"{name}: {comes}, morale still lost: {OUTCOMES[doing]}.")
    else:
        stricken = doing == "heart_attack" and bool(course.saves)
        status = FLED if doing == "bolt" else DISABLED if stricken or doing == "faint" else PANICKING
        over = stricken or doing == "bolt"
        if doing in REACTIONS and (doing != each.doing or over):
            lasts = f" for {plural(rounds, 'round')}" if rounds and doing != "hysterics" else ""
            lines.append(f"{name}: {REACTIONS[doing]}{lasts}.")
    others = (other for other in group.panics if other is not old)
    panics = tuple(sorted((*others, each._replace(doing=doing, over=over))))
    return fight.with_group(group.with_status(each.member, status)._replace(panics=panics)), lines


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
        added = [f"{DICE[name][0]} {face}" for name, face in self.rolls if (name, face) not in each.rolls]
        return fight, lines or [f"{group.name(self.member)}: {', '.join(added) or 'panics'}."]


def _freed(group: Group, each: Panic) -> Panic:
    """One who cowered only for want of a way out bolts once there is one."""
    bolts = each.doing == "cower" and ("panic_roll", "1") in each.rolls and not _cornered(group)
    return each._replace(doing="") if bolts else each


class NextRound(NamedTuple):
    # The panic dice that the round now ending still needed.
    dice: tuple[PanicDice, ...] = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        lines = []
        for group in fight.groups:
            if group.panics:
                fight = fight.with_group(
                    group._replace(panics=tuple(_freed(group, each) for each in group.panics))
                )
        for dice in self.dice:
            fight, said = dice.apply(fight)
            lines += said
        fight = fight._replace(round=fight.round + 1)
        lines.append(f"Round {fight.round} begins.")
        for group in fight.groups:
            for each in group.panics:
                if not each.over:
                    fight, said = advance(fight, group.id, each)
                    lines += said
        return fight, lines
