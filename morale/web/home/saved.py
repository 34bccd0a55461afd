"""The Saved screen: the backup, everything in the campaign, what came by link, and the bin."""

from htpy import Node, div, h2, p, section

from morale.core.wording import plural
from morale.play.campaign.state import id_of
from morale.store.links.address import Address
from morale.store.records import bin
from morale.web.home import Do
from morale.web.home.backup import BackupPart
from morale.web.home.bin import Bin
from morale.web.home.campaigns import Campaigns
from morale.web.home.saves import Saves, newest, row
from morale.web.widgets.deleted import Deleted
from morale.web.widgets.parts import TO_MORE, action, bar
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.unreadable import unreadable

# So many are listed at first, and five times as many more with each tap.
PAGE = 40


def open_at(app: App, address: Address) -> Screen:
    return SavedScreen(app)


class SavedScreen(Screen):
    tab = "more"
    title = "Backup and bin"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.bin, self.backup, self.shown = Bin(app), BackupPart(app), PAGE
        self.parts = (self.bin, self.backup, Campaigns(app), Saves(app))

    def _guests(self) -> Node:
        guests = [each for each in self.app.shelf.every_campaign() if each.settings.guest]
        self.app.database.expect(f"{each.prefix}label/*" for each in guests)
        rows = [row(each.id, *listed) for each in guests for listed in newest(each)]
        return rows and section(".shelf")[div(".row")[h2["From links"]], div(".saves")[rows]]

    def _unreadable(self) -> list[str]:
        database = self.app.database
        campaigns = (
            key for key in database.under("campaign:") if not self.app.shelf.campaign(id_of(key)).opens
        )
        names = (*database.under("unreadable/"), *campaigns)
        return [name for name in names if f"bin/{name}" not in database.under("bin/")]

    def render(self) -> Node:
        campaign = self.app.shelf.current
        labels = newest(campaign, self.shown + 1)
        finished = sum(bool(label.state) for _, label in labels)
        return div("#saved.page.narrow")[
            bar(self.title, back=TO_MORE),
            self.backup.render(),
            list(map(unreadable, self._unreadable())),
            self.bin.render(),
            self._guests(),
            section(".shelf.stack")[
                div(".row")[h2[campaign.settings.name], action(Do.campaigns, style="quiet")["Campaigns"]],
                div(".saves")[[row(campaign.id, *each) for each in labels[: self.shown]]]
                if labels
                else p(".when")["Nothing yet. Every fight and siege is saved here as you play."],
                len(labels) > self.shown and action(Do.more, style="wide")["Show older"],
                finished > 1 and action(Do.delete_finished, style="quiet wide")["Delete all finished fights"],
            ],
        ]

    def on_more(self, event: Event) -> None:
        self.shown += 5 * PAGE

    def on_delete_finished(self, event: Event) -> None:
        campaign = self.app.shelf.current
        names = [campaign.prefix + key for key, label in campaign.labels("fight").items() if label.state]
        for name in names:
            bin.delete(self.app.shelf, name)
        self.app.news = Deleted(f"{plural(len(names), 'fight')} put in the bin for {bin.DAYS} days.", names)
