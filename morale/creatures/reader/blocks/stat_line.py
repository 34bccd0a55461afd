"""A block's figures on one line, for a referee to fight from."""

import re

from morale.creatures.experience import experience_in
from morale.creatures.reader.blocks.labels import LABEL, Block

LONGEST_STAT_LINE = 400

# `ML 7. They want the boat`, but not `30 ft. Swim` or `save vs. Poison`.
_FULL_STOP = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\b[Nn]o)(?<!: )[.!?](?=\s+[A-Z]|\s*\Z)")
_BRACKET = re.compile(r"[()\[\]]")
# A line that ends in one of these, or inside brackets, goes on in the next.
_UNFINISHED = (",", ";", ":", " or", " and", "/")
_MOST_WRAPS = 3
# 5e prints an attack as a sentence, among the prose.
_ACTION = re.compile(
    r"""
    (?P<weapon> [A-Z][\w'-]+ (?:[ ][A-Z][\w'-]+){0,2} ) \.\s                # Bite.
    (?:Melee|Ranged) [\w\s]{0,24} Attack (?:\sRoll)? :\s (?P<bonus> [-+]\d\d? )  # Melee Weapon Attack: +4
    [^:]{0,90} Hit:\s (?P<damage> \d{1,3} (?:\s\([^()]{1,16}\))? )          # to hit. Hit: 5 (1d6 + 2)
    """,
    re.VERBOSE,
)
# 5e's row of abilities cannot be read on one line.
_ABILITIES = re.compile(r"\bSTR\W{1,6}DEX\W{1,6}CON\b")
# Mörk Borg's weapon has a line of its own and no label: `Rusty hook d6`.
_WEAPON = re.compile(r"\n[A-Za-z][A-Za-z ,/'-]{2,40} \d?d\d{1,2}\b[^\n.]{0,30}(?=\n|\Z)")
# A field, and not a prize that the prose promises.
_EXPERIENCE = re.compile(
    r"""
    \b (?:Challenge|CR) \W{1,3} [\d/]{1,4} \s \( [^()]{1,50} \)                   # Challenge 2 (450 XP)
    | (?: (?<=\n) | (?<=;\s) ) (?:XP|X\.P\.) \W{1,3} \d [^;\n]{0,24} (?=[;\n]|\Z)  # XP 20, as a line or after a `;`
    """,
    re.VERBOSE,
)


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


def _attacks(block: Block) -> list[str]:
    """Those that stand outside the labelled fields."""
    if "morale" in block.labels and block.labels.keys().isdisjoint(("dice", "level", "attacks", "damage")):
        weapon = _WEAPON.match(block.body, len(block.fields))
        return [weapon[0].strip()] if weapon else []
    actions = _ACTION.findall(block.body) if "Hit:" in block.body else []
    return [" ".join(f"{weapon} {bonus}, {damage}".split()) for weapon, bonus, damage in actions]


def _with_experience(line: str, block: Block) -> str:
    """The recap reads XP off the line, so it is added where the line ends before it."""
    if experience_in(line):
        return line
    printed = next((each[0] for each in _EXPERIENCE.finditer(block.body) if experience_in(each[0])), "")
    return "; ".join(filter(None, (line, " ".join(printed.split()))))


def stat_line(block: Block) -> str | None:
    """The name is left out, since it is shown beside the line."""
    figures = _ABILITIES.split(printed_figures(block))[0]
    figures = (
        figures[: action.start()]
        if (action := _ACTION.search(block.body, 0, len(figures) + 200))
        else figures
    )
    if '": ' in figures:  # JSON
        figures = re.sub(r'["{}]', "", re.sub(r'\Aname": "[^"]*",', "", figures))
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
    line = "; ".join([line, *_attacks(block)])
    if len(line) > LONGEST_STAT_LINE:
        line = line[: LONGEST_STAT_LINE - 1].rsplit(" ", 1)[0].rstrip(",;") + "…"
    return _with_experience(line, block) or None
