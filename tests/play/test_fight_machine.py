"""Fights played at random, with whatever the page offers. The app lets through any error but its own."""

import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from morale.engine.registry import fight_rules
from morale.engine.tracker import Wound
from morale.play.campaign.copies import alone
from morale.play.campaign.steps import read_log
from morale.play.fight.checks import CALLED
from morale.play.fight.state import STANDING, Nerve
from morale.store.links.address import read_address
from morale.store.links.play import link_to, read_link
from morale.web.fight.card import fight_card
from tests.effort import runs
from tests.web.referee import Referee

NAME = '<i>"Orc" & é</i>'
TYPED = ["1", "2", "3", "0", "6", "9", "12", "20", "95", "", "-1", "4,2", "half", "lost", "x", NAME]
# Taps that move a fight on are drawn more often than those that only look at it.
WEIGHTS = {"slay": 4, "roll": 4, "creature": 4, "call": 3, "panic_roll": 4, "panic_die": 4, "ask_overrule": 3}
SECRET = ("call", "wave_off", "wound", "to_the_death", "forgive")
randoms = st.randoms(use_true_random=True)


def without_secrets(fight):
    """The same fight to look at: no hidden groups, hit points, scores, dice or pending checks."""

    def plain(nerve):
        last = nerve.last
        return Nerve(last=last and last._replace(roll=0, faces=(), sums="", terms=(), triggers=()))

    groups = (
        group._replace(
            spec=group.spec._replace(values=(), hit_points=(), led=None, flags=(), follower=""),
            nerves=tuple(map(plain, group.nerves)),
            damage=(),
            wound=Wound.NONE,
            panics=tuple(each._replace(rolls=(), since=0) for each in group.panics),
        )
        for group in fight.groups
        if not group.spec.hidden
    )
    return fight._replace(groups=tuple(groups), prisoners_killed=False)


def fired(before, after):
    """The triggers that a step rolled for."""
    old = {nerve.last for group in before.groups for nerve in group.nerves}
    new = [nerve.last for group in after.groups for nerve in group.nerves if nerve.last not in {*old, None}]
    return [
        (last.group, last.member, t.id)
        for last in new
        if not last.overruled
        for t in last.triggers
        if not t.rearmed
    ]


