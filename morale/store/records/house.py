"""The house rules that a referee has saved for each rule set."""

from collections.abc import Mapping
from typing import NamedTuple

from morale.core.inputs import Values
from morale.engine.house import MOST_MODIFIERS, by_name
from morale.engine.registry import RULE_SETS, rule_set
from morale.store.records.envelope import put_item, read_items
from morale.store.records.shelf import Shelf, new_id


class House(NamedTuple):
    """`values` are fields of the rule set: those of the whole table, and in `house` every saved modifier."""

    rules: str
    values: Values = ()

    def verify(self) -> None:
        if self.rules.partition("/")[0] not in RULE_SETS:
            raise ValueError("rules")
        rule_set(self.rules).situation.of(dict(self.values))


def _records(shelf: Shelf, rules: str) -> dict[str, House]:
    return {key: house for key, house in read_items(shelf, "house", House).items() if house.rules == rules}


def read_house(shelf: Shelf, rules: str) -> dict[str, str]:
    """A restored backup adds a second record. Both count."""
    found = [dict(house.values) for house in _records(shelf, rules).values()]
    field = rule_set(rules).situation.fields["house"]
    modifiers = by_name(term for values in found for term in field.read(values.get("house"))).values()
    merged = {name: text for values in found for name, text in values.items()}
    return merged | {"house": field.write(tuple(modifiers)[:MOST_MODIFIERS])}


def change_house(shelf: Shelf, rules: str, changes: Mapping[str, str]) -> None:
    old = list(_records(shelf, rules))
    fields, given = rule_set(rules).situation.fields, {**read_house(shelf, rules), **changes}
    # Field by field, so that a rule which sets others aside does not erase them.
    read = ((field, field.read(given.get(name))) for name, field in fields.items())
    values = {field.name: field.write(value) for field, value in read if value != field.default}
    if values or old:  # An empty record keeps an older backup from bringing them back.
        put_item(shelf, old.pop(0) if old else f"house:{new_id()}", House(rules, tuple(values.items())))
    for key in old:
        shelf.remove(key)
