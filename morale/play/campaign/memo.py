"""Remembering what was worked out from records, which are immutable and often large."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from morale.engine.registry import until_a_game_changes

F = TypeVar("F", bound=Callable[..., Any])


def by_identity(most: int) -> Callable[[F], F]:
    """Like `lru_cache`, but the arguments must be the very same objects. Hashing them would cost more than it saves."""

    def decorate(work_out: F) -> F:
        known: dict[tuple[int, ...], tuple[tuple[Any, ...], Any]] = {}

        def remembered(*given: Any) -> Any:
            key = tuple(map(id, given))
            # The arguments are kept with the answer, so that their ids are not given out again.
            known[key] = found = known.pop(key, None) or (given, work_out(*given))
            if len(known) > most:
                del known[next(iter(known))]
            return found[1]

        remembered.cache_clear = known.clear  # type: ignore[attr-defined]
        return cast(F, until_a_game_changes(remembered))

    return decorate
