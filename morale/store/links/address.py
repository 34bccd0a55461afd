"""The part of a link after `#`."""

import base64
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from math import ceil
from typing import NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes

from morale.core.errors import FieldError, MoraleError, quoted
from morale.core.fields import TRACKING_TAG, slug
from morale.store.records.packing import MOST_BYTES

LONGEST = 100_000
# The first field of a copied quick check: how much follows it.
LENGTH = "len"
# The first part of the address of each kind of quick check.
ROLLS = ("check", "reaction", "hiring", "loyalty", "obedience")

_TRACKING = re.compile(rf"[?&](?:{TRACKING_TAG})(?:=[^?&]*|(?![^?&]))", re.IGNORECASE)
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_PUNCTUATION = ".,;:!?*|'\"`>…”’»"
# The same, as a browser escapes it.
_ESCAPED = re.compile(r"(?:%22|%3E|%60|%C2%BB|%E2%80%(?:A6|9D|99))\Z", re.IGNORECASE)
_START = (
    r"\n?".join("card.html").replace(".", r"\.") + r"\n?(?:#|%23)\n?\d|(?:#|%23)\n?(?:/|%2[Ff])\n?[A-Za-z]"
)
MOST_PIECES = 200
_BRACKETS = {")": "(", "]": "[", "}": "{"}


class Address(NamedTuple):
    path: tuple[str, ...]
    query: Mapping[str, str]

    def __str__(self) -> str:
        pairs = (
            f"{quote(name, errors='replace')}={_escape(value)}" for name, value in self.query.items() if value
        )
        return f"#/{'/'.join(map(quote, self.path))}?{'&'.join(pairs)}".removesuffix("?")

    @property
    def copied(self) -> str:
        """To hand on. A quick check that is cut short would pass for another, so it begins with its length."""
        path, _, pairs = str(self).partition("?")
        is_roll = bool(self.path) and self.path[0] in ROLLS
        return f"{path}?{LENGTH}={_size(pairs)}&{pairs}" if pairs and is_roll else str(self)


def _escape(value: str) -> str:
    # Chat apps leave a closing full stop or comma out of a link.
    text = quote(value, safe="+,/", errors="replace")
    return f"{text[:-1]}%{ord(text[-1]):X}" if text.endswith((".", ",")) else text


def _size(pairs: str) -> int:
    """The same however it is escaped. Half an escape counts for nothing."""
    return len(unquote_to_bytes(re.sub(r"%\w?\Z", "", pairs).encode(errors="replace")))


def _in_a_name(link: str) -> bool:
    return link.rpartition("&")[2].partition("=")[0].lower().endswith("name")


def _trimmed(link: str, punctuation: str = _PUNCTUATION) -> str:
    """Less the punctuation of the sentence around it. A value that is nothing else is left to be refused."""
    kept, name = link, _in_a_name(link)
    for _ in range(20):
        last = kept[-1:]
        if last and (last in punctuation or kept.count(last) > kept.count(_BRACKETS.get(last, last))):
            kept = kept[:-1]
        elif not name and (escaped := _ESCAPED.search(kept[-9:])):
            kept = kept.removesuffix(escaped[0])
        else:
            break
    return link if kept.endswith("=") and f"?{LENGTH}=" not in link else kept


def _cleaned(fragment: str, *, pasted: bool = True) -> str:
    """As it was before a chat escaped it, tagged it and put it in a sentence."""
    text = _TRACKING.sub("", _UNSEEN.sub("", fragment).replace("&amp;", "&"))
    for _ in range(3):
        if "=" not in text and re.search("%(25)*(3D|3F|2F)", text, re.IGNORECASE):
            text = _TRACKING.sub("", unquote(text))
    text = text if "?" in text else text.replace("&", "?", 1)
    # A name typed into the address bar may end as it likes.
    typed = not pasted and _in_a_name(text) and f"?{LENGTH}=" not in text
    return _trimmed(text, "" if typed else _PUNCTUATION)


def _missing(pairs: str) -> int | None:
    """How much a copied link has lost. None for any other."""
    first, _, rest = pairs.partition("&")
    name, _, size = first.lower().partition("=")
    if name == LENGTH and re.fullmatch("[0-9]{1,6}", size):
        return int(size) - _size(rest)
    return 1 if name and not rest and f"{LENGTH}=".startswith(first.lower()) else None


