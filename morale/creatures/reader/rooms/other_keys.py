"""Rooms whose key does not open the line: the rows of a table, and titles with the key behind them."""

import re
from collections.abc import Generator
from itertools import pairwise

from morale.creatures.reader.rooms.headings import (
    GLANCE,
    SURE,
    WANDERING,
    Heading,
    Key,
    heading,
    plain,
    run_in,
)
from morale.creatures.reader.rooms.room import LONGEST_TITLE
from morale.creatures.reader.vocabulary.rooms import KEY_COLUMNS, KEY_WORDS

_CELL_END = re.compile(r"[|\t]")
_FIRST_CELL = re.compile(r"[ |]*([^|\t]*)[|\t]")
_ROOM_COLUMN = re.compile(r"\b(?:room|area|hex|location|key|description|contents)\b")
_WORD = rf"(?i:{'|'.join(KEY_WORDS)}) "
# "Loft (3)", "Loft [B2]", "Loft (area 3):", "Loft - Room 3"
_BEHIND = re.compile(
    rf"(?:[(\[](?:{_WORD})?|[-–—,] {_WORD})#?(?P<key>(?P<series>[A-Z]?)(?P<number>\d{{1,4}})[a-z]?)"
    r"(?:[)\]](?=[*_:.]| *\Z)|\Z)"
)
# Numbers on lines of their own are a table's if they are closer than this, and pages' if further apart.
_ROOM_SIZES = range(40, 1000)


def _is_head(line: str) -> bool:
    """Such as "| Room | Contents |". A table that is rolled on has a die in its first cell."""
    cells = [cell.lower().strip(".*_ ") for cell in _CELL_END.split(line.strip(" |"))]
    first = cells[0].removesuffix(" #")
    return len(cells) > 1 and first in KEY_COLUMNS and bool(_ROOM_COLUMN.search(" ".join(cells)))


def _row(at: int, line: str) -> Heading | None:
    first = _FIRST_CELL.match(line)
    if not first:
        return None
    second, *others = _CELL_END.split(line[first.end() :].rstrip(" |"))
    # The key and the title may share a cell.
    found = heading(at, f"{plain(first[1]).rstrip('.')}. {plain(second)}{':' if others else ''}", "")
    if not found or not found.key:
        return None
    return found._replace(key=found.key._replace(weight=SURE, style=("row",)), skip=first.end())


def with_table_rows(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """A table whose rooms are also keyed in the text only sums them up, and is passed over."""
    by_line = {each.line: each for each in headings}
    rows: dict[int, Heading] = {}
    in_table = wandering = False
    for at, line in enumerate(lines):
        line = line[:GLANCE]
        if "|" not in line and "\t" not in line:
            in_table = False
            wandering = bool(WANDERING.search(by_line[at].title)) if at in by_line else wandering
        elif not in_table:
            in_table = not wandering and _is_head(line)
        elif row := _row(at, line):
            rows[at] = row
        yield
    keyed = {each.key.text for each in headings if each.key and each.key.weight > 1 and each.line not in rows}
    if 2 * sum(each.key.text in keyed for each in rows.values() if each.key) > len(rows):
        return [each for each in headings if each.line not in rows]
    return sorted((by_line | rows).values(), key=lambda each: each.line)


def with_lone_numbers(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """Numbers on lines of their own are keys if they count up from 1, a room's length apart."""
    keyed: list[Heading] = []
    for at, line in enumerate(lines):
        if (text := line[:GLANCE].strip()) == str(len(keyed) + 1):
            keyed.append(Heading(at, "", Key(text, "", int(text), "", ("lone",), SURE), skip=len(line)))
        yield
    if (
        len(keyed) < 3
        or sum(map(len, lines[keyed[0].line : keyed[-1].line])) // len(keyed) not in _ROOM_SIZES
    ):
        return headings
    return sorted(headings + keyed, key=lambda each: each.line)


def with_keys_behind(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """Numbers behind titles are keys if they count up. Otherwise they count creatures."""
    by_line = {each.line: each for each in headings}
    keys = []
    for at, line in enumerate(lines):
        found = _BEHIND.search(line[:GLANCE].rstrip())
        if found and found.start() < LONGEST_TITLE and (each := by_line.get(at) or run_in(at, line)):
            key = Key(found["key"], found["series"], int(found["number"]), "", ("behind",), SURE)
            by_line[at] = each._replace(key=key, title=_BEHIND.sub("", each.title).strip())
            keys.append(key)
        yield
    numbers = [key.number for key in keys]
    steps = sum(second - first == 1 for first, second in pairwise(numbers))
    if steps < 2 or 2 * steps < len(numbers):
        return headings
    return sorted(by_line.values(), key=lambda each: each.line)
