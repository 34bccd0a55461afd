"""Named tuples to JSON and back, checked against their annotations.

`Annotated[int, range(...)]` limits a number; on text or a tuple it limits the length. A field at its
default is left out, so a later release can add fields and still read what this one wrote.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from morale.core.errors import MoraleError

T = TypeVar("T")
Reader = Callable[[Any], Any]
# Where an annotation sets no limit.
LIMITS = {int: range(-(10**7), 10**7), str: range(2001), tuple: range(2001)}


class TooLarge(MoraleError):
    pass


def key_of(field: str) -> str:
    # A tuple cannot have a field called `count`.
    return field.removesuffix("_")


def to_json(value: Any, old: Any = None, known: Any = None) -> Any:
    """`known` is the JSON of an `old` value. Whatever the two values share is not turned into JSON again."""
    if value is old and known is not None:
        return known
    if not isinstance(value, tuple):
        return getattr(value, "value", value)
    if not hasattr(value, "_fields"):
        return _items_to_json(value, old, known)
    record: Any = value
    alike = type(old) is type(value) and isinstance(known, dict)
    olds, known, defaults = (
        (old, known, record._field_defaults) if alike else (value, {}, record._field_defaults)
    )
    return {
        (key := key_of(name)): to_json(item, was, known.get(key))
        for name, item, was in zip(record._fields, value, olds, strict=True)
        if name not in defaults or item != defaults[name]
    }


def _items_to_json(items: tuple[Any, ...], old: Any, known: Any) -> list[Any]:
    if not (isinstance(known, list) and isinstance(old, tuple) and len(old) == len(known)):
        return [to_json(item) for item in items]
    if len(items) == len(old):
        return [
            done if item is was else to_json(item, was, done)
            for item, was, done in zip(items, old, known, strict=True)
        ]
    shared = dict(zip(map(id, old), known, strict=True))
    return [shared[id(item)] if id(item) in shared else to_json(item) for item in items]


def from_json(kind: type[T], data: object) -> T:
    """Raises ValueError for data of another shape."""
    hashable: Any = kind
    value: T = reader(hashable, kind.__name__)(data)
    return value


def _exactly(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise ValueError(f"expected {kind.__name__}")
    return data


def within(size: int, limits: range, name: str) -> None:
    if size >= limits.stop:
        raise TooLarge(f"It is past the limit of {limits.stop - 1:,} for “{name}”.")
    if size < limits.start:
        raise ValueError(name)


@cache
def reader(kind: Any, name: str, limits: range | None = None) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return reader(arguments[0], name, arguments[1])
    if origin in (Union, UnionType):
        present = reader(next(each for each in arguments if each is not NoneType), name)
        return lambda data: None if data is None else present(data)
    if origin is Literal:
        return lambda data: arguments[arguments.index(data)]
    if origin is tuple:
        return _tuple_reader(arguments, name, limits or LIMITS[tuple])
    if hasattr(kind, "_fields"):
        return _record_reader(kind)
    if issubclass(kind, Enum):
        return lambda data: kind(data)

    def scalar(data: Any) -> Any:
        _exactly(kind, data)
        if kind is not bool:
            # Encoding refuses half a surrogate pair, which could not be shown or shared.
            within(data if kind is int else len(data.encode().decode()), limits or LIMITS[kind], name)
        return data

    return scalar


def _tuple_reader(arguments: tuple[Any, ...], name: str, limits: range) -> Reader:
    readers = [reader(each, name) for each in arguments if each is not ...]

    def read(data: Any) -> Any:
        within(len(_exactly(list, data)), limits, name)
        if arguments[-1] is ...:
            return tuple(map(readers[0], data))
        return tuple(each(item) for each, item in zip(readers, data, strict=True))

    return read


@cache
def fields_of(kind: Any) -> dict[str, tuple[int, Any]]:
    """By key, each field's position and annotation."""
    return {
        key_of(name): (at, hint)
        for at, (name, hint) in enumerate(get_type_hints(kind, include_extras=True).items())
    }


def _record_reader(kind: Any) -> Reader:
    readers = {key: (kind._fields[at], reader(hint, key)) for key, (at, hint) in fields_of(kind).items()}

    def read(data: Any) -> Any:
        try:
            return kind(
                **{readers[key][0]: readers[key][1](item) for key, item in _exactly(dict, data).items()}
            )
        except (KeyError, TypeError):
            raise ValueError(f"fields of {kind.__name__}") from None

    return read
