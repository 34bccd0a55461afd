"""The Siege screen."""

from collections.abc import Callable

from htpy import Node, a, b, details, div, h2, input, label, li, p, section, small, span, summary, ul

from morale.core.fields import Choice, Switch, worth
from morale.core.inputs import Values
from morale.core.wording import percent, plural, signed
from morale.play.siege import checks, timeline
from morale.play.siege.facts import FACTS
from morale.play.siege.outlook import Outlook, outlook
from morale.play.siege.state import SIDES, Siege, Unit
from morale.rules import siege as rules
from morale.web.siege import Do
from morale.web.siege.chart import chart
from morale.web.siege.projection import average
from morale.web.siege.sides import side_card
from morale.web.widgets.form import chip, controls
from morale.web.widgets.parts import action, kept

HUNGER_BANDS = ", ".join(f"{signed(value)} from {days}" for days, value in rules.HUNGER[1:])
WHICH_RULES = "In any game, a siege rolls 2d10 at or under morale, as in AD&D 2nd edition."


def screen(
    id: str, bar: Node, siege: Siege, dock: Callable[[None, Node, Node], Node], *, charts_heads: bool
) -> Node:
    phase, ahead = timeline.today(siege), outlook(siege)
    due = [(day, unit) for unit in siege.units if (day := checks.owed(siege, unit)) is not None]
    causes = _causes(siege, due)
    yields = ahead.now.yields and not siege.player_commands
    return div(".split.game", id=f"siege-{id}")[
        div(".page")[
            bar,
            _clock(siege.day, timeline.next_change(siege)),
            _due(siege, due, causes) if due else None,
            _hunger(phase.without("food", siege.day)) if timeline.hunger_unanswered(siege) else None,
            _surrender(ahead) if yields else None,
            _routed() if checks.all_routed(siege) else None,
            siege.counts_heads and _clashes(),
            chart(siege, ahead, heads=charts_heads),
            _stores(
                store(phase.water, siege.day),
                store(phase.food, siege.day),
                _hunger_button(phase) if phase.without("food", siege.day) else "",
            ),
            _facts(phase.facts_on(siege.day), siege.player_commands, siege.counts_heads),
            [side_card(siege, side) for side in SIDES],
            _which_rules(),
        ],
        dock(None, _urgent(causes) if due else _grave() if yields else None, _next_day(not due)),
    ]


def _clock(day: int, change: int | None) -> Node:
    entry = input(
        id="day",
        value=str(day),
        inputmode="numeric",
        autocomplete="off",
        data_commit=Do.day,
        data_testid="day",
    )
    return section("#clock.card.clock", aria_label="Time")[label(for_="day")["Day"], entry, _jumps(change)]


@kept
def _jumps(change: int | None) -> Node:
    return [
        action(Do.step, 7)["+1 week"],
        action(Do.day, value=str(change), disabled=change is None)[
            "Jump ahead", small["nothing is coming" if change is None else f"to day {change}"]
        ],
    ]


@kept
def _next_day(foremost: bool) -> Node:
    return action(Do.step, 1, "primary" if foremost else "", id="next-day")["Next day"]


@kept
def _which_rules() -> Node:
    return [p(".when")[WHICH_RULES], a(".link-row", href="#/rules/siege")["The siege rules, and our rulings"]]


def _causes(siege: Siege, due: list[tuple[int, Unit]]) -> str:
    found = {cause for day, unit in due for cause in checks.answer(siege, unit, day).causes}
    return " and ".join(sorted(found, reverse=True))


def _due(siege: Siege, due: list[tuple[int, Unit]], causes: str) -> Node:
    first = min(day for day, _ in due)
    later = [str(day) for day in sorted({day for _, unit in due for day in checks.due(siege, unit)})[1:]]
    odds = (f"{unit.name} {percent(checks.unit_check(siege, unit).hold_chance)}" for _, unit in due[:6])
    return section("#due.card.banner", data_testid="due", tabindex="-1")[
        h2[f"Check: {causes}"],
        p[
            f"{plural(sum(day == first for day, _ in due), 'unit')} must check for day {first}, at that day's odds.",
            later and f" More are owed after it, for day {', '.join(later[:12])}. Skipping drops them all.",
        ],
        p(".aside")[f"Chance to hold: {', '.join(odds)}{', and so on' if due[6:] else ''}."],
        div(".buttons")[
            action(Do.wave_off)["Skip check"],
            action(Do.my_dice, "due")["My dice"],
            action(Do.check, "due", "primary", data_testid="roll")["Roll"],
        ],
    ]


