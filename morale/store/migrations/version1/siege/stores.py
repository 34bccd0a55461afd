"""When a garrison's water and food ran out."""

from collections.abc import Sequence
from functools import lru_cache

LAST_DAY = 9999
# The days of a thirst on which each defending unit checks, and on which it is shaken whatever it rolled.
THIRST_CHECKS, THIRST_COLLAPSE = (3, 6, 9, 11), 12

# A count of a store: its day, and its fields as written.
Count = tuple[int, Sequence[tuple[str, str]]]


def restocked(out: int | None, count: Count) -> int:
    """The first day without, after a count. `out` is what it was before."""
    day, given = count[0], dict(count[1])
    days, added = int(given.get("days") or 0), given.get("how") == "added"
    if not 0 <= days <= LAST_DAY or abs(day) > LAST_DAY:
        raise ValueError("days")
    if not days and out is not None and (out <= day or added):
        return out  # Finding the well still dry does not restart the thirst.
    return (max(out or day, day) if added else day) + days


@lru_cache(maxsize=4)
def droughts(counts: tuple[Count, ...]) -> tuple[range, ...]:
    """The days of each stretch without water."""
    found, out = {}, None
    for count, end in zip(counts, [*(day for day, _ in counts[1:]), LAST_DAY + 1], strict=False):
        out = restocked(out, count)
        if max(out, count[0]) < end:
            found[out] = range(out, end)
    return tuple(found.values())


def dry_days(counts: tuple[Count, ...], *nths: int) -> list[tuple[int, int]]:
    """Each day that is the so-manyth without water, with that number."""
    return [(days[nth - 1], nth) for days in droughts(counts) for nth in nths if nth <= len(days)]
