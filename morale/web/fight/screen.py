"""The Fight screen."""

from collections.abc import Collection, Container, Iterator, Sequence

from htpy import Node, div, fragment
from markupsafe import Markup

from morale.creatures.search import Hit
from morale.engine.registry import as_played
from morale.engine.ruleset import RuleSet
from morale.play import events
from morale.play.campaign import fights
from morale.play.campaign.places import fight_at
from morale.play.campaign.state import id_of
from morale.play.fight.prompts import Prompt, prompts
from morale.play.fight.state import Fight, Group, Side, Verdict
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.fight import new as new_fight
from morale.web.fight import view
from morale.web.fight.aftermath import Aftermath
from morale.web.fight.casualties import Casualties
from morale.web.fight.check_view import report
from morale.web.fight.checks import Checking
from morale.web.fight.forecasts import Forecasts
from morale.web.fight.group_view import opened
from morale.web.fight.panics import Panics
from morale.web.fight.roster import Roster
from morale.web.fight.row import row
from morale.web.widgets.box import Finding
from morale.web.widgets.form import chip
from morale.web.widgets.parts import AGAIN, TO_PLAY, Ui, action, own_rules
from morale.web.widgets.play_screen import PlayScreen, find
from morale.web.widgets.screen import App, Event, Screen


def open_at(app: App, address: Address) -> Screen:
    if new_fight.in_front(app) and address.path[1:] in ((), ("new",)) and not address.query:
        return new_fight.as_left(app)
    if found := find(app, "fight", address, lambda query: new_fight.from_link(app, query)):
        new_fight.set_aside(app)
        return FightScreen(app, *found)
    if address.path[1:] and app.finder.used:
        app.finder.clear()  # What is left of the last fight's list.
    return new_fight.as_left(app)


class FightScreen(PlayScreen[Fight], Finding):
    def __init__(self, app: App, campaign: StoredCampaign, key: str) -> None:
        super().__init__(app, campaign, key)
        _ = self.state.tracker  # Refuses a game that this release does not have.
        self.roster, self.checking, self.forecasts = Roster(self), Checking(self), Forecasts()
        self.parts = (self.roster, Casualties(self), self.checking, Panics(self), Aftermath(self))
        self.opened: Container[int] = ()
        self.card_options: dict[str, str] = {}

    def _group(self, fight: Fight, group: Group, found: list[Prompt]) -> Node:
        first, is_open = next((each for each in found if each.triggers), None), group.id in self.opened
        second = first and self.checking.second_die(first)
        body = (
            Markup(fragment[opened(fight, group, found, second, self.forecasts.view(group))])
            if is_open
            else None
        )
        return view.group(
            group.id, first, self.forecasts.chance(group), row(fight, group, found, is_open), body
        )

    def _below_the_party(self, fight: Fight) -> Iterator[Node]:
        if not any(group.spec.role == "players" for group in fight.groups):
            yield view.head_count(fights.party_in_words(self.campaign, fight))
        if fight.tracker.service and not self.campaign.settings.guest:
            waiting = tuple((key, each.title) for key, each in fights.waiting(self.campaign, fight).items())
            yield view.followers(waiting, ", ".join(fights.absent(self.campaign, fight)), self.campaign.id)
        if fight.prisoners_killed:
            yield view.prisoners()

    def render(self) -> Node:
        fight, reported = self.state, self.checking.reported
        self.work = self.forecasts.want(fight) or self.work
        rows: dict[Side, list[Node]] = {side: [] for side in view.SIDES}
        due: tuple[str, ...] = ()
        for group in fight.groups:
            found = prompts(fight, group)
            if any(each.triggers for each in found):
                due += (group.name(),)
            rows[group.side].append(self._group(fight, group, found))
        off = not fight.ruled and bool(self.table.missing(fight.rules, fight.table))
        return div(".split.game.fight", id=f"fight-{id_of(self.key)}")[
            div(".page")[
                self.bar(
                    f"{fight.game} · round {fight.round}",
                    ("Rooms", f"#/adventure/{fight.adventure}") if fight.adventure else TO_PLAY,
                ),
                off and own_rules(),
                view.side(fight, "foes", rows["foes"]),
                view.side(fight, "party", rows["party"], *self._below_the_party(fight)),
                self.box("fight"),
            ],
            self.dock(
                report(fight, reported) if reported else self.latest,
                view.beside_latest(due, bool(reported)),
                view.next_round(),
            ),
        ]

    def menu(self) -> list[Node]:
        return [action(Ui.table)["Rules of this fight"]]

    def on_open(self, event: Event) -> None:
        id = int(event.arg)
        self.opened = () if id in self.opened else (id,)
        self.app.focus = f"group-{id}" if self.opened and event.value != AGAIN else ""
        self.checking.on_hide_report(event)

    @property
    def played(self) -> RuleSet:
        return as_played(self.state.rules, self.state.table)

    @property
    def state(self) -> Fight:
        return fight_at(self.campaign, self.key)

    def play(self, event: events.Event[Fight]) -> None:
        fights.play(self.campaign, self.key, event)

    def for_a_link(self) -> Fight:
        from morale.play.campaign.copies import alone

        return alone(self.state)

    def take(self, hit: Hit) -> None:
        self.app.sheet = sheet = self.roster.adding("foes")
        sheet.take(hit)

    def progress(self) -> tuple[Collection[int], int]:
        return self.roster.adding("foes").progress()

    def _show(self, results: Sequence[Verdict]) -> None:
        from morale.web.fight.card import fight_card
        from morale.web.widgets.share import PlayerLink

        self.app.sheet = sheet = PlayerLink(
            self.app,
            lambda chosen: fight_card(self.state, results, vague=chosen.get("vague") == "1"),
            lambda chosen: chip("vague", "Vague numbers", chosen.get("vague") == "1", "“about a dozen”"),
        )
        sheet.chosen = self.card_options

    def on_show_players(self, event: Event) -> None:
        self._show(())

    def on_show_results(self, event: Event) -> None:
        self._show(self.checking.reported)
