"""Tables with labels along the top, and a creature in each row."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from morale.core.errors import quoted
from morale.creatures.reader.blocks.columns import aligned, fits
from morale.creatures.reader.blocks.labels import LABEL
from morale.creatures.reader.vocabulary.labels import COUNT_COLUMNS, REMARK_COLUMNS, VITAL

MOST_COLUMNS = 30
# A quoted cell may run over this many lines, and this many lines that are no rows may stand inside a table.
_CELL_LINES = 30
_BETWEEN = 2
_LONGEST_ROW = 4000
_ROLL = re.compile(r"\d?d\d{1,3}|d%|roll|die", re.IGNORECASE)
_REMARKS = re.compile(REMARK_COLUMNS, re.IGNORECASE)
_HINT = re.compile(r"h\.?[dp]|hit|htk|m\.?r?l|mor|lv|level", re.IGNORECASE)
_FIELD = re.compile(r"\b(?:AC|HD|ML|hit dice|morale):? ?\d", re.IGNORECASE)


class Head(NamedTuple):
    labels: list[str]
    kinds: list[str | None]
    delimiter: str


def kind_of(cell: str) -> str | None:
    found = LABEL.fullmatch(cell.rstrip(": "))
    return found.lastgroup if found else None


def _record(lines: list[str], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and how many lines it takes."""
    line, taken = lines[at][:_LONGEST_ROW].strip(" "), 1
    if delimiter == "|":
        cells = line.removeprefix("|").removesuffix("|").split("|")
    elif delimiter.startswith(" "):
        cells = re.split(r"\t| {2}", line) if delimiter == "  " else line.split()
    else:
        source = (each[:_LONGEST_ROW] + "\n" for each in lines[at : at + _CELL_LINES])
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, taken = next(reader), reader.line_num
        except csv.Error:  # The quotation marks are the cell's own, as in `"Mad" Meg`.
            cells = line.split(delimiter)
    return [" ".join(cell.split()) for cell in cells], taken


def _labels(words: list[str]) -> list[str]:
    """From a head with single spaces, where `Hit Dice` is one label and `River Folk` stands over the names."""
    labels: list[str] = []
    for word in words:
        if labels and (kind_of(f"{labels[-1]} {word}") or word.startswith("(")):
            labels[-1] += f" {word}"
        else:
            labels.append(word)
    first = next(
        (at for at, label in enumerate(labels) if kind_of(label) or label.lower() in COUNT_COLUMNS), 0
    )
    if not labels or any(kind_of(label) == "name" for label in labels):
        return labels
    rolled = bool(_ROLL.fullmatch(labels[0]))
    return [*labels[:rolled], "Name", *labels[first:]] if first > rolled else labels


def _with_special_columns(labels: list[str], kinds: list[str | None], delimiter: str) -> Head:
    """Marks the columns of a roll and of a count. Without a column of names, the first other one holds them."""
    for at, label in enumerate(labels):
        if not at and (_ROLL.fullmatch(label) or label == "#"):
            kinds[at] = "roll"
        elif label.lower() in COUNT_COLUMNS and (at or label.lower() not in ("no", "no.")):
            labels[at], kinds[at] = "NA", "number"
    unlabelled = next((at for at, kind in enumerate(kinds) if kind not in ("roll", "number")), 0)
    if "name" not in kinds and not kinds[unlabelled]:
        kinds[unlabelled] = "name"
    return Head(labels, kinds, delimiter)


def _head(labels: list[str], delimiter: str) -> Head | None:
    """A row of labels, where a row of `AC | 6 | HD | 1` is not."""
    while labels and not labels[-1]:
        labels.pop()
    if not 2 <= len(labels) <= MOST_COLUMNS:
        return None
    if any(len(label) > 40 or re.search(r"\b\d(?!d\d)", label) for label in labels):
        return None
    labels = [
        label if kind_of(label) else re.sub(r" ?\(.*\)\Z|(?<=\w{3})\.\Z", "", label) for label in labels
    ]
    kinds = [kind_of(label) for label in labels]
    known = sum(map(bool, kinds))
    if known < 2 or (known * 3 < len(labels) and "name" not in kinds) or not set(kinds) & set(VITAL):
        return None
    return _with_special_columns(labels, kinds, delimiter)


def head_of(line: str) -> Head | None:
    if len(line) > 600 or not _HINT.search(line) or _FIELD.search(line):
        return None
    for delimiter in ("\t", "|", ",", ";", "  "):
        if delimiter in line and (head := _head(_record([line], 0, delimiter)[0], delimiter)):
            return head
    # Running text has a colon, or a word in lower case after a space.
    prose = re.search(r": |[|,;]|\w (?!dice|class|points|and )[a-z]{3}", line)
    return None if prose else _head(_labels(line.split()), " ")


