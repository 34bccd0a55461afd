"""Cuts a room's text down to what could hold a stat block, in pieces that are each quick to read."""

import re
from collections.abc import Iterator

from morale.creatures.reader.blocks.rows import head_of
from morale.creatures.reader.rooms.headings import FIELD, OPENS_BLOCK, heading
from morale.creatures.reader.vocabulary.labels import FIRST_LABELS

# The work of one passage, in characters. A label or a row is as much work as many characters of prose.
PIECE = 1500
_LABEL = 30
_LINE = 500
# How much is kept before a block that has its name on its first line, before one that has not, and after either.
_NEAR = 120
_LEAD = 1000
_TAIL = 300
_VITAL = re.compile(
    r"(?=[hml])(?<![a-z])(?:h\.?[dp]s?|m\.?l|mor|lvl?|htk|(?:hit(?:[ _]?[dp]\w+|$)|morale?)"
    r"(?![ .,]+(?:[a-z]{2,9} |$)[^\d\t|]{20})"
    r"|level(?= \d+,? ac))(?![a-z])",
    re.MULTILINE,
)
_FIGURES = re.compile(r"[\d|\t☐□]|\A[^a-z]*[A-Z][^a-z]*\Z|\A.{0,30}:")
_FIRST_LABEL = re.compile(rf"\b(?:{FIRST_LABELS})(?![A-Za-z])")


def _short_lines(lines: list[str]) -> Iterator[str]:
    """Each with its line break. A long line comes in parts, which end where a sentence or a block does."""
    for line in lines:
        at = 0
        while len(line) - at > _LINE:
            least = at + _LINE // 4
            ends = (line.rfind(mark, least, at + _LINE) + len(mark) for mark in ("). ", ") ", ". ", " "))
            end = next((end for end in ends if end > least), at + _LINE)
            yield line[at:end]
            at = end
        yield line[at:] + "\n"


def _work(line: str, head: str) -> int:
    return len(line) + _LABEL * (4 if head else len(_VITAL.findall(line.lower())))


def _last_start(held: list[str]) -> int:
    """The line at which the last creature begins, or 0 if there is only one."""
    first = next(filter(None, map(_FIRST_LABEL.search, held)), None)
    repeats = [at for at, line in enumerate(held) if first and first[0] in line]
    if not repeats[1:]:
        return 0
    at, least = repeats[-1], repeats[-2] + 1
    if OPENS_BLOCK.match(held[at]):
        # Its name is the nearest title above, with perhaps a second line under it.
        titles = [each for each in range(least, at) if heading(each, held[each], "")]
        if titles:
            return titles[-1] - (titles[-1] - 1 in titles)
    while at > least and (OPENS_BLOCK.match(held[at]) or held[at][0].islower() or not held[at].strip()):
        at -= 1
    return at


def _last(held: list[str], characters: int) -> list[str]:
    """The fewest whole lines from the end that hold this many characters."""
    at = len(held)
    while at and characters > 0:
        at -= 1
        characters -= len(held[at])
    return held[at:]


def _fence(first: str, lines: Iterator[str]) -> Iterator[str]:
    """An Obsidian statblock is one passage, less the prose of its traits."""
    held, size = [first], 0
    for line in lines:
        yield ""
        if size < 3 * PIECE and len(line) < 200:
            held.append(line)
            size += len(line)
        if line.lstrip("> \t").startswith(("```", "~~~")):
            break
    yield "".join(held)


def _lead_in(held: list[str], line: str) -> list[str]:
    """The lines to keep before one that opens a stat block. Few are needed if it has its own name."""
    field = FIELD.search(line)
    named = field and line[: field.start()].rstrip(" *_").endswith((":", "("))
    return _last(held, _NEAR if named and not OPENS_BLOCK.match(line) else _LEAD)


def _cut(held: list[str], head: str, size: int) -> int:
    """How many lines of a long passage to hand over now, or 0 to wait. `head` is that of a table."""
    if size <= PIECE or not (head or len(held) % 4 == 0 or len(held[-1]) > 100):
        return 0
    cut = len(held) - 1 if head else _last_start(held)
    in_cell = head and "".join(held[:cut]).count('"') % 2
    if size > 4 * PIECE:
        return cut or len(held)
    return 0 if in_cell else cut


def _head_after(line: str, head: str) -> str:
    """The head of the table that is being read, which a labelled figure ends."""
    return line if head_of(line.strip()) else "" if FIELD.search(line) else head


def _quiet_after(line: str, quiet: int) -> int:
    """The characters of prose since the last figures."""
    return 0 if len(line) < 200 and _FIGURES.search(line) else quiet + len(line)


def passages(lines: list[str]) -> Iterator[str]:
    """An empty string stands for a step that found nothing."""
    held: list[str] = []
    size, quiet, in_block, head = 0, 0, False, ""
    source = _short_lines(lines)
    for line in source:
        yield ""
        if "statblock" in line and line.lstrip("> \t").startswith(("```", "~~~")):
            yield "".join(held) if in_block else ""
            yield from _fence(line, source)
            held, in_block = [], False
            continue
        if _VITAL.search(line.lower()):
            if not in_block:
                held, size = _lead_in(held, line), 0
            in_block, quiet, head = True, 0, _head_after(line, head)
        elif in_block:
            quiet = _quiet_after(line, quiet)
        held.append(line)
        if not in_block:
            held = held[-_LEAD:] if len(held) > 2 * _LEAD else held
        elif quiet > _TAIL:
            # The prose that ends one block may name the next.
            yield "".join(held)
            held, in_block, head = _last(held, quiet), False, ""
        elif cut := _cut(held, head, size := size + _work(line, head)):
            yield "".join(held[:cut])
            held = ([head] if head and head not in held[cut:] else []) + held[cut:]
            size = sum(_work(each, head) for each in held)
    if in_block:
        yield "".join(held)