@kept
def _urgent(causes: str) -> Node:
    return div("#urgent.urgent")[
        p["A thirst check is due" if causes == "thirst" else "A check is due"],
        action(Do.check, "due")["Roll it"],
    ]


@kept
def _grave() -> Node:
    return div("#urgent.urgent.grave")[action(Do.show, "surrender", "quiet")["The garrison would yield"]]


@kept
def _routed() -> Node:
    return section("#routed.card.banner.grave")[
        h2["Every defender is routed"],
        p["The rules still count them in the average. Whether anyone holds the walls is your call."],
    ]


def _hunger(days: int) -> Node:
    return section("#hunger.card.banner")[
        h2[f"No food for {days} days"],
        p[
            "The rules we have give no penalty for hunger. Our own ruling, by days without food: ",
            f"{HUNGER_BANDS}.",
        ],
        div(".choices")[
            action(Do.record, "hunger")["Set a hunger penalty"], action(Do.hunger_ruling)["Use our ruling"]
        ],
    ]


def _surrender(ahead: Outlook) -> Node:
    now = ahead.now
    why = f"and a commander yields at {rules.YIELDS_AT} or less"
    if now.defender and now.defender > rules.YIELDS_AT:
        why = f"{rules.YIELDS_BELOW} or more below the attackers' {average(now.attacker)}"
    return section("#surrender.card.banner.grave")[
        h2["The commander would surrender"],
        p[f"The garrison's average morale is {average(now.defender)}, {why}. Whether they do is your call."],
    ]


def store(out: int | None, day: int) -> str:
    if out is None:
        return "not counted"
    return f"{plural(out - day, 'day')} left" if out > day else f"none for {plural(day - out + 1, 'day')}"


@kept
def _clashes() -> Node:
    return section("#clashes.choices", aria_label="Fighting")[
        action(Do.record, "assault", data_testid="assault")["+ Assault"],
        action(Do.record, "sortie")["+ Sortie"],
    ]


def _hunger_button(phase: timeline.Phase) -> str:
    if phase.hunger_ruled:
        return "Replace our hunger ruling"
    return "" if phase.hunger is None else f"Change the hunger penalty ({signed(phase.hunger)})"


@kept
def _stores(water: str, food: str, hunger: str) -> Node:
    return section("#stores.choices.two-lines", aria_label="The garrison’s stores")[
        action(Do.record, "water")["Water", small[water]],
        action(Do.record, "food")["Food", small[food]],
        hunger and action(Do.record, "hunger", "span")[hunger],
    ]


@kept
def _facts(facts: Values, player_commands: bool, counts_heads: bool) -> Node:
    """Where heads are counted, a sortie has its button beside the assault's."""
    views = [timeline.situation(facts, side, 0, 0) for side in SIDES]
    switches = [f for f in FACTS.values() if isinstance(f, Switch) and not f.name.startswith("sortie")]
    chips = (
        chip(
            field.name,
            field.label,
            getattr(views[0], field.name),
            ", ".join(f"{v.side}s {signed(n)}" for v in views if (n := worth(field.modifier, v))),
        )
        for field in switches
    )
    return details("#facts.card.fold.nested")[
        summary[f"{'Troops' if counts_heads else 'Sorties'}, weather, relief, magic"],
        div(".choices")[
            action(Do.record, "strength")["+ Troops join or go"]
            if counts_heads
            else action(Do.record, "sortie")["+ Sortie"],
            action(Do.record, "modifier")["+ Your modifier"],
        ],
        p(".aside")["What you tick holds from today on."],
        div(".stack", data_edit=Do.fact)[
            div(".chips")[chips],
            controls(views[0], {}, scope="fact", fields=[f for f in FACTS.values() if isinstance(f, Choice)]),
            p(".aside")["Cannon and relief show the defenders' modifier. The attackers' is the opposite."],
        ],
        div(data_edit=Do.command)[
            chip("player", "A player commands the garrison", player_commands, "no surrender warning")
        ],
    ]


def entries(siege: Siege) -> Node:
    return ul(".card.plain.padded")[
        (
            li(".row")[
                span[b[f"Day {entry.day}"], " ", siege.describe(entry)],
                action(Do.correct, entry.id, "quiet", aria_label=f"Edit {siege.describe(entry)}")["Edit"],
            ]
            for entry in reversed(siege.entries)
        )
    ]