def _is_sound(head: Head, cells: list[str]) -> bool:
    return all(
        not cell or fits(kind, cell) for kind, cell in zip(head.kinds, cells, strict=True) if kind in VITAL
    )


def _has_figure(head: Head, cells: list[str]) -> bool:
    return any(
        kind in VITAL and re.match(r"\W?\d", cell) for kind, cell in zip(head.kinds, cells, strict=False)
    )


def _by_words(head: Head, line: str) -> list[str] | None:
    words = line.split()
    if cells := aligned(words, head.kinds, " "):
        return cells
    cells = aligned(words, head.kinds[:-1], " ") if _REMARKS.fullmatch(head.labels[-1]) else None
    return cells and [*cells, ""]


def _fitted(head: Head, cells: list[str], line: str) -> list[str] | None:
    """One cell for each column, or None if it is not certain which is which."""
    width = len(head.kinds)
    while len(cells) > width and not cells[-1]:
        cells = cells[:-1]
    if head.delimiter.startswith(" "):
        exact = len(cells) == width and (head.delimiter == "  " or all(map(fits, head.kinds, cells)))
        return cells if exact else _by_words(head, line)
    if len(cells) > width:
        if _REMARKS.fullmatch(head.labels[-1]) and _is_sound(head, cells[:width]):
            return cells[:width]
        # A mark too many is in a cell of free text, if there is one, and else in the name.
        words, named = [cell or "-" for cell in cells], "name" in head.kinds and None in head.kinds
        return aligned(words, head.kinds, head.delimiter.strip() + " ", short_name=named)
    # A spreadsheet, and Markdown, may leave out a row's last cells.
    whole = len(cells) == width or _has_figure(head, cells)
    return cells + [""] * (width - len(cells)) if whole else None


def _row(head: Head, cells: list[str], line: str) -> tuple[Head, list[str]] | None:
    """A head may have nothing over the names."""
    if "name" not in head.kinds and cells[0][:1].isalpha() and len(cells) > len(head.kinds):
        head = Head(["Name", *head.labels], ["name", *head.kinds], head.delimiter)
    fitted = _fitted(head, cells, line)
    if not fitted or (LABEL.fullmatch(fitted[1].rstrip(":")) and head.kinds[1] != "name"):
        return None
    named = any(
        kind == "name" and re.match(r"\W?\w", cell) and cell[0] not in "(["
        for kind, cell in zip(head.kinds, fitted, strict=True)
    )
    if not named and not _has_figure(head, fitted):
        return None  # Such as a row of units.
    # A sentence may happen to have as many commas as the head.
    loose = head.delimiter in ("\t", "|") or _is_sound(head, fitted) or _has_figure(head, fitted)
    return (head, fitted) if loose else None


def _fields(head: Head, cells: list[str]) -> str:
    pairs: list[str] = []
    seen = {None, "roll"}
    for label, kind, cell in zip(head.labels, head.kinds, cells, strict=True):
        cell = cell.removesuffix(".0")
        if kind == "name" and kind not in seen:
            pairs.insert(0, f"Name: {'?' if not cell or cell.isdecimal() else cell}")
        elif kind not in seen:
            pairs.append(f"{label.rstrip(': ')}: {cell or '?'}")
        if kind != "other":
            seen.add(kind)
    return "\n".join(pairs)


def _looks_like_row(head: Head, cells: list[str], line: str) -> bool:
    if head.delimiter in ("\t", "|"):
        return sum(map(bool, cells)) > 1
    figures = sum(
        bool(re.match(r"\W?\d", each)) for each in (line.split() if " " in head.delimiter else cells)
    )
    return figures >= 2 and (figures * 3 >= len(line.split()) or (len(cells) > 2 and head.delimiter != " "))


def by_row(lines: list[str], skipped: list[str]) -> Iterator[str]:
    """The lines, with each row as labelled fields. A sentence for each row that cannot be is added to `skipped`."""
    head, at, strays = None, 0, 0
    while at < len(lines):
        line, taken = lines[at], 1
        if found := head_of(line):
            head, strays = found, 0
        elif not head or not line:
            yield line
        else:
            cells, taken = _record(lines, at, head.delimiter)
            row = (
                _row(head, cells, line)
                if cells[1:] and not (_FIELD.search(cells[0]) or _FIELD.match(cells[1]))
                else None
            )
            if not any(cells) or cells[0].lower().rstrip(":") in ("total", "totals"):
                pass
            elif row:
                strays = 0
                yield _fields(*row)
            elif not _FIELD.search(line) and _looks_like_row(head, cells, line):
                words = quoted(" ".join(line.replace("|", " ").split()))
                skipped.append(f"The row {words} was skipped: its cells do not match the table's columns.")
            else:
                strays, taken = strays + 1, 1
                head = None if strays > _BETWEEN or _FIELD.search(line) else head
                yield line
        at += taken
