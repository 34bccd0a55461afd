"""What a table plays by: its game, and its house rules."""

from collections.abc import Mapping

from morale.core.check import Term
from morale.core.inputs import Values
from morale.engine.game import Procedure
from morale.engine.registry import NO_FIGHTS, preset, rule_set
from morale.play.campaign import house
from morale.play.campaign.state import House
from morale.store.records.campaign import StoredCampaign
from morale.store.records.shelf import Shelf


class Table:
    """That of one campaign. With none, as in a quick check, each game has the house rules of its own campaign."""

    def __init__(self, shelf: Shelf, campaign: StoredCampaign | None = None) -> None:
        self.shelf, self.campaign = shelf, campaign if campaign and not campaign.settings.guest else None

    def _keeper(self, rules: str) -> StoredCampaign:
        shelf, game = self.shelf, rules.partition("/")[0]
        if self.campaign:
            return self.campaign
        if game in NO_FIGHTS or preset(shelf.current.settings.game)[0] == game:
            return shelf.current
        return shelf.of_rules(game) or shelf.for_game(
            shelf.last_game if preset(shelf.last_game)[0] == game else game
        )

    def _house(self, rules: str) -> House:
        return self._keeper(rules).settings.house_of(rules)

    def house(self, rules: str) -> dict[str, str]:
        """The fields of the whole table, and in `house` every saved modifier."""
        return house.under(self._keeper(rules).settings.game, self._house(rules))

    def opening(self, entry: str) -> tuple[str, dict[str, str]]:
        """The rule set and fields that a new check or fight begins with. A link never gets these."""
        return house.opening(self._keeper(preset(entry)[0]).settings, entry)

    def missing(self, rules: str, table: Values) -> dict[str, str]:
        """The house rules that a check or a fight, such as one from a link, is without."""
        own = self.opening(rules)[1]
        in_force = rule_set(rules).situation.of(own).table_values() if own else ()
        return {name: text for name, text in in_force if (name, text) not in table}

    def modifiers(self, rules: Procedure) -> tuple[Term, ...]:
        return house.modifiers(self._house(rules.id))

    def offered(self, rules: Procedure, table: Values) -> tuple[Term, ...]:
        """The saved modifiers, unless one of the `table`'s rules sets them aside."""
        saved = self.modifiers(rules)
        aside = (
            saved
            and table
            and "house" not in rules.situation.sift({**dict(table), "house": saved[:1]})[0].changed()
        )
        return () if aside else saved

    def current(self, rules: str, ticked: str) -> str:
        return ticked and house.current(self._house(rules), ticked)

    def change(self, rules: str, changes: Mapping[str, str]) -> None:
        keeper = self._keeper(rules)
        keeper.put_settings(house.with_house_rules(keeper.settings, rules, changes))
