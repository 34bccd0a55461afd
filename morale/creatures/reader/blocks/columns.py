"""Shares a row's words out among a table's columns, where the gaps alone do not tell."""

import re
from functools import cache

MOST_WORDS = 60

_NONE = r"|[-?]|n/a|none|varies|special"
_ASIDE = r"(?: ?[(\[][^()\[\]]{1,30}[)\]])?"
# What a cell of each kind can be. A cell of any other kind can be anything.
_SHAPES = {
    kind: re.compile(shape, re.IGNORECASE)
    for kind, shape in {
        "name": r"(?:\d[-+d\d]{0,6} )?(?!\d+\b(?!-))\S+(?: (?![-+]?\d)\S+){0,9}",
        "dice": rf"(?:<?\d[-+/.d\d]{{0,7}}(?: ?hp)?{_ASIDE}{_NONE})",
        "level": rf"\d{{1,2}}{_NONE}",
        "hp": rf"\d[-+d\d]{{0,7}}(?:, ?\d{{1,3}}){{0,40}}(?: each)?{_ASIDE}{_NONE}",
        "morale": rf"(?:[a-z]{{5,10}} (?=\())?(?:[-+]?\d{{1,2}}(?:[-/]\d{{1,2}})?|\d{{1,3}}%|(?=\()){_ASIDE}{_NONE}",
        "ac": rf"-?\d{{1,2}}[a-z]{{0,2}}(?:/\d{{1,2}})?{_ASIDE}{_NONE}",
        "move": rf"(?:[a-z]{{3,8}} )?\d\S{{0,12}}(?: [a-z.]{{2,8}}(?: \d+['\"])?){{0,2}}{_ASIDE}|[a-z ]{{1,20}}{_NONE}",
        "number": rf"\d[-+d\d]{{0,7}}{_ASIDE}{_NONE}",
        "roll": r"\d{1,3}(?:-\d{1,3})?\.?",
    }.items()
}
KEPT = ("name", "dice", "level", "hp", "morale", "number")


def fits(kind: str | None, cell: str) -> bool:
    return kind not in _SHAPES or bool(_SHAPES[kind].fullmatch(cell))


def aligned(
    words: list[str], kinds: list[str | None], glue: str, short_name: bool = False
) -> list[str] | None:
    """The cells that are kept, with the rest left empty. None unless every way of sharing agrees on them."""

    @cache
    def ways(word: int, column: int) -> frozenset[tuple[str, ...]]:
        if column == len(kinds):
            return frozenset([()] if word == len(words) else [])
        kind, last = kinds[column], len(words) - (len(kinds) - column - 1)
        found: set[tuple[str, ...]] = set()
        for end in range(last if column == len(kinds) - 1 else word + 1, last + 1):
            cell = glue.join(words[word:end])
            if word < end and fits(kind, cell):
                found |= {(cell if kind in KEPT else "", *rest) for rest in ways(end, column + 1)}
            if len(found) > 1 or (short_name and kind == "name"):
                break
        return frozenset(found)

    found = ways(0, 0) if len(kinds) <= len(words) <= MOST_WORDS else ()
    return list(*found) if len(found) == 1 else None
