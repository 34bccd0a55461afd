"""The one way in for whatever an earlier release stored or shared, whether from storage, a backup or a link."""

from importlib import import_module
from typing import Any

from morale.store.records.packing import Newer

# Each kind's present version. Any other kind is at 1.
VERSIONS = {"fight": 2, "siege": 2, "follower": 2}
# By kind and version, the module whose `migrate(kind, data)` gives the next version's data.
STEPS = {("fight", 1): "record_effects", ("siege", 1): "record_effects", ("follower", 1): "follower_history"}


def version_of(kind: str) -> int:
    return VERSIONS.get(kind, 1)


def migrated(kind: str, version: int, data: Any) -> Any:
    if version > version_of(kind):
        raise Newer
    if version < 1:
        raise ValueError("version")
    for old in range(version, version_of(kind)):
        data = import_module(f"{__name__}.{STEPS[kind, old]}").migrate(kind, data)
    return data
