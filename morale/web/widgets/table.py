"""What this device's table plays by: the last rule set used, and its house rules."""

from collections.abc import Mapping

from morale.core.check import Term
from morale.core.inputs import Values
from morale.engine.registry import FIRST, PICKER, preset, rule_set
from morale.engine.ruleset import RuleSet
from morale.store.records.shelf import Shelf, recall, remember

MOST_FORMER = 200


class Table:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self._houses: dict[str, dict[str, str]] = {}
        self._current: dict[tuple[str, str], str] = {}
        # As in storage, which may refuse them.
        self._retired: dict[str, list[str]] = {}

    @property
    def last_entry(self) -> str:
        last = recall(self.shelf.storage, "rules")
        return last if last in PICKER else FIRST

    @last_entry.setter
    def last_entry(self, entry: str) -> None:
        remember(self.shelf.storage, "rules", entry)

    def forget(self) -> None:
        self._houses.clear()
        self._current.clear()

    def house(self, rules: str) -> dict[str, str]:
        """The fields of the whole table, and in `house` every saved modifier."""
        if rules not in self._houses:
            self._houses[rules] = {}
            # With no house rules, start-up does not pay for the code that reads saves.
            if self.shelf.keys_of("house"):
                from morale.store.records.house import read_house

                self._houses[rules] = read_house(self.shelf, rules)
        return self._houses[rules]

    def opening(self, entry: str) -> tuple[str, dict[str, str]]:
        """The rule set and fields that a new check or fight begins with. A link never gets these."""
        id, fields = preset(entry)
        return id, {name: text for name, text in self.house(id).items() if name != "house"} | fields

    def missing(self, rules: str, table: Values) -> dict[str, str]:
        """This device's house rules that a check or a fight, such as one from a link, is without."""
        own = self.opening(rules)[1]
        in_force = rule_set(rules).situation.of(own).table_values() if own else ()
        return {name: text for name, text in in_force if (name, text) not in table}

    def modifiers(self, rules: RuleSet) -> tuple[Term, ...]:
        saved: tuple[Term, ...] = rules.house.read(self.house(rules.id).get("house"))
        return saved

    def offered(self, rules: RuleSet, table: Values) -> tuple[Term, ...]:
        """The saved modifiers, unless one of the `table`'s rules sets them aside."""
        saved = self.modifiers(rules)
        aside = (
            saved
            and table
            and "house" not in rules.situation.of({**dict(table), "house": saved[:1]}).changed()
        )
        return () if aside else saved

    def _former(self, rules: str) -> list[str]:
        """Each modifier that was changed or removed here, as written. It tells those from a link's own."""
        stored = recall(self.shelf.storage, f"former.{rules}").splitlines()
        return list(dict.fromkeys(stored + self._retired.get(rules, [])))

    def current(self, rules_id: str, house_text: str) -> str:
        """Ticked modifiers as they are now, one for each name. One that was never saved here stays as it is."""
        if house_text and (rules_id, house_text) not in self._current:
            rules, former = rule_set(rules_id), self._former(rules_id)
            before = [term for term in rules.house.read(house_text) if rules.house.write([term]) in former]
            now = rules.house.followed(house_text, before, self.modifiers(rules))
            self._current[rules_id, house_text] = now
        return house_text and self._current[rules_id, house_text]

    def change(self, rules: str, changes: Mapping[str, str]) -> None:
        from morale.store.records.house import change_house

        played = rule_set(rules)
        before = self.modifiers(played)
        change_house(self.shelf, rules, changes)
        self.forget()
        if gone := [played.house.write([term]) for term in set(before) - set(self.modifiers(played))]:
            self._retired[rules] = (self._former(rules) + gone)[-MOST_FORMER:]
            remember(self.shelf.storage, f"former.{rules}", "\n".join(self._retired[rules]))
