"""Events that call, roll, wave off and overrule checks."""

from random import Random
from typing import Annotated, NamedTuple

from morale.core.bands import Effect
from morale.core.check import Result
from morale.core.errors import MoraleError
from morale.core.wording import arithmetic
from morale.engine import panic
from morale.engine.tracker import Trigger
from morale.play.fight import panics
from morale.play.fight.due_checks import after_losses, rearmed
from morale.play.fight.panics import PanicDice
from morale.play.fight.prompts import Prompt, side_scene
from morale.play.fight.state import LEAVES, MOST_GROUPS, MOST_PIPS, Fight, Group, Nerve, Status, Verdict

CALLED = Trigger("called", "Your call")
PASSES, FINAL = (Effect.HOLDS, Effect.HOLDS_TO_THE_END), (Effect.HOLDS_TO_THE_END, Effect.LAST_STAND)


def verdict(fight: Fight, prompt: Prompt, result: Result, rng: Random | None = None) -> Verdict:
    """Records a result. With `rng`, the app rolls on the panic table too."""
    check = result.check
    found = Verdict(
        *(prompt.group, prompt.member, result.outcome, result.roll, result.faces),
        *(arithmetic(result), check.working + check.modifiers, prompt.triggers),
        house=check.house,
    )
    if result.band.effect is not Effect.PANICS:
        return found
    who = panics.victim(fight, fight.group(prompt.group), prompt.member or 0)
    rolls = panic.roll_next(who, panic.Rolls(), rng) if rng else panic.Rolls()
    return found._replace(rest=who.ordinary, panic=panics.pinned(who, rolls))


def reasons(triggers: tuple[Trigger, ...]) -> str:
    return "; ".join(dict.fromkeys(trigger.label for trigger in triggers))


def spend(nerve: Nerve, triggers: tuple[Trigger, ...]) -> Nerve:
    ids = tuple(trigger.id for trigger in triggers if trigger.id != CALLED.id and not trigger.rearmed)
    nerve = nerve._replace(spent=nerve.spent + ids, pending=())
    return rearmed(nerve, {"leader"})._replace(mourned=None) if nerve.mourned else nerve


def checked(group: Group, member: int | None) -> list[int]:
    """Who took the last check."""
    stood = group.nerve(member).before[: len(group.members)]
    return [at for at, status in enumerate(stood) if status == Status.UP and member in (None, at)]


def calm(group: Group) -> list[int]:
    """Those who took the group's last check and have neither panicked nor fallen."""
    panicked = {each.member for each in group.panics}
    fallen = (Status.SLAIN, Status.DISABLED)
    return [at for at in checked(group, None) if at not in panicked and group.members[at] not in fallen]


def _carry_out(fight: Fight, group: Group, found: Verdict) -> tuple[Fight, list[str]]:
    """Does to those who took a check, and still stand, what its outcome says."""
    fight = fight.telling(found.outcome).telling(found.settled)
    nerve, band = group.nerve(found.member), fight.band(found.settled)
    service = fight.tracker.service
    of_loyalty = group.spec.role == "follower" and service and service.replaces_morale
    nerve = nerve._replace(
        last=found,
        passes=nerve.passes + (band.effect in PASSES and not of_loyalty),
        to_the_death=nerve.to_the_death or band.effect in FINAL,
    )
    who = [at for at in checked(group, found.member) if group.members[at] == Status.UP]
    who = who[-found.some :] if found.some else who
    members = list(group.members)
    for at in who:
        members[at] = LEAVES.get(band.effect, Status.UP)
    fight = fight.with_group(group.with_nerve(found.member, nerve)._replace(members="".join(members)))
    if not found.rest or not who:
        return fight, []
    fight, lines = PanicDice(group.id, who[-1], found.panic).apply(fight)
    return fight, [*lines, f"The rest: {band.headline.lower()}."] if len(who) > 1 else lines


class Checks(NamedTuple):
    """Checks rolled together are all judged on the fight as it was, at the odds that were shown."""

    verdicts: Annotated[tuple[Verdict, ...], range(1, MOST_GROUPS * MOST_PIPS + 1)]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        before, lines = fight, []
        for found in self.verdicts:
            group = fight.group(found.group)._replace(failed_rally=None)
            nerve = spend(group.nerve(found.member), found.triggers)
            checks = 1 + (nerve.checks if nerve.round == fight.round else 0)
            nerve = nerve._replace(round=fight.round, checks=checks, before=group.members)
            if fight.tracker.counts_heads:
                nerve = nerve._replace(heads=side_scene(before, group.side).heads)
            fight, said = _carry_out(fight, group.with_nerve(found.member, nerve), found)
            headline = fight.band(found.outcome).headline.lower().rstrip("!")
            why = reasons(found.triggers).lower()
            lines += [
                f"{group.name(found.member)}: {headline} ({why}; {found.sums}{'; house rules' * found.house}).",
                *said,
            ]
        return after_losses(before, fight), lines


class Overrule(NamedTuple):
    group: int
    member: int | None
    outcome: str
    # How many it befalls, if not all.
    some: int | None = None

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)._replace(failed_rally=None)
        nerve = group.nerve(self.member)
        if not (last := nerve.last):
            raise MoraleError("There is no result to overrule.")
        old, who = fight.band(last.settled).effect, checked(group, self.member)
        panicked = {each.member for each in group.panics if each.member in who}
        for at in who:
            if at in panicked or group.members[at] == LEAVES.get(old):
                group = group.with_status(at, Status.UP)
        nerve = nerve._replace(
            passes=max(nerve.passes - (old in PASSES), 0),
            to_the_death=nerve.to_the_death and old not in (*FINAL, *PASSES),
        )
        group = group.with_nerve(self.member, nerve)
        group = group._replace(panics=tuple(each for each in group.panics if each.member not in panicked))
        new = fight.band(self.outcome)
        rest = panics.victim(fight, group, self.member or 0).ordinary if new.effect is Effect.PANICS else None
        fight, said = _carry_out(
            fight,
            group,
            last._replace(outcome=self.outcome, rest=rest, panic=(), overruled=True, some=self.some),
        )
        headline = new.headline.lower().rstrip("!")
        headline = f"{self.some} {headline}, and the rest stand" if self.some else headline
        return fight, [f"{group.name(self.member)}: {headline}, by your ruling.", *said]


class Call(NamedTuple):
    group: int

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        nerves = tuple(
            nerve
            if CALLED in nerve.pending or (group.spec.singly and group.members[at] != Status.UP)
            else nerve._replace(pending=(*nerve.pending, CALLED))
            for at, nerve in enumerate(group.nerves)
        )
        return fight.with_group(group._replace(nerves=nerves)), [f"{group.name()}: check called."]


class WaveOff(NamedTuple):
    group: int
    prompts: tuple[tuple[int | None, tuple[Trigger, ...]], ...]

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        for member, triggers in self.prompts:
            group = group.with_nerve(member, spend(group.nerve(member), triggers))
        why = reasons(tuple(trigger for _, triggers in self.prompts for trigger in triggers))
        return fight.with_group(group), [f"{group.name()}: check skipped ({why.lower()})."]


class ToTheDeath(NamedTuple):
    group: int
    member: int | None

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        group = fight.group(self.group)
        group = group.with_nerve(
            self.member, group.nerve(self.member)._replace(to_the_death=True, pending=())
        )
        return fight.with_group(group), [f"{group.name(self.member)}: fighting to the death."]
