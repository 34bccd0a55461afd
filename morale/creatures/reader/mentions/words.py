"""A room's prose as sentences of words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from morale.creatures.reader.tokens import Kind, tokens
from morale.creatures.reader.vocabulary.creatures import IRREGULAR_PLURALS, SAME_IN_PLURAL

Span = tuple[int, int]

_LONGEST_SENTENCE = 600
_END = re.compile(
    r"""
      (?<!\bp)(?<!\bpg)(?<!\bvs)(?<!\bft)(?<!\bSt) [.!?] [*_"”’)]{0,4} (?=\s)   # but not "p. 14"
    | \n (?= [ \t>]{0,12} (?: \n | [-*+=]\s | [•▶►▪●◆|\#](?!\d) | \d{1,3}[.):]\s | (?:\*\*)?[A-Z][\w ]{1,24}\**: ) )
    | \) \n (?=[*_]{0,3}[A-Z])
    | ^ (?: \#.{0,99} | .{0,34}[^\sa-z,] | [^\n]{0,30}\w ) [ ]? \n (?=[*_]{0,3}[A-Z\d])   # a title on its own line
    """,
    re.VERBOSE | re.MULTILINE,
)
# An HTML tag, a picture, or the address of a link.
_MARKUP = re.compile(r"</?[a-z][^<>]{0,400}>|!\[[^\]]{0,200}\]|(?<=\])\([^()\s]{0,300}\)|https?://\S{1,300}")
_LETTERS = re.compile(r"[^\W\d_]+")
_SILENT = frozenset("*_[]{}`\\#>")


class Word(NamedTuple):
    kind: Kind
    # In lower case.
    word: str
    stem: str
    start: int
    end: int
    capital: bool = False
    # Which run of bold it is in, counted from 1, or else 0.
    bold: int = 0
    bracketed: bool = False
    quoted: bool = False

    @property
    def plural(self) -> bool:
        return self.word != self.stem or self.word in SAME_IN_PLURAL or self.word.endswith("folk")


# What stands before a sentence's first word and after its last.
EDGE = Word("break", "", "", 0, 0)


class Sentence(list[Word]):
    def at(self, place: int) -> Word:
        return self[place] if 0 <= place < len(self) else EDGE

    def words(self, start: int, end: int) -> list[str]:
        return [each.word for each in self[max(start, 0) : max(end, 0)]]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The singular of a noun in lower case, or the plain form of a verb that ends in s."""
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if word.endswith("men"):
        return word[:-3] + "man"
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "ops", "'s")):
        return word
    if word.endswith(("lves", "rves")):
        return word[:-3] + "f"
    if word.endswith("ies"):
        keeps_ie = re.search(r"(?:\A.|[nm]b|ix|wn|lp|aer|gen)ies\Z", word)
        return word[:-1] if keeps_ie else word[:-3] + "y"
    return (
        word[:-2]
        if word.endswith(("ches", "shes", "sses", "xes", "uses")) and word not in ("uses", "houses")
        else word[:-1]
    )


def stems(text: str) -> tuple[str, ...]:
    return tuple(map(stem, _LETTERS.findall(normalize("NFKC", text).lower())))


def without_markup(text: str) -> str:
    """Every other character keeps its place."""
    return _MARKUP.sub(lambda found: " " * len(found[0]), text)


def sentence_spans(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        limit = min(end, start + _LONGEST_SENTENCE)
        found = _END.search(text, start, limit)
        stop = found.end() if found else limit
        yield start, stop
        start = stop


def sentence(text: str, span: Span) -> Sentence:
    found = Sentence()
    runs = bold = depth = 0
    quoted = False
    for kind, word, start, end in tokens(text, *span):
        if kind == "bold":
            opens = not bold and bool(text[end : end + 1].strip())
            runs += opens
            bold = runs if opens else 0
        elif word in '"“”' and not text[start - 1 : start].isdigit():
            quoted = word == "“" or (word == '"' and not quoted and bool(text[end : end + 1].strip()))
        elif kind != "break" and (word not in _SILENT or (word == "#" and text[end : end + 1].isdigit())):
            word = word if word.isascii() else normalize("NFKC", word).replace("’", "'")
            depth = max(depth - (word == ")"), 0)
            found.append(
                Word(kind, word, stem(word), start, end, text[start].isupper(), bold, depth > 0, quoted)
            )
            depth += word == "("
    return found
