"""Every name that the reader looks for in one text, and the block that each stands for."""

import re

from morale.creatures.creature import Creature
from morale.creatures.reader.mentions.words import stems
from morale.creatures.reader.vocabulary import cues
from morale.creatures.reader.vocabulary.creatures import (
    ANIMALS,
    COMPOUNDS,
    FOLK,
    KINDS,
    MONSTERS,
    RANKS,
    VAGUE,
)

Name = tuple[str, ...]

# Such as sharkmen and toadfolk.
_PEOPLES = {animal + end for animal in ANIMALS for end in ("man", "folk")}
GENERIC = MONSTERS | ANIMALS | FOLK | VAGUE | _PEOPLES
LONGEST_NAME = 5
_NO_NAMES = (
    cues.SMALL_WORDS | cues.PLACES | cues.MEASURES | cues.GROUPS | cues.LIKENESSES | cues.REMAINS | KINDS
)
# Of many blocks that share a name or a word, only the first few are kept.
_MOST_ALIKE = 30


def name_of(printed: str | None) -> Name:
    """`The Giant Rats (young)` is ("giant", "rat")."""
    found = stems(re.split(r"[(,:]", printed or "")[0])
    return found[1:] if found[1:] and found[0] in ("the", "a", "an") else found


def head(name: Name) -> str:
    """The word that says what it is: the rat of `giant rat`, and the knight of `knight of thorns`."""
    return next((name[at - 1] for at in range(1, len(name)) if name[at] in ("of", "the")), name[-1])


class Names:
    def __init__(self) -> None:
        self._blocks: dict[Name, list[tuple[str | None, Creature]]] = {}
        # Blocks by the one word that a text would call them for short.
        self._short: dict[str, list[Name]] = {}
        self._whole: set[Name] = set()
        self._firsts: set[str] = set()
        # A sentence with none of these names nothing that is known.
        self.words = set(GENERIC)
        for compound in COMPOUNDS:
            self._learn(name_of(compound))

    def know(self, printed: str) -> None:
        """A name that has figures outside the text. A bestiary may file the giant rat under "Rat, Giant"."""
        self._learn(name_of(printed))
        self._learn(name_of(" ".join(reversed(printed.split(",")[:2]))))

    def _learn(self, name: Name) -> None:
        if name[1:] or (name and name[0] not in _NO_NAMES):
            self._whole.add(name)
            self._firsts.add(name[0])
            self.words.add(name[-1])

    def add(self, creature: Creature, key: str | None) -> None:
        """A block of the text, and the key of the room that it is printed in."""
        name = name_of(creature.name)
        if not name or not (creature.hit_dice or creature.morale or creature.figures or key is None):
            return
        self._learn(name)
        alike = self._blocks.setdefault(name, [])
        if not alike:
            own = [word for word in name if word not in GENERIC and word not in _NO_NAMES]
            # Brother Odo is Odo, and Snagg the Goblin is Snagg.
            for word in {head(name), *(own if "the" in name else ())}:
                if word in GENERIC or (word in own and len(word) > 2):
                    self._short.setdefault(word, []).append(name)
                    self.words.add(word)
        if len(alike) < _MOST_ALIKE or (key is None and len(alike) < 2 * _MOST_ALIKE):
            alike.append((key, creature))

    def may_begin(self, word: str) -> bool:
        return word in self.words or word in self._firsts

    def length_at(self, words: Name) -> int:
        """How many of these words, from the first, are a name."""
        for length in range(len(words), 0, -1):
            if words[:length] in self._whole:
                return length
        return int(words[0] in GENERIC or words[0] in self._short)

    def _meant(self, name: Name) -> Name | None:
        # "Three hungry reed goblins" are Reed Goblins, but a giant rat is no Rat.
        for at in range(len(name)):
            if name[at:] in self._blocks:
                return name[at:]
            if name[at] in ("giant", "dire") or name[at] in MONSTERS:
                break
        # "The slug" is the Giant Slug, if the text has no other.
        longer = [each for each in self._short.get(head(name), ())[:_MOST_ALIKE] if set(name) <= set(each)]
        if len(longer) == 1 and not (set(longer[0]) - set(name)) & RANKS:
            return longer[0]
        # An "orc guard" is an Orc.
        if name[1:] and name[-1] not in RANKS and (name[-1] in FOLK or name[-1] not in self.words):
            return self._meant(name[:-1])
        return None

    def block(self, name: Name, room: str | None = None) -> Creature | None:
        """The one in the room that the text points to, or else one outside the rooms, or else the first."""
        meant = self._meant(name)
        if meant is None:
            return None
        return min(
            self._blocks[meant],
            key=lambda each: (not room or (each[0] or "").lower() != room, each[0] is not None),
        )[1]
