"""The built bestiary, and searching it together with a referee's own creatures."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from morale.creatures.books import BOOKS, FOLK, SUGGESTED
from morale.creatures.counts import counted
from morale.creatures.creature import Creature
from morale.creatures.search import Hit, ranked, spellings, spells

NEARBY = "This adventure"
# Headings that nobody says: `Lycanthrope, Werewolf` is a werewolf.
_FAMILIES = ("Lycanthrope", "Dinosaur")


def _as_spoken(name: str) -> set[str]:
    """A book files `giant ant` under `Ant, Giant`, and a plain wolf under `Wolf, Normal`."""
    name, _, other_name = name.removesuffix(")").partition(" (")
    kind, _, sort = re.sub(r", (?:Normal|Common)$", "", name).partition(", ")
    spoken = {name, f"{kind} {sort}", f"{sort} {kind}"}
    if sort and kind in _FAMILIES:
        spoken.add(sort)
    # `Beetle, Giant Fire` is a giant fire beetle, or just a fire beetle.
    spoken.add(f"{sort.removeprefix('Giant ')} {kind}")
    # The brackets of `Jelly, Gray (Gray Ooze)` hold a name. Those of `Elemental, Air (Staff)` do not.
    if " " in other_name:
        spoken.add(other_name)
    return spoken


class Bestiary:
    """`books` has each book's records. A record is made a creature, by `read`, only when it is listed."""

    def __init__(self, books: dict[str, list[dict[str, Any]]], read: Callable[[object], Creature]) -> None:
        self._read = read
        self._records = [(id, record) for id, records in books.items() for record in records]
        self._names = [str(record["name"]) for _, record in self._records]
        self._places = {id: {at for at, (book, _) in enumerate(self._records) if book == id} for id in books}

    @cached_property
    def _spelt(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for at, name in enumerate(self._names):
            for spoken in _as_spoken(name):
                places.setdefault(spellings(spoken)[0], []).append(at)
        return places

    @cached_property
    def spoken_names(self) -> list[str]:
        """Every name, in each way that an adventure's text might say it."""
        every = {spoken.strip() for name in self._names for spoken in _as_spoken(name)}
        return sorted(name for name in every if "," not in name)

    def _favoured(self, book: str) -> set[int]:
        first = next(iter(BOOKS))
        ids = (first, FOLK) if book in ("", first) else (book,)
        return {at for id in ids for at in self._places.get(id, ())}

    def _hit(self, at: int) -> Hit:
        id, record = self._records[at]
        return Hit(self._read(record), "bestiary", book=SUGGESTED if id == FOLK else BOOKS[id].title)

    def named(self, name: str, book: str) -> Hit | None:
        """The creature with this very name, or its singular. One from `book` comes first."""
        found = [at for spelling in spellings(name) for at in self._spelt.get(spelling, ())]
        favoured = self._favoured(book)
        return self._hit(min(found, key=lambda at: at not in favoured)) if found else None

    def search(
        self, query: str, own: Sequence[Creature], book: str, most: int, nearby: Sequence[Creature] = ()
    ) -> tuple[list[Hit], int]:
        """The first `most` hits, and how many there are.

        An adventure's `nearby` creatures lead, and then the referee's own. Other books show only if one has a
        better match than `book`.
        """
        count, dice, name = counted(query)
        first = [*nearby, *own]
        names = [each.name or "" for each in first] + self._names
        favoured = {at + len(first) for at in self._favoured(book)}
        # `Guard 2` and `Two-Headed Troll` may be names.
        literal = [at for at, each in enumerate(first) if name != query and spells(query, each.name or "")]
        found = [at for at in ranked(name, names, favoured) if at not in literal]
        best = next((at for at in found if at >= len(first)), None)
        found = [at for at in found if at < len(first) or at in favoured or best not in favoured]
        found = literal + sorted(found, key=lambda at: (at >= len(first), at >= len(nearby)))

        def hit(at: int) -> Hit:
            if at < len(nearby):
                return Hit(first[at], "nearby", book=NEARBY)
            return Hit(first[at], "own") if at < len(first) else self._hit(at - len(first))

        hits = [hit(at) for at in found[:most]]
        return hits[: len(literal)] + [
            each._replace(creature=each.creature._replace(count=count, count_dice=dice))
            for each in hits[len(literal) :]
        ], len(found)
