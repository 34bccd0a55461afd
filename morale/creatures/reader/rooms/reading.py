"""An adventure's text as rooms, a little at a time."""

import re
from collections.abc import Generator, Iterable, Iterator
from time import perf_counter
from unicodedata import normalize

from morale.core.errors import MoraleError
from morale.creatures.reader.blocks.labels import refuse_mass_of_labels
from morale.creatures.reader.mentions.names import Names
from morale.creatures.reader.rooms.headings import Heading, unfolded
from morale.creatures.reader.rooms.outline import Start, starts
from morale.creatures.reader.rooms.room import LONGEST_ADVENTURE, MOST_ROOMS, Room
from morale.creatures.reader.rooms.sections import Section, with_closing_list_apart

# The share done, a finished room or None, and a sentence for each skipped row of that room's tables.
Step = tuple[float, Room | None, tuple[str, ...]]

_BREATH = 0.002
# About these shares of the work are finding the headings, and reading the blocks. The rest is the prose.
_OUTLINE = 0.2
_BLOCKS = 0.5
_SLICE = 20_000
_FOLDED = 400
_BREAK = re.compile(r"\r\n?|\n")


def without_ligatures(text: str) -> str:
    """A PDF may give `fi` or `ffl` as one sign."""
    return re.sub("[\ufb00-\ufb06]", lambda sign: normalize("NFKC", sign[0]), text)


def _lines(text: str) -> Generator[None, None, list[str]]:
    lines: list[str] = []
    at = 0
    while at < len(text):
        found = _BREAK.search(text, at + _SLICE)
        end = found.end() if found else len(text)
        for line in without_ligatures(text[at:end]).splitlines():
            if len(line) <= _FOLDED:
                lines.append(line)
                continue
            for part in unfolded(line):
                lines += [part] if part else []
                yield
        at = end
        yield
    return lines


def _outline(text: str) -> Generator[None, None, tuple[list[str], list[Start]]]:
    lines = yield from _lines(text)
    found = yield from starts(lines)
    _refuse_beyond(sum(start.is_room for start in found))
    return lines, [Start(Heading(-1, ""), is_room=False), *found]


def _refuse_beyond(rooms: int) -> None:
    if rooms > MOST_ROOMS:
        raise MoraleError(f"That text has more than {MOST_ROOMS:,} rooms. Paste a part of it.")


def _sections(lines: list[str], found: list[Start]) -> Generator[float, None, list[Section]]:
    """The first pass reads every block, since a room may name one that is printed pages later."""
    sections = []
    for start, end in zip(found, [*(start.heading.line for start in found[1:]), len(lines)], strict=True):
        first = max(start.heading.line, 0)
        own = lines[first:end]
        if start.heading.key:
            own[0] = own[0][start.heading.skip :]
        sections.append(Section(start, own))
        for step, _ in enumerate(sections[-1].read_blocks()):
            yield min(first + step, end) / max(len(lines), 1)
    return sections


def _steps(text: str, known: Iterable[str]) -> Iterator[Step]:
    outline, ticks, expected = _outline(text), 0, text.count("\n") + 1
    try:
        while True:
            next(outline)
            ticks += 1
            yield _OUTLINE * ticks / (ticks + expected / 2), None, ()
    except StopIteration as done:
        lines, found = done.value
    first_pass = _sections(lines, found)
    try:
        while True:
            yield _OUTLINE + _BLOCKS * next(first_pass), None, ()
    except StopIteration as done:
        sections: list[Section] = done.value
    share, names, rooms = _OUTLINE + _BLOCKS, Names(), 0
    for name in known:
        names.know(name)
        yield share, None, ()
    for _ in with_closing_list_apart(sections):
        yield share, None, ()
    for section in sections:
        for block in section.blocks:
            names.add(block.creature, section.key)
            yield share, None, ()
    for at, section in enumerate(sections):
        share = _OUTLINE + _BLOCKS + (1 - _OUTLINE - _BLOCKS) * at / len(sections)
        for room in section.as_room(names):
            rooms += bool(room)
            _refuse_beyond(rooms)
            yield share, room, tuple(section.skipped) if room else ()
        if section.skipped and not section.is_kept:
            yield share, None, tuple(section.skipped)


def _paced(steps: Iterator[Step]) -> Iterator[Step]:
    due = perf_counter() + _BREATH
    for step in steps:
        if step[1] or step[2] or perf_counter() > due:
            yield step
            due = perf_counter() + _BREATH
    yield 1.0, None, ()


def read_slowly(text: str, known: Iterable[str] = ()) -> Iterator[Step]:
    """Yields every few milliseconds. Too long a text is refused by the call, and too many rooms by an early step.

    `known` are more names of creatures to look for.
    """
    if len(text) > LONGEST_ADVENTURE:
        raise MoraleError(
            f"That text is too long: the limit is {LONGEST_ADVENTURE:,} characters. Paste a part of it."
        )
    refuse_mass_of_labels(text)
    return _paced(_steps(text, known))


def read(text: str) -> list[Room]:
    return [room for _, room, _ in read_slowly(text) if room and not room.appendix]
