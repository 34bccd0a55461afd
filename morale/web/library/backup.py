"""BackupPart up and restoring, on the Saved screen."""

from htpy import Node, div, h2, input, label, li, p, section, ul

from morale.core.wording import plural
from morale.store.backup.files import MOST_BYTES, Backup, back_up, read_backup
from morale.store.backup.restoration import Fate, Restored, foresee, restore
from morale.store.records.envelope import stamp
from morale.web.library import Do
from morale.web.library.confirmation import Sure
from morale.web.widgets.parts import action
from morale.web.widgets.screen import Answers, App, Event

MOST_NAMED = 8
DIFFERENT = {
    Fate.BESIDE: "These differ from the ones here, and are added beside them:",
    Fate.BINNED: "These differ from the ones here, which stay. They go in the bin, where you can swap them in:",
    Fate.MODIFIERS: "These named modifiers join yours:",
}


def _rest(done: Restored) -> list[str]:
    """What is not added, and why."""
    known, overruled = len(done.of(Fate.HERE)), {each.kind for each in done.of(Fate.OVERRULED)}
    return [
        *[f"{known} here already."] * (known > 0),
        *["Your house rules stay as they are."] * ("house" in overruled),
        *["Your party's record on prisoners stays as it is."] * ("party" in overruled),
        *[f"Left out {len(done.refused)}."] * bool(done.refused),
        *list(dict.fromkeys(done.refused))[:3],
    ]


def _report(done: Restored) -> str:
    binned = len(done.of(Fate.BINNED))
    aside = [f"Put {binned} in the bin."] * (binned > 0)
    return " ".join([f"Added {plural(len(done.added), 'record')}.", *aside, *_rest(done)])


def _listed(words: str, names: list[str]) -> Node:
    more = [f"and {len(names) - MOST_NAMED:,} more"] * (len(names) > MOST_NAMED)
    return names and section(".card")[p[words], ul(".story")[(li[n] for n in names[:MOST_NAMED] + more)]]


def _forecast(plan: Restored) -> Node:
    closed = len(plan.of(Fate.UNREADABLE))
    kept = [f"{plural(closed, 'record')} that cannot be opened here, unchanged"] * (closed > 0)
    return [
        _listed("This adds:", plan.new_by_kind + kept),
        (_listed(words, [each.name for each in plan.of(fate)]) for fate, words in DIFFERENT.items()),
        p(".aside")[" ".join(["Nothing here is replaced.", *_rest(plan)])],
    ]


class BackupPart(Answers):
    def __init__(self, app: App) -> None:
        self.app = app
        # A browser allows one download for each tap, so a backup in several files has a button for each.
        self.files: list[str] = []

    def on_back_up(self, event: Event) -> None:
        if not event.arg:
            self.files = back_up(self.app.shelf)
        at, count = int(event.arg or 0), len(self.files)
        part = f"-{at + 1}-of-{count}" * (count > 1)
        self.app.host.download(f"morale-backup-{stamp()[:10]}{part}.json", self.files[at])
        if count > 1:
            self.app.say(f"That was file {at + 1} of {count}. The backup needs them all.")

    def on_restore(self, event: Event) -> None:
        backup = read_backup(event.value)
        plan = foresee(self.app.shelf, backup)
        if plan.added or plan.of(Fate.BINNED):
            title = "Restore this backup?"
            self.app.sheet = Sure(
                self.app, title, _forecast(plan), "Restore", "primary", lambda: self._add(backup)
            )
        else:
            self.app.say(_report(plan))

    def _add(self, backup: Backup) -> None:
        self.app.say(_report(restore(self.app.shelf, backup)))
        self.app.table.forget()

    def render(self) -> Node:
        count = len(self.files)
        return section("#backup.card")[
            h2["Backup"],
            p(".aside")[
                "Saves live only in this browser. Safari erases them after seven days without a visit, unless "
                "Morale is on your Home Screen, where it has separate storage. Restoring asks first, and only adds."
            ],
            div(".choices")[
                action(Do.back_up)["Back up all"],
                label(".button.file")[
                    "Restore…", input(type="file", data_file=Do.restore, data_most=str(MOST_BYTES))
                ],
                (action(Do.back_up, at)[f"File {at + 1} of {count}"] for at in range(1, count)),
            ],
        ]
