"""The news that something went in the bin."""

from morale.web.widgets.screen import Screen


class Deleted(str):
    """Shown with an Undo, which brings back that entry of the bin, and the screen and sheet that it closed."""

    entry: str
    closed: tuple[Screen, Screen | None] | None

    def __new__(cls, words: str, entry: str, closed: tuple[Screen, Screen | None] | None = None) -> "Deleted":
        news = super().__new__(cls, words)
        news.entry, news.closed = entry, closed
        return news