class Fights(RuleBasedStateMachine):
    rules_id = ""

    @initialize(
        count=st.sampled_from([4, 1, 2, 7, 41]),
        switches=st.sets(st.sampled_from(["with_leader", "singly", "hit_points"])),
    )
    def begin(self, count, switches):
        fields = {name: 5 if name == "hit_points" else 1 for name in sorted(switches) if count < 41}
        self.table = table = Referee()
        table.folded = True
        table.start(self.rules_id, name=NAME, count=count, **fields)
        if table.state.tracker.service:
            table.enlist(self.rules_id, name=NAME)
        # Every state that undo and redo must pass through, and where we are among them.
        self.states, self.at = [table.state], 0

    def act(self, action, arg="", value=""):
        table = self.table
        before, card = table.state, fight_card(table.state).link
        refused = table.attempt(action, arg, value)
        if action in ("undo", "redo"):
            self.at += 1 if action == "redo" else -1
        elif len(table.log.done) != self.at:
            assert not refused
            self.at += 1
            self.states[self.at :] = [table.state]
        else:
            assert table.state == before
        assert table.state == self.states[self.at]
        if action in SECRET:
            assert fight_card(table.state).link == card

    def tap_something(self, random):
        controls = self.table.controls()
        actions = sorted({control.action for control in controls} - {"open", "follow_them"})
        (action,) = random.choices(actions, [WEIGHTS.get(action, 1) for action in actions])
        control = random.choice([control for control in controls if control.action == action])
        self.act(action, control.arg, random.choice(TYPED) if control.typed else control.value)

    def open_a_row(self, random):
        if shut := self.table.page.all(".opener[aria-expanded=false]"):
            self.act("open", random.choice(shut).attrs["data-arg"])

    @rule(random=randoms)
    def play(self, random):
        self.open_a_row(random)
        for _ in range(4):
            self.tap_something(random)
            if self.table.app.sheet:
                self.use_the_sheet(random)

    def use_the_sheet(self, random):
        table = self.table
        for _ in range(random.randrange(4) if table.inputs() else 0):
            name = random.choice(table.inputs())
            self.act("many" if name == "many" else "set", name, random.choice(TYPED[:4] * 6 + TYPED))
        if table.offers("submit") and random.random() < 0.8:
            self.act("submit")
        else:
            self.tap_something(random)
        while table.app.sheet:
            self.act("close")

    @rule(random=randoms)
    def roll_as_badly_as_can_be(self, random):
        self.open_a_row(random)
        if calls := [control.arg for control in self.table.controls() if control.action == "call"]:
            self.act("call", random.choice(calls))
        for who in list(self.table.due)[:1]:
            group, member = who if isinstance(who, tuple) else (who, None)
            self.act("total", group, self.table.prompt(group, member).check.dice.totals[-1])

    @rule(random=randoms)
    def bring_up_more(self, random):
        self.act("add", random.choice(["foes", "party"]))
        self.act("set", "count", random.randint(1, 5))
        self.act("set", random.choice(["singly", "hidden", "hit_points", "with_leader"]), "1")
        self.use_the_sheet(random)

    @rule()
    def next_round(self):
        self.act("next_round")

    @rule(steps=st.integers(1, 4))
    def undo_and_redo_restore_exactly(self, steps):
        steps = min(steps, self.at)
        for action in ["undo"] * steps + ["redo"] * steps:
            self.act(action)

    @rule()
    def a_reload_keeps_every_step(self):
        table = self.table
        before = table.log, table.read(read_log, table.campaign, table.key)
        assert table.reload().state == self.states[self.at]
        assert (table.log, table.read(read_log, table.campaign, table.key)) == before

    @invariant()
    def the_link_carries_the_whole_state(self):
        state = alone(self.table.state)
        assert read_link(read_address(str(link_to("fight", state)))) == state

    @invariant()
    def a_trigger_never_fires_twice(self):
        seen = Counter()
        for before, after in pairwise(self.states[: self.at + 1]):
            # A number is free again once its group or creature has been removed.
            sizes = {group.id: len(group.members) for group in after.groups}
            seen = Counter({key: n for key, n in seen.items() if (key[1] or 0) < sizes.get(key[0], 0)})
            if sum(sizes.values()) > sum(len(group.members) for group in before.groups):
                seen.clear()  # Arrivals arm triggers again: see test_trigger_oracle.py.
            seen.update(key for key in fired(before, after) if key[2] != CALLED.id)
            assert set(seen.values()) <= {1}

    @invariant()
    def secrets_never_change_the_player_link(self):
        assert fight_card(self.table.state).link == fight_card(without_secrets(self.table.state)).link

    @invariant()
    def nobody_stands_without_hit_points(self):
        for group in self.table.state.groups:
            for member, _ in () if self.table.state.tracker.stands_at_zero else group.damage:
                assert group.hit_points(member)[0] > 0 or group.status(member) not in STANDING

    @invariant()
    def names_are_never_markup(self):
        assert "<i>" not in json.dumps(self.table.host.regions)

    def teardown(self):
        if hasattr(self, "table"):
            self.table.reload()
            for action in ["undo"] * self.at + ["redo"] * (len(self.states) - 1):
                self.act(action)


@pytest.mark.parametrize("rules", fight_rules())
def test_any_fight_keeps_its_promises(rules):
    run_state_machine_as_test(
        type("Fights", (Fights,), {"rules_id": rules}),
        settings=settings(
            max_examples=runs(2), stateful_step_count=30, suppress_health_check=list(HealthCheck)
        ),
    )
