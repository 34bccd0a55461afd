"""Finds a block again in the text as it was given, before markup was taken out and tables were rewritten."""

import re
from bisect import bisect_right
from itertools import accumulate

Span = tuple[int, int]

# A word, or else markup whose letters are not the text's: a tag, a link's address or an entity.
_WORD = re.compile(
    r"([A-Za-z0-9]+)|</?[a-z][^<>]{0,200}>|\[/?[biu]\]|\]\((?:http|[./#])[^()\s]{0,300}\)|&#?\w{2,8};"
)
# How many letters and digits of a block's start, or of its end, tell it from the text around it.
_PROBES = (16, 8)
# How far before its figures a creature's name may stand, in letters and digits.
_NAME_WITHIN = 400
# What markup may add to a stretch of text.
_SLACK = 400


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text)).lower()


class Places:
    """Compares only letters and digits, which tidying leaves in order. Blocks must be asked for in order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._words = [word for word in _WORD.finditer(text) if word[1]]
        self._letters = _letters(text)
        self._starts = [0, *accumulate(len(word[0]) for word in self._words)]
        self._passed = 0

    def _offset(self, letter: int) -> int:
        word = bisect_right(self._starts, letter) - 1
        if word >= len(self._words):
            return len(self._text)
        return self._words[word].start() + letter - self._starts[word]

    def _find(self, probes: list[str], start: int, within: int) -> Span | None:
        for probe in filter(None, probes):
            if (at := self._letters.find(probe, start, start + 2 * within + _SLACK)) >= 0:
                return at, at + len(probe)
        return None

    def of(self, name: str | None, printed: str, passed_over: int) -> Span:
        """From its name to the end of its figures, which come about `passed_over` characters after the last."""
        name, figures = _letters(name or ""), _letters(printed)
        head = self._find([figures[:size] for size in _PROBES], self._passed, passed_over)
        if head:
            named = self._letters.rfind(name, max(self._passed, head[0] - _NAME_WITHIN), head[0])
            start = named if named >= 0 else head[0]
        else:
            # A table's row has no labels of its own.
            head = self._find([name], self._passed, len(self._letters)) or (self._passed, self._passed)
            start = head[0]
        whole = self._find([figures], head[0], len(figures))
        if whole and whole[0] == head[0]:
            tail: Span | None = whole
        else:
            tail = self._find([figures[-size:] for size in _PROBES], head[0], len(figures) - _SLACK // 2)
        self._passed = max(head[1], tail[1] if tail else 0)
        first = self._offset(start)
        last = self._offset(self._passed - 1) + 1 if self._passed > start else first
        if not tail:
            last += len(self._text[last : last + len(printed)].partition("\n")[0])
        return first, last
