"""A room as an adventure's text gives it."""

from typing import NamedTuple

from morale.creatures.creature import Creature

LONGEST_ADVENTURE = 2_000_000
MOST_ROOMS = 2000
LONGEST_TITLE = 60


class Room(NamedTuple):
    # Such as "14" or "3a". None for what stands under a heading without one.
    key: str | None
    # Empty where the book goes straight into its prose.
    title: str
    creatures: tuple[Creature, ...] = ()
