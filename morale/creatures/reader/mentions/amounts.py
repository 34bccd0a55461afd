"""The count and the hit points that a sentence gives to a name."""

from morale.creatures.creature import MOST_HIT_POINTS
from morale.creatures.reader.blocks.counts import Count, count_of
from morale.creatures.reader.mentions.words import Sentence
from morale.creatures.reader.vocabulary import cues
from morale.creatures.reader.vocabulary.counts import ALONE, LOTS, NUMBERS

_IN_WORDS = NUMBERS | ALONE
_DASHES = ("-", "–", "—")


def _number(words: Sentence, at: int) -> int:
    word = words.at(at)
    return int(word.word) if word.kind == "number" and len(word.word) < 5 else _IN_WORDS.get(word.word, 0)


def is_amount(words: Sentence, at: int) -> bool:
    word = words.at(at)
    return word.kind in ("number", "dice") or word.word in _IN_WORDS or word.word in LOTS


def size_before(words: Sentence, at: int) -> int:
    """How many words before this place give a size or a level: `10'`, `8-foot`, `3rd level`."""
    for length in (2, 3, 4):
        number, *rest = (words.at(each) for each in range(at - length, at))
        units = [each.word for each in rest if each.word != "-"]
        is_size = units in (["'"], ["’"], ["foot"], ["ft"], ["hd"])
        is_level = units[1:] == ["level"] and units[0] in ("st", "nd", "rd", "th")
        if number.kind == "number" and (is_size or is_level):
            return length
    return 0


def ending_at(words: Sentence, at: int) -> tuple[Count, int]:
    """The count whose last word is here, and the place of its first."""
    word, before, number = words.at(at), words.at(at - 1), _number(words, at)
    if word.kind == "dice":
        return count_of(word.word.replace("–", "-").replace("−", "-")), at
    if word.word in LOTS:
        if "half" in words.words(at - 2, at):
            return count_of(str(LOTS[word.word] // 2)), at - 1
        if before.word in cues.SEVERAL:
            return Count(), at
        return count_of(str(LOTS[word.word] * (_number(words, at - 1) or 1))), at - 1
    tens = at - 1 - (before.word in _DASHES)
    if word.kind == "word" and number < 10 and _IN_WORDS.get(words.at(tens).word, 0) >= 20:
        return count_of(str(_number(words, tens) + number)), tens
    joined = before.word in ("to", "or") or (before.word in _DASHES and before.end == word.start)
    if joined and 0 < _number(words, at - 2) < number:
        return count_of(f"{_number(words, at - 2)}-{number}"), at - 2
    if before.word == "," and before.end == word.start and words.at(at - 2).kind == "number":
        return count_of(words[at - 2].word + word.word), at - 2
    # "Area 4", "#4" and "1 in 6" count nothing.
    labels = before.word in ("#", "/", "+", "dc", "ac", "hd", "page") or before.word in (
        "area",
        "room",
        "level",
    )
    if word.kind == "number" and labels and word.start - before.end < 2 and at > 1:
        return Count(), at
    return count_of(str(number)), at


def after(words: Sentence, at: int) -> Count:
    """From `(3)`, `(2d4)`, `x3` or `: 3`, which begins here."""
    opens = words.at(at).word
    first = at + 1 + (opens == "(" and words.at(at + 1).word in ("x", "×"))
    if opens not in ("(", "x", "×", ":") or not is_amount(words, first):
        return Count()
    last = first + 2 if words.at(first + 1).word in _DASHES and is_amount(words, first + 2) else first
    if opens in ("(", ":") and words.at(last + 1).word not in (")", ",", ";", ".", ""):
        return Count()
    return ending_at(words, last)[0]


def hit_points(words: Sentence, at: int) -> tuple[int, ...]:
    """From `(hp 11, 9 and 8)` or `(4 hp each)`, which begins about here."""
    near = words.words(at, at + 6)
    if "hp" not in near or near[0] not in ("(", ",", ":", "hp"):
        return ()
    label = at + near.index("hp")
    if near[0] != "hp" and words.at(label - 1).kind == "number":
        places = range(at, label)
    else:
        end = label + 1
        while words.at(end).kind == "number" or words.at(end).word in (",", "and", ":"):
            end += 1
        # The last number of "hp 5, 2 daggers" is not one of them.
        counts_things = words.at(end).kind == "word" and words.at(end).word != "each" and end > label + 3
        places = range(label, end - counts_things)
    return tuple(number for each in places if 0 < (number := _number(words, each)) <= MOST_HIT_POINTS)
