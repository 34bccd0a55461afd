"""Version 1's JSON as named tuples, and back. A field at its default is left out.

`Annotated[int, range(...)]` limits a number; on a tuple it limits the length.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from morale.core.errors import MoraleError

# A form's fields, each as its name and its text.
Values = tuple[tuple[str, str], ...]
# Where an annotation sets no limit.
NUMBERS, LENGTHS = range(-(10**7), 10**7), range(2001)


def is_on(text: str | None) -> bool:
    return text in ("1", "true", "yes", "on")


def within(size: int, limits: range, name: str) -> None:
    if size >= limits.stop:
        raise MoraleError(f"It is past the limit of {limits.stop - 1:,} for “{name}”.")
    if size < limits.start:
        raise ValueError(name)


def _key(field: str) -> str:
    # A tuple cannot have a field called `count`.
    return field.removesuffix("_")


@cache
def _fields(kind: Any) -> dict[str, tuple[str, Any]]:
    return {_key(name): (name, hint) for name, hint in get_type_hints(kind, include_extras=True).items()}


def read(kind: Any, data: Any, name: str = "", limits: range | None = None) -> Any:
    """Raises ValueError for data of another shape."""
    if kind in (bool, int, str) and type(data) is kind:
        if kind is int:
            within(data, limits or NUMBERS, name)
        elif kind is str:
            data.encode()  # Refuses half a surrogate pair, which could not be shown or shared.
            within(len(data), LENGTHS, name)
        return data
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return read(arguments[0], data, name, arguments[1])
    if origin in (Union, UnionType):
        return None if data is None else read(arguments[0], data, name)
    if origin is Literal and data in arguments:
        return data
    if origin is tuple and type(data) is list:
        within(len(data), limits or LENGTHS, name)
        kinds = arguments[:1] * len(data) if arguments[-1] is ... else arguments
        return tuple(read(each, item, name) for each, item in zip(kinds, data, strict=True))
    if hasattr(kind, "_fields") and type(data) is dict:
        fields = _fields(kind)
        needed = {key for key, (field, _) in fields.items() if field not in kind._field_defaults}
        if needed <= data.keys() <= fields.keys():
            return kind(**{fields[key][0]: read(fields[key][1], item, key) for key, item in data.items()})
    raise ValueError(f"the shape of {name or 'a record'}")


class Writer:
    """Turns each part into JSON once, however many states hold it."""

    def __init__(self) -> None:
        # By identity. The part is kept with its JSON, so that nothing else is given its id.
        self._written: dict[int, tuple[Any, Any]] = {}

    def write(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return value
        if id(value) not in self._written:
            self._written[id(value)] = value, self._afresh(value)
        return self._written[id(value)][1]

    def _afresh(self, value: Any) -> Any:
        if not hasattr(value, "_fields"):
            return [self.write(item) for item in value]
        defaults = value._field_defaults
        return {
            _key(name): self.write(item)
            for name, item in zip(value._fields, value, strict=True)
            if name not in defaults or item != defaults[name]
        }
