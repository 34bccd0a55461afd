"""The state of a version 1 fight, and its events by name."""

from morale.store.migrations.version1.fight import casualties, checks, panics, roster
from morale.store.migrations.version1.fight.state import Fight

STATE = Fight
EVENTS = {
    "join": roster.Join,
    "edit": roster.Edit,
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
    "next_round": panics.NextRound,
}
