"""The Saved screen: the campaign's fights, sieges and adventures, what cannot be opened, the backup and the bin."""

from datetime import datetime

from htpy import Node, a, b, div, h1, h2, li, p, section, small, span, ul

from morale.core.errors import MoraleError
from morale.core.wording import plural
from morale.play.campaign import adventures, fights, sieges
from morale.play.campaign.copies import duplicate
from morale.play.campaign.state import Label, id_of, kind_of
from morale.play.events import Rename
from morale.store.links.address import Address
from morale.store.records import bin
from morale.store.records.campaign import StoredCampaign
from morale.web.home import Do
from morale.web.home.backup import BackupPart
from morale.web.home.bin import Bin
from morale.web.home.campaigns import Campaigns
from morale.web.widgets.deleted import Deleted
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.play_screen import last_opened
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, Name

KINDS = ("fight", "siege", "adventure")
# So many are listed at first, and so many more with each tap.
PAGE = 40


def open_at(app: App, address: Address) -> Screen:
    return SavedScreen(app)


def _newest(campaign: StoredCampaign) -> list[tuple[str, Label]]:
    campaign.expect(f"label/{kind}:*" for kind in KINDS)
    labels = (each for kind in KINDS for each in campaign.labels(kind).items())
    return sorted(labels, key=lambda each: (each[1].saved, id_of(each[0])), reverse=True)


class SavedScreen(Screen):
    tab = "more"
    title = "Saved"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.bin, self.backup, self.shown = Bin(app), BackupPart(app), PAGE
        self.parts = (self.bin, self.backup, Campaigns(app))

    def _rows(self, campaign: StoredCampaign, labels: list[tuple[str, Label]]) -> list[Node]:
        playing = [last_opened(self.app, kind) for kind in KINDS]
        return [_row(campaign.id, key, label, key in playing) for key, label in labels]

    def _guests(self) -> Node:
        guests = [each for each in self.app.shelf.every_campaign() if each.settings.guest]
        self.app.database.expect(f"{each.prefix}label/*" for each in guests)
        rows = [row for each in guests for row in self._rows(each, _newest(each))]
        return rows and section(".card")[h2["From links"], ul(".plain.saves")[rows]]

    def render(self) -> Node:
        campaign, database = self.app.shelf.current, self.app.database
        labels = _newest(campaign)
        unreadable = [
            name for name in database.under("unreadable/") if f"bin/{name}" not in database.under("bin/")
        ]
        stored = (
            self.app.shelf.campaign(id_of(key))
            for key in database.under("campaign:")
            if f"bin/{key}" not in database.under("bin/")
        )
        unreadable += [each.key for each in stored if not each.opens]
        finished = sum(bool(label.state) for _, label in labels)
        return div("#saved.page.narrow")[
            div(".row.heading")[h1["Saved"], action(Do.campaigns, style="quiet")["Campaigns"]],
            section(".card")[
                h2[campaign.settings.name],
                ul(".plain.saves")[self._rows(campaign, labels[: self.shown])]
                if labels
                else p["Nothing yet. Every fight and siege is saved here as you play."],
                len(labels) > self.shown and action(Do.more, style="wide")["Show older"],
                finished > 1
                and action(Do.delete_finished, style="quiet")[f"Delete {finished:,} finished fights"],
            ],
            self._guests(),
            list(map(_unreadable, unreadable)),
            self.backup.render(),
            self.bin.render(),
        ]

    def on_more(self, event: Event) -> None:
        self.shown += 5 * PAGE

    def on_delete_finished(self, event: Event) -> None:
        campaign = self.app.shelf.current
        names = [campaign.prefix + key for key, label in campaign.labels("fight").items() if label.state]
        for name in names:
            bin.delete(self.app.shelf, name)
        self.app.news = Deleted(
            f"Deleted {plural(len(names), 'fight')}. They stay {bin.DAYS} days in the bin.", names
        )

    def _chosen(self, event: Event) -> tuple[StoredCampaign, str, Label]:
        id, _, key = event.arg.partition("/")
        campaign = self.app.shelf.campaign(id)
        if not (label := campaign.label(key)) or campaign.is_binned(key):
            raise MoraleError("That was deleted in another tab.")
        return campaign, key, label

    def on_manage(self, event: Event) -> None:
        campaign, key, label = self._chosen(event)

        def rename(named: Name) -> None:
            self._chosen(event)
            play = {"fight": fights, "siege": sieges, "adventure": adventures}[kind_of(key)].play
            play(campaign, key, Rename(named.name))

        # A guest's campaign is only there to hold it.
        alone = campaign.settings.guest and not _newest(campaign)[1:]
        below = div(".choices")[
            action(Do.duplicate, event.arg)["Duplicate"],
            action(Ui.delete, campaign.key if alone else campaign.prefix + key, "danger")["Delete"],
        ]
        self.app.sheet = Ask(
            self.app, label.title, Name, rename, {"name": label.title}, new=False, below=below
        )

    def on_duplicate(self, event: Event) -> None:
        """A name just typed is the copy's."""
        (campaign, key, label), sheet = self._chosen(event), self.app.sheet
        typed = Name.of(sheet.draft).name if isinstance(sheet, Ask) and sheet.changed else ""
        duplicate(campaign, key, typed or f"{label.title[:73]} (copy)")
        self.app.sheet = None


def _local(saved: str) -> str:
    try:
        return f"{datetime.fromisoformat(saved).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError):
        return saved[:20]


@kept
def _row(campaign: str, key: str, found: Label, playing: bool) -> Node:
    return li(".row")[
        a(href=f"#/{key.replace(':', '/')}")[
            b[found.title, " ", playing and span(".count")["open now"]],
            small[found.line],
            small[_local(found.saved)],
        ],
        action(Do.manage, f"{campaign}/{key}", "quiet", aria_label=f"Manage {found.title}")["Manage"],
    ]


def _unreadable(name: str) -> Node:
    what = kind_of(name.rpartition("/")[2])[:20]
    return section(".card")[
        p[f"A saved {what} cannot be opened: it is damaged, or from a newer Morale. It is kept as it is."],
        div(".choices")[
            action(Ui.download, name)["Download it"], action(Ui.delete, name, "danger")["Delete"]
        ],
    ]
