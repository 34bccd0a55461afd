"""Finds the lines at which rooms start."""

import re
from collections import Counter
from collections.abc import Generator

from morale.creatures.reader.rooms.false_keys import (
    without_chapter_numbers,
    without_licence,
    without_mere_lists,
)
from morale.creatures.reader.rooms.headings import (
    FIELD,
    GLANCE,
    OPENS_BLOCK,
    PLACE,
    WANDERING,
    Heading,
    Key,
    heading,
)
from morale.creatures.reader.rooms.keys import sifted
from morale.creatures.reader.rooms.other_keys import with_keys_behind, with_lone_numbers, with_table_rows
from morale.creatures.reader.rooms.parts import (
    APPENDIX,
    DETAIL,
    OPENING,
    PART,
    Start,
    is_closing_list,
    with_appendices,
)
from morale.creatures.reader.rooms.unkeyed import run_in_rooms, with_unkeyed_rooms, without_keys

__all__ = ["Start", "starts"]

_PAGE = re.compile(r"[-–\s]{0,40}(?:[Pp]age )?\d{1,3}(?: of \d{1,3})?[-–\s]{0,8}")
_FOLIO = re.compile(r"\A\d{1,3}\W{1,40}|\W{1,40}(?:[Pp]age )?\d{1,3}\Z")
_COUNTED = re.compile(r"[\W_]{0,8}\d{1,3}(?:d\d{1,2})? ?x? [*_]{0,3}[A-Za-z]|.{1,40}\(x?\d{1,3}\)")
_LOOK = 14


def _is_blank(lines: list[str], at: int) -> bool:
    return not 0 <= at < len(lines) or not lines[at][:GLANCE].strip()


def _page_beside(lines: list[str], at: int) -> int | None:
    near = (each for each in (at - 1, at + 1, at - 2, at + 2) if 0 <= each < len(lines))
    return next((each for each in near if len(lines[each]) < 60 and _PAGE.fullmatch(lines[each])), None)


def _could_be_running_head(each: Heading, line: str) -> bool:
    key = each.key
    if each.depth or DETAIL.match(each.title) or WANDERING.search(line):
        return False
    # It is no sentence, and no likely key unless it could be a module's code, such as `B7`.
    return not key or not (line.endswith(".") or (key.weight and not key.series[:1].isalpha()))


def _has_page_number(each: Heading, line: str, words: str) -> bool:
    """`words` is the line without any number at either end."""
    is_place = each.key and (each.key.weight or PLACE.search(words))
    return words != line.lower() and len(words.split()) > 1 and not (is_place or PART.match(line))


