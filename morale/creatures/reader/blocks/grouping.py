"""Groups a text's labels into one block for each creature, and leaves out what prose only mentions."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from morale.core.errors import MoraleError
from morale.creatures.reader.blocks.labels import LABEL, ROOM_KEY, WINDOW, Block, Label, find_labels
from morale.creatures.reader.vocabulary.labels import VITAL

# A second one of these means a second creature.
ONCE = (*VITAL, "ac", "name", "number")
# No block opens with these.
_LATE = frozenset(("treasure", "xp", "damage", "attacks", "save", "willpower"))
# The full layouts put these before the armour class, and their words may take several lines.
_EARLY = ("number", "second_edition", "alignment", "move")
# These are given in words.
_FREE = ("attacks", "damage", "move")
# Real blocks are too long for this many to fit in a text.
MOST_BLOCKS = 5000
LONGEST_BODY = 1500

# What comes before a creature's first label when it has a name of its own.
_NAMED = re.compile(r"\n[^\n:;]{0,60}[A-Za-z][^\n:;]{0,20}[:(] ?\Z")
_INTRODUCED = re.compile(r"(?:[A-Za-z]{3}\)? ?(?:\(\d{1,4}\) ?)?[:(] ?|\n[A-Z][a-z][A-Za-z, ]{1,40} )\Z")
# After a blank line: the last line before the label, or a heading with more lines under it.
_TITLED = re.compile(r"\n\n(?:(?=[^\n]{0,200}[A-Za-z]{3})[^\n]{1,280}+\n{0,2}\Z|[A-Z][A-Za-z, '-]{2,60}+\n)")
_ROOM = re.compile(rf"\n(?:(?i:room|area) \d{{1,3}}\b|{ROOM_KEY})")
_ROW = re.compile(r"(\d{1,3})(?:-(\d{1,3}))?[.)]?[ \t]{1,2}")
# `wears plate (AC 18) and has 4 HD`: the next label is reached through a sentence's words.
_CONNECTED = re.compile(
    r"[^a-z]{0,30}(?:[a-z]{2,12}[,\s]{1,2}){0,3}(?:and|with|who|which|but)\s[a-z]", re.DOTALL
)
# Several words in lower case run up to the label: `if he is there, use `.
_MID_SENTENCE = re.compile(r"(?:[a-z]{2},?\s[a-z]{0,12}){2}[a-z],?\s\Z")
# A sentence ends and more text follows, which is not a field with a label of its own.
_NEW_SENTENCE = re.compile(
    r"[.!?](?<!\bft.)(?<!\bvs.)(?:(?<=[a-z)]{3}.)[\"')]? {1,2}| ?\n{1,2})(?![^\n:.]{1,24}: \S)[A-Z\d][^\n]{2}"
)
# A blank line, and then four words of running text.
_NEW_PARAGRAPH = re.compile(r"\n\n(?![^\n:.]{1,24}:)[^\n]{0,60}?[a-z]{2} [a-z]{2,12} [a-z]{2,12} [a-z]{2}")
_HEADING = re.compile(r"\n[A-Z][A-Za-z, '-]{2,60}\n{1,2}\Z")
_HEADING_APART = re.compile(r"\n\n[A-Z][A-Za-z, '-]{2,60}\n{1,2} ?\Z")
# The end of one block's line that begins the next creature: `ML 9) and 5`, `1d4. Great`, `1d6. Barghest:`.
_BEGINS_NEXT = re.compile(
    r"\),? (?:and|with|plus) (?P<counted>(?:\d[-+d\d]{0,6}|[a-z]{1,9})(?: [a-z]{2,12})?\n[a-z][^\n]*\()\Z"
    r"|\. (?P<named>[A-Z][a-z]+(?: [A-Z][a-z]+)?(?::\n|\n[A-Z][a-z]+(?: [A-Z][a-z]+)?: ))\Z"
)
# After a block in brackets, a sentence starts that runs on to the next block's bracket.
_NEXT_SENTENCE = re.compile(r"[^\n]{0,200}\)\. (?=[A-Z][^\n.]{1,120}\n[a-z][^\n.]{0,120}\(\Z)")
_TITLE = re.compile(r"\n[A-Z][A-Za-z, '()-]{2,60}\n(?:\n?[^\n:]{1,80}\n){0,2}\n?\Z")
_SIGNED = re.compile(r"(?:[-+][1-6]|\+?0)(?![\d%])")
_ROLLED = re.compile(r"(?:\d{1,4}\s{0,2}[(\[] ?)?\d{1,3}d\d")
# The label opens its line, or follows only a name: `Imps (3): `.
_OWN_LINE = re.compile(r"(?:\A|\n)(?:[^\n.:(]{1,50}(?:\([^()\n]{1,20}\))?: ?)? ?\Z")


def _gap(text: str, before: Label, label: Label) -> str:
    return text[max(before.end - 1, label.start - 400) : label.start]


def _is_aside(text: str, first: Label, label: Label) -> bool:
    """Within brackets that open inside the block, as in `HD 1 (leader HD 2)`."""
    opened = re.search(r"[(\[][^()\[\]\n]*\Z", text[max(first.end, label.start - 60) : label.start])
    if not opened or not (rest := re.match(r"[^()\[\]\n]{0,60}[)\]]", text[label.end : label.end + 61])):
        return False
    # `and a wolf (AC 7, HD 2, ML 8)` is a creature of its own. So is `(HD 2 AC 7)`, after a block like it.
    follows_its_like = text.endswith("(", 0, first.start) and (
        opened[0] == "(" or bool(LABEL.match(opened[0], 1))
    )
    return len(LABEL.findall(opened[0] + rest[0])) < (1 if follows_its_like else 2)


def _is_remark(text: str, last: Label, label: Label) -> bool:
    """Among the words of another field and with no figure of its own, as in `Damage: 1d4, AC +3 to its next`."""
    if label.kind == "ac" and last.kind in _FREE and text.startswith("+", label.end):
        return True
    if last.kind not in _FREE or ":" in text[label.start : label.end] or "\n" in _gap(text, last, label):
        return False
    return not re.match(r"-?\d", text[label.end : label.end + 2])


def _lists_on(text: str, last: Label, label: Label) -> bool:
    """Each of a band may have its own line of `HP 4`."""
    return last.kind == label.kind == "hp" and not re.search(r"[^\W\dHPhp]", _gap(text, last, label))


def _is_apart(text: str, last: Label, label: Label, seen: dict[str, int]) -> bool:
    """Whether prose, a heading or another room stands between two labels."""
    if label.start - last.end < 6:
        return False
    gap, whole = _gap(text, last, label), label.start - last.end < 400
    if _ROOM.search(gap):
        return True
    if label.kind == "hp" and "dice" in seen and "hp" not in seen and gap.endswith("\n"):
        return not whole  # Basic Fantasy's modules put remarks between a block and its hit points.
    if last.kind in _FREE and label.kind not in seen and len(gap) < 120 and gap[-2:-1] in (",", ";"):
        return False  # As in `Dam save vs. Poison, Mv 40`.
    if _NEW_SENTENCE.search(gap) or _NEW_PARAGRAPH.search(gap) or (not whole and last.kind != "other"):
        return True
    if not seen.keys().isdisjoint(VITAL):
        return False
    # What came before this name was the room's treasure, or a door's armour class.
    if label.kind in ("ac", "level") and last.kind not in _EARLY and _TITLE.search(gap):
        return True
    if seen.keys() <= _LATE:
        return bool(_NAMED.search(gap) or _HEADING.search(gap))
    return len(seen) == 1 and bool(_NAMED.search(gap))


def _names_another(text: str, last: Label, label: Label) -> bool:
    """`Creature: Asleep` in a room's description is not the name of a block with a heading of its own."""
    return text[last.start] not in "Nn" and bool(_HEADING_APART.search(_gap(text, last, label)))


