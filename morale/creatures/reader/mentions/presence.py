"""Whether a creature that a sentence names is in the room. Each rule is a question about the words around it."""

import re
from enum import IntEnum

from morale.creatures.reader.mentions import amounts
from morale.creatures.reader.mentions.names import GENERIC
from morale.creatures.reader.mentions.phrases import Phrase
from morale.creatures.reader.mentions.words import Sentence, Word, stem
from morale.creatures.reader.vocabulary import cues
from morale.creatures.reader.vocabulary.creatures import ANIMALS, FOLK, KINDS, MONSTERS, OFTEN_LIFELESS, VAGUE

_TRACES = cues.LIKENESSES | cues.REMAINS
_BREAKS_A_LIST = cues.SMALL_WORDS - cues.ONE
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
    """As in "The ghouls lurk here", "a nixie is sleeping", or "under the bridge lives a troll"."""
    at = _after_aside(words, phrase.end)
    if words.at(at).word == "and" and (amounts.is_amount(words, at + 1) or words.at(at + 1).word in cues.ONE):
        # "An ogre and two wolves wait" share their verb.
        at = next((each for each in range(at + 3, at + 6) if words.at(each).word in verbs), at)
    elif words.at(at).word in ("in", "with", "named", "called") and phrase.count.exact == 1:
        # "A skeleton in a torn apron guards the door."
        verb_places = (each for each in range(at + 2, at + 6) if words.at(each).plural)
        at = next((each for each in verb_places if words[each].stem in verbs), at)
    while at < phrase.end + 30 and (
        words.at(at).word in ("is", "are", "will", ",", "also", "still", "now")
        or words.at(at).word.endswith("ly")
    ):
        at += 1
    inverted = words.at(phrase.opening - 1).stem in verbs & cues.POSTURES
    is_busy = words.at(at - 1).word in ("is", "are") and words.at(at).word.endswith("ing")
    placed = verbs is cues.STAYS and (is_busy or words.at(at).word in ("here", "inside", "asleep", "present"))
    return _is_verb_of(words.at(at), verbs) or placed or (inverted and phrase.article not in cues.DEFINITE)


def _is_held(words: Sentence, phrase: Phrase) -> bool:
    """As in "Guarded by a nixie", "home to rats", "there are orcs"."""
    before = words.words(phrase.opening - 2, phrase.opening)
    if before and before[-1] in ("by", "to", "of", "with"):
        return before[0] in cues.HOLDS
    return bool(before) and (
        before[-1] in cues.HOLDS or (before[0] in ("there", "here") and before[-1] in ("is", "are"))
    )


def _opens(words: Sentence, phrase: Phrase) -> bool:
    """Nothing comes before it but a bullet, or a label such as "Monsters:"."""
    before = [word for word in words[: phrase.opening] if word.kind == "word"]
    return not before or (len(before) == 1 and words.at(phrase.opening - 1).word == ":")


def _stands_alone(words: Sentence, phrase: Phrase, has_block: bool = False) -> bool:
    """An item of a list, or a note without a verb: "- Skeletons (rusty swords)", "Orc cook at the fire"."""
    follows = words.at(phrase.end).word
    is_note = has_block and follows in ("at", "in", "on", "with", "behind", "under", ",")
    return _opens(words, phrase) and not phrase.article and (is_note or follows in ("", ".", "(", ":", "|"))


def _qualifies_next_word(words: Sentence, phrase: Phrase) -> bool:
    """Whether the plain word after a name is a noun, rather than its verb or a description."""
    last, follows = words[phrase.end - 1], words.at(phrase.end)
    verb_agrees = follows.plural and (phrase.count.exact == 1 or follows.stem in cues.STAYS)
    if follows.stem in _TRACES or follows.stem in cues.PLACES:
        is_verb = verb_agrees and follows.stem in cues.STAYS | {"claw", "head", "track", "mark", "remain"}
        return not (is_verb or last.plural)
    if last.word in KINDS and not verb_agrees:
        return True
    if last.bold:
        # A bold name may be followed by its page in another book, in capitals.
        return follows.bold == last.bold and words.at(phrase.end + 1).kind != "number"
    describes = follows.word.endswith(("ing", "ed", "ly")) or follows.word in (
        "asleep",
        "clad",
        "bound",
        "armed",
    )
    is_title = last.capital and follows.capital and phrase.start > 0
    return not (verb_agrees or describes or last.plural or is_title)


