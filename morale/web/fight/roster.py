"""Who is in a fight, and under what rules."""

from collections.abc import Callable
from typing import Annotated

from htpy import Node, div, p

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Number, is_shown
from morale.core.inputs import Inputs
from morale.creatures.creature import MOST_CREATURES
from morale.engine.registry import rule_set
from morale.play.fight.options import Options, offered
from morale.play.fight.prompts import side_scene, suggested_tide
from morale.play.fight.roster import Edit, Join, Remove, SetTable, Tide, editing, told_apart
from morale.play.fight.state import OTHER, Fight, Group, Side, Spec
from morale.play.party.followers import Follower
from morale.play.party.history import Muster, as_group, following
from morale.store.records.followers import follow_step, followers, today
from morale.store.records.saves import is_foreign
from morale.web.fight import Do
from morale.web.fight.group_sheet import GroupSheet
from morale.web.fight.part import FightPart
from morale.web.fight.view import SIDES
from morale.web.widgets.form import control
from morale.web.widgets.parts import Ui, action
from morale.web.widgets.party import PLAYERS, last_party
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import App, Event
from morale.web.widgets.sheets import Ask, FormSheet, Menu


class TableSheet(FormSheet):
    title = "Rules of this fight"

    def __init__(self, app: App, fight: Fight, then: Callable[[SetTable], None]) -> None:
        self.rules, self.then = rule_set(fight.rules), then
        fields = self.rules.table_fields | offered(fight.tracker)
        super().__init__(app, fields, dict(fight.table + fight.options), new=False)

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


class HeadCount(Inputs):
    count: Annotated[int, Number("How many", 0, MOST_CREATURES, section=CREATURE)] = 0


class Roster(FightPart):
    def __init__(self, screen: PlayScreen[Fight]) -> None:
        super().__init__(screen)
        self.on_storage(Event(Ui.storage))

    def on_storage(self, event: Event) -> None:
        save = self.screen.save
        self.roster = followers(self.app.shelf, save.history.state.rules)
        self.kept = {key: as_group(key, each) for key, each in self.roster.items()}
        own = self.roster and not is_foreign(self.app.shelf, save.key)
        self.serving = {key for key, each in self.roster.items() if each.serving}
        # Whose wounds in this fight are those of their records.
        self.sharing = self.serving if own else set()

    def follow(self, before: Fight, *, undone: bool = False) -> None:
        if follow_step(self.screen.save, before, undone=undone):
            self.on_storage(Event(Ui.storage))

    def _following(self, rules: str, group: Group) -> Group:
        if (key := group.spec.follower) not in self.kept:
            return group
        wounds = key in self.sharing and not ((group.damage or group.wound) and self.roster[key].untold)
        return following(rules, group, self.kept[key], wounds=wounds)

    def up_to_date(self, fight: Fight) -> Fight:
        """Followers as their records have them, and named modifiers as they are saved now."""
        for old in fight.groups:
            group = self._following(fight.rules, old)
            values = dict(group.spec.values)
            if (ticked := values.get("house")) and (
                now := self.app.table.current(fight.rules, ticked)
            ) != ticked:
                written = tuple(pair for pair in (values | {"house": now}).items() if pair[1])
                group = group._replace(spec=group.spec._replace(values=written))
            if group != old:
                fight = fight.with_group(group)
        return told_apart(fight)

    def waiting(self) -> dict[str, Follower]:
        present = {group.spec.follower for group in self.state.groups}
        return {key: follower for key, follower in self.roster.items() if key in self.serving - present}

    def absent(self) -> list[str]:
        """Those who ran or surrendered in another of today's fights, and so did not come to this one."""
        present = {group.spec.follower for group in self.state.groups}
        return [
            each.name
            for key, each in self.roster.items()
            if key not in self.serving | present
            for last in each.history[-1:]
            if last.kind in ("ran", "surrendered") and last.date == today()
        ]

    def _join(self, side: Side, specs: tuple[Spec, ...]) -> None:
        self.do(Join(side, specs))

    def adding(self, side: Side) -> GroupSheet:
        return GroupSheet(self.app, self.state, side, None, lambda specs: self._join(side, specs))

    def on_add(self, event: Event) -> None:
        self.app.sheet = self.adding("party" if event.arg == "party" else "foes")

    def on_take_all(self, event: Event) -> None:
        self.adding("foes").on_take_all(event)

    def on_chief(self, event: Event) -> None:
        group, _ = self.who(event)
        self.do(Edit(group.id, group.spec._replace(chief=not group.spec.chief)))

    def on_ask_tide(self, event: Event) -> None:
        side: Side = "party" if event.arg == "party" else "foes"
        fight, winners = self.state, {"winning": side, "even": "", "losing": OTHER[side]}
        choices = (
            action(Do.tide, winner, aria_pressed=str(tide == fight.tide(side)).lower())[tide.capitalize()]
            for tide, winner in winners.items()
        )
        seen = side_scene(fight, side)
        why = f"{seen.side.lost} of {seen.side.total} are out, against {seen.enemy.lost} of the other side"
        content = [p[f"By the losses: {suggested_tide(fight, side)}. {why}."], div(".buttons")[choices]]
        self.app.sheet = Menu(self.app, f"{SIDES[side]}: tide of battle", content)

    def on_tide(self, event: Event) -> None:
        if (winning := next((side for side in SIDES if side == event.arg), None)) != self.state.winning:
            self.do(Tide(winning))
        self.app.sheet = None

    def on_same_party(self, event: Event) -> None:
        for joining in last_party(self.app, self.state):
            self.do(joining)

    def on_table(self, event: Event) -> None:
        fight = self.state
        self.app.sheet = TableSheet(self.app, fight, self.do)

    def on_own_rules(self, event: Event) -> None:
        fight = self.state
        values = dict(fight.table) | self.app.table.missing(fight.rules, fight.table)
        self.do(SetTable(rule_set(fight.rules).situation.of(values).table_values(), fight.options))

    def on_players(self, event: Event) -> None:
        self._join("party", (Spec(PLAYERS, int(event.value), "players"),))

    def on_join(self, event: Event) -> None:
        if joining := tuple(self.kept[key] for key in self.waiting() if event.arg in ("", key)):
            self.do(Muster(joining))

    def on_edit(self, event: Event) -> None:
        group, _ = self.who(event)

        def save(spec: Spec) -> None:
            if spec != (kept := self._following(self.state.rules, group._replace(spec=spec)).spec):
                raise MoraleError(
                    f"{kept.name}’s name, score and hit points are kept under Followers. Change them there."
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
        self.do(Remove(int(event.arg)))
        self.app.sheet = None
