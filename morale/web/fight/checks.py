"""Calling, rolling and overruling checks."""

from collections.abc import Sequence
from random import Random

from htpy import Node, div, p

from morale.core.check import Result
from morale.core.dice import Dice
from morale.core.errors import MoraleError
from morale.core.fields import Number
from morale.engine.outcomes import FLEE, HOLDS, SURRENDER
from morale.engine.registry import rule_set
from morale.play.campaign.state import Log
from morale.play.fight import checks
from morale.play.fight.problems import problem
from morale.play.fight.prompts import Prompt, due, prompt, served_by
from morale.play.fight.roster import React
from morale.play.fight.state import LEAVES, Group, Verdict
from morale.store.links.quick_check import read_total
from morale.web.fight import Do
from morale.web.fight.part import FightPart
from morale.web.widgets.form import lone
from morale.web.widgets.parts import action
from morale.web.widgets.roll_sheet import ask_reaction
from morale.web.widgets.screen import Event, Screen


class OverruleSheet(Screen):
    title = "Overrule"

    def __init__(self, checking: "Checking", group: Group, member: int | None) -> None:
        super().__init__(checking.app)
        self.checking, self.group, self.member = checking, group, member
        fight, self.took = checking.state, len(checks.checked(group, member))
        possible = {HOLDS.outcome, FLEE.outcome, SURRENDER.outcome}
        if not problem(fight, group):
            possible.update(prompt(fight, group, member).check.odds())
        live = (band for outcome, band in rule_set(fight.rules).outcomes.items() if outcome in possible)
        in_order = sorted(live, key=lambda band: (band.effect, band.start or 0))
        self.bands = [fight.band(band.outcome) for band in in_order]
        self.field = Number("How many", 1, self.took, hint="The rest stand").named("many", self.took)
        self.many = str(self.took)

    def render(self) -> Node:
        return [
            p[f"{self.group.name(self.member)}: what happens instead?"],
            self.took > 1 and div(".card", data_edit=Do.many)[lone(self.field, self.many)],
            [action(Do.overrule, style="wide", value=band.outcome)[band.headline] for band in self.bands],
        ]

    def on_many(self, event: Event) -> None:
        self.many = event.value

    def on_overrule(self, event: Event) -> None:
        many, leaves = self.field.read(self.many), self.checking.state.band(event.value).effect in LEAVES
        if many < self.took and not leaves:
            raise MoraleError("Only running away and surrendering can befall a part of a group.")
        self.checking.do(
            checks.Overrule(self.group.id, self.member, event.value, many if many < self.took else None)
        )
        self.checking.report([(self.group.id, self.member)])
        self.app.sheet = None


class Checking(FightPart):
    # Real dice that await their second die, and whose they are.
    first: tuple[Prompt, Result] | None = None
    # The log at the step that rolled, and who checked in it. Their results are on show until the next step.
    _reported: tuple[Log, Sequence[tuple[int, int | None]]] | None = None

    def report(self, who: Sequence[tuple[int, int | None]]) -> None:
        self._reported = self.campaign.log(self.key), who

    @property
    def reported(self) -> list[Verdict]:
        if not self._reported or self._reported[0] != self.campaign.log(self.key):
            return []
        groups = {group.id: group for group in self.state.groups}
        nerves = (groups[id].nerve(member) for id, member in self._reported[1] if id in groups)
        return [nerve.last for nerve in nerves if nerve.last]

    def second_die(self, owed: Prompt) -> Dice | None:
        then = self.first and self.first[0] == owed and self.first[1].band.then
        return then.dice if then else None

    def _due(self, event: Event) -> list[Prompt]:
        return [each for each in due(self.state) if event.arg in ("", str(each.group))]

    def on_call(self, event: Event) -> None:
        self.do(checks.Call(int(event.arg)))

    def on_react(self, event: Event) -> None:
        group, _ = self.who(event)
        ask_reaction(self.app, self.state, group.name(), lambda met: self.do(React((group.id,), met)))

    def on_hide_report(self, event: Event) -> None:
        self._reported = None

    def _judged(self, first: Prompt, thrown: Result, rng: Random | None) -> list[Verdict]:
        """Where one roll serves a side, each group reads it against its own score."""
        found, second = [], thrown.follow_up
        for each in served_by(self.state, first):
            if (then := each.check.band(thrown.roll).then) and not second:
                second = then.dice.total(then.dice.roll(self.app.rng))
            found.append(
                checks.verdict(self.state, each, each.check.resolve(thrown.roll, thrown.faces, second), rng)
            )
        return found

    def on_roll(self, event: Event) -> None:
        verdicts: list[Verdict] = []
        for each in self._due(event):
            if (each.group, each.member) not in [found[:2] for found in verdicts]:
                verdicts += self._judged(each, each.check.roll(self.app.rng), self.app.rng)
        self._record(verdicts)

    def on_total(self, event: Event) -> None:
        for each in self._due(event)[:1]:
            result = read_total(
                each.check, event.value, self.first[1] if self.first and self.second_die(each) else None
            )
            self.first = (each, result) if result.band.then else None
            if not self.first:
                self._record(self._judged(each, result, None))

    def _record(self, verdicts: list[Verdict]) -> None:
        if verdicts:
            self.do(checks.Checks(tuple(verdicts)))
            self.report([(found.group, found.member) for found in verdicts])

    def on_wave_off(self, event: Event) -> None:
        if waved := tuple((each.member, each.triggers) for each in self._due(event)):
            self.do(checks.WaveOff(int(event.arg), waved))

    def on_to_the_death(self, event: Event) -> None:
        group, member = self.who(event)
        self.do(checks.ToTheDeath(group.id, member))

    def on_ask_overrule(self, event: Event) -> None:
        self.app.sheet = OverruleSheet(self, *self.who(event))
