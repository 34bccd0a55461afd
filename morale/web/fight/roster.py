"""Who is in a fight, and under what rules."""

from collections.abc import Callable
from typing import Annotated

from htpy import Node, div, p

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Number, is_shown
from morale.core.inputs import Inputs
from morale.creatures.creature import MOST_CREATURES
from morale.engine.registry import rule_set
from morale.play.campaign import fights
from morale.play.campaign.fights import PLAYERS
from morale.play.fight.aftermath import fates
from morale.play.fight.options import Options, offered
from morale.play.fight.problems import table_problem
from morale.play.fight.prompts import side_scene, suggested_tide
from morale.play.fight.roster import Edit, Join, SetTable, Tide, editing
from morale.play.fight.state import OTHER, Fight, Side, Spec
from morale.web.fight import Do, pasted
from morale.web.fight.group_sheet import GroupSheet
from morale.web.fight.part import FightPart
from morale.web.fight.view import SIDES
from morale.web.widgets.form import control
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import App, Event, Screen
from morale.web.widgets.sheets import Ask, FormSheet, Menu

TIDES = {"winning": "Winning", "even": "Neither", "losing": "Losing"}


class TableSheet(FormSheet):
    title = "Rules of this fight"

    def __init__(self, app: App, fight: Fight, then: Callable[[SetTable], None]) -> None:
        self.rules, self.then = rule_set(fight.rules), then
        fields = self.rules.table_fields | offered(fight.tracker)
        super().__init__(app, fields, dict(fight.table + fight.options), new=False)
        self.stale = bool(table_problem(fight))

    @property
    def changed(self) -> bool:
        return super().changed or self.stale

    def body(self) -> Node:
        values, options = self.rules.situation.sift(self.draft)[0], Options.sift(self.draft)[0]
        method = self.rules.assess(values).method
        rows = [
            control(field, options if name in options.fields else values, self.draft, method, "table")
            for name, field in self.fields.items()
            if is_shown(field.needs, options if name in options.fields else values)
        ]
        return [
            rows and div(".card")[rows],
            action(Ui.house_rules, self.rules.id, "wide")["Your named modifiers…"],
        ]

    def save(self) -> None:
        options = tuple(Options.pick(self.draft).written().items())
        self.then(SetTable(self.rules.situation.pick(self.draft).table_values(), options))


class FollowersSheet(Screen):
    """It stays open while any is left to add."""

    title = "Add followers"

    def __init__(self, screen: PlayScreen[Fight]) -> None:
        super().__init__(screen.app)
        self.screen = screen

    def render(self) -> Node:
        waiting = fights.waiting(self.screen.campaign, self.screen.state)
        return [
            len(waiting) > 1 and action(Do.join, style="wide")[f"Add all {len(waiting)}"],
            div(".menu")[(action(Do.join, key)[each.title] for key, each in waiting.items())],
        ]


def _score(fight: Fight, spec: Spec, field: str) -> object:
    return rule_set(fight.rules).situation.fields[field].read(dict(spec.values).get(field))


class HeadCount(Inputs):
    count: Annotated[int, Number("How many", 0, MOST_CREATURES, section=CREATURE)] = 0


class Roster(FightPart):
    def _join(self, side: Side, specs: tuple[Spec, ...]) -> None:
        self.do(Join(side, specs))

    def adding(self, side: Side) -> GroupSheet:
        pasted.drop_unless_for(self.app, self.key)
        return GroupSheet(
            self.app, self.state, side, None, lambda specs: self._join(side, specs), list_for=self.key
        )

    def on_add(self, event: Event) -> None:
        self.app.sheet = self.adding("party" if event.arg == "party" else "foes")

    def on_find(self, event: Event) -> None:
        """Something was pasted on the screen."""
        self.app.sheet = sheet = self.adding("foes")
        sheet.on_find(event)

    def on_chief(self, event: Event) -> None:
        group, _ = self.who(event)
        self.do(Edit(group.id, group.spec._replace(chief=not group.spec.chief)))

    def on_ask_tide(self, event: Event) -> None:
        side: Side = "party" if event.arg == "party" else "foes"
        fight, winners = self.state, {"winning": side, "even": "", "losing": OTHER[side]}
        choices = (
            action(Do.tide, winner, aria_pressed=str(tide == fight.tide(side)).lower())[TIDES[tide]]
            for tide, winner in winners.items()
        )
        seen = side_scene(fight, side)
        why = f"{seen.side.lost} of {seen.side.total} are out, against {seen.enemy.lost} of the other side"
        content = [
            p[f"By the losses: {TIDES[suggested_tide(fight, side)].lower()}. {why}."],
            div(".buttons")[choices],
        ]
        self.app.sheet = Menu(self.app, f"{SIDES[side]}: winning or losing?", content)

    def on_tide(self, event: Event) -> None:
        if (winning := next((side for side in SIDES if side == event.arg), None)) != self.state.winning:
            self.do(Tide(winning))
        self.app.sheet = None

    def on_same_party(self, event: Event) -> None:
        fights.bring_party(self.campaign, self.key)

    def on_table(self, event: Event) -> None:
        fight = self.state
        self.app.sheet = TableSheet(self.app, fight, self.do)

    def on_own_rules(self, event: Event) -> None:
        fight = self.state
        values = dict(fight.table) | self.screen.table.missing(fight.rules, fight.table)
        self.do(SetTable(rule_set(fight.rules).situation.of(values).table_values(), fight.options))

    def on_players(self, event: Event) -> None:
        self._join("party", (Spec(PLAYERS, int(event.value), "players"),))

    def on_join(self, event: Event) -> None:
        followers = [event.arg] if event.arg else fights.waiting(self.campaign, self.state)
        fights.bring_followers(self.campaign, self.key, followers)
        if not fights.waiting(self.campaign, self.state):
            self.app.sheet = None

    def on_ask_followers(self, event: Event) -> None:
        self.app.sheet = FollowersSheet(self.screen)

    def on_edit(self, event: Event) -> None:
        group, _ = self.who(event)

        def save(spec: Spec) -> None:
            service = self.state.tracker.service
            if (
                spec.follower
                and service
                and _score(self.state, spec, service.sets) != _score(self.state, group.spec, service.sets)
            ):
                raise MoraleError(
                    f"{group.spec.name}’s score is worked out under Followers. Change it there."
                )
            self.do(editing(self.state, self.state.group(group.id), spec))

        if group.spec.role == "players":
            draft = {"count": str(len(group.members))}
            recount = lambda head: save(group.spec._replace(count_=head.count))  # noqa: E731
            self.app.sheet = Ask(self.app, PLAYERS, HeadCount, recount, draft, new=False)
        else:
            self.app.sheet = GroupSheet(
                self.app,
                self.state,
                group.side,
                group,
                lambda specs: save(specs[0]),
                adjusting=bool(event.value),
                now=lambda: self.state,
            )

    def on_remove(self, event: Event) -> None:
        group, _ = self.who(event)
        if group.spec.follower and group.standing < len(group.members) and not event.value:
            choices = [
                p[f"In this fight: {fates([group])}. Did that happen?"],
                action(Do.remove, group.id, "wide", value="mistake")["No, it was a mistake"],
                action(Do.remove, group.id, "wide", value="stands")["Yes, it stands"],
            ]
            self.app.sheet = Menu(self.app, f"Remove {group.name()}", choices)
        else:
            fights.remove(self.campaign, self.key, group.id, unharmed=event.value == "mistake")
            self.app.sheet = None
