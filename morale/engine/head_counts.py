"""What a quick check's head counts say of its losses and casualties."""

from typing import Any

from morale.core.errors import FieldError
from morale.engine.game import Procedure
from morale.engine.registry import tracker_of
from morale.engine.tracker import Derived, Scene, Tally

KILLED = ("allies_killed", "enemies_killed")


def counts_heads(rules: Procedure) -> bool:
    return rules.situation.fields.keys() >= {"losses", "exchange", "allies_deserted", *KILLED}


def counted_exchange(situation: Any) -> str:
    """Who is taking casualties, by the numbers killed."""
    if bool(situation.allies_killed) == bool(situation.enemies_killed):
        return "even"
    return "taking" if situation.allies_killed else "inflicting"


def contradictions(situation: Any, count: int) -> list[FieldError]:
    """What cannot be so, given the head counts. A `count` of 1 is one that was not given."""
    found, gone = [], situation.allies_killed + situation.allies_deserted
    if 1 < count < gone:
        field = "allies_killed" if situation.allies_killed else "allies_deserted"
        found.append(FieldError(field, f"{gone} are killed or deserted, but How many is only {count}."))
    if situation.exchange == "taking" and situation.enemies_killed:
        found.append(
            FieldError("exchange", "They have killed enemies, so they are not only taking casualties.")
        )
    if situation.exchange == "inflicting" and situation.allies_killed:
        found.append(
            FieldError("exchange", "Some of them are killed, so they are not only inflicting casualties.")
        )
    return found


def counted_losses(rules: Procedure, situation: Any, count: int) -> Derived | None:
    """The losses that a fight would work out for a group of `count`, if worse than those given."""
    fields = situation.fields
    if count < 2 or not (tracker := tracker_of(rules)) or not counts_heads(rules):
        return None
    slain, deserted = situation.allies_killed, situation.allies_deserted
    side = Tally(max(count, slain + deserted), slain, deserted=deserted)
    found, worse = (
        tracker.derive(Scene(side=side))["losses"],
        list(fields["losses"].options).index,
    )
    return found if worse(found.value) > worse(situation.losses) else None
