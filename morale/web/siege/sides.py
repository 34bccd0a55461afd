"""A side of a siege: its modifiers and its units."""

from collections.abc import Mapping
from functools import lru_cache

from htpy import Node, b, div, h2, li, p, section, small, span, ul

from morale.core.check import Check, Term
from morale.core.wording import percent
from morale.play.campaign.state import Label
from morale.play.siege import troops
from morale.play.siege.checks import able, can_rally, owed, unit_check
from morale.play.siege.events import verdict
from morale.play.siege.state import ORDERS, Side, Siege, Unit
from morale.play.siege.timeline import side_check, today
from morale.web.siege import Do
from morale.web.widgets.odds import modifier_rows
from morale.web.widgets.parts import action, effect, icon_button, kept


@lru_cache(maxsize=256)
def _chance(check: Check, limit: int) -> str:
    return percent(check._replace(working=(Term("", limit),)).hold_chance)


def side_card(siege: Siege, side: Side) -> Node:
    phase = today(siege)
    checks = {thirsts: side_check(phase, siege.day, side, thirsts) for thirsts in (False, side == "defender")}
    modifiers = {thirsts: check.modifier for thirsts, check in checks.items()}
    main, bare = checks[side == "defender"], checks[False]._replace(modifiers=())
    units = [unit for unit in siege.units if unit.side == side]
    here = {unit.id: unit for unit in units if troops.in_the_field(siege, unit)}

    def row(unit: Unit) -> Node:
        rating, count = unit.rating_on(siege.day), troops.count(siege, unit)
        score = rating + modifiers[unit.thirsts] + (troops.LOSS_TERMS[count.losses].value if count else 0)
        late = owed(siege, unit) not in (None, siege.day)
        return _unit(
            unit._replace(moves=(), last=unit.last if unit.last and unit.last.day == siege.day else None),
            _figures(
                rating,
                score,
                percent(unit_check(siege, unit).hold_chance) if late else _chance(bare, score),
                count,
                unit.present(siege.day),
            ),
            _notes(unit, count),
            unit.id in here,
            unit.id in rallying,
        )

    rallying = {id for id, unit in here.items() if unit.order != "good" and can_rally(siege, unit)}
    return section(".card", id=f"{side}s", tabindex="-1")[
        _modifiers(side, main),
        ul(".plain.units")[_joined(*map(row, units))],
        len(here) > 1
        and _for_all(side, any(unit.order != "routed" for unit in here.values()), bool(rallying)),
    ]


@kept
def _joined(*rows: Node) -> Node:
    return rows


@kept
def _modifiers(side: Side, check: Check) -> Node:
    total = span(data_testid="modifier", data_value=str(check.modifier))[
        effect(check.modifier, check.method) or small["no modifier"]
    ]
    return [
        div(".row.side-title")[
            h2[f"{side.capitalize()}s"],
            total,
            icon_button(Do.side_menu, "menu", f"More for the {side}s", side),
        ],
        check.modifiers and ul(".working")[modifier_rows(check)],
    ]


@kept
def _figures(rating: int, score: int, chance: str, count: troops.Count | None, present: bool) -> Node:
    """The hooks are there for every unit. One whose heads are not counted has a blank strength."""
    heads, odds = "", f"Rating {rating} · holds\u00a0{chance}"
    if not present or (count and not count.heads):
        odds = "No one left" if present else "Not here on this day"
    elif count:
        heads = (
            f"{count.heads:,} {'strong' if count.heads == count.strength else f'of {count.strength:,}'} · "
        )
        odds = f"morale\u00a0{str(score).replace('-', '−')} · holds\u00a0{chance}"
    return [
        span(data_testid="strength", data_value=str(count.heads) if count else "")[heads],
        span(data_testid="unit-score", data_value=str(score))[odds],
    ]


def _notes(unit: Unit, count: troops.Count | None) -> str:
    """What its morale is made of, besides its side's modifiers."""
    if count and not count.heads:
        return ""
    notes = [
        f"Rating {unit.rating}, converted from {unit.converted}" if unit.converted else "",
        troops.toll(count) if count else "",
        "the party’s company" if unit.company else "",
    ]
    words = " · ".join(filter(None, notes))
    return words[:1].upper() + words[1:]


@kept
def _unit(unit: Unit, figures: Node, notes: str, present: bool, rally: bool) -> Node:
    last = unit.last
    return li(id=f"unit-{unit.id}")[
        div(".row")[
            action(Do.unit, unit.id, "unit")[
                b[unit.name],
                " ",
                unit.order != "good" and span(class_=f"order {unit.order}")[ORDERS[unit.order]],
                small[figures, present and unit.immune and " · no thirst"],
            ],
            rally and action(Do.rally, unit.id, "quiet", aria_label=f"Rally {unit.name}")["Rally"],
            present
            and unit.order != "routed"
            and action(Do.check, unit.id, "quiet", aria_label=f"Roll for {unit.name}")["Roll"],
        ],
        notes and p(".aside")[notes],
        last
        and p(class_=["rolled", "helps" if last.held else "hurts"])[
            b(data_testid="outcome", data_value="holds" if last.held else "breaks")[
                verdict(last).capitalize()
            ],
            f": {last.sums.partition(':')[0]}",
        ],
    ]


@kept
def _for_all(side: Side, can_check: bool, can_rally: bool) -> Node:
    return div(".buttons")[
        action(Do.check, side, disabled=not can_check)["Roll for all"],
        action(Do.rally, side, disabled=not can_rally)["Rally all"],
    ]


def side_menu(siege: Siege, side: Side, companies: Mapping[str, Label]) -> Node:
    rolls = able(siege, side, rally=False) or able(siege, side, rally=True)
    return div(".menu")[
        action(Do.add_unit, side)["Add units"],
        (
            action(Do.enlist, f"{side} {key}")[
                f"Add {each.title}", small[f"The party’s company, {each.heads:,} strong"]
            ]
            for key, each in companies.items()
        ),
        siege.counts_heads
        and action(Do.record, "strength")[
            "Reinforcements or losses", small["Fresh troops, desertion, sickness"]
        ],
        bool(rolls) and action(Do.my_dice, side)["My dice", small["Type the totals of real dice"]],
    ]
