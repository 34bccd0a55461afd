"""A game, and each of its rolls."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from morale.core.bands import Band
from morale.core.check import Check, Term
from morale.core.fields import MORE, Field, Number, Ruling
from morale.core.inputs import Inputs
from morale.creatures.creature import Creature
from morale.engine.adoption import Adoption
from morale.engine.house import HouseModifiers
from morale.engine.outcomes import SHARED
from morale.engine.panic import Victim
from morale.engine.tracker import Patronage, Tracker

T = TypeVar("T")


class Table(NamedTuple):
    """A table for the reference."""

    title: str
    head: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


class Procedure(NamedTuple):
    """One roll of a game. The id of its morale check is the game's, and that of any other is `GAME/NAME`."""

    id: str
    title: str
    how: str
    when: str
    credit: str
    situation: type[Inputs]
    assess: Callable[[Any], Check]
    # The rows that are its own, so that a fight can look up an outcome that it has recorded.
    bands: tuple[Band, ...] = ()
    # Tables besides the modifiers, which come from the fields.
    tables: Callable[[], Iterable[Table]] = tuple
    # The reference lists the modifiers once for each of these situations.
    columns: tuple[tuple[str, dict[str, str]], ...] = (("Modifier", {}),)
    # Rulings that belong to no one field.
    rulings: tuple[Ruling, ...] = ()
    # Who suffers a panic, in a rule set whose checks can end in one.
    victim: Callable[[Any], Victim] | None = None
    # The field that takes the score, and its usual values if not all.
    score_field: str = ""
    usual_scores: Sequence[int] = ()
    # Of a loyalty roll: the fields of each occasion for it.
    occasions: Mapping[str, Mapping[str, str]] = {}
    # Of a loyalty roll: the occasions that change the score for good, each with its name and that change.
    lasting: Mapping[str, Term] = {}
    # Of a hiring roll: the field that a patron's Charisma answers.
    patronage: Patronage | None = None

    @property
    def game_id(self) -> str:
        return self.id.partition("/")[0]

    @property
    def route(self) -> str:
        """The first part of its address."""
        return self.id.partition("/")[2] or "check"

    @property
    def roll_name(self) -> str:
        return self.id.partition("/")[2] or "morale"

    @property
    def usual(self) -> Check:
        """The check with every field at its default."""
        return self.assess(self.situation.of({}))

    @property
    def outcomes(self) -> dict[str, Band]:
        ends = (end for band in self.bands for end in (band.then.bands if band.then else (band,)))
        return SHARED | {band.outcome: band for band in ends}

    @property
    def table_fields(self) -> dict[str, Field]:
        return {name: field for name, field in self.situation.fields.items() if field.table}

    @property
    def house(self) -> HouseModifiers:
        field = self.situation.fields["house"]
        assert isinstance(field, HouseModifiers)
        return field


class Game(NamedTuple):
    morale: Procedure
    # Its other rolls, by name. Each is made when it is first asked for.
    procedures: Mapping[str, Callable[[], Procedure]] = {}
    # How a fight follows it, if one can: its triggers, and its rules for followers.
    tracker: Tracker | None = None
    adopt: Callable[[Creature], Adoption] = lambda creature: Adoption({})
    # The figures of a creature that it can use, besides morale and hit dice, each with the field that it fills.
    figures: Mapping[str, str] = {}
    # What a stat block calls its score, if one prints it.
    printed: str = ""
    # The id in `BOOKS` of the bestiary that is searched first. With none, it is the first there.
    book: str = ""
    # The screen that carries a quick check on over time.
    carries_on: str = "fight"
    # The fields that a new check or fight begins with, where a link that leaves them out means otherwise.
    starts_with: Mapping[str, str] = {}
    # The game as an edition or a house rule in a situation changes its words or its tracker.
    variant: Callable[["Game", Any], "Game"] | None = None

    @property
    def name(self) -> str:
        return self.morale.title

    def check(self, /, **fields: object) -> Check:
        """Its morale check. The fields are those of its link."""
        return self.morale.assess(self.morale.situation.of(fields))


def own_modifier(most: int) -> Number:
    """The field `other`, which every rule set has."""
    return Number("Your own modifier", -most, most, modifier=1, section=MORE)


def band(table: Sequence[tuple[int, T]], number: int) -> T:
    """The entry of the last row that starts at or below `number`; below them all, the first."""
    return next((entry for start, entry in reversed(table) if number >= start), table[0][1])


def spans(table: Sequence[tuple[int, T]]) -> list[tuple[str, T]]:
    """A table of bands with each start written as its range."""
    ends = [f"–{start - 1}" for start, _ in table[1:]] + [" or more"]
    return [
        (str(start) + ("" if end == f"–{start}" else end), entry)
        for (start, entry), end in zip(table, ends, strict=True)
    ]