def _grouped(text: str) -> Iterator[list[Label]]:
    group: list[Label] = []
    seen: dict[str, int] = {}
    for label in find_labels(text):
        cut = None
        vital = not seen.keys().isdisjoint(VITAL)
        if vital and label.kind in ONCE and label.kind in seen:
            if (
                _is_remark(text, group[-1], label)
                or _is_aside(text, group[0], label)
                or _lists_on(text, group[-1], label)
            ):
                continue
            apart = _is_apart(text, group[-1], label, seen)
            cut = len(group) if apart else _start_of_next(text, [*group, label], seen)
        elif (vital and (label.kind == "name" or _NAMED.search(_gap(text, group[-1], label)))) or (
            group
            and (
                _is_apart(text, group[-1], label, seen)
                if vital or group[-1].kind != "name"
                else _names_another(text, group[-1], label)
            )
        ):
            cut = len(group)
        if cut is not None:
            yield group[:cut]
            group = group[cut:]
            seen = {each.kind: at for at, each in reversed(list(enumerate(group)))}
        seen.setdefault(label.kind, len(group))
        group.append(label)
    yield group


def _start_of_next(text: str, labels: list[Label], seen: dict[str, int]) -> int:
    """The last label is a repeat. The next creature may have begun some labels earlier."""
    last = len(labels) - 1
    earliest = max(seen[labels[last].kind], min(seen[kind] for kind in VITAL if kind in seen), last - 30)
    for at in range(last, earliest, -1):
        gap = _gap(text, labels[at - 1], labels[at])
        if labels[at].kind not in _LATE and (_TITLED.search(gap) or _INTRODUCED.search(gap[-60:])):
            return at
    before = labels[last - 1]
    if last - 1 > earliest and before.kind == "level" and text[before.start - 1] == "\n":
        return last - 1  # Dolmenwood's blocks open with it.
    repeats = (at for at in range(earliest + 1, last) if seen[labels[at].kind] <= earliest)
    return next((at for at in repeats if labels[at].kind == labels[0].kind), last)


