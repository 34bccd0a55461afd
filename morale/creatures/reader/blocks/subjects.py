"""Whom a block is about, when the words just before it do not name the creature."""

import re

from morale.creatures.reader.blocks.counts import ROLL, WORDS, Count, count_of, in_figures
from morale.creatures.reader.blocks.labels import Block
from morale.creatures.reader.vocabulary.creatures import ANIMALS, FOLK, MONSTERS
from morale.creatures.reader.vocabulary.phrases import PREPOSITIONS, PRONOUNS, STATES

Found = tuple[str | None, Count]

_NUMBER = rf"{ROLL}|\d{{1,3}}|(?ai:{WORDS})"
_BOLD = re.compile(r"(?:\*\*|<b>|<strong>)([^\W\d][^*<>:.]{2,40})(?:\*\*|</b>|</strong>)(?![:.] ?\*)")
_SENTENCE_END = re.compile(r"(?<=[a-z)\d]{2})[.!?] (?=[A-Z\d])")
# `It wakes at dusk`, `If the bell rang, they are here`.
_ABOUT_PRONOUN = re.compile(rf"(?:If [^,]{{1,60}}, )?(?i:{PRONOUNS})\b")
# `an ogre (`, `3 cave bears (`, `guarded by goblins (`, `Pell (`.
_NAMES_OUTRIGHT = re.compile(
    rf"(?:\b(?!one )(?:[Aa]n?|by|{_NUMBER}) (?:[\w'-]+,? ){{1,3}}|\b[A-Z][\w'-]+ )(?:\([^()]*\) ?)?\(\Z"
)
# `behind the altar` tells where the creature is.
_TELLS_WHERE = re.compile(rf"\b(?:{PREPOSITIONS}) (?:the|an?) \Z", re.IGNORECASE)
_COUNTS_NEXT = re.compile(rf"(?<![\w.])({_NUMBER}) \Z")
# `Five hobgoblins`, `ten giant rats`.
_BAND = rf"(?P<number>{_NUMBER}) (?P<name>(?:[A-Za-z-]{{3,}} ){{0,2}}?[A-Za-z-]+(?:s|men|folk))\b"
# `Five hobgoblins are eating`, `There are ten officers`.
_OPENS_WITH_BAND = re.compile(rf"(?:The |There are |Here are )?{_BAND}")
_DESCRIBES_BAND = re.compile(rf"The {_BAND} (?:{STATES})\b[^()]*:\Z")
# `Each tentacle acts as a separate creature`.
_DESCRIBES_EACH = re.compile(r"Each ([a-z]+(?: [a-z]+)??) (?:acts|counts|fights) as\b[^()]*[.:]\Z")
# `Abel's bedroom`.
_OWNER = re.compile(r"(?:\d{1,3}\W{1,2})?([A-Z][a-z]+(?: [A-Z][a-z]+)?)'s [a-z]")
_LOOKED_BACK = 400


def bold_phrases(text: str) -> frozenset[str]:
    """From the text as given, since tidying takes the marks out."""
    return frozenset(" ".join(phrase.split()) for phrase in _BOLD.findall(text))


def _is_creature(name: str) -> bool:
    """Whether its last word is one that books use for a creature."""
    word = name.lower().rpartition(" ")[2]
    singulars = {
        word,
        word.removesuffix("s"),
        word.removesuffix("es"),
        word.replace("ves", "f"),
        word.replace("men", "man"),
    }
    return any(singulars & names for names in (MONSTERS, ANIMALS, FOLK))


def _last_bold(sentence: str, bold: frozenset[str]) -> Found | None:
    words = list(re.finditer(r"[\w'-]+", sentence))
    for last in reversed(range(len(words))):
        for first in words[max(last - 4, 0) : last + 1]:
            before, end = sentence[: first.start()], words[last].end()
            phrase = sentence[first.start() : end]
            if phrase in bold and not _TELLS_WHERE.search(before) and not sentence.startswith(":", end):
                opening = re.match(rf"({_NUMBER}) |[Aa]n? ", phrase)
                number = opening or _COUNTS_NEXT.search(before)
                return phrase[opening.end() if opening else 0 :], count_of((number and number[1]) or "")
    return None


def _antecedent(sentences: list[str], bold: frozenset[str]) -> Found | None:
    """Whom the pronoun of the last sentence stands for."""
    for sentence in reversed(sentences[-3:-1]):
        if found := _last_bold(sentence, bold):
            return found
        if band := _OPENS_WITH_BAND.match(in_figures(sentence)):
            return band["name"], count_of(band["number"])
        if owner := _OWNER.match(sentence):
            return owner[1], Count()
    return None


def _sentences(lead: str) -> list[str]:
    """Those of the paragraph that runs up to the block. A short line before a capital is a heading."""
    paragraph = lead[-_LOOKED_BACK:].rpartition("\n\n")[2]
    paragraph = re.split(r"(?m)^[^\n]{0,30}(?<![.,])\n(?=[A-Z])", paragraph)[-1]
    return _SENTENCE_END.split(" ".join(paragraph.split()))


def _behind_pronoun(block: Block, sentences: list[str], name: str | None) -> Found | None:
    """Who "they" are, unless the block already has a title of its own."""
    is_title = name and name[0].isupper() and not _ABOUT_PRONOUN.match(name)
    found = _antecedent(sentences, block.bold)
    # A title that names no creature, over `Five orcs are eating`, is the room's.
    is_band = found and found[1] and _is_creature(found[0] or "") and not _is_creature(name or "")
    return found if is_band or not is_title else None


def _in_last_sentence(block: Block, last: str, nearest: Found) -> Found | None:
    """The subject, where the sentence that leads into the block names it outright or in bold."""
    name = nearest[0] or ""
    # In `They obey the shaman (`, the block is the shaman's.
    if name and _is_creature(name) and last.endswith(f"{name} ("):
        return nearest
    bold = _last_bold(last, block.bold) if last.endswith("(") else None
    is_plain_bold = bold and (last.endswith(f"{bold[0]} (") or (bold[0] or "") in name)
    if _NAMES_OUTRIGHT.search(last) and not is_plain_bold:
        return nearest
    # In `3 **raptors** hunting (`, the verb goes. In `a cave **bear** (`, the cave stays.
    return nearest if bold and name and name.endswith(bold[0] or "") else bold


def subject(block: Block, nearest: Found) -> Found:
    """`nearest` is what the words just before the block gave, and stands unless a rule here knows better."""
    name, count = nearest
    sentences = _sentences(block.lead)
    last = sentences[-1]
    if found := _in_last_sentence(block, last, nearest):
        return found
    is_about_them = (
        _ABOUT_PRONOUN.match(last) and (not count or count.exact == 1) and last.endswith((".", "("))
    )
    if is_about_them and (found := _behind_pronoun(block, sentences, name)):
        return found
    if band := _DESCRIBES_BAND.match(last):
        return nearest if count else (band["name"], count_of(band["number"]))
    if each := _DESCRIBES_EACH.match(last):
        return each[1], Count()
    return (None, count) if name and re.fullmatch(PRONOUNS, name.lower()) else nearest
