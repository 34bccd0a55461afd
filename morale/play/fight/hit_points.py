"""The hit points of a group whose number changes."""

from contextlib import suppress
from random import Random

from morale.core.amounts import read_amount
from morale.creatures.creature import MOST_HIT_POINTS
from morale.creatures.hit_dice import parse_hit_dice
from morale.play.fight.state import Spec


def listed(spec: Spec) -> tuple[int, ...]:
    """One number for each creature, or none if they are not counted."""
    return (spec.hit_points + spec.hit_points[-1:] * spec.count_)[: spec.count_]


def for_more(spec: Spec, many: int, rng: Random | None = None) -> tuple[int, ...]:
    """For so many more of its kind: rolled from hit dice if there are dice and `rng`, or else the average."""
    if not (known := listed(spec)):
        return ()
    one_for_all = len(spec.hit_points) == 1 < spec.count_
    if rng and not one_for_all:
        with suppress(ValueError):  # No hit dice were given.
            dice = read_amount(parse_hit_dice(dict(spec.values).get("hit_dice", "")).points)
            return tuple(min(max(dice.roll(rng), 1), MOST_HIT_POINTS) for _ in range(many))
    return ((2 * sum(known) + len(known)) // (2 * len(known)),) * many


def with_more(spec: Spec, many: int, hit_points: tuple[int, ...] = ()) -> Spec:
    """With so many more, who have these hit points or else the average."""
    if not spec.hit_points:
        return spec._replace(count_=spec.count_ + many)
    theirs = listed(spec._replace(count_=many, hit_points=hit_points)) or for_more(spec, many)
    whole = listed(spec) + theirs
    return spec._replace(count_=spec.count_ + many, hit_points=whole if len(set(whole)) > 1 else whole[:1])
