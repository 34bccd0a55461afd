"""A follower, from version 1 to 2. Its adjustments begin its history, undated."""

from typing import Any, NamedTuple

from morale.core.inputs import Values
from morale.store.records.shapes import from_json


class Adjustment(NamedTuple):
    value: int
    note: str


class Follower(NamedTuple):
    name: str
    rules: str
    factors: Values = ()
    adjustments: tuple[Adjustment, ...] = ()


def migrate(kind: str, data: Any) -> Any:
    """Defaults are left out, as they are in saving, so that a restore knows the same follower again."""
    adjustments = from_json(Follower, data).adjustments
    history = [{key: item for key, item in each._asdict().items() if item} for each in adjustments]
    rest = {key: item for key, item in data.items() if key != "adjustments"}
    return rest | ({"history": history} if history else {})