def _is_block(text: str, group: list[Label]) -> bool:
    """A lone label is a mention. So are the armour and hit points that a sentence gives a door or a web."""
    kinds = {label.kind: label for label in group}
    if len(kinds) < 2:
        return False
    if len(kinds) > 4:
        return True
    before = text[max(group[0].start - 80, 0) : group[0].start]
    gaps = (_gap(text, *pair) for pair in pairwise(group))
    if "morale" not in kinds and "attacks" not in kinds and any(map(_CONNECTED.match, gaps)):
        return False
    if len(kinds) > 3:
        return True
    first = group[0]
    if first.kind in _LATE or (
        first.kind in VITAL and not re.search(r"\d", text[first.end : first.end + 20])
    ):
        return False
    if kinds.keys() - {"hp", "ac", "damage", "treasure", "xp", "save"}:
        # `If he is there, use ML 9, AC 5` changes another creature's figures.
        scored = "morale" in kinds and "ac" not in kinds
        return len(kinds) > 2 or scored or kinds.keys() == {"ac", "dice"} or not _MID_SENTENCE.search(before)
    return bool(_ROLLED.match(text, kinds["hp"].end) or _OWN_LINE.search(before))


def find_blocks(text: str) -> list[Block]:
    vital = (group for group in _grouped(text) if any(label.kind in VITAL for label in group))
    groups = list(islice(vital, 4 * MOST_BLOCKS + 1))
    blocks = [group for group in groups if _is_block(text, group)]
    if len(blocks) > MOST_BLOCKS or len(groups) > 4 * MOST_BLOCKS:
        raise MoraleError(f"That text has more than {MOST_BLOCKS:,} stat blocks. Paste a part of it.")
    # A few words with one figure in them were typed as a creature, unless they make a sentence.
    if not blocks and len(text) <= WINDOW and not re.search(r"[a-z]{2} [a-z]{2,12} [a-z][^\n]*[.!?]", text):
        blocks = groups
    signed = any(
        label.kind == "morale" and _SIGNED.match(text, label.end) for group in blocks for label in group
    )
    return _without_row_numbers([_block(text, blocks, at, signed) for at in range(len(blocks))])


def _block(text: str, groups: list[list[Label]], at: int, signed: bool) -> Block:
    group = groups[at]
    start, end = group[0].start, groups[at + 1][0].start if at + 1 < len(groups) else len(text)
    end = min(end, group[-1].end + LONGEST_BODY)
    room = _ROOM.search(text, group[-1].end, end)
    lead = text[max(groups[at - 1][-1].end if at else 0, start - 1000) : start]
    # The rest of the last block's line is that block's.
    if at and "\n" in lead:
        begun = _BEGINS_NEXT.search(lead) if lead.count("\n") == 1 else None
        own = (begun["counted"] or begun["named"]).replace("\n", " ") if begun else lead.partition("\n")[2]
        sentence = _NEXT_SENTENCE.match(lead)
        lead = "\n" + (lead[sentence.end() :] if sentence and not begun else own)
    labels = {label.kind: label for label in reversed(group)}
    return Block(lead, text[start : room.start() if room else end], labels, text, signed)


def _without_row_numbers(blocks: list[Block]) -> list[Block]:
    """The numbers that run 1, 2, 3 down a table of wandering monsters count nothing."""
    runs: list[list[tuple[int, str, str]]] = []
    following = None
    for at, block in enumerate(blocks):
        above, _, line = block.lead.rpartition("\n")
        if row := _ROW.match(line):
            if int(row[1]) != following:
                runs.append([])
            runs[-1].append((at, above, line[row.end() :]))
        following = int(row[2] or row[1]) + 1 if row else None
    for run in runs:
        # Two ogres, three orcs and four goblins may be chance, unless a row has a number of its own.
        if len(run) > 5 or (len(run) > 2 and any(re.search(r"\A\d|\d?d\d|\(\d", rest) for *_, rest in run)):
            for at, above, rest in run:
                blocks[at] = blocks[at]._replace(lead=f"{above}\n\n{rest}")
    return blocks
