"""What a quick check's head counts say of its losses."""

from typing import Any

from morale.engine.ruleset import RuleSet
from morale.engine.tracker import Derived, Scene, Tally


def counted_losses(rules: RuleSet, situation: Any, count: int) -> Derived | None:
    """The losses that a fight would work out for a group of `count`, if worse than those given.

    It applies to a rule set that asks for `losses`, `allies_killed` and `allies_deserted`.
    """
    fields = situation.fields
    if count < 2 or not rules.tracker or not fields.keys() >= {"losses", "allies_killed", "allies_deserted"}:
        return None
    slain, deserted = situation.allies_killed, situation.allies_deserted
    side = Tally(max(count, slain + deserted), slain, deserted=deserted)
    found, worse = rules.tracker.derive(Scene(side=side))["losses"], list(fields["losses"].options).index
    return found if worse(found.value) > worse(situation.losses) else None
