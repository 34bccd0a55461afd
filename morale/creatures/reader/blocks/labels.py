"""Finds the labels in a text, and tells them from the same words in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.creatures.reader.vocabulary.labels import COMMON_LABELS, LABELS, VITAL

# These may have words for a value, as in `AL Chaotic`, but not those of `Al the Knife` or `Save vs. poison`.
_WORDY = {
    kind: re.compile(words, re.IGNORECASE)
    for kind, words in {
        "morale": r"(?!(?:checks?|rolls?|tests?|saves?|is|was|will|and|or|of|for|bonus|penalty|drops|fails)\b)",
        "alignment": r"[LNCU][GEN]?\b|law|neut|chao|any|var|non|nil|unal|good|evil|\W",
        "save": r"(?!(?:vs|versus|against|or|to|for|each)\b)",
        "ac": r"(?-i:[A-Z])|\W",
        "intelligence": "",
        "second_edition": "",
        "other": r"\(?always",
        "dice": r"(?![),;.])",
    }.items()
}
ROOM_KEY = r"[A-Z]?\d{1,3}[a-z]?[.:)] {1,2}[A-Z][A-Za-z' ]"
_ROOM_KEY = re.compile(ROOM_KEY)
_NO_FIGURE = re.compile(r",|\?|varies|special")
WINDOW = 160
# More than ten thousand blocks would hold.
MOST_LABELS = 60_000

_SPELLINGS = "|".join(f"(?P<{kind}>{text})" for kind, text in LABELS.items()).replace(" ", r"[ \n]{0,2}")
# A label may be fused to the value before it, as in `1 kickDamage:` or `AC6HD1`.
LABEL = re.compile(rf"(?=[A-Za-z#%])(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{_SPELLINGS})(?![A-Za-z])")
# Between a label and its value: `: `, ` = `, ` | `, `": "`, or nothing.
_SEPARATOR = re.compile(r"[\"\]. ]{0,3}(?P<colon>[:=|\t]|(?<= )- )?[\s|\"']{0,12}")
_BARE_NUMBER = re.compile(r"\d{1,2}[\s,;|]{1,4}")
_NUMERIC = re.compile(r"[-+(<\[]? ?\d")
# A word that makes the label after it part of a sentence: `has AC 5`, `of level 3`.
_PROSE = re.compile(
    r"\b(?:has|have|had|having|be|with|an?|[Tt]he|[Tt]heir|[Ii]ts|[Hh]is|[Hh]er|"
    r"to|of|on|at|for|is|are|as|per|than|gets?|gains?|dungeon)\s{1,2}\Z",
    re.ASCII,
)
_NUMBER = re.compile(r"\d[-+/\d]{0,5}(?:(?P<closed> ?[,;.()\[\n]|\Z)| )")
# Trying every spelling at every word would take most of the time. In lower case, a label has a value close behind.
_CANDIDATE = re.compile(
    r"[A-Z#%](?<![A-Z].)"
    r"|(?<![A-Za-z])(?:ml|[ac-fhil-qstwx](?=[A-Za-z ./]{0,22}+(?:\n[a-z]{0,7}+ ?)?[-+(<\[\]\d:=|\t\"]))"
)
# `A leader of 3 Hit Dice (145 XP)`.
_AS_UNIT = re.compile(r"(?:\A|[a-z]\s)\d[-+\d]{0,5}\s?\Z")
_IN_WORDS = re.compile(r"\b[a-z]{2,}\s\Z")
_DICE_NEXT = re.compile(r"\(\d{1,2} ?HD")
_FIELD_START = re.compile(r"[\n,;(|\t] ?\Z")
_LONE_CELL = re.compile(r"[^\t\n]{1,60}\t{0,9}\n")
_COLUMN = re.compile(r"\w ?[|\t] ?\Z")


class Label(NamedTuple):
    kind: str
    start: int
    # Where its value starts.
    end: int


class Block(NamedTuple):
    """`lead` is the text before the first label; `body` runs from there to the next creature's, or the next room."""

    lead: str
    body: str
    labels: dict[str, Label]
    text: str
    # Whether the text prints a morale with a sign anywhere, as ACKS does.
    among_modifiers: bool = False
    # The phrases that the text prints in bold.
    bold: frozenset[str] = frozenset()

    @property
    def start(self) -> int:
        return min(each.start for each in self.labels.values())

    @property
    def fields(self) -> str:
        """The body up to the end of the last label's line."""
        length = max(each.end for each in self.labels.values()) - self.start
        return self.body[:length] + self.body[length:].partition("\n")[0]

    def label(self, kind: str) -> str:
        return self.text[self.labels[kind].start : self.labels[kind].end]

    def value(self, kind: str) -> str:
        """What follows a label. It runs on past the value's end, which only its reader can tell."""
        label = self.labels.get(kind)
        return self.text[label.end : label.end + (4000 if kind == "hp" else WINDOW)] if label else ""

    def printed(self, kind: str) -> str:
        value = re.split(r"[\n;|\t]", self.value(kind), maxsplit=1)[0][:80]
        following = next(_spelled(value, 1), None)
        return value[: following.start() if following else None][:60].strip(' ,."')


