"""What was typed and not yet saved. It outlasts its form and a reload, and is in no backup."""

import json
import time
from typing import Any

from morale.store.records.settings import PREFIX, Storage, recall, remember

Snapshot = dict[str, Any]
LASTS = 2 * 24 * 3600
# The key for whichever edit is under way. Closing its sheet saves an edit, so there is only ever one.
EDIT = "edit"


class Drafted:
    """A form with a `draft_key` is kept after each event, and resumed when it next opens empty."""

    met = False
    last_kept: Snapshot | None = None

    @property
    def draft_key(self) -> str:
        return ""

    def snapshot(self) -> Snapshot:
        """What would be lost, as new values that JSON can hold. Empty if there is nothing."""
        return {}

    def resume(self, left: Snapshot) -> None:
        """May raise for a snapshot that is damaged or from another release, which is then dropped."""


def texts(data: Any) -> dict[str, str]:
    return {name: text for name, text in data.items() if isinstance(text, str)}


def _name(key: str) -> str:
    # An earlier release, still open in another tab, takes a name with a colon for a record.
    return f"draft.{key.replace(':', '.')}"


class Drafts:
    """A tab's own drafts come before those in storage, which another tab may write, or which may be full."""

    def __init__(self, storage: Storage, session: Storage) -> None:
        self._device, self._session = storage, session
        self._own: dict[str, Snapshot] = {}
        self._stored: dict[str, str] = {}

    def _home(self, key: str) -> Storage:
        """An edit is this tab's alone: another that took it up would make the same change twice."""
        return self._session if key == EDIT else self._device

    def get(self, key: str, *, shared: bool = False) -> Snapshot:
        """One that is `shared` follows what other tabs write. Any goes once another tab has used it up."""
        text = recall(self._home(key), _name(key))
        if text != self._stored.get(key) and (shared or not text or not self._own.get(key)):
            self._stored[key], self._own[key] = text, _read(text)
        return self._own[key]

    def put(self, key: str, snapshot: Snapshot) -> None:
        self._own[key] = snapshot
        name, text = _name(key), json.dumps([int(time.time()), snapshot]) if snapshot else ""
        if text:
            remember(self._home(key), name, text)
        # A refusal leaves no older draft in its place.
        if not text or recall(self._home(key), name) != text:
            self._home(key).remove(PREFIX + name)
            text = ""
        self._stored[key] = text

    def resume(self, form: Drafted) -> None:
        if left := self.get(form.draft_key):
            try:
                form.resume(left)
            except (ValueError, TypeError, LookupError, AttributeError):
                self.put(form.draft_key, {})
            form.last_kept = form.snapshot()

    def meet(self, *forms: Drafted | None) -> None:
        for form in forms:
            if form and not form.met:
                if form.draft_key and not form.snapshot():
                    self.resume(form)
                form.met = True

    def keep(self, *forms: Drafted | None) -> None:
        for form in forms:
            if form and form.draft_key and (snapshot := form.snapshot()) != (form.last_kept or {}):
                form.last_kept = snapshot
                self.put(form.draft_key, snapshot)


def _read(text: str) -> Snapshot:
    try:
        written, snapshot = json.loads(text)
        return dict(snapshot) if time.time() - written < LASTS else {}
    except (ValueError, TypeError):
        return {}
