"""The evening's recap: the latest on the home, and earlier ones a tap away."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from htpy import Node, div, h2, p, section

from morale.play.campaign.recap import recap
from morale.store.records.campaign import StoredCampaign
from morale.web.home import Do
from morale.web.widgets.parts import action, icon_button
from morale.web.widgets.screen import Answers, App, Event


class Evening(NamedTuple):
    id: str
    paragraphs: list[str]

    @property
    def title(self) -> str:
        day = date.fromisoformat(self.id)
        return f"{day:%A} {day.day} {day:%B %Y}"


def _first_told(campaign: StoredCampaign, evenings: Iterable[str]) -> Evening | None:
    """An evening of which everything was undone is passed over."""
    return next((Evening(id, told) for id in evenings if (told := recap(campaign.deeds(id)))), None)


class Recap(Answers):
    def __init__(self, app: App) -> None:
        self.app = app
        # The campaign and the evening on show, if that is not the latest.
        self.turned_to = ("", "")

    def on_show_evening(self, event: Event) -> None:
        self.turned_to = self.app.shelf.current.id, event.arg

    def on_copy_recap(self, event: Event) -> None:
        if evening := _first_told(self.app.shelf.current, [event.arg]):
            self.app.host.copy("\n\n".join([evening.title, *evening.paragraphs]))

    def on_copied(self, event: Event) -> None:
        self.app.say("Copied." if event.value else "This browser would not copy. Select the text instead.")

    def render(self) -> Node:
        campaign = self.app.shelf.current
        evenings, (whose, last) = campaign.evenings(), self.turned_to
        up_to = [id for id in evenings if whose != campaign.id or id <= last]
        shown = _first_told(campaign, reversed(up_to)) or _first_told(campaign, evenings)
        if not shown:
            return None
        earlier = _first_told(campaign, (id for id in reversed(evenings) if id < shown.id))
        later = _first_told(campaign, (id for id in evenings if id > shown.id))
        return section("#recap.shelf", data_turned=bool(last))[
            div(".row")[
                h2["Recap"],
                (earlier or later)
                and [_turn("back", "Earlier evening", earlier), _turn("onward", "Later evening", later)],
            ],
            div(".card")[
                div(".row")[
                    p(".when")[shown.title],
                    action(Do.copy_recap, shown.id, "quiet", aria_label="Copy the recap")["Copy"],
                ],
                div(data_testid="recap")[([p[each], " "] for each in shown.paragraphs)],
            ],
        ]


def _turn(icon: str, label: str, to: Evening | None) -> Node:
    return icon_button(Do.show_evening, icon, label, to and to.id, disabled=not to, data_repeat=True)
