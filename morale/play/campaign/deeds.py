"""What a step did that is worth retelling. The evening's recap is made of these."""

from typing import Literal, NamedTuple

Kind = Literal[
    "entered", "slain", "disabled", "fled", "taken",
    "released", "recruited", "killed", "escaped",
    "hired", "died", "quit",
]  # fmt: skip


class Deed(NamedTuple):
    """Holds only what the players saw. Steps hold these fields by name, so a name never changes."""

    # A prisoner is "released", "recruited", "killed" or has "escaped".
    kind: Kind
    # A name, as the players know it.
    who: str
    heads: int = 1