def describes_a_thing(words: Sentence, phrase: Phrase) -> bool:
    """As in "Spider silk", "the orc nest", "goblin-sized", "the orcs' loot"."""
    last, follows = words[phrase.end - 1], words.at(phrase.end)
    if follows.word in ("'", "’", "-") and follows.start <= last.end + 2 * (follows.word != "-"):
        return True
    if follows.kind != "word" or follows.word in cues.SMALL_WORDS or follows.word == "x":
        return False
    if follows.word in cues.STAYS and words.at(phrase.opening - 1).word == "and":
        return False  # "Five orcs and a troll wait."
    return last.word == last.stem and _qualifies_next_word(words, phrase)


def _depicts(word: str, following: str) -> bool:
    """As in "shows", "carved with". `following` is blank if the creature comes next."""
    leads_on = following in ("", "with", "as", "like", "in", "into", "to")
    return word in cues.DEPICTS and (leads_on or not word.endswith("ed"))


def _follows_likeness(words: Sentence, phrase: Phrase) -> bool:
    """As in "A carving shows three skeletons", "the bones of an ogre"."""
    before = words[max(phrase.opening - 12, 0) : phrase.opening]
    for at, word in enumerate(before):
        between = [each.word for each in before[at + 1 :]]
        # A thing is shaped like one creature, and the sentence then goes on to others.
        if word.word.startswith(("shaped", "resembl")) and len(between) > 1:
            continue
        is_of = word.word == "of" and at and before[at - 1].stem in _TRACES and len(between) < 5
        is_trace = is_of and all(each in ("and", ",", "or") or each not in _BREAKS_A_LIST for each in between)
        if (is_trace or _depicts(word.word, "".join(between[:1]))) and (
            len(between) < 2 or not _acts(words, phrase, cues.DEEDS)
        ):
            return True
    return False


def _is_likeness(words: Sentence, phrase: Phrase) -> bool:
    """Those above, "Painted door (lions and bears)", and "dragons are painted on it"."""
    if _follows_likeness(words, phrase):
        return True
    if words[phrase.start].bracketed and not phrase.count:
        before = words[max(phrase.opening - 12, 0) : phrase.opening]
        opens = max((at for at, word in enumerate(before) if word.word == "("), default=0)
        if any(word.word in cues.DEPICTS or word.stem in cues.LIKENESSES for word in before[:opens][-2:]):
            return True
    after = [word for word in words.words(phrase.end, phrase.end + 2) if word not in ("is", "are")]
    return bool(after) and after[0] in cues.DEPICTS and after[0].endswith("ed")


def _is_treasure(words: Sentence, phrase: Phrase) -> bool:
    """Such as "two jade frogs", or "a wolf worth 20 gp"."""
    after = words.words(phrase.end, phrase.end + 4)
    priced = after[:1] == ["worth"] or (
        after[:1] == ["("] and any(stem(each) in cues.LIKENESSES for each in after)
    )
    made = phrase.name[-1] in ANIMALS and not cues.MATERIALS.isdisjoint(
        words.words(phrase.opening, phrase.end)
    )
    return priced or (made and not _acts(words, phrase, cues.DEEDS))


def _is_dead(words: Sentence, phrase: Phrase) -> bool:
    """As in "Two dead goblins", "an orc lies slain"."""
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


def _is_elsewhere(words: Sentence, phrase: Phrase, key: str | None) -> bool:
    """With "see area 2" only its figures are elsewhere. With "in area 2" it is."""
    after = " ".join(words.words(phrase.end, phrase.end + 6))
    if re.search(r"(?:in|from) (?:the|an) (?:next|adjacent|adjoining|neighbou?ring) ", after):
        return True
    word, room = room_pointed_to(words, phrase) or ("see", "")
    return word not in ("see", "as") and room.lstrip("0") != (key or "").lower().lstrip("0")


def _is_spoken_of(words: Sentence, phrase: Phrase) -> bool:
    """As in "Shaped like a shark", "if you are an elf", "no goblins", or anything that someone says."""
    before = words.words(phrase.opening - 2, phrase.opening)
    if words[phrase.start].quoted or (before and before[-1] in cues.DENIALS):
        return True
    if before[-1:] == ["if"] and phrase.article in cues.ONE:
        return True
    if before[1:] and (stem(before[0]), before[1]) in cues.FIGURES_OF_SPEECH:
        return True
    if "you're" in before or before == ["you", "are"] or phrase.article in ("any", "every", "your"):
        return True
    return words.words(phrase.start - 2, phrase.start) == ["non", "-"]


