"""Whether a creature that a sentence names is in the room. Each rule is a question about the words around it."""

from enum import IntEnum

from morale.creatures.reader.mentions import amounts
from morale.creatures.reader.mentions.phrases import Phrase
from morale.creatures.reader.mentions.words import Sentence, Word
from morale.creatures.reader.vocabulary import cues
from morale.creatures.reader.vocabulary.creatures import ANIMALS, FOLK, MONSTERS, VAGUE

_TRACES = cues.LIKENESSES | cues.REMAINS
_ROOMS = ("area", "room", "location", "hex", "chamber", "#")


class Presence(IntEnum):
    ABSENT = 0
    SPOKEN_OF = 1
    LIKELY = 2
    SURE = 3


def _is_verb_of(word: Word, verbs: frozenset[str]) -> bool:
    plain = word.word.removesuffix("ing")
    return word.stem in verbs or (plain != word.word and bool({plain, plain + "e", plain[:-1]} & verbs))


def _after_aside(words: Sentence, at: int) -> int:
    if words.at(at).word == "(":
        at += 1
        while words.at(at).bracketed:
            at += 1
        at += 1
    return at


def _acts(words: Sentence, phrase: Phrase, verbs: frozenset[str] = cues.STAYS) -> bool:
    """ "The ghouls lurk here", "a nixie is sleeping", or "under the bridge lives a troll"."""
    at = _after_aside(words, phrase.end)
    while at < phrase.end + 30 and (
        words.at(at).word in ("is", "are", "will", ",", "also", "still", "now")
        or words.at(at).word.endswith("ly")
    ):
        at += 1
    inverted = (
        words.at(phrase.opening - 1).stem in verbs and words.at(phrase.end).word not in cues.AUXILIARIES
    )
    placed = verbs is cues.STAYS and words.at(at).word in ("here", "inside", "asleep", "present")
    return _is_verb_of(words.at(at), verbs) or placed or (inverted and phrase.article not in cues.DEFINITE)


def _is_held(words: Sentence, phrase: Phrase) -> bool:
    """ "Guarded by a nixie", "home to rats", "there are orcs"."""
    before = words.words(phrase.opening - 2, phrase.opening)
    if before and before[-1] in ("by", "to", "of", "with"):
        return before[0] in cues.HOLDS
    return bool(before) and (
        before[-1] in cues.HOLDS or (before[0] in ("there", "here") and before[-1] in ("is", "are"))
    )


def _stands_alone(words: Sentence, phrase: Phrase) -> bool:
    """An item of a list, or a line that is only a name: "- Skeletons (rusty swords)"."""
    opens = (
        all(word.kind != "word" for word in words[: phrase.opening])
        or words.at(phrase.opening - 1).word == ":"
    )
    return opens and not phrase.article and words.at(phrase.end).word in ("", ".", "(", ":", "|")


def describes_a_thing(words: Sentence, phrase: Phrase) -> bool:
    """ "Spider silk", "the orc nest", "goblin-sized", "the orcs' loot"."""
    last, follows = words[phrase.end - 1], words.at(phrase.end)
    if follows.word in ("'", "’", "-") and follows.start <= last.end + 2 * (follows.word != "-"):
        return True
    if follows.kind != "word" or follows.word in cues.SMALL_WORDS:
        return False
    if last.word != last.stem:
        return False
    verb_agrees = follows.plural and (phrase.count.exact == 1 or follows.stem in cues.STAYS)
    if follows.stem in _TRACES or follows.stem in cues.PLACES:
        return (
            not (verb_agrees and follows.stem in cues.STAYS | {"claw", "head", "track", "mark", "remain"})
            and not last.plural
        )
    if last.bold:
        return follows.bold == last.bold
    describes = follows.word.endswith(("ing", "ed", "ly")) or follows.word in (
        "asleep",
        "clad",
        "bound",
        "armed",
    )
    return not (
        verb_agrees or describes or last.plural or (last.capital and follows.capital and phrase.start > 0)
    )


