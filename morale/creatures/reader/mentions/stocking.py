"""A room's creatures: its own blocks, and then those that it names, each once."""

from collections.abc import Generator, Sequence

from morale.creatures.creature import Creature
from morale.creatures.leaders import is_plural
from morale.creatures.reader.mentions.names import GENERIC, Name, Names, head, name_of
from morale.creatures.reader.mentions.presence import Presence
from morale.creatures.reader.mentions.sightings import Sighting, sightings
from morale.creatures.reader.mentions.words import Span
from morale.creatures.reader.rooms.room import Mention
from morale.creatures.reader.vocabulary.creatures import FOLK, KINDS, MONSTERS, RANKS, VAGUE

# Beyond this many, a passage is a list and no encounter.
_MOST_NAMED = 60
_MOST_OFFERS = 3
# A name is at most this many characters before the end of its figures.
_NEAR = 250


def _is_same(seen: Sighting, name: Name, plural: bool) -> bool:
    """Whether a sighting is of a band that the room already has."""
    if not name:
        return False
    mine, theirs = set(seen.name), set(name)
    if head(seen.name) == head(name):
        differ = (mine - theirs) & (KINDS | MONSTERS) and (theirs - mine) & (KINDS | MONSTERS)
        return not differ or not seen.mention.creature.count
    if mine <= theirs:
        # "The goblins" are the goblin archers, but six goblins are not the goblin king.
        return seen.plural == plural or not (seen.plural or seen.numbered)
    return theirs <= mine and seen.plural == plural and not seen.numbered and not mine & RANKS


def _block_of(seen: Sighting, printed: Sequence[tuple[Name, Mention]]) -> int | None:
    start, end = seen.mention.name
    ranked = [
        (not beside, name != seen.name, abs(block.name[0] - start), at)
        for at, (name, block) in enumerate(printed)
        if (beside := block.name[0] < end and start < block.name[1])
        or _is_same(seen, name, _is_many(block.creature))
    ]
    return min(ranked)[-1] if ranked else None


def _is_many(creature: Creature) -> bool:
    return is_plural(creature.name or "") or bool(creature.count_dice) or (creature.count or 0) > 1


def _counted(block: Creature, seen: Sighting, stands_before: bool) -> Creature:
    """A block with no count takes the one in the prose."""
    told = seen.mention.creature
    # Dice in a block may be the number that appears in general, and "four goblins" is this room's.
    overrides = seen.presence == Presence.SURE and seen.numbered and bool(told.count) and stands_before
    if block.count or (block.count_dice and not overrides) or seen.presence < Presence.LIKELY:
        return block
    if not seen.numbered and (_is_many(block) or block.hit_points[1:]):
        return block
    return block._replace(count=told.count, count_dice=told.count_dice)


def _completed(block: Mention, names: Names) -> Mention:
    """As in "3 gnolls (hp 11, 9, 8)" have the rest of their figures elsewhere, or nowhere."""
    own = block.creature
    if own.hit_dice or own.morale or own.figures or not name_of(own.name):
        return block
    full = names.block(name_of(own.name))
    if not full or not (full.hit_dice or full.morale):
        return block
    full = full._replace(name=own.name, count=own.count, count_dice=own.count_dice)
    return block._replace(creature=full._replace(hit_points=own.hit_points), figures="elsewhere")


def _beside_blocks(seen: Sighting) -> Sighting:
    """Where a room prints figures, a name with neither figures nor a number is most often description."""
    is_bare = seen.mention.figures == "none" and not seen.numbered and not seen.mention.creature.hit_points
    is_vague = seen.mention.figures == "none" and set(seen.name) <= VAGUE
    return seen._replace(presence=min(seen.presence, Presence.LIKELY)) if is_bare or is_vague else seen


def _named_by_prose(block: Mention, seen: list[Sighting], title: str) -> Mention:
    """Figures that follow a description, with no name beside them, are for the creature described.

    That sighting is taken out of `seen`.
    """
    own = block.creature
    name = own.name or title
    is_scrap = name.islower() and (own.count or 1) == 1 and not own.count_dice
    if not (is_scrap or name.lower() == title.lower()) or GENERIC & set(name_of(own.name)):
        return block
    near = [
        each
        for each in seen
        if each.mention.figures == "none" and 0 < block.sentence[1] - each.mention.name[0] < _NEAR
    ]
    if not near:
        return block
    meant = max(near, key=lambda each: (each.numbered, each.mention.name))
    seen[:] = [each for each in seen if each.name != meant.name]
    told = meant.mention.creature
    own = own._replace(
        name=told.name, count=told.count or own.count, count_dice=told.count_dice or own.count_dice
    )
    return block._replace(creature=own, name=meant.mention.name)


def _unless_itemised(band: Sighting, after: list[Sighting]) -> Sighting:
    """In "two guards, an orc and a gnoll", the guards may be the orc and the gnoll."""
    counts = [each.mention.creature.count or 0 for each in after]
    is_role = band.mention.figures == "none" and head(band.name) in FOLK | VAGUE
    if is_role and counts[1:] and all(counts) and sum(counts) == band.mention.creature.count:
        return band._replace(presence=min(band.presence, Presence.LIKELY))
    return band


def _each_once(seen: list[Sighting]) -> list[Sighting]:
    """The surest of those that are one band, and of those the first with a number."""
    kept: list[Sighting] = []
    for each in sorted(seen, key=lambda each: (-each.presence, not each.numbered)):
        if len(kept) < _MOST_NAMED and not any(_is_same(each, other.name, other.plural) for other in kept):
            kept.append(each)
    return kept


def _offers(unsure: list[Sighting], is_empty: bool) -> list[Sighting]:
    """The likely ones, and for a room that would look empty, the best of the rest."""
    if is_empty:
        likely = [each for each in unsure if each.presence == Presence.LIKELY]
        return (likely or unsure[:1])[:_MOST_OFFERS]
    # Beside a band, "the guards" or "their leader" is most often that band again.
    return [
        each
        for each in unsure
        if each.presence == Presence.LIKELY and (each.numbered or not set(each.name) <= FOLK | VAGUE)
    ][: _MOST_OFFERS - 1]


def stock(
    text: str,
    span: Span,
    blocks: Sequence[Mention],
    names: Names,
    key: str | None,
    title: str = "",
    is_row: bool = False,
) -> Generator[None, None, list[Mention]]:
    """Those of a stretch of a room's text: the sure, in the order of the text, and then the unsure."""
    printed = [(name_of(block.creature.name), _completed(block, names)) for block in blocks]
    seen: list[Sighting] = []
    for found in sightings(text, span, names, key, is_row):
        yield
        found = [_unless_itemised(each, found[at + 1 :]) for at, each in enumerate(found)]
        for each in found if len(printed) <= _MOST_NAMED else ():
            at = _block_of(each, printed)
            if at is not None:
                name, block = printed[at]
                printed[at] = (
                    name,
                    block._replace(
                        creature=_counted(block.creature, each, each.mention.name[1] <= block.sentence[0])
                    ),
                )
            elif len(seen) < 5 * _MOST_NAMED:
                seen.append(_beside_blocks(each) if blocks and not is_row else each)
    sure = [_named_by_prose(block, seen, title) if seen else block for _, block in printed]
    seen = _each_once(seen)
    for each in seen:
        if each.presence == Presence.SURE:
            later = (at for at, other in enumerate(sure) if other.name > each.mention.name)
            sure.insert(next(later, len(sure)), each.mention)
    unsure = _offers([each for each in seen if each.presence < Presence.SURE], is_empty=not sure)
    return sure + [each.mention._replace(sure=False) for each in unsure]
