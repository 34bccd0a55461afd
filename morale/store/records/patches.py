"""The difference between two JSON values, which is how a step remembers what it changed.

| Patch                      | Means                                             |
|----------------------------|---------------------------------------------------|
| `{key or position: patch}` | Change those parts of an object, or of a list     |
| `[value]`                  | Replace it                                        |
| `[]`                       | Remove this key                                   |
| `[start, how many, with]`  | Replace a stretch of a list or of a long text     |
"""

from typing import Any

# Shorter text is written whole.
SHORT = 24


def _splice(old: Any, new: Any) -> list[Any]:
    most = min(len(old), len(new))
    start = most if old[:most] == new[:most] else next(at for at in range(most) if old[at] != new[at])
    end = next((at for at in range(most - start) if old[-1 - at] != new[-1 - at]), most - start)
    return [start, len(old) - start - end, new[start : len(new) - end]]


def difference(old: Any, new: Any) -> Any:
    """The patch that turns `old` into `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        removed: dict[str, Any] = {key: [] for key in old if key not in new}
        return removed | {
            key: difference(old[key], value) if key in old else [value]
            for key, value in new.items()
            if key not in old or (old[key] is not value and old[key] != value)
        }
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return _splice(old, new)
        pairs = enumerate(zip(old, new, strict=True))
        return {str(at): difference(was, now) for at, (was, now) in pairs if was is not now and was != now}
    if isinstance(old, str) and isinstance(new, str) and len(new) > SHORT:
        return _splice(old, new)
    return [new]


def patched(old: Any, patch: Any) -> Any:
    """A new value, which shares its unchanged parts with `old`. Raises ValueError if the patch does not fit."""
    match old, patch:
        case _, [value]:
            return value
        case dict(), dict():
            changed = {key: patched(old.get(key), inner) for key, inner in patch.items() if inner != []}
            return {key: value for key, value in old.items() if patch.get(key) != []} | changed
        case list(), dict() if all(0 <= int(at) < len(old) for at in patch):
            return [
                patched(item, patch[str(at)]) if str(at) in patch else item for at, item in enumerate(old)
            ]
        case list(), [int(start), int(dropped), list(items)]:
            return old[:start] + items + old[start + dropped :]
        case str(), [int(start), int(dropped), str(text)]:
            return old[:start] + text + old[start + dropped :]
    raise ValueError("the patch does not fit")