def _is_likeness(words: Sentence, phrase: Phrase) -> bool:
    """ "A carving shows three skeletons", "the bones of an ogre", "dragons are painted on it"."""
    before = words[max(phrase.opening - 12, 0) : phrase.opening]
    for at, word in enumerate(before):
        is_of = word.word == "of" and at and before[at - 1].stem in _TRACES
        near = len(before) - at < 3 or not _acts(words, phrase, cues.DEEDS)
        shows = (
            word.word in cues.DEPICTS
            and at + 1 < len(before)
            and before[at + 1].word in ("with", "as", "like", "in", "into", "to")
        )
        shows = shows or (
            word.word in cues.DEPICTS and (not word.word.endswith("ed") or at + 1 == len(before))
        )
        joined = all(
            each.word in ("and", ",", "or") or each.word not in cues.SMALL_WORDS - cues.ONE
            for each in before[at + 1 :]
        )
        if (shows and near) or (is_of and joined and len(before) - at < 6 and near):
            return True
    after = [word for word in words.words(phrase.end, phrase.end + 2) if word not in ("is", "are")]
    return bool(after) and after[0] in cues.DEPICTS and after[0].endswith("ed")


def _is_dead(words: Sentence, phrase: Phrase) -> bool:
    """ "Two dead goblins", "an orc lies slain"."""
    after = [
        word
        for word in words.words(phrase.end, phrase.end + 3)
        if word not in ("lie", "lies", "lying", "is", "are", ",", "(", "long", "all", "both")
    ]
    if_killed = "if" in words.words(phrase.opening - 1, phrase.opening)
    return not if_killed and bool(cues.LIFELESS & {*words.words(phrase.opening, phrase.end - 1), *after[:1]})


def room_pointed_to(words: Sentence, phrase: Phrase) -> tuple[str, str] | None:
    """The word that points and the key, from "in area 4", "from #12" or "(see room 2)"."""
    for at in range(phrase.end, phrase.end + 4):
        word = words.at(at)
        if word.word in ("in", "from", "of", "at", "see", "as") and words.at(at + 1).stem in _ROOMS:
            key = words[at + 2 : at + 5]
            key = key[1:] if key and key[0].word == "#" else key[:2]
            key = key if key[1:] and key[0].end == key[1].start and key[1].kind != "mark" else key[:1]
            if any(each.kind != "word" and each.kind != "mark" for each in key):
                return word.word, "".join(each.word for each in key)
        if word.word in ("and", ",") or _is_verb_of(word, cues.STAYS - {"live", "lair", "dwell"}):
            break
    return None


def _is_spoken_of(words: Sentence, phrase: Phrase) -> bool:
    """ "Shaped like a shark", "if you are an elf", "no goblins", or anything that someone says."""
    before = words.words(phrase.opening - 2, phrase.opening)
    if words[phrase.start].quoted or (before and before[-1] in cues.DENIALS):
        return True
    if "you're" in before or before == ["you", "are"] or phrase.article in ("any", "every", "your"):
        return True
    return words.words(phrase.start - 2, phrase.start) == ["non", "-"]


def borrows_figures(words: Sentence, phrase: Phrase) -> bool:
    """ "Uses the stats for a thug", "(as orcs)", "treat as an ogre"."""
    before = words.words(phrase.opening - 4, phrase.opening)
    if before[-2:] == ["(", "as"] or (words.at(phrase.end).word in ("stats", "statistics", "stat")):
        return True
    return bool(before) and before[-1] in ("as", "for", "of") and bool(cues.BORROWS & set(before[-3:]))


