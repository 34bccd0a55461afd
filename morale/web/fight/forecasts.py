"""Each group's forecast, worked out between taps."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from htpy import Node, li, p, ul

from morale.core.wording import percent
from morale.play.fight.forecast import Stop, by_losses, by_wounds, total
from morale.play.fight.problems import problem
from morale.play.fight.state import Fight, Group
from morale.web.widgets.parts import kept

MOST_STOPS = 6
ASSUMES = (
    "To break is to fail a check. It assumes that nothing else changes: no other losses on either side, no new round, "
    "and the group checking as one."
)


class Forecast(NamedTuple):
    stops: tuple[Stop, ...]
    # For a lone creature: the chance that it breaks as it is worn down.
    worn_down: Fraction | None


class Forecasts:
    def __init__(self) -> None:
        self.fight: Fight | None = None
        self.known: dict[int, Forecast] = {}
        self.current = False

    def want(self, fight: Fight) -> Iterator[None] | None:
        """The work newly called for. Meanwhile the last forecasts stay on show, so that a row does not jump."""
        if fight == self.fight:
            return None
        self.fight, self.current = fight, False
        return self._work_out(fight)

    def _work_out(self, fight: Fight) -> Iterator[None]:
        known = {}
        for group in fight.groups:
            if group.spec.role == "players" or problem(fight, group):
                continue
            stops = []
            for stop in by_losses(fight, group):
                if stop.chance:
                    stops.append(stop)
                yield
            lone = len(group.members) == 1 and group.standing
            known[group.id] = Forecast(tuple(stops), total(by_wounds(fight, group)) if lone else None)
        self.known, self.current = known, True

    def chance(self, group: Group) -> Fraction | None:
        return total(self.known[group.id].stops) if self.current and group.id in self.known else None

    def view(self, group: Group) -> Node:
        """One line either way, so that nothing below it moves when it is ready."""
        return p(".aside.forecast")[_headline(self.known.get(group.id))]

    def in_full(self, group: Group) -> Node:
        found = self.known.get(group.id)
        return [p[_headline(found)], found and _stops(found), p(".aside")[ASSUMES]]


def _headline(found: Forecast | None) -> str:
    if not found:
        return "Reckoning the forecast…"
    if found.worn_down is None:
        return f"Over all checks to come, {percent(total(found.stops))} to break"
    if not found.worn_down:
        return "Wounds alone will not break it"
    return f"Over all checks to come, {percent(found.worn_down)} to break"


@kept
def _stops(found: Forecast) -> Node:
    stops = found.stops if found.worn_down is None else ()
    lines = [
        f"{percent(each)} {f'after {losses} more' if losses else 'at the check now due'}{' lost' * bool(losses)}"
        for losses, each in stops[:MOST_STOPS]
    ]
    lines += [f"{percent(total(later))} later" for later in [stops[MOST_STOPS:]] if later]
    return lines and ul(".story")[(li[line] for line in lines)]
