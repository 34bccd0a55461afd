"""The bin, on the Saved screen."""

from htpy import Node, b, details, li, p, small, span, summary, ul

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.engine.registry import is_known, name_of
from morale.play.campaign.state import id_of, kind_of
from morale.store.records import bin
from morale.store.records.creatures import own_creature
from morale.web.home import Do
from morale.web.widgets.confirmation import Sure
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.screen import Answers, App, Event

MOST_SHOWN = 100


class Bin(Answers):
    def __init__(self, app: App) -> None:
        self.app = app
        if expired := [each for each in bin.binned(app.shelf) if each.days_left <= 0]:
            bin.purge(app.shelf, expired)

    def _entries(self) -> list[bin.Binned]:
        """Those of the current campaign, and those of no campaign."""
        return [
            each for each in bin.binned(self.app.shelf) if each.campaign in ("", self.app.shelf.current.id)
        ]

    def on_empty_bin(self, event: Event) -> None:
        entries = self._entries()

        def empty() -> None:
            bin.purge(self.app.shelf, [each for each in self._entries() if each in entries])
            self.app.say("The bin is empty.")

        body = p[f"{plural(len(entries), 'record')} will be gone for good."]
        self.app.sheet = Sure(self.app, "Empty the bin?", body, "Empty it", "danger", empty)

    def _described(self, entry: bin.Binned) -> tuple[str, str]:
        shelf, kind = self.app.shelf, kind_of(entry.key)
        if entry.campaign and (label := shelf.campaign(entry.campaign).label(entry.key)):
            return label.title, label.line if kind in ("fight", "siege", "adventure") else kind.capitalize()
        if kind == "creature" and (creature := own_creature(shelf.database, entry.key)):
            return creature.name, "Creature"
        if kind == "game" and is_known(id_of(entry.key)):
            return name_of(id_of(entry.key)), "Your own game"
        try:
            if kind == "campaign":
                settings = shelf.campaign(id_of(entry.key)).settings
                return settings.name, "From a link" if settings.guest else "A whole campaign"
        except MoraleError:
            pass
        return "A record that cannot be opened", ""

    def _row(self, entry: bin.Binned) -> Node:
        name, what = self._described(entry)
        return li(".row")[
            span[b[name], what and small[what], small[f"{plural(entry.days_left, 'day')} left"]],
            action(Ui.undelete, entry.name, "quiet", aria_label=f"Bring back {name}")["Bring back"],
        ]

    def render(self) -> Node:
        self.app.database.expect(
            f"in/{each.campaign}/label/{each.key}" for each in self._entries() if each.campaign
        )
        # One whose making was undone is not there to bring back.
        entries = [
            e for e in self._entries() if not e.campaign or self.app.shelf.campaign(e.campaign).label(e.key)
        ]
        shown = entries[:MOST_SHOWN]
        return (
            entries
            and details("#bin.card.fold")[
                summary["Bin", span(".count")[len(entries)]],
                ul(".plain")[list(map(self._row, shown))],
                entries[MOST_SHOWN:] and p(".aside")[f"And {len(entries) - MOST_SHOWN:,} older."],
                action(Do.empty_bin, style="wide danger")["Empty the bin"],
            ]
        )
