"""The Fight screen."""

from collections.abc import Callable, Collection, Container, Iterator, Sequence

from htpy import Node, div, fragment
from markupsafe import Markup

from morale.creatures.search import Hit
from morale.engine.registry import as_played
from morale.engine.ruleset import RuleSet
from morale.play.fight.aftermath import ending
from morale.play.fight.movement import sent_to
from morale.play.fight.prompts import Prompt, prompts
from morale.play.fight.state import Fight, Group, Side, Verdict
from morale.store.links.address import Address
from morale.store.records.party import follow_fight
from morale.store.records.saves import Save
from morale.web.fight import new as new_fight
from morale.web.fight import view
from morale.web.fight.aftermath import Aftermath, tell_room
from morale.web.fight.casualties import Casualties
from morale.web.fight.check_view import report
from morale.web.fight.checks import Checking
from morale.web.fight.forecasts import Forecasts
from morale.web.fight.group_view import opened
from morale.web.fight.panics import Panics
from morale.web.fight.roster import Roster
from morale.web.fight.row import row
from morale.web.widgets import play_screen
from morale.web.widgets.box import Finding
from morale.web.widgets.form import chip
from morale.web.widgets.parts import AGAIN, own_rules
from morale.web.widgets.party import in_words, keep_party
from morale.web.widgets.play_screen import PlayScreen, find_save
from morale.web.widgets.screen import App, Event, Screen


def open_at(app: App, address: Address) -> Screen:
    if new_fight.in_front(app) and address.path[1:] in ((), ("new",)) and not address.query:
        return new_fight.as_left(app)
    if save := find_save(app, "fight", address, lambda query: new_fight.from_link(app, query)):
        new_fight.set_aside(app)
        return FightScreen(app, save)
    if address.path[1:] and app.finder.used:
        app.finder.clear()  # What is left of the last fight's list.
    return new_fight.as_left(app)


class FightScreen(PlayScreen[Fight], Finding):
    def __init__(self, app: App, save: Save[Fight]) -> None:
        super().__init__(app, save)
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
            yield view.head_count(in_words(self.app, fight))
        if fight.tracker.service:
            waiting = tuple((key, each.name) for key, each in self.roster.waiting().items())
            yield view.followers(waiting, ", ".join(self.roster.absent()))
        if fight.prisoners_killed:
            yield view.prisoners()

    def render(self) -> Node:
        fight, history, reported = self.state, self.save.history, self.checking.reported
        self.work = self.forecasts.want(fight) or self.work
        rows: dict[Side, list[Node]] = {side: [] for side in view.SIDES}
        due: tuple[str, ...] = ()
        for group in fight.groups:
            found = prompts(fight, group)
            due += (group.name(),) * any(each.triggers for each in found)
            rows[group.side].append(self._group(fight, group, found))
        # Once the referee has set this fight's rules, they are as meant.
        off = fight.table == history.start.table and bool(self.app.table.missing(fight.rules, fight.table))
        return div(".split.game.fight", id=f"fight-{self.save.id}")[
            div(".page")[
                play_screen.heading(
                    "fight",
                    self.save.name or fight.summary[0],
                    f"{fight.game} · round {fight.round}",
                    *[("Rooms", f"#/adventure/{room[0]}") for room in [fight.room] if room],
                ),
                off and own_rules(),
                view.side(fight, "foes", rows["foes"]),
                view.side(fight, "party", rows["party"], self._below_the_party(fight)),
                self.box("fight"),
                play_screen.tools("Rules of this fight"),
            ],
            play_screen.dock(
                history,
                report(fight, reported) if reported else self.latest,
                view.beside_latest(due, bool(reported)),
                view.next_round(),
            ),
        ]

    def on_open(self, event: Event) -> None:
        id = int(event.arg)
        self.opened = () if id in self.opened else (id,)
        self.app.focus = f"group-{id}" if self.opened and event.value != AGAIN else ""
        self.checking.on_hide_report(event)

    @property
    def played(self) -> RuleSet:
        return as_played(self.state.rules, self.state.table)

    def up_to_date(self, state: Fight) -> Fight:
        return self.roster.up_to_date(state)

    def _move(self, step: Callable[[], None], said: Callable[[], list[str]]) -> None:
        history = self.save.history
        before, cursor = history.state, history.cursor
        super()._move(step, said)
        self.roster.follow(before, undone=history.cursor < cursor)

    def on_undo(self, event: Event) -> None:
        places = {place for line in self.save.history.latest if (place := sent_to(line))}
        super().on_undo(event)
        if places:
            self.app.say(f"They are also still in {', '.join(places)}. Undo it there too.")

    def changed(self, before: Fight) -> None:
        follow_fight(self.save, before, played=self.said is None)
        keep_party(self.app, before, self.state)
        if before.room and ending(before) != ending(self.state):
            tell_room(self.save)
        if self.said is None:
            self.roster.follow(before)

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
