"""Rooms as they were read become rooms to keep, and a creature that is only named is given figures."""

from collections.abc import Iterable, Sequence
from functools import cache

from morale.core.errors import MoraleError
from morale.creatures.bestiary import Bestiary
from morale.creatures.books import BOOKS
from morale.creatures.creature import Creature
from morale.creatures.reader.rooms import room as read
from morale.creatures.search import Hit, spellings
from morale.engine.game import Procedure
from morale.engine.registry import game_of
from morale.engine.subject import adopt
from morale.play.adventure.state import LONGEST_TEXT, MOST_FOES, Adventure, Foe, Room, Row

LONGEST_ROW = 500


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _row_of_maybe(room: read.Room, foe: Foe) -> int:
    """The reader gives rows only to those who are sure, so this goes by where the name stands."""
    at = 0
    for number, row in enumerate(room.rows, 1):
        if (start := room.text.find(row.text, at)) >= 0:
            at = start + len(row.text)
            if start <= foe.name_at[0] < at:
                return number
    return 0


def stored(room: read.Room, id: int, *, wanders: bool = False) -> Room:
    """One that has rows is a wandering table, whatever `wanders` says."""
    if len(room.creatures) + len(room.maybe) > MOST_FOES:
        raise MoraleError(f"A room holds at most {MOST_FOES:,} stat blocks. Put headings between them.")
    foes = [Foe(each, id=id, source="here") for id, each in enumerate(room.creatures + room.maybe, 1)]
    for at, mention in enumerate(room.mentions):
        foes[at] = foes[at]._replace(
            source=mention.figures, name_at=mention.name, sentence_at=mention.sentence
        )
    rows = {at: number for number, row in enumerate(room.rows, 1) for at in row.creatures}
    sure = len(room.creatures)
    return Room(
        id,
        room.key or "",
        room.title[:80],
        tuple(foe._replace(row=rows.get(at, 0)) for at, foe in enumerate(foes[:sure])),
        wanders=wanders or bool(room.rows),
        text=_cut(room.text, LONGEST_TEXT),
        maybe=tuple(foe._replace(row=_row_of_maybe(room, foe)) for foe in foes[sure:]),
        die=room.die,
        rows=tuple(Row(row.low, row.high, _cut(row.text, LONGEST_ROW)) for row in room.rows),
    )


def with_appendix(bestiary: Sequence[Creature], appendix: read.Room) -> tuple[Creature, ...]:
    """A block's count is the number appearing in general, and is not how many the referee wants."""
    more = (each._replace(count=None, count_dice=None) for each in appendix.creatures if each.name)
    return tuple(dict.fromkeys((*bestiary, *more)))[:MOST_FOES]


def lacks_figures(rooms: Iterable[Room]) -> bool:
    return any(foe.source == "none" for room in rooms for foe in (*room.foes, *room.maybe))


def matched(
    adventure: Adventure, rules: Procedure, own: Sequence[Creature], books: Bestiary | None
) -> Adventure:
    """Those with no figures in the text take the referee's own creature's of that name, or else the bestiary's."""
    ours = BOOKS[game_of(rules.id).book].title if game_of(rules.id).book else ""
    yours = {spelling: each for each in own for spelling in spellings(each.name or "")}

    @cache
    def found(name: str) -> Hit | None:
        for spelling in spellings(name):
            if spelling in yours:
                return Hit(yours[spelling], "own")
        hit = books.named(name, game_of(rules.id).book) if books else None
        # Another game's book is of use only if this game can roll on its figures.
        return hit if hit and (hit.book == ours or not adopt(rules, hit.creature).question) else None

    def figured(foe: Foe) -> Foe:
        hit = found(foe.name.lower()) if foe.source == "none" and foe.name else None
        return foe.figured(hit) if hit else foe

    return adventure.with_each_foe(figured)
