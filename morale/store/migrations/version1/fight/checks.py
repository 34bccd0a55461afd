"""The events that called, rolled, waved off and overruled checks."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from morale.store.migrations.version1.fight.due_checks import after_losses
from morale.store.migrations.version1.fight.panics import PanicDice, failure
from morale.store.migrations.version1.fight.state import (
    FLED,
    LEAVES,
    SLAIN,
    SURRENDERED,
    UP,
    Fight,
    Group,
    Nerve,
    Outcome,
    Side,
    Trigger,
    Verdict,
    other,
)
from morale.store.migrations.version1.fight.words import OUTCOMES

CALLED = Trigger("called", "Your call")


def _reasons(triggers: Iterable[Trigger]) -> str:
    return "; ".join(dict.fromkeys(each.label for each in triggers)).lower()


def _spend(nerve: Nerve, triggers: tuple[Trigger, ...]) -> Nerve:
    ids = tuple(each.id for each in triggers if each.id != CALLED.id)
    return nerve._replace(spent=nerve.spent + ids, pending=())


def _checked(group: Group, member: int | None) -> list[int]:
    """Who took the last check."""
    stood = group.nerve(member).before[: len(group.members)]
    return [at for at, status in enumerate(stood) if status == UP and member in (None, at)]


def _heads(fight: Fight, side: Side) -> tuple[int, ...]:
    """The slain and the deserters of that side without its leader, and then of the enemy."""
    ranks = "".join(each.members for each in fight.groups if each.side == side and each.spec.role != "leader")
    counts: list[int] = []
    for members in (ranks, fight.members(other(side))):
        counts += [members.count(SLAIN), members.count(FLED) + members.count(SURRENDERED)]
    return tuple(counts)


def _carry_out(fight: Fight, group: Group, found: Verdict) -> tuple[Fight, list[str]]:
    """Does to those who took a check, and still stand, what its outcome says."""
    nerve, outcome = group.nerve(found.member), found.rest or found.outcome
    nerve = nerve._replace(
        last=found,
        passes=nerve.passes + (outcome == "holds"),
        to_the_death=nerve.to_the_death or outcome == "last_stand",
    )
    who = [at for at in _checked(group, found.member) if group.members[at] == UP]
    members = list(group.members)
    for at in who:
        members[at] = LEAVES.get(outcome, UP)
    fight = fight.with_group(group.with_nerve(found.member, nerve)._replace(members="".join(members)))
    if not found.rest or not who:
        return fight, []
    fight, lines = PanicDice(group.id, who[-1], found.panic).apply(fight)
    if len(who) > 1:
        lines.append(f"The rest: {OUTCOMES[outcome]}.")
    return fight, lines


class Checks(NamedTuple):
    verdicts: Annotated[tuple[Verdict, ...], range(1, 2001)]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        before, lines = fight, []
        for found in self.verdicts:
            group = fight.group(found.group)
            nerve = _spend(group.nerve(found.member), found.triggers)
            checks = 1 + (nerve.checks if nerve.round == fight.round else 0)
            nerve = nerve._replace(round=fight.round, checks=checks, before=group.members)
            if fight.rules == "adnd1e":
                nerve = nerve._replace(heads=_heads(before, group.side))
            fight, said = _carry_out(fight, group.with_nerve(found.member, nerve), found)
            why = f"{_reasons(found.triggers)}; {found.sums}{'; house rules' if found.house else ''}"
            lines += [f"{group.name(found.member)}: {OUTCOMES[found.outcome]} ({why}).", *said]
        return after_losses(before, fight), lines


class Overrule(NamedTuple):
    group: int
    member: int | None
    outcome: Outcome

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        nerve = group.nerve(self.member)
        if not (last := nerve.last):
            raise ValueError("nothing to overrule")
        old, who = last.rest or last.outcome, _checked(group, self.member)
        panicked = {each.member for each in group.panics if each.member in who}
        for at in who:
            if at in panicked or group.members[at] == LEAVES.get(old):
                group = group.with_status(at, UP)
        nerve = nerve._replace(
            passes=nerve.passes - (old == "holds"),
            to_the_death=nerve.to_the_death and old not in ("holds", "last_stand"),
        )
        group = group.with_nerve(self.member, nerve).without_panics(panicked)
        rest = failure(fight, group) if self.outcome == "panic" else None
        ruling = last._replace(outcome=self.outcome, rest=rest, panic=(), overruled=True)
        fight, said = _carry_out(fight, group, ruling)
        return fight, [f"{group.name(self.member)}: {OUTCOMES[self.outcome]}, by your ruling.", *said]


class Call(NamedTuple):
    group: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        for member in group.checkers:
            nerve = group.nerve(member)
            if CALLED not in nerve.pending and (member is None or group.members[member] == UP):
                group = group.with_nerve(member, nerve._replace(pending=(*nerve.pending, CALLED)))
        return fight.with_group(group), [f"{group.name()}: check called."]


class WaveOff(NamedTuple):
    group: int
    prompts: tuple[tuple[int | None, tuple[Trigger, ...]], ...]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        for member, triggers in self.prompts:
            group = group.with_nerve(member, _spend(group.nerve(member), triggers))
        why = _reasons(each for _, triggers in self.prompts for each in triggers)
        return fight.with_group(group), [f"{group.name()}: check waved off ({why})."]


class ToTheDeath(NamedTuple):
    group: int
    member: int | None

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        nerve = group.nerve(self.member)._replace(to_the_death=True, pending=())
        line = f"{group.name(self.member)}: fighting to the death."
        return fight.with_group(group.with_nerve(self.member, nerve)), [line]
