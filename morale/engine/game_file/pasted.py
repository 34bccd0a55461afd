"""A game file as a phone, a word processor or a chat leaves it, made plain. Every line keeps its number."""

import re

from morale.core.fields import DASHES, INVISIBLE

_FENCE = re.compile(r"\s*(```|~~~)")
# A quote that is never closed is matched too, so that no text is searched twice.
_WORDS_OR_COMMENT = re.compile(
    r"""(
      "{3} (?: \\. | [^\\] )*? (?: "{3,5} | \\?\Z )   # several lines in double quotes
    | '{3} .*? (?: '{3,5} | \Z )                      # or in single ones
    | " (?: \\[^\n] | [^"\\\n] )* "?                  # "Running away"
    | ' [^'\n]* '?                                    # 'Running away'
    | [“”„] (?: \\[^\n] | [^“”"\\\n] )* [“”"]?        # “Running away”
    | [‘’] [^\n]*? (?: [‘’] (?!\w) | $ )              # ‘They won’t stay’
    | \# [^\n]*
    )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def made_plain(text: str) -> str:
    """What stands between quotes is left as it is."""
    parts = _WORDS_OR_COMMENT.split(_unfenced(re.split(r"\r\n?|\n", text)))
    return "".join(_straight(part) if at % 2 else _bare(part) for at, part in enumerate(parts))


def without_words(text: str) -> str:
    return "".join(_WORDS_OR_COMMENT.split(text)[::2])


def _unfenced(lines: list[str]) -> str:
    """Of a message with one block of code, only that block."""
    fences = [at for at, line in enumerate(lines) if _FENCE.match(line.translate(INVISIBLE))]
    block = range(*fences) if len(fences) == 2 else range(len(lines))
    return "\n".join(line if at in block and at not in fences else "" for at, line in enumerate(lines))


def _bare(part: str) -> str:
    """Keys, numbers and punctuation. No key has a capital."""
    return re.sub(r"[^\S\n]", " ", part.translate(DASHES | INVISIBLE)).lower()


def _straight(part: str) -> str:
    if re.fullmatch('[“”„].*[“”"]', part):
        return f'"{part[1:-1]}"'
    if re.fullmatch("[‘’].*[‘’]", part):
        return '"' + re.sub(r'["\\]', r"\\\g<0>", part[1:-1]) + '"'
    return part