def read_address(link: str) -> Address:
    """Reads a whole link, or only its fragment. A `+` is a plus."""
    if len(link) > LONGEST:
        raise MoraleError(f"That link is too long: the limit is {LONGEST:,} characters.")
    path, _, pairs = _cleaned(link.strip().split("#", 1)[-1], pasted=False).partition("?")
    if (missing := _missing(pairs)) is not None:
        if missing > 0:
            raise MoraleError(
                f"This link is cut off. Ask for it again. If you shortened it yourself, take out “{LENGTH}” too."
            )
        pairs = pairs.partition("&")[2]
    query: dict[str, str] = {}
    for pair in pairs.split("&"):
        name, equals, value = map(unquote, pair.partition("="))
        if not (name := slug(name)):
            continue
        if not equals:
            raise FieldError(name, f"{quoted(name)} has no value. Write name=value; a switch takes 1 or 0.")
        if query.setdefault(name, value.strip()) != value.strip():
            raise FieldError(name, f"{quoted(name)} is given twice with different values. Give it once.")
    return Address(tuple(part for raw in path.split("/") if (part := slug(unquote(raw)))), query)


def _whole(packed: str) -> str:
    """Packed data says itself where it ends."""
    inflater = zlib.decompressobj()
    data = base64.urlsafe_b64decode(packed + "A" * (-len(packed) % 4))
    with suppress(zlib.error):
        inflater.decompress(data, MOST_BYTES)
    return packed[: ceil((len(data) - len(inflater.unused_data)) * 4 / 3)] if inflater.eof else packed


def _goes_on(link: str, gap: str, piece: str, *, alone: bool) -> bool:
    """Whether a piece with no field in it is the rest of the last value, and not the chat's next words."""
    if (missing := _missing(_cleaned(link).partition("?")[2])) is not None:
        return missing > 0 and (alone or missing == _size(_trimmed(piece)))
    joint = re.fullmatch(r"[=%+,/-].|.[%+,/-]|\d\d|[A-Za-z][a-z]", link[-1] + piece[0])
    return alone and "?" in link and bool(joint) and ("\n" in gap or piece[0].isdigit())


def _joined(text: str) -> str:
    """The link that the text begins with. A one-line box turns its line breaks into spaces."""
    pieces: list[tuple[str, str]] = re.findall(r"(\s*(?:(?<=\n)>[> ]*)?)(\S+)", text.rstrip())
    run = pieces[:1]
    for gap, piece in pieces[1:]:
        if gap.count("\n") > 1 or "#" in piece or "://" in piece:
            break
        run.append((gap, piece))
    if packed := re.match(
        r"(card\.html#|#/\w+/open\?state=)(\d+\.)([\w-]*)", "".join(p for _, p in run), re.ASCII
    ):
        return packed[1] + packed[2] + _whole(packed[3])
    link, waiting = run[0][1], ""
    for at, (gap, piece) in enumerate(run[1:MOST_PIECES], 1):
        alone = at + 1 == len(pieces) or "\n" in pieces[at + 1][0]
        # A copied link has no space in it, but a typed name may.
        spaced = "\n" not in gap and _in_a_name(link) and f"?{LENGTH}=" not in link and piece[0] != "&"
        if re.search(r"\w=|=\w|&\Z", piece) and piece != "&":
            link, waiting = link + waiting + " " * spaced + piece, ""
        elif not waiting and _goes_on(link, gap, piece, alone=alone):
            link += piece
        elif spaced or (alone and "\n" in gap):
            waiting += " " * spaced + piece
        else:
            break
    return link


def find_link(text: str) -> str | None:
    """The Morale link in pasted text, relative to this site, wherever it was hosted."""
    text = _UNSEEN.sub("", text[: 2 * LONGEST]).replace("\r\n", "\n")
    if not (found := re.search(_START, text)):
        return None
    text = found[0].replace("\n", "") + text[found.end() :]
    if "%23" in found[0]:  # Escaped whole, perhaps as one field of a redirect.
        text = unquote(re.split(r"[&\s]", text, maxsplit=1)[0])
    link = _joined(re.split(r'[<"]|(?<![\n>])(?<!> )>|\]\(', text, maxsplit=1)[0])
    return f"#{_cleaned(link[1:])}" if link[0] == "#" else link