def _spelled(text: str, at: int = 0) -> Iterator[re.Match[str]]:
    for candidate in _CANDIDATE.finditer(text, at):
        if candidate.start() >= at and (found := LABEL.match(text, candidate.start())):
            at = found.end()
            yield found


def _ends_field(text: str, at: int) -> bool:
    """A number that ends its field, where the 2 of `raises morale 2 points` does not."""
    number = _NUMBER.match(text, at)
    return bool(number and (number["closed"] is not None or LABEL.match(text, number.end())))


class _Sighting(NamedTuple):
    """A word that is spelled like a label, with what stands around it."""

    text: str
    kind: str
    word: str
    # The twelve characters before it, the colon or other mark after it, and where its value starts.
    before: str
    colon: str
    value: int

    @property
    def numeric(self) -> bool:
        return bool(_NUMERIC.match(self.text, self.value))


def _labels_name(seen: _Sighting) -> bool:
    text, _, word, before, colon, value = seen
    in_own_row = colon == "\t" and word.lower() == "name" and _LONE_CELL.match(text, value)
    opens_line = not before.rpartition("\n")[2].strip(' |"{')
    return opens_line and (colon == ":" or bool(in_own_row and not LABEL.match(text, value)))


def _labels_level(seen: _Sighting) -> bool:
    """Dungeons and spells have levels too."""
    after = _BARE_NUMBER.match(seen.text, seen.value)
    beside = seen.word.lower() != "level" or (after and LABEL.match(seen.text, after.end()))
    return bool(seen.numeric and beside) and not _PROSE.search(seen.before.lower())


def _labels_hit_points(seen: _Sighting) -> bool:
    text, _, _, before, _, value = seen
    if before.endswith((", ", "; ")) and _NO_FIGURE.match(text, value):
        return True
    # `XP 20 + 2/hp` gives none.
    per_point = before.endswith("/") and before[-2:-1].isdigit()
    return seen.numeric and not (per_point or _PROSE.search(before) or _DICE_NEXT.match(text, value))


def _labels_words(seen: _Sighting) -> bool:
    """With no number and no colon, as in `Morale fearless`."""
    text, kind, word, before, _, value = seen
    if kind in ("morale", "ac") and word.isupper() and not _IN_WORDS.search(before):
        return True
    if kind not in _WORDY or not _WORDY[kind].match(text, value) or not (word[0].isupper() or word == "ml"):
        return False
    if kind == "morale" and re.search(r"\d {1,2}\Z", before):
        return True  # Mörk Borg's `HP 5 Morale -`.
    # After a name's colon, only an abbreviation: `Note: Morale is low` opens no block.
    return bool(not before.strip() or _FIELD_START.search(before) or (before[-2:] == ": " and len(word) < 5))


def _labels_figure(seen: _Sighting) -> bool:
    text, kind, word, before, colon, value = seen
    if kind == "dice" and _AS_UNIT.search(before) and not colon and not text[value : value + 1].isdigit():
        return False
    if kind == "ac" and re.search(r"(?:attack|hit|vs\.?) $", before.lower()):
        return False
    if colon == ":" or (kind == "save" and re.match(r"[A-Z] ?\d", text[value : value + 3])):
        return True
    if _PROSE.search(before):
        return False
    if word.islower() and len(word) > 3 and re.search("[a-z] $", before):
        return kind in ("ac", "dice", "morale") and _ends_field(text, value)
    return seen.numeric or colon not in ("", "- ") or _labels_words(seen)


_OWN_TESTS = {"name": _labels_name, "level": _labels_level, "hp": _labels_hit_points}


def _is_label(text: str, found: re.Match[str], separator: re.Match[str]) -> bool:
    kind, before = found.lastgroup or "", text[max(found.start() - 12, 0) : found.start()]
    seen = _Sighting(text, kind, found[0], before, separator["colon"] or "", separator.end())
    if seen.colon == ":" and kind in VITAL and "\n" in separator[0] and _ROOM_KEY.match(text, seen.value):
        return False
    return _OWN_TESTS.get(kind, _labels_figure)(seen)


def refuse_mass_of_labels(text: str) -> None:
    """At once, where reading them all would take many seconds and end in a refusal anyway."""
    if sum(map(text.lower().count, COMMON_LABELS)) > MOST_LABELS:
        raise MoraleError("That text has too many stat blocks. Paste a part of it.")


def find_labels(text: str) -> Iterator[Label]:
    bare, last_kind, last_end, accepted = 0, "", -1, True
    for found in _spelled(text):
        separator = _SEPARATOR.match(text, found.end())
        assert separator and found.lastgroup
        before = text[max(found.start() - 12, 0) : found.start()]
        bare = bare + 1 if found.start() == last_end else 0
        # This heads a column of a table that could not be split, and the next line starts with another column.
        heads_column = "\n" in separator[0] and (
            bare > 1
            or (bare and last_kind in (*VITAL, "ac"))
            or (":" not in separator[0] and _COLUMN.search(before))
        )
        # `The leader has HD 2 and ML 9` is prose to its end.
        goes_on = not accepted and found.start() - last_end < 12 and before.endswith(" and ")
        accepted = not heads_column and not goes_on and _is_label(text, found, separator)
        last_kind, last_end = found.lastgroup, separator.end()
        if accepted:
            yield Label(last_kind, found.start(), last_end)
