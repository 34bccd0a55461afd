"""Which fight a pasted list of creatures is for. The creature box is shared, and outlasts every screen."""

from zlib import crc32

from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.screen import App

DRAFT = "pasted-for"
# In place of a fight's key, before the fight has begun.
NEW_FIGHT = "new"


def _claim(app: App, key: str) -> Snapshot:
    text = app.finder.text or app.finder.source
    return {"key": key, "text": crc32(text.encode(errors="replace"))}


def claim(app: App, key: str) -> None:
    if app.finder.pasted:
        app.drafts.put(DRAFT, _claim(app, key))


def is_for(app: App, key: str) -> bool:
    return app.finder.pasted and app.drafts.get(DRAFT) == _claim(app, key)


def drop_unless_for(app: App, key: str) -> None:
    if app.finder.pasted and not is_for(app, key):
        app.finder.clear()
