"""Reads stat blocks as labelled fields, whatever the game. Every pattern is bounded, so time is linear."""

from typing import NamedTuple

from morale.core.errors import MoraleError, quoted
from morale.creatures.creature import Creature
from morale.creatures.reader.blocks import obsidian
from morale.creatures.reader.blocks.block import as_creature
from morale.creatures.reader.blocks.grouping import find_blocks
from morale.creatures.reader.blocks.tables import as_lines
from morale.creatures.reader.blocks.tidy import tidy
from morale.creatures.reader.blocks.units import labels_before_numbers

LONGEST = 100_000


class Reading(NamedTuple):
    creatures: list[Creature]
    # A sentence for each row of a table, or statblock of a note, that gave no creature.
    skipped: tuple[str, ...] = ()


def reading(text: str) -> Reading:
    if len(text) > LONGEST:
        raise MoraleError(f"That text is too long: the limit is {LONGEST:,} characters. Paste a part of it.")
    creatures: list[Creature] = []
    skipped: list[str] = []
    for part in obsidian.parts(text):
        if not part.text.strip():
            continue
        lines, rows = as_lines(tidy(part.text))
        found = [as_creature(block) for block in find_blocks(labels_before_numbers(lines))]
        if part.is_description:
            found, rows = [each for each in found if each.name and each.hit_dice and each.morale], []
        elif part.is_statblock:
            found = [
                each._replace(name=part.name).with_figures({"wisdom": part.wisdom}) for each in found[:1]
            ]
            named = f"The statblock {quoted(part.name)}" if part.name else "A statblock"
            rows = [] if found else [f"{named} was skipped: it has no hit dice, hit points or morale."]
        creatures += found
        skipped += rows
    return Reading(creatures, tuple(skipped))


def read(text: str) -> list[Creature]:
    return reading(text).creatures
