"""An adventure at one moment. Saves hold these fields by name, so a name never changes."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, NamedTuple

from morale.core.errors import MoraleError
from morale.core.inputs import Values
from morale.core.wording import plural
from morale.creatures.creature import Creature
from morale.creatures.search import Hit
from morale.engine.registry import OWN, PICKER, name_of
from morale.play.fight.state import MOST_GROUPS, Group, Met

MOST_ROOMS = 5000
MOST_FOES = 2000
LONGEST_TEXT = 50_000
# Where a foe's figures are from: its room's text, another part of the text, the referee's own creatures, a book,
# or nowhere. Blank if the referee typed or pasted them.
Source = Literal["", "here", "elsewhere", "own", "book", "none"]


def source_of(hit: Hit) -> Source:
    return "own" if hit.source == "own" else "book" if hit.book else ""


class Foe(NamedTuple):
    """A creature as it was printed, and the fields of a fight's form that the referee has set."""

    creature: Creature
    corrections: Values = ()
    # The referee has looked it over.
    seen: bool = False
    id: int = 0
    # It has been rolled into a fight, so it is no longer in the room. Reset stocks the room from it again.
    taken: bool = False
    source: Source = ""
    book: str = ""
    # Where its name, and the sentence around that, start and end in the room's text.
    name_at: tuple[int, int] = (0, 0)
    sentence_at: tuple[int, int] = (0, 0)
    # Its row of a wandering table, from 1.
    row: int = 0

    def figured(self, hit: Hit) -> "Foe":
        """With that creature's figures. Whatever the room's own sentence says of it still holds."""
        said = {name: value for name, value in self.creature._asdict().items() if value}
        said |= {"count": self.creature.count, "count_dice": self.creature.count_dice}
        if self.creature.morale:
            said["morale_dice"] = self.creature.morale_dice
        return self._replace(
            creature=hit.creature._replace(**said),
            source=source_of(hit),
            book=hit.book,
        )

    @property
    def name(self) -> str:
        return dict(self.corrections).get("name", self.creature.name) or ""


class Row(NamedTuple):
    """A row of a wandering table: its lowest and highest roll, and its words."""

    low: int
    high: int
    text: str = ""


class Room(NamedTuple):
    id: int
    key: str = ""
    title: str = ""
    foes: Annotated[tuple[Foe, ...], range(MOST_FOES + 1)] = ()
    note: str = ""
    # Creatures who are in play and in no fight, such as survivors who were sent here.
    groups: Annotated[tuple[Group, ...], range(2 * MOST_GROUPS + 1)] = ()
    # The id of its latest fight.
    fight: str = ""
    # The referee has called it done, though foes stand.
    settled: bool = False
    # Its creatures are a table, met one entry at a time and as often as need be.
    wanders: bool = False
    reaction: Met | None = None
    # The book's own words. They are for this device and its backups, and are never shared.
    text: Annotated[str, range(LONGEST_TEXT + 1)] = ""
    # Those that the text names without making it sure that they are here.
    maybe: Annotated[tuple[Foe, ...], range(MOST_FOES + 1)] = ()
    # Of a wandering table that was printed with numbers.
    die: str = ""
    rows: tuple[Row, ...] = ()
    # The names of the runaways who have reached it.
    warned_by: tuple[str, ...] = ()

    @property
    def waiting(self) -> "Room":
        """With only the foes who are still here."""
        return self._replace(foes=tuple(foe for foe in self.foes if not foe.taken))

    @property
    def peopled(self) -> bool:
        return bool(self.groups) or any(not foe.taken for foe in self.foes)

    def unplayed(self) -> "Room":
        foes = tuple(foe._replace(taken=False) for foe in self.foes)
        return self._replace(foes=foes, groups=(), fight="", settled=False, reaction=None, warned_by=())

    def with_each_foe(self, changed: Callable[[Foe], Foe]) -> "Room":
        return self._replace(foes=tuple(map(changed, self.foes)), maybe=tuple(map(changed, self.maybe)))

    def without_prose(self) -> "Room":
        bare = self.with_each_foe(lambda foe: foe._replace(name_at=(0, 0), sentence_at=(0, 0)))
        return bare._replace(text="", rows=tuple(row._replace(text="") for row in self.rows))

    def foe(self, id: int) -> Foe:
        for foe in self.foes:
            if foe.id == id:
                return foe
        raise MoraleError("That creature is no longer in the room.")

    def with_foe(self, foe: Foe) -> "Room":
        """In the place of the one with its id, or with an id of 0 as one more."""
        if foe.id:
            return self._replace(foes=tuple(foe if each.id == foe.id else each for each in self.foes))
        if len(self.foes) >= MOST_FOES:
            raise MoraleError(f"A room holds at most {MOST_FOES:,} stat blocks.")
        return self._replace(
            foes=(*self.foes, foe._replace(id=1 + max((each.id for each in self.foes), default=0)))
        )

    def verify(self) -> None:
        for group in self.groups:
            group.verify()

    @property
    def name(self) -> str:
        """As in `3a. Kitchen`. A key alone would read as a count, so that is `Room 3a`."""
        if not self.title:
            return f"Room {self.key}".strip()
        return f"{self.key}. {self.title}" if self.key else self.title


def without_tables(rooms: Iterable[Room]) -> list[Room]:
    """A wandering table is listed with the rooms, and is not counted as one."""
    return [room for room in rooms if not room.wanders]


def _summary(name: str, entry: str, rooms: int) -> tuple[str, str]:
    return name, f"{name_of(entry)} adventure, {plural(rooms, 'room')}"


class Contents(NamedTuple):
    """An adventure as it is stored: with the ids of its rooms, in order."""

    name: str
    entry: str
    rooms: Annotated[tuple[int, ...], range(MOST_ROOMS + 1)] = ()
    bestiary: tuple[Creature, ...] = ()
    # How many of `rooms` are wandering tables.
    tables: int = 0

    @property
    def summary(self) -> tuple[str, str]:
        return _summary(self.name, self.entry, len(self.rooms) - self.tables)


class Adventure(NamedTuple):
    name: str
    # Its rules, as the picker names them.
    entry: str
    rooms: Annotated[tuple[Room, ...], range(MOST_ROOMS + 1)] = ()
    # The creatures of its appendix.
    bestiary: tuple[Creature, ...] = ()

    @property
    def when(self) -> str:
        return "Since then"

    @property
    def summary(self) -> tuple[str, str]:
        return _summary(self.name, self.entry, len(without_tables(self.rooms)))

    @property
    def line_up(self) -> list[str]:
        return [f"{plural(len(without_tables(self.rooms)), 'room')}."]

    def with_each_foe(self, changed: Callable[[Foe], Foe]) -> "Adventure":
        return self._replace(rooms=tuple(room.with_each_foe(changed) for room in self.rooms))

    def room(self, id: int) -> Room:
        for room in self.rooms:
            if room.id == id:
                return room
        raise MoraleError("That room is no longer in the adventure.")

    def verify(self) -> None:
        named = self.entry in PICKER or self.entry.startswith(OWN)
        if not named or len({room.id for room in self.rooms}) != len(self.rooms):
            raise ValueError("rules or ids")
