"""A text as tokens, each of which knows where it stood."""

import re
from typing import Literal, NamedTuple

Kind = Literal["dice", "number", "word", "bold", "break", "mark"]

_TOKEN = re.compile(
    r"""
    (?P<dice>   \d{0,3}[dD]\d{1,3}(?:[ ]?[+\-−–][ ]?\d{1,3}(?![dD\d]))? (?!\w) )   # 2d6, d4, 1d4+1
  | (?P<number> \d+ )
  | (?P<word>   [^\W\d_]+ (?:['’][^\W\d_]+)? )                                     # goblin, ogre's
  | (?P<bold>   \*\*|__ )                                                          # opens or closes bold
  | (?P<break>  \n )
  | (?P<mark>   \S )
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: Kind
    # In lower case.
    word: str
    start: int
    end: int


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Those of a stretch of text, with their places in the whole."""
    found = _TOKEN.finditer(text, start, len(text) if end is None else end)
    return [Token(each.lastgroup, each[0].lower(), *each.span()) for each in found]  # type: ignore[arg-type]
