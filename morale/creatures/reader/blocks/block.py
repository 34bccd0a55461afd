"""One block of labelled fields, as a creature."""

from morale.creatures.creature import Creature
from morale.creatures.reader.blocks import names, scales, traits, values
from morale.creatures.reader.blocks.hit_points import hit_points
from morale.creatures.reader.blocks.labels import Block
from morale.creatures.reader.blocks.stat_line import stat_line


def as_creature(block: Block) -> Creature:
    name, count = names.name_and_count(block)
    found = Creature(name, count.exact, count_dice=count.dice, stat_line=stat_line(block))
    found = traits.with_traits(found, block)
    found = values.with_hit_dice(found, block)
    found = found._replace(hit_points=hit_points(block.value("hp"), count, found.hit_dice))
    if "morale" not in block.labels:
        return found
    return scales.with_scale(values.with_morale(found, block.value("morale")), block)
