"""JSON as it travels in a link: `VERSION.DATA`, where DATA is zlib-deflated JSON in URL-safe base64."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from morale.core.errors import MoraleError
from morale.store.records.shapes import TooLarge

MOST_BYTES = 2_000_000
MOST_DEPTH = 30


class Newer(MoraleError):
    def __init__(self) -> None:
        super().__init__("It comes from a newer Morale. Update this one, then try again.")


def pack(version: int, value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return f"{version}.{base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip('=')}"


def unpack(text: str) -> tuple[int, object]:
    """The version and the value. Raises ValueError for a link that is cut off or damaged."""
    version, _, data = text.partition(".")
    inflater = zlib.decompressobj()
    try:
        inflated = inflater.decompress(base64.urlsafe_b64decode(data + "=="), MOST_BYTES)
    except zlib.error:
        raise ValueError("damaged") from None
    if len(inflated) >= MOST_BYTES:
        raise TooLarge(f"It unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    if not inflater.eof:
        raise ValueError("cut off")
    return int(version), read_json(inflated.decode())


def read_json(text: str) -> object:
    # In the browser, deep nesting overflows the stack before Python can raise an error.
    brackets = re.sub(r"[^\[\]{}]+", "", re.sub(r'"[^"]*"', "", re.sub(r"\\.", "", text)))
    for _ in range(MOST_DEPTH):
        brackets = brackets.replace("[]", "").replace("{}", "")
    if brackets:
        raise ValueError("unbalanced or too deep")
    return json.loads(text)


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turns whatever is wrong with outside data into one clear error."""
    try:
        yield
    except MoraleError as error:
        raise MoraleError(f"{what} cannot be opened. {error}") from None
    except ValueError:
        raise MoraleError(f"{what} cannot be opened: it is cut off or damaged.") from None
