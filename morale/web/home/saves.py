"""A fight, a siege or an adventure in a list, and renaming, duplicating and deleting it."""

from datetime import date, datetime

from htpy import Node, a, b, div, small

from morale.core.errors import MoraleError
from morale.play.campaign.state import Label, id_of, kind_of
from morale.play.events import Rename
from morale.store.records.campaign import StoredCampaign
from morale.web.home import Do
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import Ui, action, icon_button
from morale.web.widgets.screen import Answers, App, Event
from morale.web.widgets.sheets import Ask, Name

KINDS = ("fight", "siege", "adventure")
Listed = list[tuple[str, Label]]


def newest(campaign: StoredCampaign, fights: int | None = None) -> Listed:
    """The last played first, with at most so many `fights`."""
    campaign.expect(f"label/{kind}:*" for kind in KINDS)
    labels = (
        each for kind in KINDS for each in campaign.labels(kind, fights if kind == "fight" else None).items()
    )
    return sorted(labels, key=lambda each: (each[1].saved, id_of(each[0])), reverse=True)


def ago(stamp: str) -> str:
    """How long ago it was, in words, by the device's own calendar."""
    try:
        day = datetime.fromisoformat(stamp).astimezone().date()
    except (ValueError, OverflowError):
        return ""
    days = (date.today() - day).days
    return {0: "today", 1: "yesterday"}.get(days, f"{days} days ago" if 0 < days < 30 else day.isoformat())


def row(campaign: str, key: str, label: Label) -> Node:
    line = " · ".join(filter(None, (label.state or label.line, ago(label.saved))))
    return div(".save")[
        a(href=str(address_of(key)))[b[label.title], " ", small[line]],
        icon_button(Do.manage, "menu", f"Manage {label.title}", f"{campaign}/{key}"),
    ]


class Saves(Answers):
    def __init__(self, app: App) -> None:
        self.app = app

    def _chosen(self, event: Event) -> tuple[StoredCampaign, str, Label]:
        id, _, key = event.arg.partition("/")
        campaign = self.app.shelf.campaign(id)
        if not (label := campaign.label(key)) or campaign.is_binned(key):
            raise MoraleError("That was deleted in another tab.")
        return campaign, key, label

    def on_manage(self, event: Event) -> None:
        campaign, key, label = self._chosen(event)

        def rename(named: Name) -> None:
            from morale.play.campaign import adventures, fights, sieges

            self._chosen(event)
            play = {"fight": fights, "siege": sieges, "adventure": adventures}[kind_of(key)].play
            play(campaign, key, Rename(named.name))

        # A guest's campaign is only there to hold it.
        alone = campaign.settings.guest and not newest(campaign)[1:]
        below = div(".choices")[
            action(Do.duplicate, event.arg)["Duplicate"],
            action(Ui.delete, campaign.key if alone else campaign.prefix + key, "danger")["Delete"],
        ]
        self.app.sheet = Ask(
            self.app, label.title, Name, rename, {"name": label.title}, new=False, below=below
        )

    def on_duplicate(self, event: Event) -> None:
        """A name just typed is the copy's."""
        from morale.play.campaign.copies import duplicate

        (campaign, key, label), sheet = self._chosen(event), self.app.sheet
        typed = Name.of(sheet.draft).name if isinstance(sheet, Ask) and sheet.changed else ""
        duplicate(campaign, key, typed or f"{label.title[:73]} (copy)")
        self.app.sheet = None
