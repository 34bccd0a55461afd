"""A room as an adventure's text gives it."""

from typing import Literal, NamedTuple

from morale.creatures.creature import Creature

LONGEST_ADVENTURE = 2_000_000
MOST_ROOMS = 2000
LONGEST_TITLE = 60


class Mention(NamedTuple):
    """A place where a room's text names a creature. Its spans are in the room's `text`."""

    creature: Creature
    name: tuple[int, int]
    sentence: tuple[int, int]
    # Whether it is surely there.
    sure: bool = True
    # Where its figures are: in a block here, in one elsewhere in the text, or nowhere.
    figures: Literal["here", "elsewhere", "none"] = "here"


class TableRow(NamedTuple):
    """A row of a wandering table, which may hold no creature."""

    low: int
    high: int
    text: str
    # Its places in the room's `creatures`.
    creatures: tuple[int, ...] = ()


class Room(NamedTuple):
    # Such as "14" or "3a". None for what stands under a heading without one.
    key: str | None
    # Empty where the book goes straight into its prose.
    title: str
    # All who are surely there, named or printed.
    creatures: tuple[Creature, ...] = ()
    # Those that the text names without making it sure.
    maybe: tuple[Creature, ...] = ()
    text: str = ""
    # One for each of `creatures`, and then one for each of `maybe`.
    mentions: tuple[Mention, ...] = ()
    # Of a wandering table: its dice, such as "1d8", and every row.
    die: str = ""
    rows: tuple[TableRow, ...] = ()
    # An appendix: its creatures are the adventure's own bestiary. `read_adventure` leaves it out.
    appendix: bool = False
