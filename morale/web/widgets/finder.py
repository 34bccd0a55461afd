"""What the creature box holds, and what it finds. It outlasts a screen, so that a pasted list can be worked through."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from morale.core.errors import MoraleError
from morale.creatures.creature import Creature
from morale.creatures.search import Hit, as_pasted, spells
from morale.engine.adoption import on_dice
from morale.store.records.database import Database
from morale.web.widgets.drafts import Drafted, Snapshot
from morale.web.widgets.host import Host

if TYPE_CHECKING:
    from morale.creatures.bestiary import Bestiary
    from morale.store.records.creatures import OwnCreature

LONGEST_NAME = 80
MOST_NAMES, MOST_PASTED = 8, 50
# A line that opens a room: `12. Cistern`, `## 3a: Well`, `Area 4 - Gate`.
_ROOM = r"(?im)^[#* ]{0,9}(?:(?:room|area) [a-z]?\d{1,3}\b|[a-z]?\d{1,3}[a-z]?[.:)]\** +\**[^\W\d])"


def written(hit: Hit) -> object:
    from morale.store.records.shapes import to_json

    return to_json(hit)


def read_hit(data: object) -> Hit:
    from morale.store.records.shapes import from_json

    return from_json(Hit, data)


def _opened(text: str) -> "Bestiary":
    from morale.creatures.bestiary import Bestiary
    from morale.store.records.shapes import from_json

    books = {id: book["creatures"] for id, book in json.loads(text).items()}
    return Bestiary(books, lambda record: from_json(Creature, record))


@lru_cache(maxsize=1024)
def _as_creature(own: "OwnCreature") -> Creature:
    """Kept, since every letter typed asks for all of them."""
    return own.creature()


def _names_one(query: str, own: list[Creature]) -> bool:
    """A name such as `Guard (HD 3)` would also read as a stat block."""
    from morale.creatures.counts import counted

    typed = {query, counted(query)[2]}
    return any(spells(name, each.name or "") for name in typed for each in own)


class Finder(Drafted):
    draft_key = "box"

    def __init__(self, database: Database, host: Host) -> None:
        self.database, self.host = database, host
        self.bestiary: Bestiary | None = None
        # The book that comes first in a search.
        self.book = ""
        # The open adventure's own creatures, which its screen sets. They are found first.
        self.nearby: Sequence[Creature] = ()
        self.loading = False
        # The last text that gave creatures.
        self.source = ""
        self._written: tuple[list[Hit], list[object]] = ([], [])
        self.clear()

    def clear(self) -> None:
        self.text = self.problem = ""
        self.hits: list[Hit] = []
        # Matches of a search beyond those in `hits`.
        self.unlisted = 0
        # The names under which pasted creatures joined a fight, by position.
        self.used: dict[int, str] = {}
        # Of a pasted text: rows that gave no creature, the dice it was said to be for, and whether it is an adventure.
        self.skipped: tuple[str, ...] = ()
        self.dice, self.rooms = "", False

    @property
    def pasted(self) -> bool:
        return bool(self.hits) and self.hits[0].source == "pasted"

    @property
    def listed(self) -> list[Hit]:
        return self.hits[: MOST_PASTED if self.pasted else MOST_NAMES]

    def snapshot(self) -> Snapshot:
        """A search for a name is not worth keeping. Creatures are kept as read, so that start-up reads no text."""
        hits = self.hits if self.pasted else []
        if hits != self._written[0]:
            self._written = hits, [written(hit) for hit in hits]
        long = self.pasted or len(self.text) > LONGEST_NAME
        left = {
            "source": self.source,
            "text": long and self.text,
            "problem": long and self.problem,
            "hits": self._written[1],
            "used": list(self.used.items()),
            "skipped": list(self.skipped),
            "dice": self.dice,
            "rooms": self.rooms,
        }
        return {name: value for name, value in left.items() if value}

    def resume(self, left: Snapshot) -> None:
        self.used = {int(at): str(name) for at, name in left.get("used", ())}
        self.hits = [read_hit(each) for each in left.get("hits", ())]
        self.source, self.text, self.problem, self.dice = (
            str(left.get(name, "")) for name in ("source", "text", "problem", "dice")
        )
        self.skipped, self.rooms = tuple(map(str, left.get("skipped", ()))), bool(left.get("rooms"))

    def put_away(self) -> None:
        """Empties the box of a text that has been read, and keeps its list."""
        self.source, self.text = self.text or self.source, ""

    def bring_back(self) -> None:
        used, dice = self.used, self.dice
        self.look(self.source)
        self.used = used
        if dice:
            self.settle(dice)

    def settle(self, dice: str) -> None:
        """One answer serves every creature of the text."""
        self.dice = dice
        self.hits = [hit._replace(creature=on_dice(hit.creature, dice)) for hit in self.hits]

    @property
    def spent(self) -> bool:
        """Nothing is left to show once its one creature has been taken."""
        return not self.pasted or not (self.hits[1:] or self.skipped or self.rooms)

    def position(self, hit: Hit) -> int | None:
        return next((at for at, each in enumerate(self.hits) if each.creature is hit.creature), None)

    def use(self, names: Mapping[int, str]) -> None:
        """Those at these positions have joined a fight."""
        self.used |= names
        self.put_away()
        if len(self.used) >= len(self.listed) and not self.skipped:
            self.clear()

    def joined(self, present: Collection[str]) -> set[int]:
        """One that was undone or removed can join again."""
        return {at for at, name in self.used.items() if name in present}

    def prefer(self, book: str) -> None:
        before, self.book = self.book, book
        if book != before and self.hits and not self.pasted:
            self.look(self.text)

    def put_first(self, nearby: Sequence[Creature]) -> None:
        before, self.nearby = self.nearby, nearby
        if before != nearby and self.hits and not self.pasted:
            self.look(self.text)

    def look(self, text: str) -> None:
        self.clear()
        self.text, query = text, " ".join(text.split())
        own = self._own() if 0 < len(query) <= LONGEST_NAME else []
        try:
            # A name alone does not pay for starting the reader.
            if len(text) > LONGEST_NAME or (
                re.search(r"\D\d", query) and not _names_one(query, [*self.nearby, *own])
            ):
                self._read(text)
        except MoraleError as error:
            self.problem = str(error)
            return
        if not query:
            self.clear()
        elif not self.hits and len(query) <= LONGEST_NAME:
            self._search(query, own)
        if query and not self.hits and not self.problem:
            self.problem = "Found no such name, and no hit dice, hit points or morale to read."

    def _read(self, text: str) -> None:
        from morale.creatures.reader.blocks import LONGEST, reading

        self.rooms = len(text) > LONGEST
        read = reading(text)
        self.hits, self.skipped = as_pasted(read.creatures), read.skipped
        self.rooms = len(self.hits) > MOST_PASTED or bool(self.hits and re.findall(_ROOM, text)[1:])

    def _own(self) -> list[Creature]:
        from morale.store.records.creatures import own_creatures

        return [_as_creature(each) for each in own_creatures(self.database).values()]

    def _search(self, query: str, own: list[Creature]) -> None:
        self.hits, found = (self.bestiary or _opened("{}")).search(
            query, own, self.book, MOST_NAMES, self.nearby
        )
        self.unlisted = found - len(self.hits)
        if not self.bestiary and not self.loading:
            self.loading = True
            self.host.load("bestiary")
        if self.loading and not self.hits:
            self.problem = "Opening the bestiary…"

    def load(self, text: str) -> None:
        """`text` is blank if the file could not be fetched. The next letter typed tries again."""
        if text:
            self.bestiary = _opened(text)
        self.loading = False
        if text and not self.pasted:
            self.look(self.text)
        elif not text:
            self.problem = "The bestiary could not be fetched. Pasting a stat block still works."
