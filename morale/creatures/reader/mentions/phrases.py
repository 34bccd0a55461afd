"""The phrases of a sentence that may name a creature, such as `three hungry giant rats (hp 2 each)`."""

from collections.abc import Iterator
from typing import NamedTuple

from morale.creatures.reader.blocks.counts import Count, count_of
from morale.creatures.reader.mentions import amounts
from morale.creatures.reader.mentions.names import GENERIC, LONGEST_NAME, Name, Names
from morale.creatures.reader.mentions.words import Sentence
from morale.creatures.reader.vocabulary import cues
from morale.creatures.reader.vocabulary.counts import LOTS
from morale.creatures.reader.vocabulary.creatures import FOLK, KINDS

_MOST_ADJECTIVES = 4
_OPENERS = cues.GROUPS | cues.SEVERAL | {"dozen"}
_VERBS_TOO = FOLK | {"fly", "swarm"}
_THINGS = cues.LIKENESSES | cues.REMAINS | cues.PLACES | cues.MEASURES


class Phrase(NamedTuple):
    # Places in the sentence: where the count or the article stands, and where the name starts and ends.
    opening: int
    start: int
    end: int
    name: Name
    count: Count  # type: ignore[assignment]
    # The article or other word that opens it, or "some" for any number that is not stated.
    article: str
    # Whether the name is one that is looked for.
    known: bool


def _is_plain(words: Sentence, at: int) -> bool:
    word = words.at(at)
    small = word.word in cues.SMALL_WORDS or word.word in cues.SEVERAL
    return word.kind == "word" and not small and not amounts.is_amount(words, at)


def _opening(words: Sentence, start: int) -> int:
    """The place of the first adjective before a name."""
    at, adjectives = start, 0
    while adjectives < _MOST_ADJECTIVES:
        word, before = words.at(at - 1), words.at(at - 2)
        if size := amounts.size_before(words, at):
            at -= size
        elif word.word == "-" and before.end == word.start and before.kind == "word":
            at -= 1 if amounts.size_before(words, at - 1) else 2
        elif (
            word.word in (",", "and")
            and 0 < adjectives < 3
            and _is_plain(words, at - 2)
            and not before.plural
        ):
            # "Two thin, hungry wolves", but not "a bed, hungry wolves".
            if not amounts.is_amount(words, at - 3):
                break
            at -= 1
        elif _is_plain(words, at - 1) and not word.plural and word.stem not in cues.MEASURES:
            at -= 1
        else:
            break
        adjectives += 1
    return at


def _with_kind(words: Sentence, start: int, opening: int) -> int:
    """Where a name starts with the words that belong to it: its kind, its capitals or its bold."""
    name = words[start]
    while start > opening and start > 0 and words[start - 1].kind == "word":
        word = words[start - 1]
        titled = word.capital and name.capital and start > 1
        if not (word.word in KINDS or titled or (word.bold and word.bold == name.bold)):
            break
        start -= 1
    return start


def _agrees(words: Sentence, count: Count, at: int, end: int, *, plural: bool) -> bool:
    """Whether the amount at `at` can count the name that ends at `end`."""
    last = words[end - 1]
    if count.exact == 1:
        return last.word == last.stem or last.capital
    # A singular goes with the dice or the "3 x" of a list.
    listed = count.dice or words.at(at + 1).word in ("x", "×") or words.at(end).kind != "word" or last.bold
    return bool(plural or listed)


def _counted(words: Sentence, at: int, end: int, *, plural: bool) -> tuple[Count, int]:
    """The count that ends at `at`, and where it opens."""
    count, opening = amounts.ending_at(words, at)
    if not _agrees(words, count, at, end, plural=plural):
        return Count(), opening
    if (
        count.exact
        and words.at(opening - 1).word == "and"
        and words.at(opening - 2).word in ("male", "adult")
    ):
        # "2 male and 3 female gnolls".
        others, opening = amounts.ending_at(words, opening - 3)
        count = count_of(str(count.exact + (others.exact or 0)))
    return count, opening


def _determiner(words: Sentence, opening: int, end: int, *, plural: bool) -> tuple[int, Count, str]:
    """The place, count and article of what stands before a name's adjectives, which begin at `opening`."""
    at = opening - 1
    if words.at(at).word in ("x", "×") or (words.at(at).word == ")" and words.at(at - 2).word == "("):
        at -= 1
    if words.at(at).word == "of" and words.at(at - 1).word in LOTS:
        at -= 1
    word = words.at(at).word
    if amounts.is_amount(words, at):
        count, opening = _counted(words, at, end, plural=plural)
        return opening, count, "" if count else "some"
    if word == "of" and words.at(at - 1).stem in _OPENERS:
        return _opening(words, at - 1) - 1, Count(), "some"
    if word in cues.SEVERAL:
        return at, Count(), "some"
    if word in cues.DEFINITE or (word in cues.ONE and not plural):
        return at, Count(), word
    return opening, Count(), ""


