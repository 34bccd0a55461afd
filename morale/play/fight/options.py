"""How a fight is counted, whatever its rules."""

from functools import lru_cache
from typing import Annotated, Literal

from morale.core.fields import CREATURE, Choice, Field, Option, Switch
from morale.core.inputs import Inputs, Values
from morale.engine.tracker import Tracker


class Options(Inputs):
    count_by: Annotated[
        Literal["group", "side"],
        Choice("Losses count", Option("group", "By group"), Option("side", "By side"), section=CREATURE),
    ] = "group"
    one_roll: Annotated[
        bool,
        Switch(
            "One roll for a side",
            hint="each against its own score",
            section=CREATURE,
            needs=("count_by", ("side",)),
        ),
    ] = False
    leader_falls: Annotated[bool, Switch("Check when the leader falls", section=CREATURE, house=True)] = False


@lru_cache(maxsize=16)
def read_options(values: Values) -> Options:
    """Less any value that is no longer taken."""
    return Options.sift(dict(values))[0]


def offered(tracker: Tracker) -> dict[str, Field]:
    """The options that mean something under these rules."""
    apply = {"count_by": tracker.count_by, "one_roll": tracker.count_by, "leader_falls": not tracker.mourns}
    return {name: field for name, field in Options.fields.items() if apply[name]}