def _without_running_heads(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """A line that comes again and again beside a page's number is blanked, and so is that number."""
    paged: dict[int, tuple[str, int | None]] = {}
    times: Counter[str] = Counter()
    for each in headings:
        yield
        line, first = lines[each.line][:GLANCE].strip(), headings[0]
        if not _could_be_running_head(each, line):
            continue
        words, page = _FOLIO.sub("", line).lower(), _page_beside(lines, each.line)
        on_top = each is not first and line == lines[first.line][:GLANCE].strip()
        on_edge = page is not None or on_top or _has_page_number(each, line, words)
        if on_edge and not _names_block(lines, each, len(lines), 3 if each.key else 1):
            paged[each.line] = words, page
            times[words] += 1 + (on_top or (each is not first and words == first.title.lower()))
    return (yield from _unpaged(lines, headings, paged, times))


def _unpaged(
    lines: list[str], headings: list[Heading], paged: dict[int, tuple[str, int | None]], times: Counter[str]
) -> Generator[None, None, list[Heading]]:
    """`paged` has, by line, the words of a likely running head and the line of its page's number."""
    kept, keyed = [], any(each.key and each.key.weight for each in headings)
    for each in headings:
        yield
        words, page = paged.get(each.line, ("", None))
        if times[words] > 1:
            lines[each.line] = ""
            if page is not None:
                lines[page] = ""
        # Among keys, one sighting is enough not to end a room there.
        elif page is None or each.key or not keyed or PART.match(words):
            kept.append(each)
    return kept


def _names_block(lines: list[str], above: Heading, end: int, reach: int = _LOOK) -> bool:
    """Whether the first stat block under a heading has no name but that."""
    if PLACE.search(above.title) or WANDERING.search(above.title) or APPENDIX.match(above.title):
        return False
    below = [line[:GLANCE] for line in lines[above.line + 1 : min(above.line + 2 * reach + 1, end)]]
    for line in [line for line in below if line.strip()][:reach]:
        if OPENS_BLOCK.match(line):
            return "statblock" not in line
        if FIELD.search(line) or _COUNTED.match(line):
            return False
    return False


def _stands_alone(lines: list[str], each: Heading) -> bool:
    """In wrapped prose a line may happen to hold only a name."""
    if each.depth or WANDERING.match(each.title):
        return True
    above = "" if _is_blank(lines, each.line - 1) else lines[each.line - 1][-GLANCE:].rstrip()
    below = "" if _is_blank(lines, each.line + 1) else lines[each.line + 1][:GLANCE].lstrip()
    if (
        re.match(r"[^:]{1,30}: +\S", lines[each.line][:GLANCE])
        and not PART.match(each.title)
        and not each.title.isupper()
    ):
        return False
    if below.startswith(("- ", "• ", "* ")):
        return True  # It heads a list.
    broken = re.search(r"(?:\b[a-z]+|,|[a-z]-)\Z", above) and not FIELD.search(above) and len(above) > 30
    return not below[:1].islower() and (each.title.isupper() or not broken)


def _is_blocks_own(lines: list[str], each: Heading, end: int, last: Heading | None) -> bool:
    """Set like the lair before it, a heading is another lair, unless the figures follow at once."""
    alike = (
        last
        and not last.key
        and last.depth == each.depth
        and (each.depth or (last.title + each.title).isupper())
    )
    return _names_block(lines, each, end, 1 if alike else _LOOK)


def _headings(lines: list[str]) -> Generator[None, None, list[Heading]]:
    """The lines that look like headings, less the numbers that turn out to be no keys."""
    headings = []
    for at, line in enumerate(lines):
        if line and (each := heading(at, line, lines[at + 1] if at + 1 < len(lines) else "")):
            headings.append(each)
        yield
    headings = yield from _without_running_heads(lines, headings)
    headings = yield from with_table_rows(lines, headings)
    headings = yield from without_licence(headings)
    headings = yield from without_chapter_numbers(headings)
    headings = yield from sifted(lines, headings)
    headings = yield from without_mere_lists(lines, headings)
    for rule in (with_keys_behind, with_lone_numbers):
        if not any(each.key for each in headings):
            headings = yield from rule(lines, headings)
    return headings


def _divides(lines: list[str], each: Heading, end: int, last: Heading | None, *, closes: bool) -> bool:
    """Whether a heading without a key begins something. One that `closes` follows the last key, and is unique."""
    if closes and is_closing_list(each):
        return True
    if DETAIL.match(each.title):
        if last and last.key and last.depth == each.depth > 0:
            # Set as high as the keys, it is still the room's if more rooms come, or if they have one too.
            return closes
        if not each.depth or (last and 0 < last.depth < each.depth):
            return False
    return _stands_alone(lines, each) and not _is_blocks_own(lines, each, end, last)


def _dividing(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """Without the headings that stand within a room or a stat block."""
    keyed = [each.line for each in headings if each.key] or [0, len(lines)]
    first_key, last_key = min(keyed), max(keyed)
    titles = Counter(each.title for each in headings)
    kept: list[Heading] = []
    for at, each in enumerate(headings):
        yield
        end = headings[at + 1].line if at + 1 < len(headings) else len(lines)
        last = kept[-1] if kept else None
        closes = each.line > last_key and titles[each.title] == 1
        is_wandering_table = each.title.lower() == "encounters" and each.line < first_key
        if each.key:
            kept.append(each)
        elif last and not last.title and each.line == last.line + 1 and len(lines[last.line]) < 16:
            kept[-1] = last._replace(title=each.title)  # The key has a line to itself.
        elif each.depth and lines[each.line].startswith(">") and not WANDERING.search(each.title):
            continue  # A quoted heading is a sidebar's or a stat block's.
        elif is_wandering_table or _divides(lines, each, end, last, closes=closes):
            kept.append(each)
    return kept


def starts(lines: list[str]) -> Generator[None, None, list[Start]]:
    """It yields between steps, and blanks running heads in `lines`."""
    kept = yield from _dividing(lines, (yield from _headings(lines)))
    if any(each.key for each in kept):
        found = yield from _among_keys(kept)
        found = yield from with_unkeyed_rooms(found)
    else:
        found = (yield from run_in_rooms(lines, kept)) or (yield from without_keys(lines, kept))
    if found[1:] and not found[0].heading.key and OPENING.match(found[1].heading.title):
        found[0] = found[0]._replace(is_room=False)  # It is the book's title.
    return (yield from with_appendices(found))


def _ends(each: Heading, last: Heading, coming: Key | None) -> bool:
    """A heading without a key belongs to the room that it stands in, unless it plainly ends that room."""
    wandering, place = WANDERING.search(last.title), bool(each.title.isupper() or PLACE.search(each.title))
    if WANDERING.search(each.title) or (not coming and is_closing_list(each)):
        return True
    if each.depth and last.depth:
        return each.depth <= last.depth or not (last.key or wandering)
    if each.depth or PART.match(each.title):
        return each.depth <= 2 or not last.key
    if last.key:
        return not last.depth and place and (not coming or coming.number == 1)
    return not last.depth and (place or not wandering)


def _among_keys(headings: list[Heading]) -> Generator[None, None, list[Start]]:
    coming: list[Key | None] = [None]
    for each in reversed(headings):
        coming.append(each.key or coming[-1])
        yield
    found: list[Start] = []
    for each, key in zip(headings, reversed(coming), strict=False):
        if each.key or not found or _ends(each, found[-1].heading, key):
            found.append(Start(each, bool(each.key)))
        yield
    return found