def _phrase(words: Sentence, start: int, end: int, known: bool) -> Phrase:
    opening = _opening(words, start)
    start = _with_kind(words, start, opening)
    if words.at(opening).word in ("x", "×"):
        start = max(start, min(opening + 1, end - 1))
    plural = words[end - 1].plural or ("of" in words.words(start, end) and words[start].plural)
    opening, count, article = _determiner(words, opening, end, plural=plural)
    if not count.exact and not count.dice:
        count = amounts.after(words, end)
        # "A spider (1d6)" gives its damage.
        count = Count() if article in cues.ONE and count.dice else count
    if not count and article in cues.ONE:
        count = count_of("1")
    name = tuple(word.stem for word in words[start:end] if word.kind == "word")
    return Phrase(max(opening, 0), start, end, name, count, article, known)


def _known_length(words: Sentence, at: int, names: Names) -> int:
    if words.at(at).kind != "word" or not names.may_begin(words[at].stem):
        return 0
    # The end of a word that is split over two lines, as in "com-bat".
    if words.at(at - 1).word == "-" and words.at(at - 2).end == words[at - 1].start < words[at].start - 1:
        return 0
    places = [each for each in range(at, min(at + LONGEST_NAME, len(words))) if words[each].word != "-"]
    length = names.length_at(tuple(words[each].stem for each in places))
    return places[length - 1] + 1 - at if length else 0


def _known_end(words: Sentence, at: int, names: Names) -> int:
    """Names in a row are one: a goblin shaman. But in "a skeleton guards it" the second is a verb."""
    end = at + _known_length(words, at, names)
    while end > at and not words[end - 1].plural and end - at < LONGEST_NAME:
        hyphen = words.at(end).word == "-" and words.at(end).start == words[end - 1].end
        length = _known_length(words, end + hyphen, names)
        if not length:
            break
        follows = words[end + hyphen + length - 1]
        if follows.plural and follows.stem in _VERBS_TOO:
            opener = words.at(_opening(words, at) - 1).word
            if opener in cues.ONE or opener in ("1", "one", "lone", "single"):
                break
            if words.at(end + 1).word in cues.DEFINITE | cues.ONE:
                break
        end += hyphen + length
    return end


def _with_trade(words: Sentence, start: int, end: int) -> Phrase | None:
    """In "three goblin tinkers" the count is of the unknown plural that follows the name."""
    follows = words.at(end)
    if words[end - 1].plural or not (follows.plural and _is_plain(words, end)) or follows.stem in _THINGS:
        return None
    found = _phrase(words, start, end + 1, known=False)
    return found if (found.count.most or 0) > 1 else None


def _ends_unknown_name(words: Sentence, at: int) -> bool:
    """A word at the end of its bold, or before hit points or a deed."""
    word, follows = words[at], words.at(at + 1)
    if not _is_plain(words, at) or word.stem in _THINGS or word.stem in cues.STAYS or "'" in word.word:
        return False
    if word.bold:
        return follows.bold != word.bold
    return (word.plural and follows.word in cues.DEEDS) or words.words(at + 1, at + 3) in (
        ["(", "hp"],
        ["(", "as"],
    )


def _is_verb(words: Sentence, at: int) -> bool:
    """Some names are verbs too: "they guard", "will bear", "two statues guard the door"."""
    before = words.at(at - 1)
    if before.word in (
        "to",
        "they",
        "who",
        "which",
        "he",
        "she",
        "it",
        "you",
        "stand",
        "stands",
        "standing",
        "on",
        "off",
    ):
        return not words[at].plural or before.word in ("who", "which", "he", "she", "it")
    is_subject = _is_plain(words, at - 1) and before.plural and not words[at].plural
    takes_object = words.at(at + 1).word in ("the", "a", "an") and words[at].stem in (
        "guard",
        "bear",
        "cook",
        "scout",
    )
    return (is_subject and not words[at].bold and not words[at].capital) or takes_object


def phrases(words: Sentence, names: Names, is_row: bool) -> Iterator[Phrase]:
    """In a table's row, any plural with a count is taken for a name."""
    at = 0
    while at < len(words):
        end = _known_end(words, at, names)
        if end > at and not (end == at + 1 and words[at].stem in GENERIC and _is_verb(words, at)):
            found = _with_trade(words, at, end) or _phrase(words, at, end, known=True)
            yield found
            at = found.end
            continue
        in_row = is_row and words[at].plural and _is_plain(words, at) and words[at].stem not in _THINGS
        if in_row or _ends_unknown_name(words, at):
            found = _phrase(words, at, at + 1, known=False)
            if found.count or (words[at].bold and not is_row):
                yield found
        at += 1
