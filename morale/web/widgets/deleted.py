"""The news that something went in the bin."""

from morale.web.widgets.screen import Screen


class Deleted(str):
    """Shown with an Undo, which brings back those records, and the screen and sheet that it closed."""

    names: list[str]
    closed: tuple[Screen, Screen | None] | None

    def __new__(
        cls, words: str, names: list[str], closed: tuple[Screen, Screen | None] | None = None
    ) -> "Deleted":
        news = super().__new__(cls, words)
        news.names, news.closed = names, closed
        return news
