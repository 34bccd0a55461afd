"""A follower's check outside a fight."""

from typing import Literal, NamedTuple

from morale.core.bands import Effect
from morale.core.check import Check, Result
from morale.core.inputs import Values
from morale.core.wording import arithmetic
from morale.engine.game import Procedure
from morale.engine.registry import as_played, game_of, rule_set
from morale.play.party.followers import Follower, HistoryEntry, Kind

Occasion = Literal["peril", "after_adventure"]


class Trial(NamedTuple):
    """The roll that checks a follower, and its fields."""

    follower: Follower
    rules: Procedure
    values: dict[str, str]
    # Whether any failure is the end of their service.
    final: bool = False

    @property
    def check(self) -> Check:
        return self.rules.assess(self.rules.situation.of(self.values))

    def entry(self, result: Result) -> HistoryEntry:
        band, lingers = result.band, self.follower.service().lingers
        quits = band.effect is Effect.QUITS or (self.final and not band.held)
        # A result that weighs on the next check is told by its own name.
        held = band.held and band.outcome not in lingers
        kind: Kind = (
            "quit" if quits else "held" if held else "ran" if band.effect is Effect.FLEES else "tested"
        )
        return HistoryEntry(
            band.bonus,
            f"{band.headline} ({arithmetic(result)})"
            if kind == "tested"
            else arithmetic(result).partition(":")[0],
            kind,
            lingers=lingers.get(band.outcome, 0) if lingers else None,
        )


def trial(follower: Follower, table: Values, occasion: Occasion) -> Trial | None:
    """None where the game has no check for such a follower on that occasion."""
    service, game = follower.service(table), as_played(follower.rules, table)
    lingering = {"other": str(points)} if (points := follower.lingering) else {}
    if service.by_morale or "loyalty" not in game_of(game.id).procedures:
        if occasion != "peril" and not service.checks_after_adventure:
            return None
        return Trial(follower, game, dict(table + follower.values) | lingering, occasion != "peril")
    rules = rule_set(f"{game.id}/loyalty")
    if occasion not in rules.occasions:
        return None
    values = {name: text for name, text in table if name in rules.situation.fields}
    values |= {rules.score_field: str(follower.score), **rules.occasions[occasion], **lingering}
    return Trial(follower, rules, values)
