"""The list of rule sets. A module is imported only when its rule set is opened."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib import import_module

from morale.core.errors import FieldError, quoted
from morale.core.fields import slug
from morale.core.inputs import Values
from morale.engine.ruleset import RuleSet

# Each entry is a module's name, which is also its id in links, perhaps with one field that picks an edition.
PICKER = {
    "bx": "B/X",
    "adnd1e": "AD&D 1e",
    "siege": "Siege",
    "bx?edition=ose": "OSE",
    "bx?edition=bfrpg": "Basic Fantasy",
    "adnd2e": "AD&D 2e",
    "dnd5e": "D&D 5e",
    "shadowdark": "Shadowdark",
    "cairn": "Cairn",
    "morkborg": "Mörk Borg",
    "dcc": "DCC",
    "wwn": "Worlds Without Number",
    "acks": "ACKS",
}
# Said here, so that a list of games loads none of them.
NO_FIGHTS = ("siege",)
WITH_FOLLOWERS = ("bx", "adnd1e", "adnd2e", "dcc", "acks")
RULE_SETS = {id: name for id, name in PICKER.items() if "?" not in id}
FIRST = next(iter(RULE_SETS))


def preset(entry: str) -> tuple[str, dict[str, str]]:
    """The rule set and the fields of an entry in the picker."""
    id, _, field = entry.partition("?")
    name, _, value = field.partition("=")
    return id, {name: value} if name else {}


def entry_of(id: str, values: Mapping[str, str]) -> str:
    return next((entry for name, value in values.items() if (entry := f"{id}?{name}={value}") in PICKER), id)


def fight_rules() -> list[str]:
    """The rule sets that the Fight screen can follow."""
    return [id for id in RULE_SETS if id not in NO_FIGHTS]


def rule_set(name: str) -> RuleSet:
    """A game's morale check, or as in `bx/reaction` another of its rolls."""
    game, _, roll = name.partition("/")
    if (found := game if game in RULE_SETS else slug(game)) not in RULE_SETS:
        known = ", ".join(PICKER)
        raise FieldError("rules", f"There is no rule set {quoted(name)}. The rule sets are {known}.")
    rules: RuleSet = import_module(f"morale.rules.{found}").RULES
    if roll and roll not in rules.procedures:
        others = ", ".join(id for id in RULE_SETS if roll in rule_set(id).procedures) or "none"
        raise FieldError(
            "rules", f"{rules.title} has no {quoted(roll)} roll here. Those that have one: {others}."
        )
    return _made(rules.procedures[roll]) if roll else rules


@cache
def _made(procedure: Callable[[], RuleSet]) -> RuleSet:
    return procedure()


def elsewhere(module: str, name: str) -> Callable[[], RuleSet]:
    """A procedure in a module of its own, which start-up then does not load."""
    return lambda: getattr(import_module(f"morale.rules.{module}"), name)


@lru_cache(maxsize=32)
def as_played(id: str, table: Values) -> RuleSet:
    """A rule set under one table's edition and house rules, less any that it no longer takes."""
    rules = rule_set(id)
    if rules.id != rules.game_id:
        return rules._replace(title=as_played(rules.game_id, table).title)
    return rules.variant(rules, rules.situation.sift(dict(table))[0]) if rules.variant else rules
