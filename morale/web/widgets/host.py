"""What the app asks of the browser."""

from collections.abc import Mapping
from typing import Protocol

from morale.store.records.database import Writes
from morale.store.records.settings import Storage


class Host(Protocol):
    @property
    def storage(self) -> Storage: ...

    @property
    def session(self) -> Storage:
        """Like `storage`, but this tab's alone."""

    @property
    def old_storage(self) -> Storage:
        """What earlier releases wrote, which every copy of Morale on this origin shares."""

    def read(self, queries: list[str]) -> None:
        """Fetches from the database. Answers later with the event `rows`."""

    def write(self, writes: Writes) -> None:
        """Stores one transaction. The event `stored` tells of trouble, and `conflict` of one that came too late."""

    def release_old(self, names: list[str]) -> None:
        """Removes each of these from `localStorage`, once the database has it, unless another copy may need it."""

    def location(self) -> str:
        """The page's whole address."""

    def set_address(self, fragment: str, *, push: bool) -> None:
        """Changes the address without telling the app again."""

    def paint(self, regions: Mapping[str, str], title: str, focus: str, wanted: list[str]) -> None:
        """Patches each element named by id with new contents, then focuses one, if given.

        `wanted` is what the next start should fetch from the database, to show this screen again.
        """

    def can(self, feature: str) -> bool:
        """Whether `navigator` has this member."""

    def wide(self) -> bool:
        """Whether there is room for panes beside the screen. The event `wide` tells of a change."""

    def visit(self, page: str) -> None:
        """Leaves for another page of the site."""

    def copy(self, text: str) -> None:
        """Answers later with the event `copied`, whose value is blank on failure."""

    def share(self, link: str) -> None:
        """Opens the share sheet. If that is refused, does as `copy` does."""

    def open_window(self) -> None:
        """Opens the players' window. The event `players_window` tells whether any is open, however it was opened."""

    def show_players(self, message: str) -> None:
        """Passes a card on to the players' window."""

    def players_see(self) -> str:
        """The last message that the players' window had, from this tab or another."""

    def keep_awake(self, on: bool) -> None:
        """If the device refuses, the page says so and turns the switch off."""

    def download(self, name: str, text: str) -> None: ...

    def load(self, name: str) -> None:
        """Fetches a JSON file of the app. Answers later with an event of that name, blank on failure."""

    def later(self, delay: int) -> None:
        """Sends the event `idle` after so many milliseconds, in place of any that was still to come."""

    def persist(self) -> None:
        """Asks the browser not to clear our storage when it runs short of room."""

    def report(self, error: Exception) -> None:
        """Logs a fault of our own for whoever will mend it."""
