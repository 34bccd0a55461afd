"""Each group's forecast, worked out between taps."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from htpy import Node, li, p, ul

from morale.core.wording import percent
from morale.play.fight.forecast import Stop, by_losses, by_wounds, total
from morale.play.fight.problems import problem
from morale.play.fight.state import Fight, Group
from morale.web.fight.check_view import folded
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
                stops += [stop] * bool(stop.chance)
                yield
            lone = len(group.members) == 1 and group.standing
            known[group.id] = Forecast(tuple(stops), total(by_wounds(fight, group)) if lone else None)
        self.known, self.current = known, True

    def chance(self, group: Group) -> Fraction | None:
        return total(self.known[group.id].stops) if self.current and group.id in self.known else None

    def view(self, group: Group) -> Node:
        """One line either way, so that nothing below it moves when it is ready."""
        return (
            _view(self.known[group.id])
            if group.id in self.known
            else folded("Working out the forecast…", None)
        )


@kept
def _view(found: Forecast) -> Node:
    chance = total(found.stops) if found.worn_down is None else found.worn_down
    when = "before the last falls" if found.worn_down is None else "as it is worn down"
    stops = found.stops if found.worn_down is None else ()
    lines = [
        f"{percent(each)} {f'after {losses} more' if losses else 'at the check now due'}{' lost' * bool(losses)}"
        for losses, each in stops[:MOST_STOPS]
    ]
    lines += [f"{percent(total(later))} later" for later in [stops[MOST_STOPS:]] if later]
    return folded(
        f"{percent(chance)} to break {when}",
        [lines and ul(".story")[(li[line] for line in lines)], p[ASSUMES]],
    )
