"""What one line looks like, taken alone: a key, a heading, the start of a stat block, or prose."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.creatures.reader.rooms.room import LONGEST_TITLE
from morale.creatures.reader.vocabulary.labels import LABELS_LIKE_KEYS, LONG_LABELS, SHORT_LABELS
from morale.creatures.reader.vocabulary.rooms import KEY_WORDS, PLACES, ROMAN, SMALL_WORDS

# No heading is longer, so no more of a line is looked at.
GLANCE = 240
# The weight of a number that is surely a key.
SURE = 4

_LABELS = rf"{SHORT_LABELS}|(?i:{LONG_LABELS})"
FIELD = re.compile(rf"\b(?:{_LABELS})(?![A-Za-z])[*_:|. \t]{{0,8}}[-+\d(]|\b\d{{1,3}} ?(?:HP|HD),")
OPENS_BLOCK = re.compile(
    rf"[\W_]{{0,8}}(?:(?:{_LABELS})(?![A-Za-z])[*_ ]{{0,4}}[-+:|\t\d]"
    rf"|\d{{1,3}} ?H[PD]\b|Level \d+,? AC|statblock)"
)
WANDERING = re.compile(
    r"\b(?:wander(?:ing|ers)|random (?:\w+ )?(?:encounter|monster|happening|event)|encounters? table"
    r"|\d?d\d{1,3} encounters|encounters\W{1,3}\d?d\d)",
    re.I,
)
_PLACE = rf"\b(?:\w*room|{'|'.join(PLACES)})s?"
# A title that ends in a place, and one that has a place anywhere, as "Hall of Eels" has.
PLACE = re.compile(rf"{_PLACE}\W*\Z", re.I)
HAS_PLACE = re.compile(rf"{_PLACE}\b", re.I)

_MARKUP = re.compile(
    r"""
    [ \t>\ufeff]{0,40}
    (?: (?P<hashes>\#{1,6})(?!\#)[ \t]* | <h(?P<rank>[1-6])[^<>]*> | (?P<bullet>[-+*•▶►●■◆][ ]+)
      | (?P<wiki>={2,6})[ ]?
      | \[![a-z]+\][-+]?[ ] | <p> )?                           # Obsidian's callout, or a paragraph
    (?: <a[ ][^<>]*></a>[ ]? )?                                # an anchor
    (?: [\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]{1,3}[ ]? )?  # an ornament
    (?P<bold>\*\*|__|<b>|<strong>)? [*_]? (?:\[\[(?=[^|]*\Z)|\[(?=\w+\.[ ][^\[\]]*\]\())?  # a link
    """,
    re.VERBOSE,
)
_KEY = re.compile(
    rf"""
    (?: (?P<word>(?i:{"|".join(KEY_WORDS)}))(?P<plural>[sS])?[ ]{{1,2}}\#? | \# | [(\[] )?
    (?P<key>
        (?P<series> (?:[A-Z]?\d{{1,2}}|[IVX]{{1,4}}|[A-Z])[-.](?=\d) | [A-Z]{{1,2}}-? )?  # 2-14, II.3, A12
        (?P<number>\d{{1,4}}) (?P<part>[a-zA-Z])?                                         # 3a
      | (?P<letter>[IVX]{{2,5}}|[A-Z]) )
    (?P<range> (?:[ ]?[-–&/][ ]?|,[ ]?|[ ]and[ ]) \d{{1,3}}[a-z]?(?=[.:)]) )?               # 2-4.
    (?P<closed>\*\*|__|</b>|</strong>)?
    (?P<stop> \.\) | \\?[.):\]](?!\d) | [ ]{{0,2}}[-–—]{{1,2}}(?=[ ]) | [–—](?=\D) | -(?=[A-Z][a-z]) | (?=\s|\Z) )
    (?:\*\*|__)? \s* (?:[-–—|·][ ])?
    """,
    re.VERBOSE,
)
# Each stands for the same number in brackets.
_CIRCLED = {chr(first + at): at + 1 for first, many in ((0x2460, 20), (0x2776, 10)) for at in range(many)}
# "**Wheel Room.** Water drips", "Wheel Room: Water drips"
_RUN_IN = re.compile(
    r"(?P<title>[A-Z][\w'’ -]{2,40}?)(?: \([\w ]{1,9}\))?(?:[.:]?(?:\*\*|__)[.:]?|:| [-–—]) +\S"
)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)")
# What is left of a link that opened before the key.
_LINK_END = re.compile(r"\]\]|\]\([^()]*\)")
_NOISE = re.compile(
    r"</?[a-zA-Z][^<>]*>|\{[#:][^{}]*\}|[*_`\\\x00-\x08\x0e-\x1f\xad\u200b\ud800-\udfff]|[#=]+\s*\Z"
)
_TITLE_END = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bMt)[.!?](?=\s|\Z)|:| [-–—]{1,2} |—|\t| ?[(\[]")
_CAPITALS = re.compile(r"(?:[A-Z][A-Z'’,&/-]+ )+(?=[A-Z][a-z]|A [a-z]|\d)")
_CONTENTS = re.compile(
    r"(?:\. ?){4}\s*\d{1,3}\s*\Z|…\s*\d{1,3}\s*\Z|[a-zA-Z)](?:\t| {3})\s{0,80}\d{1,3}\s*\Z|\]\(#|\[\[#"
)
_SENTENCE = re.compile(
    r"\b(?:is|are|was|were|has|have|will|can|lies?|contains?|holds?|leads?|stands?|here|you|they|it)\b"
    r"|\A(?:This|These|There|If|When|Roll|See)\b"
)
_STRIDE = 10_000
_INLINE = re.compile(
    r"(?=[\dARW(*])(?<=[^a-z,;:\s] )(?<![A-Z]{2} )(?<![Mm][lL] )(?:"
    r"(?:(?:Room|Area) \d{1,3}[a-z]?(?:[.:]| [-–—])|\d{1,3}[a-z]?[.)]) [A-Z][\w'’-]{1,20}"
    r"(?:(?: (?:[A-Z][\w'’-]{0,20}|of|the|and|to)){0,6}[:.] |(?<=[A-Z]{3}) )"
    r"|(?<=[.!?] )(?:\(\d{1,2}\)|\*\*\d{1,3}[.)]?(?:\*\*)?) [A-Z]|Wandering Monsters\b)"
)
# The lesser lines of a stat block, and the head or a row of a table.
_FIGURES = re.compile(
    r"(?:AL|XP|TT|SV|Sv|NA|SA|SD|SZ|CR|STR|DEX|CON|INT|WIS|CHA|Challenge \d+)\b|.*\b(?:HD|ML)\b"
    r"|.*(?: \+\d|,\d+,)"
)
_OPENS_PROSE = re.compile(r"""["“'‘]?[^\W\da-z_]|\d{1,2}(?:d\d+)? [a-z]{3}""")
# A wrapped stat line may open with "#AT 1", and a note with a tag such as "#dungeon".
_NO_HEADING = re.compile(r"\s*#(?:[a-z]|(?i:att?|app|enc)\b)")
_MEASURE = re.compile(r"(?i:[cspge]p|xp|hp|hd|ft|feet|foot|lbs?)\b")


class Key(NamedTuple):
    text: str
    # The `A` of `A12`, or the `2-` of `2-14`.
    series: str
    number: int
    # The `a` of `3a`.
    part: str
    # How it is set. A book sets all of its keys alike, and its lists in another way.
    style: tuple[object, ...]
    # From 0, for a number that could be anything, to 4, for one that is surely a key.
    weight: int


class Heading(NamedTuple):
    line: int
    title: str
    key: Key | None = None
    # Markdown's level; 0 for a line that only looks like a heading.
    depth: int = 0
    # Where in the line the key ends.
    skip: int = 0
    # Whether it heads an appendix or a list of monsters.
    appendix: bool = False


def unfolded(line: str) -> Iterator[str]:
    """Some readers give a whole page as one line. It is broken before whatever may be a key with a title."""
    at = 0
    for start in range(0, len(line), _STRIDE):
        yield ""
        for found in _INLINE.finditer(line, start, start + _STRIDE + GLANCE):
            if at < found.start() < start + _STRIDE:
                yield line[at : found.start()]
                at = found.start()
    yield line[at:]


def plain(text: str) -> str:
    text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    text = _LINK_END.sub("", text)
    return _NOISE.sub("", html.unescape(text)).strip()


def _is_title(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= 9
        and all(not word[0].islower() or word in SMALL_WORDS for word in words)
        and not text[0].islower()
    )


def _short(title: str) -> str:
    title = " ".join(title.split()).strip(" .:-–—,;")
    return title if len(title) <= LONGEST_TITLE else title[:LONGEST_TITLE].rpartition(" ")[0]


def _title(rest: str, bold: bool) -> tuple[str, int]:
    """The title at the start of what follows a key, and how much it looks like one, from 0 to 2."""
    if (bold or rest.startswith(("**", "__"))) and (
        found := re.match(r"[*_]*([^*_]{2,70})(?:\*\*|__)", rest)
    ):
        title = re.split(r" ?\(", plain(found[1]))[0]
        if not FIELD.search(title):
            return _short(title), 2
    text = plain(rest)
    title = _TITLE_END.split(text, 1)[0].strip()
    if capitals := _CAPITALS.match(title):
        title = capitals[0] if len(title) - capitals.end() > 3 else title
    if len(title) > LONGEST_TITLE or FIELD.search(title) or not re.search(r"[^\W\d]{2}", title):
        return "", 0
    if _is_title(title) and not (title == text and title.split()[-1] in SMALL_WORDS):
        return _short(title), 2 if title.isupper() else 1
    brief = len(title.split()) <= (5 if text[len(title) :].strip() != "." else 3)
    return (_short(title), 1) if brief and title[0].isalpha() and not _SENTENCE.search(title) else ("", 0)


class _Candidate(NamedTuple):
    """A line that opens with something like a key."""

    found: re.Match[str]
    # Markdown's level, and whether the line opens in bold.
    depth: int
    bold: bool
    # What ends the key, such as a full stop; a word before it, such as `room`; and the `A` of `A12`.
    stop: str
    word: str
    series: str
    # What follows the key, without markup.
    text: str

    @property
    def is_bare(self) -> bool:
        return not (self.stop or self.word or self.series)

    @property
    def is_hex(self) -> bool:
        return bool(re.fullmatch(r"0\d{3}|\d\d\.\d\d", self.found["key"]))

    @property
    def runs_into_lower_case(self) -> bool:
        return not self.depth and self.text[:1].islower() and not (self.word and self.stop == ":")


def _candidate(line: str, markup: re.Match[str], depth: int) -> _Candidate | None:
    found = _KEY.match(line, markup.end())
    if not found or ((found["part"] or "").lower() in ("x", "d") and not found["stop"] and not depth):
        return None  # `3x` and `3d` count creatures.
    if found["plural"] and not (found["range"] or "-" in found["key"]):
        return None
    stop = found["stop"].strip(" \\").replace("—", "-").replace("–", "-")
    if found["closed"] and not stop:
        stop = "bold"  # The end of the bold sets the key apart, as a full stop would.
    word, series = (found["word"] or "").lower(), found["series"] or ""
    return _Candidate(found, depth, bool(markup["bold"]), stop, word, series, plain(line[found.end() :]))


def _is_figure(line: _Candidate) -> bool:
    """A measure such as `20 gp`, a label, or a stat line that wrapped before its saves: `F4 MV 12`."""
    if _MEASURE.match(line.text) or line.series in LABELS_LIKE_KEYS:
        return True
    return bool(line.series and not (line.stop or line.word or line.depth) and FIELD.match(line.text))


def _is_prose(line: _Candidate) -> bool:
    """A sentence that broke before a number, a count, or a word such as `A` or `I`."""
    letter = line.found["letter"]
    if line.runs_into_lower_case:
        return bool(line.stop not in (".", ")", ":", "-") or line.word or line.series or letter)
    return bool(letter) and not (line.word or line.stop)


def _needs_a_stop(line: _Candidate, title: str) -> bool:
    """Whether what follows is too unlike a room for a key that nothing sets apart."""
    if line.word or line.series[:1].isalpha():
        return not line.depth and not title and bool(line.text or not line.word)
    if title and OPENS_BLOCK.match(line.text[len(title) :]):
        return True
    opens_room = _OPENS_PROSE.match(line.text) and not OPENS_BLOCK.match(line.text)
    return not (line.depth or line.is_hex or opens_room)


def _weight(line: _Candidate, title: str, of_title: int) -> int:
    if line.depth and (line.stop or line.series or line.is_hex):
        return SURE
    if line.word and (line.depth or title or line.stop != "."):
        return SURE
    if line.is_hex:
        return 3
    # Only a run of its like can make a key of such a letter.
    is_initial = line.found["letter"] and not (line.word or line.depth or of_title)
    if line.runs_into_lower_case or is_initial or line.is_bare:
        # Capitals that run on into prose are no count of creatures.
        return 2 if title.isupper() and re.match(r"[.:] +[A-Z]", line.text[len(title) :]) else 0
    return min(of_title + line.bold + bool(line.stop or line.series), 3)


def _series_and_number(line: _Candidate) -> tuple[str, int] | None:
    letter = line.found["letter"]
    if not letter:
        return line.series, int(line.found["number"])
    if len(letter) == 1:
        return "letter", ord(letter) - ord("A") + 1
    return ("letter", ROMAN.index(letter.lower()) + 1) if letter.lower() in ROMAN else None


def _keyed(at: int, whole: str, markup: re.Match[str], depth: int) -> Heading | None:
    line = _candidate(whole, markup, depth)
    if not line or _is_figure(line) or _is_prose(line):
        return None
    found = line.found
    title, weight = _title(whole[found.end() :], line.bold and not re.search(r"\*\*|__|</", found[0]))
    if depth and not FIELD.search(line.text):
        unbracketed = re.split(r" ?\(", line.text)[0]
        title = _short(unbracketed) if len(unbracketed) <= LONGEST_TITLE else title
    if (not line.stop and _needs_a_stop(line, title)) or not (place := _series_and_number(line)):
        return None
    style = (depth, line.bold, line.word, line.stop, bool(markup["bullet"]))
    text = found["key"] + re.sub(r"\W+|and", "-", (found["range"] or "").replace(" ", ""))
    key = Key(text, *place, (found["part"] or "").lower(), style, _weight(line, title, weight))
    return Heading(at, title, key, depth, found.end())


def _depth(line: str, markup: re.Match[str], below: str) -> int:
    """The level of a heading in Markdown, a wiki or HTML, or of one that is underlined. Any other line has 0."""
    depth = len(markup["hashes"] or "") or len(markup["wiki"] or "") or int(markup["rank"] or 0)
    is_number = markup["hashes"] == "#" and line[markup.end("hashes") :][:1].isdigit()  # As in `#14`.
    if depth and not is_number:
        return depth
    if len(line) < 80 and re.fullmatch(r"={3,200}\s?", below):
        return 1
    return 2 if re.fullmatch(r"-{3,200}\s?", below) and re.fullmatch(r"\w[\w'’. ]{1,40}\w", line) else 0


def _plain_title(line: str, markup: re.Match[str], text: str, title: str) -> str:
    """The title of a line that no markup makes a heading, if it looks like one all the same."""
    if re.fullmatch(r"(?i:encounters\W{1,3}\d?d\d+\W*|\d?d\d+ (?:random )?encounters:?)", text):
        return title
    lead = _TITLE_END.split(text)[0]
    if WANDERING.match(text) and text[0].isupper() and not _SENTENCE.search(lead):
        return _short(lead) if len(lead.split()) <= 6 else ""
    if len(line) > 80 or text[-1] in ".,;!?" or not text[0].isupper() or title.split()[-1] in SMALL_WORDS:
        return ""
    set_apart = markup["bold"] and line.rstrip(":").endswith(markup["bold"])
    named = len(title.split()) <= 4 and PLACE.search(title) and not _SENTENCE.search(title)
    return title if _is_title(title) or set_apart or named else ""


def _unkeyed(at: int, line: str, markup: re.Match[str], depth: int) -> Heading | None:
    is_long = len(line) > 80 and not WANDERING.match(line, markup.end())
    if not depth and (is_long or markup["bullet"] or "|" in line or "\t" in line.strip()):
        return None
    text = plain(line[markup.end() :])
    title = _short(re.split(r" ?\(", text)[0])
    has_figures = FIELD.search(text) or OPENS_BLOCK.match(text) or _FIGURES.match(text)
    if has_figures or not re.search(r"[^\W\d]{3}", title):
        return None
    title = title if depth else _plain_title(line, markup, text, title)
    return Heading(at, title, depth=depth) if title else None


def heading(at: int, line: str, below: str) -> Heading | None:
    line = line[:GLANCE].replace("\xa0", " ").rstrip()
    if circled := _CIRCLED.get(line[:1]):
        found = heading(at, f"({circled}) {line[1:].lstrip()}", below)
        return found._replace(skip=1) if found else None
    if _NO_HEADING.match(line):
        return None
    markup = _MARKUP.match(line)
    assert markup
    depth = _depth(line, markup, below[:GLANCE])
    if not depth and _CONTENTS.search(line[-100:]):
        return None
    return _keyed(at, line, markup, depth) or _unkeyed(at, line, markup, depth)


def run_in(at: int, line: str) -> Heading | None:
    """A title without a key that shares its line with the prose."""
    markup = _MARKUP.match(line[:GLANCE])
    found = markup and _RUN_IN.match(line[:GLANCE], markup.end())
    if (
        not found
        or not _is_title(found["title"])
        or OPENS_BLOCK.match(line)
        or _FIGURES.match(found["title"])
    ):
        return None
    return Heading(at, _short(found["title"]))