def borrows_figures(words: Sentence, phrase: Phrase) -> bool:
    """As in "Uses the stats for a thug", "(as orcs)", "treat as an ogre"."""
    before = words.words(phrase.opening - 4, phrase.opening)
    if before[-2:] == ["(", "as"] or (words.at(phrase.end).word in ("stats", "statistics", "stat")):
        return True
    return bool(before) and before[-1] in ("as", "for", "of") and bool(cues.BORROWS & set(before[-3:]))


def _is_reported(words: Sentence, phrase: Phrase) -> bool:
    """As in "She admits that a troll lives upstream"."""
    return any(
        words[at].stem in cues.REPORTS and "that" in words.words(at + 1, min(at + 4, phrase.start))
        for at in range(max(phrase.opening - 8, 0), phrase.opening)
    )


def _is_consequence(words: Sentence, phrase: Phrase) -> bool:
    """In "If the bell rings, the ghouls flee", they are ghouls that the reader has met somewhere else."""
    first = next((word.word for word in words[: phrase.opening] if word.kind == "word"), "")
    is_known_band = phrase.article == "the" and words[phrase.end - 1].plural and not phrase.count
    return first == "if" and is_known_band


def _is_task(words: Sentence, phrase: Phrase) -> bool:
    """In "You must bribe a goblin", any goblin will do."""
    return phrase.article in cues.ONE and words.at(phrase.opening - 2).word == "must"


def _is_ornament(words: Sentence, phrase: Phrase) -> bool:
    """As in "Two bronze griffons flank the stair"."""
    is_masonry = not cues.MASONRY.isdisjoint(words.words(phrase.opening, phrase.end - 1))
    return is_masonry and phrase.name[-1] not in cues.MADE_OF_MASONRY and not _acts(words, phrase, cues.DEEDS)


def _is_hearsay_or_past(words: Sentence, phrase: Phrase) -> bool:
    before = set(words.words(phrase.opening - 14, phrase.opening))
    after = words.words(phrase.end, phrase.end + 3)
    if before & cues.HEARSAY or "said" in after:
        return True
    if cues.PAST & {*after[:2], *words.words(phrase.opening - 5, phrase.opening)}:
        return True
    return "once" in after or "ago" in before or ("once" in before and words[0].word != "once")


def _is_hedged(words: Sentence, phrase: Phrase) -> bool:
    """As in "There may be rats", "a 1 in 6 chance of rats"."""
    if not cues.DOUBTS.isdisjoint(words.words(phrase.opening - 14, phrase.opening)):
        return True
    follows = words.at(phrase.end).word
    return "chance" in words.words(0, phrase.opening) or (follows in cues.DOUBTS and not _is_counted(phrase))


def _doubt(words: Sentence, phrase: Phrase) -> Presence:
    """The most that the rest of the sentence allows."""
    counted, leads = _is_counted(phrase), words.at(phrase.opening - 1).word
    if _is_hearsay_or_past(words, phrase):
        return Presence.LIKELY if counted else Presence.ABSENT
    is_rounded = counted and leads in ("about", "to")
    if leads in cues.ASIDE and not _is_held(words, phrase) and not is_rounded:
        return Presence.LIKELY if counted and leads != "for" else Presence.SPOKEN_OF
    if any(rule(words, phrase) for rule in (_is_hedged, _is_reported, _is_consequence, _is_task)):
        return Presence.LIKELY
    if leads == "or" or (words[phrase.start].bracketed and not phrase.count):
        return Presence.LIKELY if phrase.count else Presence.SPOKEN_OF
    return Presence.SURE


def _evidence_for_unknown(words: Sentence, phrase: Phrase, placed: bool, has_block: bool) -> Presence:
    """A name that is in no list must behave like a creature."""
    bold = bool(words[phrase.start].bold)
    after = words.words(phrase.end, phrase.end + 4)
    referred = after[:2] == ["(", "as"] or (after[:1] == ["("] and not cues.REFERENCES.isdisjoint(after))
    if _acts(words, phrase, cues.DEEDS) or referred:
        return Presence.SURE if phrase.count else Presence.LIKELY
    # "Three goblin tinkers" are goblins, but "three dragon coins" are not dragons.
    if phrase.count and (has_block or any(each in GENERIC and each not in KINDS for each in phrase.name)):
        return Presence.SURE if placed or (bold and has_block) else Presence.LIKELY
    if "here" in after[:2] and words[phrase.start].capital and bold:
        return Presence.LIKELY
    if phrase.count.dice and (placed or bold or words[phrase.start].capital):
        return Presence.LIKELY
    return Presence.SPOKEN_OF if phrase.count and _is_held(words, phrase) else Presence.ABSENT


