"""Backing up and restoring."""

from collections.abc import Mapping

from htpy import Node, div, h2, input, label, li, p, section, ul

from morale.play.campaign.steps import today
from morale.store.backup.adventure_file import is_adventure_file
from morale.store.backup.files import MOST_BYTES, back_up, read_backup
from morale.store.backup.restoration import Plan, plan_restoring, restore
from morale.store.records.campaign import StoredCampaign
from morale.store.records.envelope import stamp
from morale.store.records.settings import recall, remember
from morale.web.home import Do
from morale.web.home.saves import ago
from morale.web.widgets.confirmation import Sure
from morale.web.widgets.new_play import keep_adventure_file
from morale.web.widgets.parts import action
from morale.web.widgets.screen import Answers, App, Event

MOST_NAMED = 8


def _some(names: list[str]) -> list[str]:
    more = len(names) - MOST_NAMED
    return [*names[:MOST_NAMED], f"and {more:,} more"] if more > 0 else names


def _listed(words: str, names: list[str]) -> Node:
    return names and section(".card")[p[words], ul(".story")[(li[name] for name in _some(names))]]


def _forecast(plan: Plan) -> Node:
    return [
        _listed("This adds:", plan.added),
        _listed("These differ from the ones here, and are added beside them:", plan.beside),
        p(".aside")["Nothing here is replaced.", plan.here and f" {len(plan.here):,} here already."],
    ]


def last_backup(app: App, campaign: StoredCampaign) -> str:
    when = ago(recall(app.host.storage, f"backed-up.{campaign.id}"))
    return f"Last made {when}" if when else "None yet. It is only on this device."


class BackupPart(Answers):
    def __init__(self, app: App) -> None:
        self.app = app

    def on_back_up(self, event: Event) -> None:
        """Everything, or the one campaign that it names."""
        shelf = self.app.shelf
        campaigns = [shelf.campaign(event.arg)] if event.arg else shelf.every_campaign()
        self.app.host.download(f"morale-backup-{today()}.json", back_up(shelf.database, campaigns))
        for campaign in campaigns:
            remember(self.app.host.storage, f"backed-up.{campaign.id}", stamp())

    def on_restore(self, event: Event) -> None:
        if is_adventure_file(event.value):
            return keep_adventure_file(self.app, event.value)
        records = read_backup(event.value)
        if (plan := plan_restoring(self.app.shelf, records)).writes:
            title = "Restore this backup?"
            self.app.sheet = Sure(
                self.app, title, _forecast(plan), "Restore", "primary", lambda: self._add(records)
            )
            return None
        return self.app.say("Everything in that backup is here already.")

    def _add(self, records: Mapping[str, str]) -> None:
        shelf = self.app.shelf
        first = not shelf.own()
        plan = restore(shelf, records)
        if plan.campaigns and (first or not plan.beside):
            shelf.choose(shelf.campaign(plan.campaigns[-1]))
        aside = " The copy is under Campaigns." if plan.beside and plan.campaigns else ""
        self.app.say(f"Restored: {', '.join(_some(plan.added + plan.beside))}.{aside}")

    def render(self) -> Node:
        return section("#backup.card")[
            h2["Backup"],
            p(".aside")[
                "Saves live only in this browser. A backup is a file of all your campaigns, creatures and games. "
                "Restoring asks first, and only adds."
            ],
            div(".choices")[
                action(Do.back_up)["Back up all"],
                label(".button.file")[
                    "Restore…", input(type="file", data_file=Do.restore, data_most=str(MOST_BYTES))
                ],
            ],
        ]
