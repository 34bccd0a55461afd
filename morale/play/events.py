"""An event: one change to a fight, a siege or an adventure."""

from typing import Any, NamedTuple, Protocol, TypeVar


class State(Protocol):
    @property
    def when(self) -> str:
        """The log's heading for this moment."""

    @property
    def summary(self) -> tuple[str, str]:
        """A title and a line, for a list."""

    @property
    def line_up(self) -> list[str]:
        """Who is here, for the top of the log."""


S = TypeVar("S", bound=State)


class Event(Protocol[S]):
    def apply(self, state: S, /) -> tuple[S, list[str]]:
        """The next state, and lines for the log."""


class Together(NamedTuple):
    """Several events, one after another."""

    events: tuple[Event[Any], ...]

    def apply(self, state: S) -> tuple[S, list[str]]:
        lines = []
        for event in self.events:
            state, said = event.apply(state)
            lines += said
        return state, lines


class Rename(NamedTuple):
    name: str

    def apply(self, state: Any) -> tuple[Any, list[str]]:
        # Only a fight can do without a name, since its foes give it one.
        renamed = state._replace(name=self.name or type(state)._field_defaults.get("name", state.name))
        return renamed, [f"Renamed: {renamed.summary[0]}."]
