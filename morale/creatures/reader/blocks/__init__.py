"""Reads stat blocks as labelled fields, whatever the game. Every pattern is bounded, so time is linear."""

from typing import NamedTuple

from morale.core.errors import MoraleError, quoted
from morale.creatures.creature import Creature
from morale.creatures.reader.blocks import obsidian
from morale.creatures.reader.blocks.block import as_creature
from morale.creatures.reader.blocks.grouping import find_blocks
from morale.creatures.reader.blocks.places import Places, Span
from morale.creatures.reader.blocks.stat_line import printed_figures
from morale.creatures.reader.blocks.subjects import bold_phrases
from morale.creatures.reader.blocks.tables import as_lines
from morale.creatures.reader.blocks.tidy import tidy
from morale.creatures.reader.blocks.units import labels_before_numbers

LONGEST = 100_000


class Reading(NamedTuple):
    creatures: list[Creature]
    # A sentence for each row of a table, or statblock of a note, that gave no creature.
    skipped: tuple[str, ...] = ()
    # Where each creature stands in the text as it was given, from its name to the end of its figures.
    spans: tuple[Span, ...] = ()


class _Found(NamedTuple):
    creature: Creature
    printed: str
    # The most characters that stand between the last creature and this one's figures.
    passed_over: int


def _read_part(part: obsidian.Part) -> tuple[list[_Found], list[str]]:
    lines, skipped = as_lines(tidy(part.text))
    found: list[_Found] = []
    passed, bold = 0, bold_phrases(part.text)
    for block in find_blocks(labels_before_numbers(lines)):
        creature, printed = as_creature(block._replace(bold=bold)), printed_figures(block)
        if not part.is_description or (creature.name and creature.hit_dice and creature.morale):
            found.append(
                _Found(creature, printed, block.start - passed + max(len(part.text) - len(lines), 0))
            )
            passed = block.start
    if not part.is_statblock:
        return found, [] if part.is_description else skipped
    if not found:
        named = f"The statblock {quoted(part.name)}" if part.name else "A statblock"
        return [], [f"{named} was skipped: it has no hit dice, hit points or morale."]
    creature = found[0].creature._replace(name=part.name).with_figures({"wisdom": part.wisdom})
    return [_Found(creature, part.source, LONGEST)], []


def reading(text: str) -> Reading:
    if len(text) > LONGEST:
        raise MoraleError(f"That text is too long: the limit is {LONGEST:,} characters. Paste a part of it.")
    found: list[_Found] = []
    skipped: list[str] = []
    for part in obsidian.parts(text):
        if part.text.strip():
            own, rows = _read_part(part)
            found += own
            skipped += rows
    places = Places(text if found else "")
    spans = tuple(places.of(each.creature.name, each.printed, each.passed_over) for each in found)
    return Reading([each.creature for each in found], tuple(skipped), spans)


def read(text: str) -> list[Creature]:
    return reading(text).creatures