def _doubt(words: Sentence, phrase: Phrase) -> Presence:
    """The most that the rest of the sentence allows."""
    before = set(words.words(phrase.opening - 14, phrase.opening))
    after = words.words(phrase.end, phrase.end + 3)
    counted = bool(phrase.count) and phrase.article not in cues.ONE
    told = before & cues.HEARSAY or "said" in after
    past = cues.PAST & {*after[:2], *words.words(phrase.opening - 5, phrase.opening)} or "once" in after
    past = past or "ago" in before or ("once" in before and words[0].word != "once")
    if told or past:
        return Presence.LIKELY if counted else Presence.ABSENT
    leads = words.at(phrase.opening - 1).word
    if leads in cues.ASIDE and not _is_held(words, phrase):
        if not (counted and leads in ("for", "about", "to")):
            return Presence.SPOKEN_OF
    if before & cues.DOUBTS or (after[:1] and after[0] in cues.DOUBTS and not counted):
        return Presence.LIKELY
    if leads == "or" or (words[phrase.start].bracketed and not phrase.count):
        return Presence.LIKELY if phrase.count else Presence.SPOKEN_OF
    return Presence.SURE


def _evidence(words: Sentence, phrase: Phrase, has_block: bool) -> Presence:
    """What the phrase itself shows."""
    last = words[phrase.end - 1]
    counted = bool(phrase.count) and phrase.article not in cues.ONE
    if amounts.hit_points(words, phrase.end):
        return Presence.SURE
    if not phrase.known:
        if _acts(words, phrase, cues.DEEDS):
            return Presence.SURE if counted else Presence.LIKELY
        return Presence.LIKELY if counted and (phrase.count.dice or _acts(words, phrase)) else Presence.ABSENT
    placed = _acts(words, phrase) or _is_held(words, phrase)
    vague = len(phrase.name) == 1 and last.stem in VAGUE and not has_block
    if vague:
        if counted and last.stem != "tentacle":
            return Presence.SURE if placed or last.bold or _stands_alone(words, phrase) else Presence.LIKELY
        return Presence.LIKELY if placed and phrase.count else Presence.ABSENT
    if counted:
        return Presence.SURE
    # An animal or a person is often scenery, and a monster seldom is.
    notable = has_block or bool(last.bold) or bool(MONSTERS & set(phrase.name))
    notable = notable or bool({"giant", "dire"} & set(phrase.name)) or last.stem not in ANIMALS | FOLK
    governed = words.at(phrase.opening - 1).word in cues.PREPOSITIONS and not placed
    if phrase.article in cues.ONE or phrase.article == "some":
        if placed or (notable and not governed):
            return Presence.SURE
        return Presence.LIKELY if notable or not governed else Presence.SPOKEN_OF
    if _stands_alone(words, phrase) or (placed and notable):
        return Presence.SURE
    if has_block and last.bold and not governed:
        return Presence.SURE
    return Presence.LIKELY if placed or (notable and not governed) else Presence.SPOKEN_OF


def presence(words: Sentence, phrase: Phrase, has_block: bool, key: str | None, is_row: bool) -> Presence:
    if _is_likeness(words, phrase) or _is_dead(words, phrase) or _is_spoken_of(words, phrase):
        return Presence.ABSENT
    if describes_a_thing(words, phrase):
        follows = words.at(phrase.end)
        # In "a goblin tinker", the unknown word may be a trade.
        may_be_trade = phrase.count and follows.kind == "word" and follows.stem not in _TRACES | cues.PLACES
        if may_be_trade and _acts(words, phrase._replace(end=phrase.end + 1), cues.DEEDS):
            return _doubt(words, phrase)
        return Presence.SPOKEN_OF if may_be_trade or follows.stem in cues.PLACES else Presence.ABSENT
    if is_row:
        first = all(word.kind != "word" for word in words[: phrase.opening])
        if first or (
            phrase.count and words.at(phrase.opening - 1).word in ("and", "with", "by", "+", ",", ":")
        ):
            return Presence.SURE
    elif (pointed := room_pointed_to(words, phrase)) and pointed[0] not in ("see", "as"):
        if pointed[1].lstrip("0") != (key or "").lower().lstrip("0"):
            return Presence.ABSENT
    return min(_evidence(words, phrase, has_block), _doubt(words, phrase))
