"""A creature as a stat block or a bestiary gives it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Self

from morale.creatures.hit_dice import HitDice

MOST_CREATURES = 1000
MOST_HIT_POINTS = 9999


class _Printed(NamedTuple):
    name: str | None = None
    count: int | None = None  # type: ignore[assignment]
    hit_dice: HitDice | None = None
    hit_points: tuple[int, ...] = ()
    # The first unconditional score, or the low end of a range. Never a modifier or a percentage.
    morale: int | None = None
    morale_high: int | None = None
    morale_dice: str | None = None
    second_morale: int | None = None
    morale_condition: str | None = None
    alignment: str | None = None
    non_intelligent: bool = False
    # Every other number, by what it is. Each game names those that it can use.
    figures: tuple[tuple[str, int], ...] = ()
    # A bonus that comes from `hit_points` adds to the points, and says nothing of the dice.
    hit_dice_from: Literal["hit_dice", "level", "hit_points"] | None = None
    # The words as printed, where they gave no number: all of the field, or an aside after the score.
    unread_morale: str | None = None
    unread_hit_dice: str | None = None
    # A count that is still to be rolled, such as `3d6`.
    count_dice: str | None = None
    # Its block as printed, on one line and without its prose.
    stat_line: str | None = None


class Creature(_Printed):
    """What is not given is None, or empty."""

    def __new__(cls, *given: Any, **named: Any) -> Self:
        figures = {
            key: named.pop(key, None) for key in ("wisdom", "morale_modifier", "willpower", "will_save")
        }
        return super().__new__(cls, *given, **named).with_figures(figures)

    def figure(self, key: str) -> int | None:
        return dict(self.figures).get(key)

    def with_figures(self, more: Mapping[str, int | None]) -> Self:
        known = {key: value for key, value in more.items() if value is not None}
        return self._replace(figures=tuple(sorted((dict(self.figures) | known).items())))

    @property
    def wisdom(self) -> int | None:
        """The save, or failing that the modifier."""
        return self.figure("wisdom")

    @property
    def morale_modifier(self) -> int | None:
        """A morale that is added to the roll, and so printed with a sign."""
        return self.figure("morale_modifier")

    @property
    def willpower(self) -> int | None:
        return self.figure("willpower")

    @property
    def will_save(self) -> int | None:
        return self.figure("will_save")