def _is_counted(phrase: Phrase) -> bool:
    return bool(phrase.count) and phrase.article not in cues.ONE


def _evidence_for_vague(words: Sentence, phrase: Phrase, placed: bool) -> Presence:
    """A word such as "creatures" needs a count."""
    last = words[phrase.end - 1]
    if _is_counted(phrase) and last.stem != "tentacle" and words.at(phrase.opening - 1).word != "for":
        return Presence.SURE if placed or last.bold or _stands_alone(words, phrase) else Presence.LIKELY
    return Presence.LIKELY if placed and phrase.count else Presence.ABSENT


def _may_be_lifeless(words: Sentence, phrase: Phrase) -> bool:
    """A skeleton may be only bones."""
    if words[phrase.end - 1].stem not in OFTEN_LIFELESS or _stands_alone(words, phrase):
        return False
    lies = words.at(phrase.end).stem in ("lie", "hang", "rest", "of", "chained", "slumped")
    return lies or not (_is_counted(phrase) or _acts(words, phrase))


def _is_monster(words: Sentence, phrase: Phrase) -> bool:
    """An animal or a person is often scenery, and a monster seldom is."""
    last = words[phrase.end - 1].stem
    if any(each in MONSTERS or each in ("giant", "dire") for each in phrase.name):
        return True
    return last not in ANIMALS and last not in FOLK


def _evidence_for_uncounted(words: Sentence, phrase: Phrase, placed: bool, has_block: bool) -> Presence:
    bold = bool(words[phrase.end - 1].bold)
    notable = has_block or bold or _is_monster(words, phrase)
    governed = words.at(phrase.opening - 1).word in cues.PREPOSITIONS and not placed
    if phrase.article in cues.ONE or phrase.article == "some":
        if placed or (notable and not governed):
            return Presence.SURE
        return Presence.LIKELY if notable or not governed else Presence.SPOKEN_OF
    if _stands_alone(words, phrase, has_block):
        # A numbered item is one result of a roll.
        return Presence.LIKELY if words[0].kind == "number" else Presence.SURE
    if (placed and notable) or (has_block and bold and not governed):
        return Presence.SURE
    return Presence.LIKELY if placed or (notable and not governed) else Presence.SPOKEN_OF


def _evidence(words: Sentence, phrase: Phrase, has_block: bool) -> Presence:
    """What the phrase itself shows."""
    if amounts.hit_points(words, phrase.end):
        return Presence.SURE
    last, placed = words[phrase.end - 1], _acts(words, phrase) or _is_held(words, phrase)
    if not phrase.known:
        return _evidence_for_unknown(words, phrase, placed, has_block)
    marked = has_block or last.bold
    if not marked and _is_ornament(words, phrase):
        return Presence.LIKELY
    if len(phrase.name) == 1 and last.stem in VAGUE and not has_block:
        return _evidence_for_vague(words, phrase, placed)
    if not marked and _may_be_lifeless(words, phrase):
        return Presence.LIKELY
    return Presence.SURE if _is_counted(phrase) else _evidence_for_uncounted(words, phrase, placed, has_block)


def presence(words: Sentence, phrase: Phrase, has_block: bool, key: str | None, is_row: bool) -> Presence:
    if _is_likeness(words, phrase) or _is_dead(words, phrase) or _is_spoken_of(words, phrase):
        return Presence.ABSENT
    if not has_block and _is_treasure(words, phrase):
        return Presence.ABSENT
    if describes_a_thing(words, phrase):
        follows = words.at(phrase.end)
        # In "a goblin tinker", the unknown word may be a trade.
        may_be_trade = phrase.count and follows.kind == "word" and follows.stem not in _TRACES | cues.PLACES
        if phrase.name[-1] in KINDS and not _acts(words, phrase._replace(end=phrase.end + 1), cues.DEEDS):
            return Presence.ABSENT
        if may_be_trade and _acts(words, phrase._replace(end=phrase.end + 1), cues.DEEDS):
            return _doubt(words, phrase)
        return Presence.SPOKEN_OF if may_be_trade or follows.stem in cues.PLACES else Presence.ABSENT
    if is_row:
        first = all(word.kind != "word" for word in words[: phrase.opening])
        if first or (
            phrase.count and words.at(phrase.opening - 1).word in ("and", "with", "by", "+", ",", ":")
        ):
            return Presence.SURE
    elif _is_elsewhere(words, phrase, key):
        return Presence.ABSENT
    return min(_evidence(words, phrase, has_block), _doubt(words, phrase))
