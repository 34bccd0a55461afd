"""The Fight screen."""

from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from htpy import Node, div, fragment
from markupsafe import Markup

from morale.play import events
from morale.play.campaign import fights
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import id_of
from morale.play.fight.aftermath import ending, in_flight
from morale.play.fight.prompts import Prompt, prompts
from morale.play.fight.state import Fight, Group, Side, Verdict
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.fight import new as new_fight
from morale.web.fight import pasted, view
from morale.web.fight.aftermath import Aftermath
from morale.web.fight.casualties import Casualties
from morale.web.fight.check_view import report
from morale.web.fight.checks import Checking
from morale.web.fight.forecasts import Forecasts
from morale.web.fight.group_menu import DiceSheet, GroupMenu, RowSheet, rolls_own_dice
from morale.web.fight.group_view import opened
from morale.web.fight.panics import Panics
from morale.web.fight.pips import has_room, pips, shows_pips
from morale.web.fight.roster import Roster
from morale.web.fight.row import row
from morale.web.widgets.form import chip
from morale.web.widgets.parts import AGAIN, TO_PLAY, Ui, action, own_rules
from morale.web.widgets.play_screen import PlayScreen, find
from morale.web.widgets.screen import App, Event, Screen

if TYPE_CHECKING:
    from morale.store.links.card import Card
    from morale.web.fight.latest import LatestResults


def open_at(app: App, address: Address) -> Screen:
    if new_fight.in_front(app) and address.path[1:] in ((), ("new",)) and not address.query:
        return new_fight.as_left(app)
    if found := find(app, "fight", address, lambda query: new_fight.from_link(app, query)):
        new_fight.set_aside(app)
        return FightScreen(app, *found)
    return new_fight.as_left(app)


class FightScreen(PlayScreen[Fight]):
    def __init__(self, app: App, campaign: StoredCampaign, key: str) -> None:
        super().__init__(app, campaign, key)
        _ = self.state.tracker  # Refuses a game that this release does not have.
        self.roster, self.checking, self.forecasts = Roster(self), Checking(self), Forecasts()
        self.parts = (self.roster, Casualties(self), self.checking, Panics(self), Aftermath(self))
        self.opened: Container[int] = ()
        self._seen_results: LatestResults | None = None

    def _group(self, fight: Fight, group: Group, found: list[Prompt], roomy: bool) -> Node:
        first, is_open = next((each for each in found if each.triggers), None), group.id in self.opened
        with_pips = roomy and shows_pips(group)
        body = None
        if is_open:
            second = first and self.checking.second_die(first)
            forecast, own_dice = self.forecasts.view(group), rolls_own_dice(self.app)
            folded_away = pips(group) if len(group.members) > 1 and not with_pips else None
            body = opened(fight, group, found, forecast, folded_away, own_dice=own_dice, second=second)
        return view.group(
            group.id,
            first,
            self.forecasts.chance(group),
            row(fight, group, found, is_open),
            pips(group) if with_pips else None,
            Markup(fragment[body]) if body else None,
        )

    def _below_the_party(self, fight: Fight) -> Iterator[Node]:
        has_followers = fight.tracker.service and not self.campaign.settings.guest
        others = fights.elsewhere(self.campaign, self.key) if has_followers else None
        if not any(group.spec.role == "players" for group in fight.groups):
            yield view.head_count(fights.party_in_words(self.campaign, others.waiting if others else {}))
        if others:
            yield view.followers(others)
        if fight.prisoners_killed:
            yield view.prisoners()

    def _onward(self, fight: Fight, *, due: bool) -> Node:
        """It stands out unless a check is due, or runaways wait to be sent on."""
        over = any(group.side == "foes" for group in fight.groups) and bool(ending(fight))
        panicking = any(not each.over for group in fight.groups for each in group.panics)
        rooms = f"#/adventure/{fight.adventure}" if over and fight.adventure and not panicking else ""
        return view.onward(not due and not (over and in_flight(fight, "foes")), rooms)

    def render(self) -> Node:
        fight, reported = self.state, self.checking.reported
        roomy = has_room(fight)
        self.work = self.forecasts.want(fight) or self.work
        rows: dict[Side, list[Node]] = {side: [] for side in view.SIDES}
        due: tuple[str, ...] = ()
        for group in fight.groups:
            found = prompts(fight, group)
            if any(each.triggers for each in found):
                due += (group.name(),)
            rows[group.side].append(self._group(fight, group, found, roomy))
        off = not fight.ruled and bool(self.table.missing(fight.rules, fight.table))
        return div(class_=["split game fight", not roomy and "crowded"], id=f"fight-{id_of(self.key)}")[
            div(".page")[
                self.bar(
                    f"{fight.game} · round {fight.round}",
                    ("Rooms", f"#/adventure/{fight.adventure}") if fight.adventure else TO_PLAY,
                ),
                off and own_rules(),
                view.side(
                    fight, "foes", rows["foes"], pasted.is_for(self.app, self.key) and view.rest_of_the_list()
                ),
                view.side(fight, "party", rows["party"], *self._below_the_party(fight)),
            ],
            self.dock(
                report(fight, reported) if reported else self.latest,
                view.beside_latest(due, bool(reported)),
                self._onward(fight, due=bool(due)),
            ),
        ]

    def menu(self) -> list[Node]:
        return [action(Ui.table)["Rules of this fight"]]

    def on_open(self, event: Event) -> None:
        id = int(event.arg)
        self.opened = () if id in self.opened else (id,)
        self.app.focus = f"group-{id}" if self.opened and event.value != AGAIN else ""
        self.checking.on_hide_report(event)

    def on_group_menu(self, event: Event) -> None:
        self.app.sheet = GroupMenu(self.checking, self.state.group(int(event.arg)), self.forecasts)

    def on_ask_dice(self, event: Event) -> None:
        self.app.sheet = DiceSheet(self.checking, self.state.group(int(event.arg)))

    @property
    def state(self) -> Fight:
        return fight_at(self.campaign, self.key)

    def play(self, event: events.Event[Fight]) -> None:
        fights.play(self.campaign, self.key, event)
        if isinstance(self.app.sheet, RowSheet) and not self.app.sheet.outlasts_a_step:
            self.app.sheet = None

    def for_a_link(self) -> Fight:
        from morale.play.campaign.copies import alone

        return alone(self.state)

    def _show(self, results: Sequence[Verdict]) -> None:
        from morale.web.fight.card import fight_card
        from morale.web.widgets.share import PlayerLink

        self.app.sheet = PlayerLink(
            self.app,
            lambda chosen: fight_card(self.state, results, vague=chosen.get("vague") == "1"),
            lambda chosen: chip("vague", "Vague numbers", chosen.get("vague") == "1", "“about a dozen”"),
            subject=self.key,
            remembered={"vague": "vague"},
        )

    def live_card(self) -> "Card":
        from morale.web.fight.card import window_card
        from morale.web.fight.latest import LatestResults

        fight, vague = self.state, self.app.choices.get("vague") == "1"
        self._seen_results = self._seen_results or LatestResults()
        return window_card(fight, *self._seen_results.of(fight), vague=vague)

    def on_show_players(self, event: Event) -> None:
        self._show(())

    def on_show_results(self, event: Event) -> None:
        self._show(self.checking.reported)
