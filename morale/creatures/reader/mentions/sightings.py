"""Every place where a stretch of prose names a creature, with the figures that it would have."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.creatures.creature import Creature
from morale.creatures.reader.mentions import amounts
from morale.creatures.reader.mentions.names import Name, Names, name_of
from morale.creatures.reader.mentions.phrases import Phrase, phrases
from morale.creatures.reader.mentions.presence import Presence, borrows_figures, presence, room_pointed_to
from morale.creatures.reader.mentions.words import Sentence, Span, sentence, sentence_spans, stems
from morale.creatures.reader.rooms.room import Mention
from morale.creatures.reader.vocabulary import cues

# What may mark a name that is in no list: bold, hit points or a reference after it, or dice before it.
_UNKNOWN = re.compile(r"\*\*\s(?:\(|is here|are here)|\((?:hp|as)\b|\d[ }*]{1,4}\*\*|\bby\s\w+\s\*\*")
_NOT_PRINTED = re.compile(r"[\s*_\[\]{}`]+")


class Sighting(NamedTuple):
    mention: Mention
    name: Name
    presence: Presence
    # Whether the sentence gives a number, which "a" does not.
    numbered: bool
    plural: bool


def _creature(text: str, words: Sentence, phrase: Phrase, block: Creature | None) -> Creature:
    printed = _NOT_PRINTED.sub(" ", text[words[phrase.start].start : words[phrase.end - 1].end])
    printed = printed.capitalize() if printed.isupper() else printed[0].upper() + printed[1:]
    found = block or Creature()
    # A block gives its name, unless the sentence adds to it: an orc guard is more than an Orc.
    if not block or (
        name_of(block.name)[-1:] != phrase.name[-1:] and not set(phrase.name) <= set(name_of(block.name))
    ):
        found = found._replace(name=printed)
    return _with_amounts(found, words, phrase)


def _with_amounts(creature: Creature, words: Sentence, phrase: Phrase) -> Creature:
    # The hit points of one band are not those of another, but one figure for all is the kind's.
    usual = creature.hit_points[:1] if len(set(creature.hit_points)) == 1 else ()
    points = amounts.hit_points(words, phrase.end) or usual
    count = phrase.count.exact or (len(points) if points[1:] and not phrase.count else None)
    return creature._replace(count=count, count_dice=phrase.count.dice, hit_points=points)


def _in_sentence(text: str, span: Span, names: Names, key: str | None, is_row: bool) -> list[Sighting]:
    words = sentence(text, span)
    found: list[Sighting] = []
    for phrase in phrases(words, names, is_row):
        pointed = room_pointed_to(words, phrase)
        block = names.block(phrase.name, pointed and pointed[1])
        verdict = presence(words, phrase, bool(block), key, is_row)
        creature = _creature(text, words, phrase, block)
        if phrase.known and borrows_figures(words, phrase):
            verdict = Presence.SURE
            if found and found[-1].presence and found[-1].mention.figures == "none":
                # "Four wreckers (as bandits)" are one band.
                lent = found.pop()
                own = lent.mention.creature
                creature = creature._replace(
                    name=own.name if block else f"{own.name} (as {creature.name})",
                    count=own.count,
                    count_dice=own.count_dice,
                    hit_points=own.hit_points or creature.hit_points,
                )
                mention = lent.mention._replace(creature=creature, figures="elsewhere" if block else "none")
                found.append(lent._replace(mention=mention, presence=verdict))
                continue
        place = words[phrase.start].start, words[phrase.end - 1].end
        mention = Mention(creature, place, trimmed(text, span), figures="elsewhere" if block else "none")
        numbered = bool(phrase.count) and phrase.article not in cues.ONE
        found.append(Sighting(mention, phrase.name, verdict, numbered, words[phrase.end - 1].plural))
    return [each for each in found if each.presence]


def trimmed(text: str, span: Span) -> Span:
    part = text[span[0] : span[1]]
    start = span[0] + len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def sightings(text: str, span: Span, names: Names, key: str | None, is_row: bool) -> Iterator[list[Sighting]]:
    """A sentence at a time. Most sentences hold no word that could begin a search, and are passed over."""
    for start, end in sentence_spans(text, *span):
        part = text[start:end]
        words = stems(part)
        named = not names.words.isdisjoint(words) or not cues.DEEDS.isdisjoint(words)
        yield (
            _in_sentence(text, (start, end), names, key, is_row)
            if named or is_row or _UNKNOWN.search(part)
            else []
        )
