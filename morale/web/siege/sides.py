"""A side of a siege: its modifiers and its units."""

from functools import lru_cache

from htpy import Node, b, div, h2, li, p, section, small, span, ul

from morale.core.check import Check, Term
from morale.core.wording import percent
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
    here = [unit for unit in units if unit.present(siege.day)]
    rallying = {unit.id for unit in here if unit.order != "good" and can_rally(siege, unit)}
    rows = (
        _unit(
            unit._replace(moves=(), last=unit.last if unit.last and unit.last.day == siege.day else None),
            rating := unit.rating_on(siege.day),
            percent(unit_check(siege, unit).hold_chance)
            if unit.thirsts and owed(siege, unit) not in (None, siege.day)
            else _chance(bare, rating + modifiers[unit.thirsts]),
            unit.present(siege.day),
            unit.id in rallying,
        )
        for unit in units
    )
    return section(".card", id=f"{side}s", tabindex="-1")[
        _modifiers(side, main),
        ul(".plain.units")[_joined(*rows)],
        bool(here[1:]) and _for_all(side, any(unit.order != "routed" for unit in here), bool(rallying)),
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
def _unit(unit: Unit, rating: int, chance: str, present: bool, rally: bool) -> Node:
    facts = [
        f"Rating {rating}",
        f"holds\u00a0{chance}",
        *["no thirst"] * unit.immune,
    ]
    last = unit.last
    return li(id=f"unit-{unit.id}")[
        div(".row")[
            action(Do.unit, unit.id, "unit")[
                b[unit.name],
                " ",
                unit.order != "good" and span(class_=f"order {unit.order}")[ORDERS[unit.order]],
                small[" · ".join(facts) if present else "Not here on this day"],
            ],
            rally and action(Do.rally, unit.id, "quiet", aria_label=f"Rally {unit.name}")["Rally"],
            present
            and unit.order != "routed"
            and action(Do.check, unit.id, "quiet", aria_label=f"Roll for {unit.name}")["Roll"],
        ],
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


def side_menu(siege: Siege, side: Side) -> Node:
    rolls = able(siege, side, rally=False) or able(siege, side, rally=True)
    return div(".menu")[
        action(Do.add_unit, side)["Add units"],
        bool(rolls) and action(Do.my_dice, side)["My dice", small["Type the totals of real dice"]],
    ]
