"""A rule set as tables and rulings, for the Rules screen and the docs."""

from collections.abc import Iterator

from morale.core.check import Method, Term
from morale.core.fields import Choice, Field, Number, Ruling, Switch, is_shown
from morale.core.inputs import Inputs, Values
from morale.core.wording import signed, weighed
from morale.engine.game import Procedure, Table
from morale.engine.registry import RULE_SETS, game_of, rule_set
from morale.engine.tracker import NEW_LEADER, PLACE, RALLY, REINFORCEMENTS

COMMON = (
    "Player characters never check. A primary leader is exempt unless you ask for a roll.",
    "A roll equal to the target holds. No face succeeds or fails automatically, unless the game says so.",
    "† marks a house rule: an addition to the book.",
)


def _listed_values(field: Field, situation: Inputs) -> list[object]:
    """The values of a field that may each have a row: every option of a choice, or else 1."""
    if field.house and not is_shown(field.needs, situation):
        return []
    if isinstance(field, Choice):
        return [id for id, each in field.options.items() if not each.house or is_shown(each.needs, situation)]
    counts = isinstance(field, Number) and isinstance(field.modifier, int)
    return [1] if counts or isinstance(field, Switch) else []


def _row(field: Field, terms: list[Term], method: Method) -> tuple[str, ...]:
    label, cells = terms[0].label, [weighed(term.value, method) for term in terms]
    if isinstance(field, Number):
        label, span = field.label, f"{signed(field.low)} to {signed(field.high)}"
        cells = [span if field.modifier == 1 else f"Each {cell}" for cell in cells]
    return (f"{label} †" if terms[0].house else label, *cells)


def _added_by_house_rules(rules: Procedure, values: dict[str, object]) -> list[Term]:
    chosen = rules.situation.sift(values)[0]
    return [term for term in rules.assess(chosen).modifiers if term.house and term not in chosen.terms()]


def _modifiers(rules: Procedure, table: Values) -> Iterator[tuple[str, ...]]:
    situations = [rules.situation.of(values | dict(table)) for _, values in rules.columns]
    method = rules.assess(situations[0]).method
    for field in rules.situation.fields.values():
        for value in _listed_values(field, situations[0]):
            terms = [field.term(value, situation) for situation in situations]
            if not any(term.value for term in terms):
                continue
            yield _row(field, terms, method)
            if table and isinstance(field, Choice):
                for term in _added_by_house_rules(rules, {**dict(table), field.name: value}):
                    yield (f"{term.label} †", *[weighed(term.value, method)] * len(terms))


def tables(rules: Procedure, table: Values = ()) -> list[Table]:
    head = ("Circumstance", *(heading for heading, _ in rules.columns))
    found = [Table("Modifiers", head, list(_modifiers(rules, table))), *rules.tables()]
    return [each for each in found if each.rows]


def followers(rules: Procedure, table: Values = ()) -> str:
    """Which roll a follower makes, for a game's morale page. It is read off what the Party screen plays by."""
    game = game_of(rules.id, table)
    if rules.route != "check" or not game.tracker or not (service := game.tracker.service):
        return ""
    if service.replaces_morale:
        return "Followers check loyalty in place of morale."
    words = "Followers check morale as any creature does"
    if service.checks_after_adventure:
        return f"{words}, and at an adventure's end, when one who fails quits."
    if "loyalty" in game.procedures and not service.by_morale:
        return "In a fight, followers check morale. They have a loyalty roll too."
    return f"{words}."


def rulings(rules: Procedure, table: Values = ()) -> list[Ruling]:
    """Without those of a house rule that the table has turned off."""
    fields = [field for name, field in rules.situation.fields.items() if (name, "0") not in table]
    of_fields = [ruling for field in fields for ruling in field.rulings]
    of_fights: list[Ruling] = []
    if rules.route == "check" and (tracker := game_of(rules.id, table).tracker):
        of_fights = [
            *tracker.rulings,
            *REINFORCEMENTS,
            *([PLACE] if tracker.place else []),
            NEW_LEADER,
            RALLY,
        ]
    return list(dict.fromkeys([*of_fields, *rules.rulings, *of_fights]))


def notices() -> dict[str, str]:
    """By its name, whose each built-in game is. It loads them all."""
    return {rules.title: rules.credit for rules in map(rule_set, RULE_SETS)}


def in_force(rules: Procedure, table: Values, named: tuple[Term, ...]) -> Table:
    """The switches that a table can set, and its named modifiers."""
    situation, method = rules.situation.of(dict(table)), rules.usual.method
    rows = [
        (field.label, f"On: {field.hint}".removesuffix(": ") if getattr(situation, name) else "Off")
        for name, field in rules.table_fields.items()
        if isinstance(field, Switch) and is_shown(field.needs, situation)
    ]
    rows += [(f"{term.label} †", weighed(term.value, method)) for term in named]
    return Table("Your house rules", ("Rule", "In force"), rows)
