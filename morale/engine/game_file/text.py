"""A game file's TOML, to plain data and back."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from morale.core.errors import MoraleError
from morale.engine.game_file.pasted import made_plain, without_words

LONGEST_FILE = 30_000
_MOST_DOTS = 50
_WIDEST_LINE = 100
_NEEDS_ESCAPE = r'["\\\x00-\x1f\x7f\ufffd]'
# The keys whose values are picked from a list that Morale has.
_TAKE_IDS = ("outcome", "replaces", "triggers", "on", "follows", "roll", "effect", "colour", "count_by")


def parse(text: str) -> dict[str, Any]:
    import tomllib  # Only a referee's own file pays for this import.

    refuse_if_long(text)
    if "\x00" in text or "\ufffd" in text:
        raise MoraleError("Some of this file's letters cannot be read. Save it as plain text, in UTF-8.")
    text = made_plain(text)
    # The parser's time and memory grow with the square of a key's parts.
    if any(line.count(".") > _MOST_DOTS for line in without_words(text).split("\n")):
        raise MoraleError("This file has a line with too many dots to be a game. Words go between quotes.")
    try:
        return {key: _with_plain_ids(key, value) for key, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        raise MoraleError(_mistake(str(error), text)) from None
    except (RecursionError, ValueError):
        raise MoraleError("This file has a number too long, or brackets too deep, to be a game.") from None


def _with_plain_ids(key: str, value: Any) -> Any:
    """`"Fall back"` and `"fall-back"` are both `fall_back`."""
    if isinstance(value, dict):
        return {name: _with_plain_ids(name, each) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_plain_ids(key, each) for each in value]
    if isinstance(value, str) and key in _TAKE_IDS:
        return re.sub(r"[\s\u2010-\u2014-]+", "_", value.strip().lower())
    return value


def refuse_if_long(text: str) -> None:
    if len(text) > LONGEST_FILE:
        raise MoraleError(f"A game file has up to {LONGEST_FILE:,} characters, and this has {len(text):,}.")


def _mistake(message: str, text: str) -> str:
    """From the parser's own message, such as `Invalid value (at line 3, column 8)`."""
    reason, _, where = message.rpartition(" (at ")
    lines = text.split("\n")
    found = re.match(r"line (\d+)", where)
    number = int(found[1]) if found else len(text.rstrip().split("\n"))
    advice = 'A line reads key = "words" or key = 7, and every bracket and quote is closed.'
    if "overwrite" in reason or "twice" in reason or "Duplicate" in reason:
        advice = "Each key and each [heading] is given once."
    elif re.search("[“”]", lines[number - 1]):
        advice = 'Words go between straight quotes ("), not curly ones.'
    return f"The file cannot be read at line {number}: {reason[:120]}. {advice}"


def write(data: Mapping[str, Any]) -> str:
    """Text that `parse` reads as the same data."""
    lines = list(_pairs({key: value for key, value in data.items() if not isinstance(value, Mapping)}))
    for key, value in data.items():
        if isinstance(value, Mapping):
            lines += ["", f"[{_key(key)}]", *_pairs(value)]
    return "\n".join(lines) + "\n"


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    """A long list has a line for each item, as a book's table has."""
    for key, value in table.items():
        line = f"{_key(key)} = {_value(value)}"
        if isinstance(value, list) and (len(line) > _WIDEST_LINE or (key == "bands" and value)):
            yield from (f"{_key(key)} = [", *(f"  {_value(each)}," for each in value), "]")
        else:
            yield line


def _key(key: str) -> str:
    return key if re.fullmatch(r"[a-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(key)} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, str):
        return '"' + re.sub(_NEEDS_ESCAPE, _escaped, value) + '"'
    return str(value).lower()


def _escaped(found: re.Match[str]) -> str:
    return "\\" + found[0] if found[0] in '"\\' else f"\\u{ord(found[0]):04x}"
