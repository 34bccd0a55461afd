"""What a campaign is made of. Saves hold these fields by name, so a name never changes.

Its records have keys such as `fight:ID`, `room:ADVENTURE.N`, `follower:ID` and `party`. A screen that has a log and
an Undo goes by the key of its record.
"""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from morale.core.inputs import Values
from morale.play.campaign.deeds import Deed

PARTY = "party"
# A log's headings, each with its lines.
Sections = list[tuple[str, list[str]]]


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def id_of(key: str) -> str:
    return key.partition(":")[2]


class House(NamedTuple):
    """The house rules of one roll. `values` are its fields for the whole table, and in `house` its named modifiers."""

    rules: str
    values: Values = ()
    # Named modifiers that were since changed or removed. A group that has one ticked follows the change.
    former: tuple[str, ...] = ()


class Settings(NamedTuple):
    name: str
    # As the picker names it.
    game: str
    house: tuple[House, ...] = ()
    # It only holds a fight or a siege that came by link, apart from the referee's own play.
    guest: bool = False

    def house_of(self, rules: str) -> House:
        return next((each for each in self.house if each.rules == rules), House(rules))


class Party(NamedTuple):
    # How many player characters there are, once they have been counted.
    players: int | None = None
    prisoners_killed: bool = False
    # How many prisoners it has treated in each way.
    released: int = 0
    recruited: int = 0
    killed: int = 0
    # Its reputation has changed in play, and holds in every fight. Until then, an older save keeps its own.
    judged: bool = False

    def known_to_kill(self, prisoners_killed: bool) -> "Party":
        return self._replace(prisoners_killed=prisoners_killed, judged=True)


class Label(NamedTuple):
    """What can be told of a record without opening it. It is worked out whenever the record is written."""

    saved: str = ""
    title: str = ""
    line: str = ""
    # How a fight's foes ended, which is blank while any stands; or a follower's state.
    state: str = ""
    # A fight's room, or where a follower is.
    place: str = ""
    # A fight's foes who stand, or a follower's head count.
    heads: int = 0
    # How many of a fight's foes the party holds.
    prisoners: int = 0
    # In words, its foes who fled and were sent nowhere. And if there are any, the id of their adventure.
    at_large: str = ""
    adventure: str = ""


class Log(NamedTuple):
    """The ids of a screen's steps. The last of `undone` is the next to redo."""

    done: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()


class Step(NamedTuple):
    """One tap, with all that it changed."""

    says: str
    # By screen: the heading in its log, and the lines.
    lines: Mapping[str, tuple[str, list[str]]]
    # By record: the patch that undoes this step, or redoes it once undone, and the record's last step after that.
    changes: Mapping[str, tuple[Any, str]]
    # Once undone: the last step that each record must still have for a redo.
    after: Mapping[str, str] = {}
    # Once undone: the later steps that were taken back with it, in the order to redo them.
    along: tuple[str, ...] = ()
    # The evening that its deeds are filed under, if it has any. Once undone, it holds them itself for a redo.
    evening: str = ""
    deeds: tuple[Deed, ...] = ()


class Campaign(Protocol):
    """A campaign's records. The store keeps them, and only `steps` writes them."""

    @property
    def settings(self) -> Settings: ...

    def transaction(self) -> AbstractContextManager[None]:
        """What is written within it is stored whole, or if it raises, not at all."""

    def new_key(self, kind: str) -> str: ...

    def get(self, key: str) -> Any:
        """None if there is no such record."""

    def expect(self, keys: Iterable[str]) -> None:
        """Says which records are about to be read, so that they are fetched together. `KIND:START*` is several."""

    def last(self, key: str) -> str:
        """The id of the latest step in effect that changed a record."""

    def write(self, key: str, value: Any, last: str) -> Any:
        """Returns the patch that leads back. A value of None removes the record."""

    def swap(self, key: str, patch: Any, last: str) -> Any:
        """Applies a patch, and returns the one that leads back."""

    def is_binned(self, key: str) -> bool: ...

    def label(self, key: str) -> Label | None: ...

    def labels(self, kind: str, most: int | None = None) -> dict[str, Label]:
        """Of every record of a kind that is not in the bin, oldest first, or of the `most` last played."""

    def fights_with(self, field: str) -> dict[str, Label]:
        """The fights and `captives` whose labels have that field, latest first, in the bin or not."""

    def touch(self, key: str) -> None:
        """Marks a record as played just now, which puts it first in lists."""

    def log(self, screen: str) -> Log: ...

    def put_log(self, screen: str, log: Log) -> None: ...

    def opening(self, screen: str) -> Sections:
        """What stands in a log before its first step."""

    def put_opening(self, screen: str, sections: Sections) -> None: ...

    def step(self, id: str) -> Step | None: ...

    def put_step(self, id: str, step: Step | None) -> None: ...

    def deeds_of(self, evening: str, step: str) -> tuple[Deed, ...]: ...

    def put_deeds(self, evening: str, step: str, deeds: tuple[Deed, ...]) -> None:
        """Files a step's deeds under their evening, or with none, takes them out."""
