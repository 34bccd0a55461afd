"""What else a block tells: alignment, intelligence and other figures."""

import re

from morale.creatures.creature import Creature
from morale.creatures.reader.blocks.labels import LABEL, Block

_FLAGS = re.IGNORECASE | re.ASCII
_LETTERS = {"L": "lawful", "N": "neutral", "C": "chaotic", "G": "good", "E": "evil"}
_WORDS = r"\b(?:(law|chao|neutral)(?:ful|tic|s|ity)?)(?:[ -](good|evil|neutral))?\b"
_MINDLESS = re.compile(r"non\b|nil\b|none\b|0\b|mindless", _FLAGS)

_SAVE = re.compile(r"sav(?:ing throws|es)\b[^\n]{0,60}?\bwis(?:dom)?:? ?([+-] ?\d{1,2})", _FLAGS)
_ABILITY = r"(\d{1,2})?[ |\t(\n]{0,4}([+-] ?\d{1,2})?\)?"
_ROW = re.compile(r"str\W{1,6}dex\W{1,6}con\W{1,6}int\W{1,6}wis\W{1,6}cha\b(.{0,200})", _FLAGS | re.DOTALL)
# The 2024 books print the score, the modifier and then the save.
_WISDOM = re.compile(rf"\bwis(?:dom)?\b[\s:|]{{0,4}}{_ABILITY}(?:[ |\t\n]{{1,3}}([+-]\d{{1,2}}))?", _FLAGS)
# Shadowdark's `W +2, Ch -1`, where some books print Z for Charisma.
_SHORT = re.compile(r"W(?<!\w.):?\s?([+-]\d|0)\W{1,3}(?:C[Hh]|Z\b)", re.ASCII)
_OTHER = re.compile(r"(?:[,;] ?|\n)([A-Z][A-Za-z]{2,15}):? ([+-]?\d{1,3})(?=[,;\n]|\.?\Z)")

_WILL = re.compile(
    r"\b(?:fort|ref)[a-z]{0,5}:?\s?[+-]? ?\d{1,2}[,;\s]{1,3}will:?\s?([+-] ?\d{1,2}|\d{1,2})\b", _FLAGS
)
# As a trait of its own, where `its allies are immune to morale checks` is about others.
_FEARLESS = re.compile(r"[.:\n] {0,2}immune\s+to\s(?:[^.]{0,40}\s)?morale")


def _others(fields: str) -> dict[str, int | None]:
    """Numbers under labels that the reader does not know."""
    return {
        label.lower(): int(number) for label, number in _OTHER.findall(fields) if not LABEL.fullmatch(label)
    }


def _alignment(block: Block, heading: str) -> str | None:
    printed = block.value("alignment")
    if letters := re.match(r"([LNC])([GEN]?)\b", printed):
        return " ".join(_LETTERS[letter] for letter in dict.fromkeys(letters[0]))
    if words := re.match(_WORDS, printed, _FLAGS) or re.search(
        rf"[,-] ?(?:typically )?{_WORDS}", heading, _FLAGS
    ):
        return " ".join([_LETTERS[words[1][0].upper()], *filter(None, [words[2]])]).lower()
    return None


def _wisdom(body: str) -> int | None:
    if found := _SHORT.search(body):
        return int(found[1])
    if "wis" not in body.lower():
        return None
    if found := _SAVE.search(body):
        return int(found[1].replace(" ", ""))
    if row := _ROW.search(body):
        scores = re.findall(r"(?<![-+\d(])\d{1,2}\b", re.sub(r"\([^()]{0,8}\)", "", row[1]))
        return int(scores[4]) // 2 - 5 if len(scores) >= 6 else None
    # An old-school block's Wisdom score has another scale, so only a printed modifier counts.
    signed = ((each[3] or each[2]) for each in _WISDOM.finditer(body))
    return next((int(each.replace(" ", "")) for each in signed if each), None)


def _is_mindless(block: Block, heading: str) -> bool:
    body = block.body.lower()
    opening = heading.lower() + body.partition("\n\n")[0]
    return bool(
        _MINDLESS.match(block.value("intelligence"))
        or re.search(r"non-? ?intelligent", opening[: len(heading) + len(block.fields) + 80])
        or "-mindless-" in opening
        or ("immune" in body and _FEARLESS.search(body))
    )


def with_traits(creature: Creature, block: Block) -> Creature:
    heading, fields = block.lead.rstrip().rpartition("\n")[2][-200:], block.fields
    will = _WILL.search(block.body) if "save" in block.labels or "other" in block.labels else None
    willpower = re.match(r"\d{1,2}(?![\dd])", block.value("willpower"))
    figures = {
        # A block with a morale of its own has no row of abilities under it.
        "wisdom": _wisdom(fields if "morale" in block.labels and "dice" in block.labels else block.body),
        "will_save": int(will[1].replace(" ", "")) if will else None,
        "willpower": int(willpower[0]) if willpower else None,
    }
    found = creature._replace(
        alignment=_alignment(block, heading), non_intelligent=_is_mindless(block, heading)
    )
    return found.with_figures(_others(fields) | figures)
