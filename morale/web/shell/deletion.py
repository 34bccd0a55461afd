"""Deleting, bringing back and downloading records, from any screen. Start-up needs none of their code."""

from morale.web.widgets.deleted import Deleted
from morale.web.widgets.screen import Answers, App, Event


class Deletion(Answers):
    """Each of its actions names a record by its key in the database."""

    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def can_undo(self) -> bool:
        return isinstance(self.app.news, Deleted)

    def refresh(self) -> None:
        """Another tab may have brought it back."""
        news, binned = self.app.news, self.app.database.under("bin/")
        if (
            isinstance(news, Deleted)
            and news.closed
            and not any(f"bin/{name}" in binned for name in news.names)
        ):
            self.app.news = "It has been brought back, or cleared from the bin, in another tab."

    def on_download(self, event: Event) -> None:
        from morale.store.backup.files import file_of

        name = "".join(letter if letter.isalnum() else "-" for letter in event.arg.rpartition("/")[2])
        text = self.app.database.get(event.arg) or ""
        key = event.arg if event.arg.startswith("unreadable/") else f"unreadable/{event.arg}"
        self.app.host.download(f"morale-{name}.json", file_of({key: text}))

    def on_delete(self, event: Event) -> None:
        from morale.store.records.bin import DAYS, delete

        if self.app.database.get(event.arg) is not None:
            delete(self.app.shelf, event.arg)
            self.app.news = Deleted(f"Deleted. It stays {DAYS} days in the bin.", [event.arg])
        self.app.sheet = None

    def on_undelete(self, event: Event) -> None:
        """From the bin, which names an entry, or from the news."""
        from morale.store.records.bin import bring_back

        news, self.app.news, self.app.error = self.app.news, "", ""
        if event.arg:
            bring_back(self.app.shelf, event.arg)
            self.app.say("Brought back.")
        elif isinstance(news, Deleted):
            for name in news.names:
                bring_back(self.app.shelf, name)
            if news.closed:
                self.app.screen, self.app.sheet = news.closed
                self.app.screen.refresh()
