"""Rewrites tables as labelled lines, one creature after another."""

import re
from collections.abc import Iterator
from itertools import groupby

from morale.creatures.reader.blocks.labels import LABEL
from morale.creatures.reader.blocks.rows import MOST_COLUMNS, by_row, kind_of
from morale.creatures.reader.vocabulary.labels import VITAL

_RULE = re.compile(r"[:|+= ]{0,400}-[-:|+= ]{0,400}+\Z")


def _cells(line: str) -> list[str]:
    line = line.strip(" ")
    cells = line.removeprefix("|").removesuffix("|").split("|") if "|" in line else re.split(r"\t| {2}", line)
    return [cell.strip() for cell in cells]


def _by_column(lines: list[str]) -> Iterator[str]:
    """Labels down the side, and a creature in each column."""
    above: list[str] = []
    for width, run in groupby(lines, _width):
        rows = list(run)
        table = [_cells(row) for row in rows] if width else []
        if not any(kind_of(row[0]) in VITAL for row in table):
            above = _cells(rows[-1])
            yield from rows
            continue
        names = table.pop(0)[1:] if kind_of(table[0][0]) in (None, "name") else above[1 - width :]
        for column in range(1, width):
            yield f"Name: {names[column - 1] if len(names) == width - 1 else '?'}"
            yield from (f"{row[0].rstrip(': ')}: {row[column] or '?'}" for row in table)


def _width(line: str) -> int:
    cells = _cells(line) if "|" in line or "\t" in line else []
    plain = 2 < len(cells) <= MOST_COLUMNS and all(cells[1:]) and not any(map(LABEL.match, cells[1:]))
    return len(cells) if plain and len(cells[0]) <= 24 and not re.search(r"\s\d", cells[0]) else 0


def _is_lone_label(line: str) -> bool:
    return len(line) < 30 and (line.endswith(":") or kind_of(line) is not None)


def _labels_first(lines: list[str]) -> Iterator[str]:
    """A PDF may give a whole column of labels, and then the column of their values."""
    runs = [list(run) for _, run in groupby(lines, _is_lone_label)]
    for at, run in enumerate(runs):
        if len(run) > 1 and _is_lone_label(run[0]) and at + 1 < len(runs):
            values = "\n".join(runs[at + 1]).strip("\n").split("\n\n")[0].split("\n")
            if len(values) == len(run) and not any(map(LABEL.match, values)):
                run = [f"{label} {value}" for label, value in zip(run, values, strict=True)]
                runs[at + 1] = runs[at + 1][runs[at + 1].index(values[0]) + len(values) :]
        yield from run


def as_lines(text: str) -> tuple[str, list[str]]:
    """The text, and a sentence for each row that was skipped."""
    lines = [line for line in text.split("\n") if not (len(line) > 2 and _RULE.match(line))]
    skipped: list[str] = []
    return "\n".join(_labels_first(list(_by_column(list(by_row(lines, skipped)))))), skipped
