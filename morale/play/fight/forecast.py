"""The chance that a group breaks, found by playing the fight on with its own events."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from morale.core.bands import Effect
from morale.play.fight.casualties import Mark, Wounded, pick
from morale.play.fight.checks import Checks, verdict
from morale.play.fight.prompts import checks_end, prompt, scene, tally, unanswered
from morale.play.fight.roster import Edit
from morale.play.fight.state import STANDING, Fight, Group, Status


class Stop(NamedTuple):
    """The chance that the first failed check comes after so many more losses."""

    losses: int
    chance: Fraction


NEVER = Fraction(0)


class _Run:
    """A fight played on, with a group that checks as one and has passed every check so far."""

    def __init__(self, fight: Fight, group: Group, hit_points: tuple[int, ...]) -> None:
        spec = group.spec._replace(singly=False, hit_points=hit_points)
        self.fight = fight if spec == group.spec else Edit(group.id, spec).apply(fight)[0]
        self.id, self.steady, self.over = group.id, Fraction(1), False

    @property
    def group(self) -> Group:
        return self.fight.group(self.id)

    def do(self, event: Mark | Wounded | Checks) -> None:
        self.fight = event.apply(self.fight)[0]

    def check(self) -> Fraction:
        """Passes the check that is due, if one is. Returns the chance that they break at it instead."""
        owed, breaks = prompt(self.fight, self.group), NEVER
        check = owed.check
        if owed.triggers:
            breaks = self.steady * (1 - check.hold_chance)
            self.steady *= sum(chance for band, chance in check.chances() if band.effect is Effect.HOLDS)
        if owed.triggers and self.steady:
            # Every pass leaves the fight the same, so one stands for all.
            roll = next(roll for roll in check.dice.totals if check.band(roll).effect is Effect.HOLDS)
            self.do(Checks((verdict(self.fight, owed, check.resolve(roll)),)))
        self.over = not self.steady or bool(check.certain) or checks_end(self.fight, self.group.nerves[0])
        return breaks


def _quiet(fight: Fight, group: Group, doomed: Iterable[int]) -> Iterator[None]:
    """Yields for each of these deaths in turn, until one would call a check.

    Playing a death costs as much as the whole fight is large. This only moves the counts that a trigger sees.
    """
    seen, members = scene(fight, group, None), group.members
    side, ranks = seen.side, seen.ranks
    in_ranks = group.spec.role not in ("leader", "replaced")
    for slain, member in enumerate(doomed, 1):
        members = members[:member] + Status.SLAIN + members[member + 1 :]
        seen = seen._replace(
            group=tally(members),
            side=side._replace(slain=side.slain + slain),
            ranks=ranks._replace(slain=ranks.slain + slain) if in_ranks else ranks,
        )
        if unanswered(fight, members, group.nerves[0], seen):
            return
        yield


def by_losses(fight: Fight, group: Group) -> Iterator[Stop]:
    """Its members are slain one by one, and nothing else changes. A step at a time, so that a tap need not wait."""
    if not group.standing:
        return
    run, doomed = _Run(fight, group, group.spec.hit_points), pick(group, STANDING, group.standing)[:-1]
    yield Stop(0, run.check())
    losses = 0
    while losses < len(doomed) and not run.over:
        played = losses
        # The first death is always played, since it also dates the group's losses.
        for _ in _quiet(run.fight, run.group, doomed[played:]) if played else ():
            losses += 1
            yield Stop(losses, NEVER)
        if losses < len(doomed):
            losses += 1
            run.do(Mark(group.id, doomed[played:losses], Status.SLAIN))
            yield Stop(losses, run.check())


def by_wounds(fight: Fight, group: Group) -> Iterator[Stop]:
    """A lone creature is worn down, and nothing else changes."""
    run, now = _Run(fight, group, ()), group.wound_of(0)
    for blows, wound in enumerate([now, *(each for each in fight.tracker.wounds if each > now)]):
        run.do(Wounded(group.id, wound))
        yield Stop(blows, run.check())
        if run.over:
            return


def total(stops: Iterable[Stop]) -> Fraction:
    return sum((stop.chance for stop in stops), Fraction(0))
