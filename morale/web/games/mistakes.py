"""Turns the compiler's message about a file's key into words for the form."""

import re
from typing import NamedTuple

from morale.core.errors import MoraleError
from morale.web.games.draft import TRIGGERS, Data, at, in_order

# As in `morale.bands[2].from is 3, so it overlaps`.
_KEYED = re.compile(r"(name|\w+\.[\w.\[\]]+) (.*)")
_OVERLAP = re.compile(r"is (\w+), and (\w+) already checks for that")
_TRIGGER_NAMES = {id: name for names in TRIGGERS.values() for id, name in names.items()}
# The first that matches a complaint takes its place.
_REWORDED = {
    r".*(a whole number from -?\d+ to -?\d+).*": r"This takes \1.",
    r".*dice of one kind.*": "Type dice of one kind with nothing added, such as 2d6 or d20.",
    r"is (\w+), too many (.*)": r"\1 is too many \2",
    r".*words in quotes.*": "This needs a name.",
    r"takes (up to \d+ characters).*": r"This takes \1.",
    r"is (-?\d+), so it overlaps.*": r"Another band starts at \1 too. Give each its own number.",
    r".* again, but differs.*": "Another band has this result in other words. Choose Something else for one.",
    r"is the same score as never_checks.*": "One score cannot both never check and never fight.",
    r"has no band in which they hold.*": "They can never hold. Let one band be “They hold”.",
    r"takes from \d+ to (\d+) items.*": r"There is room for \1. Remove one.",
}
# What a file may hold, that the form does not show and that an edit can contradict.
_UNSEEN = {
    "naturals": "a rule for a natural roll",
    "cornered": "a rule for those who are cornered",
    "then": "a second die",
}


class Mistake(NamedTuple):
    # In the draft. It is empty if the game as a whole is at fault.
    path: str
    words: str

    def unseen_rule(self) -> tuple[str, str] | None:
        """If it lies in something that the form does not show, the path of that and what to call it."""
        keys = self.path.split(".")
        for place, key in enumerate(keys):
            if key in _UNSEEN:
                return ".".join(keys[: place + (2 if key == "naturals" else 1)]), _UNSEEN[key]
        return None


def explain(error: MoraleError, data: Data) -> Mistake:
    if not (found := _KEYED.fullmatch(str(error))):
        return Mistake("", str(error))
    if both := _OVERLAP.match(found[2]):
        one, other = (_TRIGGER_NAMES.get(id, id) for id in both.groups())
        return Mistake(f"morale.triggers.{both[1]}", f"“{one}” and “{other}” overlap. Keep one of them.")
    path = re.sub(r"\[(\d+)\]", lambda number: f".{int(number[1]) - 1}", found[1])
    for pattern, words in _REWORDED.items():
        if complaint := re.fullmatch(pattern, found[2]):
            return Mistake(_on_the_form(path, data), complaint.expand(words))
    return Mistake(_on_the_form(path, data), f"This {found[2]}")


def _on_the_form(path: str, data: Data) -> str:
    """The compiler saw the bands in order, and the form has them as they were typed."""
    match path.split("."):
        case [roll, "bands", place, *rest]:
            bands = at(data, f"{roll}.bands")
            meant = in_order(bands)[int(place)]
            place = next(str(number) for number, band in enumerate(bands) if band is meant)
            return ".".join([roll, "bands", place, *rest])
    return path
