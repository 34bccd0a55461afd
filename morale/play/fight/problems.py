"""What a saved fight holds that its rules no longer take. Nothing is guessed in its place."""

from collections.abc import Mapping
from functools import lru_cache

from morale.core.errors import FieldError, quoted
from morale.core.inputs import Inputs, Values
from morale.engine.registry import game_of, rule_set, until_a_game_changes
from morale.play.fight.options import Options
from morale.play.fight.state import Fight, Group


def _gone(name: str) -> str:
    return f"These rules no longer have {quoted(name.replace('_', ' '))}."


def _refusal(inputs: type[Inputs], values: Mapping[str, object]) -> str:
    for name in values:
        if name not in inputs.fields:
            return _gone(name)
    try:
        inputs.of(values)
    except FieldError as error:
        return str(error)
    return ""


@until_a_game_changes
@lru_cache(maxsize=32)
def _of_table(rules: str, table: Values, options: Values) -> str:
    found = rule_set(rules)
    for name, _ in table:
        if name not in found.table_fields:
            return _gone(name)
    return _refusal(found.situation, dict(table)) or _refusal(Options, dict(options))


@until_a_game_changes
@lru_cache(maxsize=256)
def _of_group(rules: str, table: Values, values: Values, led: int | None, flags: tuple[str, ...]) -> str:
    situation = rule_set(rules).situation
    # A flag that a house rule has only put aside is still the game's.
    trackers = [each.tracker for each in (game_of(rules), game_of(rules, table)) if each.tracker]
    for id in flags:
        if not any(id in tracker.flags for tracker in trackers):
            return _gone(id)
    if refusal := _refusal(situation, dict(values)):
        return refusal
    if led is None:
        return ""
    field = trackers[-1].led
    return _refusal(situation, {field: led}) if field else _gone("a score with the leader")


def table_problem(fight: Fight) -> str:
    """What is wrong with its edition, house rules or options, if anything."""
    return _of_table(fight.rules, fight.table, fight.options)


def problem(fight: Fight, group: Group) -> str:
    """Why a group cannot check, and what mends it. Empty if it can."""
    spec, tracker = group.spec, fight.tracker
    if spec.role == "players":
        return ""
    if found := table_problem(fight):
        return f"Set the rules of this fight again. {found}"
    if found := _of_group(fight.rules, fight.table, spec.values, spec.led, tuple(dict(spec.flags))):
        return f"Edit this group. {found}"
    if tracker.lends and group.members[1:] and (leader := fight.leader(group.side)) and leader.standing:
        lent = tuple(pair for pair in leader.spec.values if pair[0] == tracker.led)
        if found := _of_group(fight.rules, fight.table, lent, None, ()):
            return f"Edit their leader. {found}"
    return ""
