"""A follower's history in words."""

from collections.abc import Sequence
from itertools import takewhile

from morale.core.wording import signed
from morale.play.fight.casualties import WOUND_WORDS
from morale.play.party.followers import Follower, HistoryEntry

KINDS = {"returned": "back in service", "adjusted": "", "tested": "", "sick": "fell sick"}


def told(entry: HistoryEntry) -> str:
    """As in `Paid +1: a share of the gold` or `3 died`."""
    what = KINDS.get(entry.kind, entry.kind)
    if entry.heads:
        what = (
            f"head count {signed(entry.heads)}"
            if entry.kind == "recounted"
            else f"{abs(entry.heads):,} {what}"
        )
    if entry.hurt:
        what += f", {abs(entry.hurt):,} hp {'lost' if entry.hurt > 0 else 'regained'}"
    elif entry.wound:
        what += f" ({WOUND_WORDS[entry.wound]})"
    head = f"{what.capitalize()} {signed(entry.value) if entry.value else ''}".strip()
    return (": " if what else " ").join(filter(None, (head, entry.note)))


def briefly(entry: HistoryEntry) -> str:
    """Without the note, or a check's arithmetic."""
    return told(entry).partition(" (" if entry.kind == "tested" else ":")[0]


def lately(history: Sequence[HistoryEntry]) -> list[str]:
    """The last thing that happened, if anything has. A company's like losses of one day are added up."""
    if not history:
        return []
    last = history[-1]
    alike = takewhile(lambda each: (each.kind, each.date) == (last.kind, last.date), reversed(history))
    return [briefly(last._replace(heads=sum(each.heads for each in alike)) if last.heads else last)]


def strength(follower: Follower) -> str:
    """The head count, the hit points or the wound of one who serves."""
    now, full = follower.now, follower.hit_points
    if now.state != "serving":
        return now.state
    if follower.company:
        return f"{now.heads:,} strong"
    if full:
        return f"{max(full - now.lost, 0)} of {full} hp"
    return WOUND_WORDS[now.wound] if now.wound else ""
