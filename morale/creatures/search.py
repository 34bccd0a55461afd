"""Finding a name from a few letters, in any word order."""

import re
import unicodedata
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from morale.core.fields import plain
from morale.creatures.creature import Creature
from morale.creatures.leaders import leader_among

_PLURALS = (
    *(("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"), ("es", ""), ("es", "s"), ("s", "")),
    *(("i", "us"), ("ae", "a"), ("mice", "mouse"), ("geese", "goose"), ("oxen", "ox")),
)
# A shorter word is one slip away from too many others.
SHORTEST_SLIP = 4


def _words(text: str) -> tuple[str, ...]:
    bare = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFD", plain(text)))
    return tuple(re.findall(r"\w+", bare))


def _forms(word: str) -> tuple[str, ...]:
    """The word, and what it may be the plural of."""
    stems = (word.removesuffix(end) + one for end, one in _PLURALS if word.endswith(end))
    return (word, *(stem for stem in stems if len(stem) > 2 or stem == "ox"))


class _Name(NamedTuple):
    words: tuple[str, ...]
    # With a space either side of each word.
    spaced: str
    # With none, so that `hell hound` finds Hellhound and `lizardman` finds Lizard Man.
    joined: str


@lru_cache(maxsize=4096)
def _name(text: str) -> _Name:
    words = _words(text)
    return _Name(words, f" {' '.join(words)} ", "".join(words))


@lru_cache(maxsize=4096)
def _wholes(words: tuple[str, ...]) -> frozenset[str]:
    """What counts as a whole word of a name."""
    pairs = (first + second for first, second in pairwise(words))
    return frozenset((*words, *(word.removesuffix("s") for word in words), *pairs, "".join(words)))


def _holds(name: str, wanted: list[tuple[str, ...]]) -> bool:
    """Each word needs letters of its own, or `giant ant` would find every giant."""
    for forms in wanted:
        for form in forms:
            if form in name:
                name = name.replace(form, " ", 1)
                break
        else:
            return False
    return True


def _grade(name: _Name, forms: tuple[str, ...]) -> int:
    """0 for a whole word, then a beginning, an ending and any part."""
    if not _wholes(name.words).isdisjoint(forms):
        return 0
    if f" {forms[0]}" in name.spaced:
        return 1
    return 2 if any(f"{form} " in name.spaced for form in forms) else 3


def _one_slip(typed: str, meant: str) -> bool:
    """A letter is wrong, missing or extra, or two have changed places."""
    if abs(len(typed) - len(meant)) > 1 or (typed[0] != meant[0] and typed[-1] != meant[-1]):
        return False
    at = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), 0)
    a, b = typed[at:], meant[at:]
    return a[:-1] == b or a == b[:-1] or b[1:] in (a, a[1:]) or a[1:] == b or a[1::-1] + a[2:] == b


def _mended(forms: tuple[str, ...], names: list[_Name]) -> tuple[str, ...]:
    """For a word that no name holds, the words that are one slip away."""
    every = " ".join(name.joined for name in names)
    if len(forms[0]) < SHORTEST_SLIP or not forms[0].isalpha() or any(form in every for form in forms):
        return forms
    known = {word for name in names for word in (*name.words, name.joined) if word}
    return tuple(sorted(word for form in forms for word in known if _one_slip(form, word))) or forms


def ranked(query: str, names: Iterable[str], favoured: Container[int] = ()) -> list[int]:
    """The positions of the names that match, best first. Of those that match as well, the `favoured` lead."""
    words, known, found = _words(query), list(map(_name, names)), []
    wanted = [_forms(word) for word in sorted(words, key=len, reverse=True)]
    matches = [at for at, name in enumerate(known) if wanted and _holds(name.joined, wanted)]
    if wanted and not matches:
        wanted = [_mended(forms, known) for forms in wanted]
        matches = [at for at, name in enumerate(known) if _holds(name.joined, wanted)]
    run, starts = _forms("".join(words)), tuple(form for forms in wanted for form in forms)
    for at in matches:
        name = known[at]
        grade = 0 if name.joined in run else sum(_grade(name, forms) for forms in wanted)
        later = not name.joined.startswith(starts)
        found.append((grade, at not in favoured, later, len(set(name.words) - {"normal"}), name.spaced, at))
    return [at for *_, at in sorted(found)]


def spells(query: str, name: str) -> bool:
    """The name has the query's words as they stand, so a number among them is no count."""
    return bool(typed := " ".join(_words(query))) and f" {typed}" in _name(name).spaced


def spellings(name: str) -> tuple[str, ...]:
    """The name without case or spaces, then what it may be the plural of: `Men-at-Arms` gives `manatarms`."""
    words = _words(name)
    return tuple(
        dict.fromkeys(
            "".join((*words[:at], form, *words[at + 1 :]))
            for at in reversed(range(len(words)))
            for form in _forms(words[at])
        )
    )


def singulars(text: str) -> str:
    """Its words, each followed by what it may be the plural of."""
    return " ".join(form for word in _words(text) for form in _forms(word))


def same_name(one: str, other: str) -> bool:
    """Whether two names differ only in case, spaces or a plural."""
    return not set(spellings(one)).isdisjoint(spellings(other))


class Hit(NamedTuple):
    creature: Creature
    source: Literal["pasted", "own", "nearby", "bestiary"]
    # In a pasted list: whether this is its leader, and whether it has one.
    leads: bool = False
    led_in_list: bool = False
    # The title of the book that it is from.
    book: str = ""


def as_pasted(creatures: list[Creature]) -> list[Hit]:
    leader = leader_among(creatures)
    leader = None if leader and leader.count_dice else leader
    return [Hit(each, "pasted", each is leader, bool(leader and creatures[1:])) for each in creatures]
