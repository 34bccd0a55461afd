"""A follower's check outside a fight."""

from typing import NamedTuple

from morale.core.bands import Effect
from morale.core.check import Check, Result, Term
from morale.core.inputs import Values
from morale.core.wording import arithmetic
from morale.engine.game import Procedure
from morale.engine.registry import as_played, game_of
from morale.play.party.followers import Follower, HistoryEntry, Kind

# The occasions that any game may have. A loyalty roll may name others.
PERIL, AFTER_ADVENTURE, ORDER = "peril", "after_adventure", "order"


class Trial(NamedTuple):
    """The roll that checks a follower, and its fields."""

    follower: Follower
    rules: Procedure
    values: dict[str, str]
    # Whether any failure is the end of their service.
    final: bool = False
    # What called for the roll, where that itself changes the score.
    cause: Term | None = None

    @property
    def check(self) -> Check:
        return self.rules.assess(self.rules.situation.of(self.values))

    def _change(self, bonus: int) -> int:
        """What the cause and then the outcome do to the score. Nothing is banked beyond its limits."""
        caused = self.follower.moved(self.cause.value if self.cause else 0)
        return self.follower.moved(caused - self.follower.score + bonus) - self.follower.score

    def entry(self, result: Result) -> HistoryEntry:
        band = result.band
        quits = band.effect is Effect.QUITS or (self.final and not band.held)
        # A result that is more than a pass is told by its own name.
        named = self.cause or band.bonus or self.rules.route == "obedience"
        held = band.held and not named
        kind: Kind = (
            "quit" if quits else "held" if held else "ran" if band.effect is Effect.FLEES else "tested"
        )
        headline = f"{self.cause.label}: {band.headline.lower()}" if self.cause else band.headline
        return HistoryEntry(
            self._change(band.bonus),
            f"{headline} ({arithmetic(result)})"
            if kind == "tested"
            else arithmetic(result).partition(":")[0],
            kind,
        )


def _other_roll(follower: Follower, table: Values, name: str) -> Procedure | None:
    return (
        as_played(f"{follower.rules}/{name}", table) if name in game_of(follower.rules).procedures else None
    )


def _loyalty(follower: Follower, table: Values) -> Procedure | None:
    return None if follower.service(table).by_morale else _other_roll(follower, table, "loyalty")


def further_occasions(follower: Follower, table: Values) -> dict[str, str]:
    """By id, the name of each occasion for a roll besides peril and an adventure's end."""
    rules = _loyalty(follower, table)
    found = {id: term.label for id, term in rules.lasting.items()} if rules else {}
    return found | ({ORDER: "Dangerous order"} if _other_roll(follower, table, "obedience") else {})


def trial(follower: Follower, table: Values, occasion: str) -> Trial | None:
    """None where the game has no check for such a follower on that occasion."""
    if occasion == ORDER:
        rules = _other_roll(follower, table, "obedience")
        return Trial(follower, rules, {rules.score_field: str(follower.morale)}) if rules else None
    service, rules = follower.service(table), _loyalty(follower, table)
    if rules and occasion in rules.occasions:
        cause = rules.lasting.get(occasion)
        score = follower.moved(cause.value if cause else 0)
        values = {name: text for name, text in table if name in rules.situation.fields}
        values |= {rules.score_field: str(score), **rules.occasions[occasion]}
        return Trial(follower, rules, values, cause=cause)
    if occasion == PERIL or (occasion == AFTER_ADVENTURE and service.checks_after_adventure):
        values = dict(table + follower.values)
        return Trial(follower, as_played(follower.rules, table), values, occasion != PERIL)
    return None
