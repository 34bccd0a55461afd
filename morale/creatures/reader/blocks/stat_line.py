"""A block's figures on one line, for a referee to fight from."""

import re

from morale.creatures.reader.blocks.labels import LABEL, Block

LONGEST_STAT_LINE = 400

# `ML 7. They want the boat`, but not `30 ft. Swim` or `save vs. Poison`.
_FULL_STOP = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\b[Nn]o)[.!?](?=\s+[A-Z]|\s*\Z)")
_BRACKET = re.compile(r"[()\[\]]")
# A line that ends in one of these, or inside brackets, goes on in the next.
_UNFINISHED = (",", ";", ":", " or", " and", "/")
_MOST_WRAPS = 3


def _closing(text: str) -> int | None:
    """Where a bracket closes that opened before the text."""
    depth = 0
    for bracket in _BRACKET.finditer(text):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            return bracket.start()
    return None


def _is_unfinished(line: str) -> bool:
    return line.endswith(_UNFINISHED) or line.count("(") > line.count(")")


def printed_figures(block: Block) -> str:
    """From the first label to the end of the last field, where the block's bracket or its sentence ends."""
    last = max(label.end for label in block.labels.values()) - block.start
    figures = block.fields
    for line in block.body[len(figures) :].split("\n")[1 : _MOST_WRAPS + 1]:
        if not line or not _is_unfinished(figures):
            break
        figures += "\n" + line
    stop = _FULL_STOP.search(figures, last)
    figures = figures[: stop.start()] if stop else figures
    closing = _closing(figures)
    if closing is not None and closing < last:
        # As in `(AC 7, HD 1) HP 4`.
        figures = f"{figures[:closing]} {figures[closing + 1 :]}"
        closing = _closing(figures)
    return figures[:closing]


def stat_line(figures: str) -> str | None:
    """The name is left out, since it is shown beside the line."""
    line = ""
    for each in figures.split("\n"):
        words = " ".join(each.replace("|", " ").split())
        label = LABEL.match(words)
        if not words or (label and label.lastgroup == "name" and words.startswith(":", label.end())):
            continue
        if words.endswith(": ?"):
            continue  # A table's empty cell.
        line += "; " if line and label and not _is_unfinished(line) and line[-1] != "." else " "
        line += words
    line = re.sub(r";(?= ?[,;)])|(?<=\() | (?=[,;])", "", line).strip(" ,;")
    if len(line) > LONGEST_STAT_LINE:
        line = line[: LONGEST_STAT_LINE - 1].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return line or None
