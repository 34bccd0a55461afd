"""Numbers that count up as keys do, but number chapters, clauses or the items of a list."""

from collections.abc import Generator

from morale.creatures.reader.rooms.headings import HAS_PLACE, SURE, WANDERING, Heading
from morale.creatures.reader.rooms.parts import FRONT
from morale.creatures.reader.vocabulary.rooms import ROMAN

# The items of a list are shorter than this, on the whole.
_ITEM = 120


def without_licence(headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """A licence's clauses count up from "1. Definitions"."""
    kept, clause = [], 0
    for each in headings:
        if each.key:
            is_clause = each.title.lower() == "definitions" or 0 < clause < each.key.number <= clause + 2
            clause = each.key.number if is_clause else 0
        if not (each.key and clause):
            kept.append(each)
        yield
    return kept


def without_chapter_numbers(headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """Neither "1. Introduction" is a room, nor "II. The Caves" in a book that keys its rooms in figures."""
    keys = [each.key for each in headings if each.key]
    in_figures = sum(key.series != "letter" and key.weight > 1 for key in keys) > 2
    has_roman_parts = in_figures and any(key.text == "II" for key in keys)
    kept = []
    for each in headings:
        is_general = FRONT.fullmatch(each.title) or (each.depth and WANDERING.match(each.title))
        is_chapter = each.key and (is_general or (has_roman_parts and each.key.text.lower() in ROMAN))
        kept.append(each._replace(key=None, skip=0) if is_chapter else each)
        yield
    return kept


def without_mere_lists(lines: list[str], headings: list[Heading]) -> Generator[None, None, list[Heading]]:
    """Where headings name the places, a few short numbered lines are only lists."""
    keys = in_keys = places = close = 0
    for at, each in enumerate(headings):
        yield
        if not each.key:
            places += bool(HAS_PLACE.search(each.title))
        elif each.depth or each.key.weight == SURE:
            return headings
        else:
            end = headings[at + 1].line if at + 1 < len(headings) else len(lines)
            keys, in_keys = keys + 1, in_keys + sum(map(len, lines[each.line : end]))
            close += end - each.line <= 2 and end < len(lines) and bool(headings[at + 1].key)
    are_short = in_keys < _ITEM * keys and 3 * in_keys < sum(map(len, lines))
    are_lists = places >= (3 if keys > 6 else 2) and are_short and 2 * close >= keys
    return [each for each in headings if not each.key] if are_lists else headings
