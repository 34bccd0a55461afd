"""Scores of different games, side by side by their chance to hold."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from morale.core.fields import Number
from morale.core.wording import percent, signed
from morale.creatures.creature import Creature
from morale.engine.adoption import EDITIONS, Adoption, lacks_dice, on_dice, printed_morale
from morale.engine.game import Procedure
from morale.engine.registry import NO_FIGHTS, RULE_SETS, game_of, rule_set


def chance(rules: Procedure, score: object) -> Fraction:
    return rules.assess(rules.situation.of({rules.score_field: score})).hold_chance


def every_score(rules: Procedure) -> range:
    field = rules.situation.fields[rules.score_field]
    return range(field.low, field.high + 1) if isinstance(field, Number) else range(0)


def shown(rules: Procedure, score: int) -> str:
    """A score that can be below 0 is a modifier, and has its sign."""
    return signed(score) if every_score(rules).start < 0 else str(score)


def _sources(rules: Procedure, creature: Creature) -> Iterator[tuple[Procedure, int]]:
    for other in (rule_set(id) for id in RULE_SETS if id not in (rules.id, *NO_FIGHTS)):
        if (
            game_of(other.id).printed
            and not (found := game_of(other.id).adopt(creature)).question
            and found.values.get(other.score_field)
        ):
            yield other, int(found.values[other.score_field])


def nearest_score(rules: Procedure, wanted: Fraction) -> int:
    """Where several scores are certain, the least extreme."""
    usual = rules.situation.fields[rules.score_field].default
    return min(every_score(rules), key=lambda each: (abs(chance(rules, each) - wanted), abs(each - usual)))


def _is_likely(rules: Procedure, score: int, asking: Adoption) -> bool:
    """Whether a creature of this game might have the score. A modifier's field takes far more than any has."""
    if rules.usual_scores:
        return score in rules.usual_scores
    if every_score(rules).start >= 0 or rules.assess(rules.situation.of({rules.score_field: score})).fixed:
        return True
    return {rules.score_field: str(score)} in asking.choices.values()


def with_conversion(rules: Procedure, creature: Creature, asking: Adoption) -> Adoption:
    """Offers, and never takes, the score whose chance to hold is nearest to that of the creature's own game."""
    readings = {"": creature}
    if lacks_dice(creature) and not any(_sources(rules, creature)):
        readings = {f" from {dice}": on_dice(creature, dice) for dice in EDITIONS.values()}
    offers, theirs = {}, []
    for reading, read in readings.items():
        for other, score in islice(_sources(rules, read), 1):
            wanted = chance(other, score)
            nearest = nearest_score(rules, wanted)
            if not _is_likely(rules, nearest, asking):
                continue
            offer = (
                f"{shown(rules, nearest)}, a conversion{reading} (holds {percent(chance(rules, nearest))})"
            )
            offers[offer] = {rules.score_field: str(nearest)}
            theirs.append(
                f"{game_of(other.id).printed} {shown(other, score)} holds {percent(wanted)} in {RULE_SETS[other.id]}"
            )
    if not offers:
        return asking
    why = f"Its {theirs[0]}, which is another game."
    if "" not in readings:
        why = f"Its morale, {printed_morale(creature)}, is another game's, for 2d6 or 2d10."
    return asking._replace(
        question=f"{why} Take the nearest score here, pick one, or set it below.",
        choices={**offers, **asking.choices},
    )
