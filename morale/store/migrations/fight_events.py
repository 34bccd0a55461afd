"""The events of a version 1 fight, by name."""

from typing import Any, NamedTuple

from morale.engine.tracker import Trigger
from morale.play.fight import casualties, checks, panics, roster
from morale.play.fight.state import Fight, Side, Spec
from morale.play.history import Together

# The checks that were due as newcomers arrived. They are worked out afresh.
Owed = tuple[tuple[int, int | None, tuple[Trigger, ...]], ...]


class Join(NamedTuple):
    side: Side
    specs: tuple[Spec, ...]
    owed: Owed = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        return roster.Join(self.side, self.specs).apply(fight)


class Edit(NamedTuple):
    group: int
    spec: Spec
    owed: Owed = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        return roster.Edit(self.group, self.spec).apply(fight)


class NextRound(NamedTuple):
    """It rolled the panic dice that were owed, and one who cowered for want of a way out bolted once there was one."""

    dice: tuple[panics.PanicDice, ...] = ()

    def apply(self, fight: Fight) -> tuple[Fight, list[str]]:
        for group in fight.groups:
            freed = tuple(
                each._replace(doing="")
                if each.doing == "cower"
                and ("panic_roll", "1") in each.rolls
                and not panics.victim(fight, group, each.member).cornered
                else each
                for each in group.panics
            )
            fight = fight.with_group(group._replace(panics=freed))
        return Together((*self.dice, panics.NextRound())).apply(fight)


EVENTS: dict[str, Any] = {
    "join": Join,
    "edit": Edit,
    "remove": roster.Remove,
    "table": roster.SetTable,
    "mark": casualties.Mark,
    "hit_points": casualties.HitPoints,
    "wounded": casualties.Wounded,
    "prisoners": casualties.Prisoners,
    "checks": checks.Checks,
    "overrule": checks.Overrule,
    "call": checks.Call,
    "wave_off": checks.WaveOff,
    "to_the_death": checks.ToTheDeath,
    "panic": panics.PanicDice,
    "next_round": NextRound,
}
