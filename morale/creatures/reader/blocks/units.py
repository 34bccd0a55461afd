"""Rewrites `(4hp)` and `, 2 HD,` with the label first, as every other field has it."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_POINTS = re.compile(
    r"(?P<lead>(?:[,;(]|^) ?)(?P<value>(?<=\()(?:\d{1,3}, ?){1,40}\d{1,3}|\d{1,3}) ?(?:hps?|hit points)\b"
    r"(?= ?(?:each ?)?(?:[,;).]|$(?!\n(?-i:[a-z]{3,12})[ .])))",
    _FLAGS,
)
_DICE = re.compile(
    r"(?P<lead>(?P<field>[,;(:] ?|^)|(?<=[a-z] ))(?P<value>\d{1,2}(?: ?[-+/] ?\d{1,2})?) ?(?:hd|hit dice)\b"
    r"(?=,? ?ac ?\d|(?(field) ?(?:[,;().]|$)|(?!)))",
    _FLAGS,
)
_LABELLED = re.compile(r"(?:\bhd|hit dice)[:| \t]{0,4}\d", _FLAGS)
# Cairn's `4 HP, 1 Armor, 8 STR, 11 DEX, 14 WIL`.
_SCORES = re.compile(
    r"\d(?<![\w+-].)\d? ?(?:hp|hit protection)(?: ?\([^()\n]{1,30}\))?"
    r"(?:[,;.\s]{1,3}\d{1,2}\s?(?:armou?r|str|dex|wil|cha)\b(?: ?\([^()\n]{1,30}\))?){1,5}+"
    r"(?! ?:? ?\d{1,2}(?:[,;\n]|\Z))",
    _FLAGS,
)
# The same, in short: `3 HP, 9/11/14`.
_SLASHED_SCORES = re.compile(r"(\d ?hp(?:, \d armou?r)?),? (\d\d?)/(\d\d?)/(\d\d?)(?![\d/])", _FLAGS)
_SCORE = re.compile(r"(\d{1,2})\s?(hp|hit protection|armou?r|str|dex|wil|cha)\b", _FLAGS)
_UNIT = re.compile(r"\d ?[Hh](?:[DdPp]|it|IT)")
NEAR = 120


def _dice(found: re.Match[str]) -> str:
    # Beside `HD 2`, the `3 HD` of `Save: 3 HD` is not the creature's own.
    if _LABELLED.search(found.string, max(found.start() - NEAR, 0), found.end() + NEAR):
        return found[0]
    return f"{found['lead']} HD {found['value']}"


def _scores(found: re.Match[str]) -> str:
    return " ".join(f"{label.upper()} {number};" for number, label in _SCORE.findall(found[0]))


def _turned(text: str) -> str:
    text = _SLASHED_SCORES.sub(r"\1, \2 STR, \3 DEX, \4 WIL", text)
    # The semicolon keeps the next field's number out of the hit points.
    return _DICE.sub(_dice, _POINTS.sub(r"\g<lead> hp \g<value>;", _SCORES.sub(_scores, text)))


def labels_before_numbers(text: str) -> str:
    # Most paragraphs have no such number, and are quickly passed over.
    return "\n\n".join(_turned(part) if _UNIT.search(part) else part for part in text.split("\n\n"))
