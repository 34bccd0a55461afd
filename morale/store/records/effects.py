"""What an event changed, as JSON: the difference between two states, and the state that it leads to.

A named tuple's change is `{field: change}`, and that of a tuple of them `{position: change}`. A chain of single
keys is one dotted key. A part of a tuple or a text is replaced by `[start, how many, what instead]`.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from morale.play.history import Step
from morale.store.records.packing import pack, unpack
from morale.store.records.shapes import LIMITS, fields_of, key_of, reader, to_json, within

# Shorter text is written whole.
SHORT = 8
LONG = 400
Lines = Annotated[tuple[Annotated[str, range(100_000)], ...], range(100_000)]


def _splice(old: Any, new: Any) -> list[Any]:
    most = min(len(old), len(new))
    start = most if old[:most] == new[:most] else next(at for at in range(most) if old[at] != new[at])
    end = next((at for at in range(most - start) if old[-1 - at] != new[-1 - at]), most - start)
    return [start, len(old) - start - end, to_json(new[start : len(new) - end])]


def difference(old: Any, new: Any) -> Any:
    if hasattr(old, "_fields") and new is not None:
        keys: Iterable[object] = map(key_of, old._fields)
    elif type(old) is tuple and old and len(old) == len(new) and hasattr(old[0], "_fields"):
        keys = range(len(old))
    elif type(old) is tuple:
        return _splice(old, new)
    elif isinstance(old, str) and isinstance(new, str) and len(new) > SHORT:
        return min(to_json(new), _splice(old, new), key=lambda change: len(str(change)))
    else:
        return to_json(new)
    changes = {}
    for key, before, after in zip(keys, old, new, strict=True):
        if before is not after and before != after:
            change, path = difference(before, after), str(key)
            if isinstance(change, dict) and len(change) == 1 and before is not None:
                ((inner, change),) = change.items()
                path += f".{inner}"
            changes[path] = change
    return changes


def changed(old: Any, change: Any, kind: Any, name: str = "") -> Any:
    """Raises ValueError for a change that does not fit, as `shapes.from_json` does for a value."""
    if isinstance(old, tuple) and isinstance(change, dict):
        fields, parts = fields_of(type(old)), list(old)
        for path, inner in change.items():
            key, _, rest = path.partition(".")
            if key in fields:
                at, hint = fields[key]
            elif fields or not 0 <= (at := int(key)) < len(old) or not hasattr(old[at], "_fields"):
                raise ValueError(path)
            else:
                hint = type(old[at])
            parts[at] = changed(parts[at], {rest: inner} if rest else inner, hint, key)
        return tuple.__new__(type(old), parts)
    match change:
        case [int(start), int(dropped), list() | str() as new] if type(old) is (
            str if isinstance(new, str) else tuple
        ):
            limits = getattr(kind, "__metadata__", [LIMITS[type(old)]])[0]
            spliced = old[:start] + reader(kind, name)(new) + old[start + dropped :]
            within(len(spliced), limits, name)
            return spliced
    return reader(kind, name)(change)


def write_step(before: Any, step: Step) -> object:
    """`[effects, *words]`. A long one repeats itself, as when twenty units roll, so it is packed."""
    written = [difference(before, step.state), *step.lines]
    return written if len(str(written)) < LONG else pack(0, written)


def read_step(before: Any, written: object) -> Step:
    match unpack(written)[1] if isinstance(written, str) else written:
        case [dict(effects), *lines]:
            return Step(changed(before, effects, type(before)), list(reader(Lines, "lines")(lines)))
    raise ValueError("not a step")
