"""What a step did that is worth retelling. The evening's recap is made of these."""

import time
from datetime import date
from typing import Literal, NamedTuple

# Play before this hour belongs to the evening of the day before.
DAWN = 6

Kind = Literal[
    "entered",
    # Foes. One who had fled is "caught" when beaten again, and no longer counts as fled.
    "slain", "disabled", "fled", "taken", "caught",
    # Foes who are beaten for the first time, by whether their block prints XP.
    "earned", "unpriced",
    # Prisoners.
    "released", "recruited", "killed", "escaped",
    # The party's side.
    "hired", "died", "quit", "deserted",
    # A siege.
    "days", "assaults",
]  # fmt: skip


class Deed(NamedTuple):
    """Holds only what the players saw. Steps hold these fields in order, so the order never changes."""

    kind: Kind
    # A name, as the players know it.
    who: str
    # Negative for a correction, and 0 if only the name or the XP is corrected.
    heads: int = 1
    xp: int = 0
    # The record, or the group of a fight, that it befell. A correction finds it by this, whatever its name.
    source: str = ""


def is_evening(text: str) -> bool:
    try:
        return text.isdecimal() and bool(date.fromisoformat(text))
    except ValueError:
        return False


def this_evening() -> str:
    """Its local date, as `20310405`."""
    now = time.localtime()
    if now.tm_hour < DAWN:
        now = time.localtime(
            time.mktime(now) - (DAWN + 2) * 3600
        )  # Enough on a night when the clocks change.
    return time.strftime("%Y%m%d", now)
