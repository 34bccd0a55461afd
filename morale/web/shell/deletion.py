"""Deleting, bringing back and downloading records, from any screen. Start-up needs none of their code."""

from morale.web.widgets.deleted import Deleted
from morale.web.widgets.screen import Answers, App, Event

NO_ROOM = "Deleted. The bin has no room, so it is kept only until this tab closes."


class Deletion(Answers):
    def __init__(self, app: App) -> None:
        self.app = app

    @property
    def can_undo(self) -> bool:
        return isinstance(self.app.news, Deleted)

    def refresh(self) -> None:
        """Another tab may have brought it back."""
        if isinstance(news := self.app.news, Deleted) and news.closed:
            from morale.store.records.bin import binned

            if all(entry.name != news.entry for entry in binned(self.app.shelf)):
                self.app.news = "It has been brought back, or cleared from the bin, in another tab."

    def on_download(self, event: Event) -> None:
        from morale.store.backup.files import one_record

        name = f"morale-{event.arg.replace(':', '-')}.json"
        self.app.host.download(name, one_record(self.app.shelf, event.arg))

    def on_delete(self, event: Event) -> None:
        from morale.store.records.bin import DAYS, delete

        if entry := delete(self.app.shelf, event.arg):
            kept = f"Deleted. It stays {DAYS} days in the bin, under Saved."
            self.app.news = Deleted(NO_ROOM if entry.name in self.app.shelf.spilt else kept, entry.name)
        self.app.sheet = None

    def on_undelete(self, event: Event) -> None:
        """From the bin, which names an entry, or from the news."""
        from morale.store.records.bin import bring_back

        news, self.app.news, self.app.error = self.app.news, "", ""
        if event.arg:
            bring_back(self.app.shelf, event.arg)
            self.app.say("Brought back.")
        elif isinstance(news, Deleted):
            bring_back(self.app.shelf, news.entry)
            if news.closed:
                self.app.screen, self.app.sheet = news.closed
                self.app.screen.refresh()
