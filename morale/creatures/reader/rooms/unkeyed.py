"""Rooms that have a title and no key."""

from collections import Counter
from collections.abc import Generator

from morale.creatures.reader.rooms.headings import GLANCE, HAS_PLACE, PLACE, WANDERING, Heading, run_in
from morale.creatures.reader.rooms.parts import (
    DETAIL,
    Start,
    is_apart,
)

_LOOK = 14


def with_unkeyed_rooms(found: list[Start]) -> Generator[None, None, list[Start]]:
    """A heading of the keys' rank is a room too, if it names a place or if few of that rank have a key."""
    ranks = Counter(start.heading.depth for start in found)
    keyed = Counter(start.heading.depth for start in found if start.heading.key)
    rooms = []
    for each, is_room in found:
        if each.depth and keyed[each.depth] and not is_apart(each.title):
            is_room = (
                is_room or bool(HAS_PLACE.search(each.title)) or 3 * keyed[each.depth] < ranks[each.depth]
            )
        rooms.append(Start(each, is_room))
        yield
    return rooms


def run_in_rooms(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Start]]:
    """Titles that run into their prose are the rooms, if they name more places than the headings do."""
    titles = []
    for at, line in enumerate(lines):
        if line and (found := run_in(at, line)) and not DETAIL.match(found.title):
            titles.append(found)
        yield
    places = len({each.title for each in titles if HAS_PLACE.search(each.title)})
    headed = sum(bool(HAS_PLACE.search(each.title)) for each in headings)
    if places < 2 or places < 2 * headed or 3 * places < len(titles):
        return []
    by_line = {each.line: Start(each, False) for each in headings if each.depth or is_apart(each.title)}
    by_line |= {each.line: Start(each, not is_apart(each.title)) for each in titles}
    return [by_line[line] for line in sorted(by_line)]


def without_keys(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Start]]:
    """The rooms are the headings of one rank: the highest that comes twice, or a lower one that names places."""
    depths: Counter[int] = Counter()
    places: Counter[int] = Counter()
    capitals = 0
    for each in headings:
        depths[each.depth] += bool(each.depth) and not is_apart(each.title)
        places[each.depth] += bool(each.depth and PLACE.search(each.title))
        capitals += each.title.isupper() and each is not headings[0]
        yield
    level = min((depth for depth in depths if depths[depth] > 1), default=max(depths, default=0))
    level = max([level, *(depth for depth, _ in (+places).most_common(1))])
    found: list[Start] = []
    for each in headings:
        yield
        ranked = each.depth == level if level else capitals < 2 or each.title.isupper()
        if ranked or 0 < each.depth < level or WANDERING.search(each.title):
            found.append(Start(each, ranked and not is_apart(each.title)))
    if not level and found[1:] and _is_on_top(lines, found[0].heading, found[1].heading):
        found[0] = found[0]._replace(is_room=False)
    return found


def _is_on_top(lines: list[str], first: Heading, second: Heading) -> bool:
    """The book's title has no prose under it, or is set unlike the heading after it."""
    between = lines[first.line + 1 : min(second.line, first.line + _LOOK)]
    prose = any(line[-GLANCE:].rstrip().endswith((".", "!", "?")) for line in between)
    return not prose or (first.title.isupper() != second.title.isupper() and not PLACE.search(first.title))
