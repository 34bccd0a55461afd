"""The experience points that a block prints for one creature."""

import re
from functools import lru_cache
from typing import NamedTuple

_NUMBER = r"(?:\d{1,3}(?:[,\u00a0\u202f]\d{3}){1,2}|\d{1,7})(?!\d)"
_XP = r"(?<![a-z])(?:xp|x\.p\.|exp\b\.?|experience)(?![a-z])"
_AMOUNT = rf"(?P<each>{_NUMBER})(?:\s?\+\s?(?P<per>\d{{1,3}})\s?(?:/|per)\s?(?:hp|hit\ point))?"
# `XP 10 each`, `XP Value: 1,200`, 1e's `Level/XP: II/20 + 2/hp`, and `CL/XP 3/60`.
_LABEL_FIRST = re.compile(
    rf"""
    (?P<level> (?:level|lvl|cl) \s?/\s? )? {_XP} (?:\ value|\ points)? [\s:=]*
    (?(level) (?:[ivx]{{1,4}}|\d\d?) \s?/\s? | (?:[ivx]{{1,4}} \s?/\s?)? )
    {_AMOUNT}
    """,
    re.VERBOSE | re.IGNORECASE,
)
# `1,200 XP`, and 5e's `CR 2 (450 XP)`. In `ML 7 XP varies`, the number is another field's.
_NUMBER_FIRST = re.compile(
    rf"(?:\A|[(;\n]\s?|[,.]\s|\b(?:cr|challenge)\ [\d/]{{1,4}}\ ){_AMOUNT}\s?{_XP}", re.IGNORECASE
)
# What follows an amount that is not the one figure for one creature.
_UNSURE = re.compile(
    r"""
    \s? (?:
        [-–/+×*…] | x\s?\d | d\d | k\b | \.\d | per\b         # 10-20, 10/20, 10 x 4, 2d6, 1.5k, 10 per HD
        | ,\ ?\d++(?!\s?(?!or\b)[a-z]) | ,?\ ?or\b | to\ \d | hd\ \d+[\d,]*,  # 10, 20 or 35; 5 HD 405, 6 HD 555
        | \(? (?:total|in\ all|for\ |variable) | \([^)]*each   # 50 total, 50 (10 each)
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Experience(NamedTuple):
    each: int
    per_hit_point: int = 0


@lru_cache(maxsize=256)
def experience_in(line: str) -> Experience | None:
    """None unless the line gives one sure figure."""
    found = _LABEL_FIRST.search(line) or _NUMBER_FIRST.search(line)
    if not found or _UNSURE.match(line, found.end()) or line[: found.start()].lower().endswith("total "):
        return None
    return Experience(int(re.sub(r"\D", "", found["each"])), int(found["per"] or 0))
