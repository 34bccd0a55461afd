"""Form controls, made from declared fields."""

from collections.abc import Collection, Iterable, Mapping

from htpy import (
    Node,
    button,
    details,
    div,
    fieldset,
    h2,
    input,
    label,
    legend,
    option,
    section,
    select,
    small,
    span,
    summary,
)

from morale.core.check import Method, Term
from morale.core.fields import (
    HOUSE_RULES,
    Choice,
    Count,
    Field,
    Number,
    Numbers,
    Option,
    Section,
    Switch,
    Text,
    is_shown,
    worth,
)
from morale.core.inputs import Inputs
from morale.engine.house import HouseModifiers
from morale.web.widgets.parts import HOUSE, Ui, action, effect, kept

MOST_SEGMENTS = 4
# The options on offer, each with its modifier.
Priced = tuple[tuple[Option, int], ...]


def controls(
    values: Inputs,
    draft: Mapping[str, str],
    method: Method = Method.ADJUST_SCORE,
    *,
    scope: str,
    bad: Collection[str] = (),
    fields: Iterable[Field] | None = None,
    extra: Mapping[Section, Node] = {},
    before_folds: Node = None,
) -> Node:
    """The fields of `values` by section, with text as it was typed. `scope` keeps ids apart.

    With `before_folds`, the open sections come first, then it, and then the folded sections.
    """
    sections: dict[Section, list[Field]] = {}
    for field in values.fields.values() if fields is None else fields:
        if is_shown(field.needs, values):
            sections.setdefault(field.section, []).append(field)
    sections = {part: [] for part in extra if extra[part] and part not in sections} | sections
    parts: list[tuple[bool, Node]] = []
    for number, (part, members) in enumerate(sections.items()):
        switches = [field for field in members if isinstance(field, Switch)]
        rows = [field for field in members if field not in switches]
        body: list[Node] = [control(field, values, draft, method, scope, field.name in bad) for field in rows]
        chips = [control(field, values, draft, method, scope, field.name in bad) for field in switches]
        # Chips come before the rows that were declared after them.
        at = sum(members.index(row) < members.index(switches[0]) for row in rows) if switches else 0
        body.insert(at, chips and div(".field")[div(".chips")[chips]])
        # The picker already shows an edition.
        counted = (field for field in members if part == HOUSE_RULES or not field.table)
        changed = sum(getattr(values, field.name) != field.default for field in counted)
        parts.append(
            (part.folded, _section(part, f"{scope}-section-{number}", changed, [body, extra.get(part)]))
        )
    if before_folds is not None:
        parts = sorted([*parts, (False, before_folds)], key=lambda each: each[0])
    return [node for _, node in parts]


def _section(part: Section, id: str, changed: int, body: Node) -> Node:
    if part.folded:
        count = span(".count")[f"{changed} set"] if changed else None
        return details(".card.fold", id=id)[summary[part.title, count], body]
    return section(".card", id=id)[part.title and h2[part.title], body]


def control(
    field: Field, values: Inputs, draft: Mapping[str, str], method: Method, scope: str, bad: bool = False
) -> Node:
    value, id = getattr(values, field.name), f"{scope}-{field.name}"
    if isinstance(field, Switch):
        return _chip(field, id, value, worth(field.modifier, values), method)
    if isinstance(field, Choice):
        modifiers = tuple(
            (each, worth(each.modifier, values))
            for each in field.options.values()
            if is_shown(each.needs, values)
        )
        many = len(field.options) > MOST_SEGMENTS or field.default is None
        return (_menu if many else _segments)(field, id, None if bad else value, modifiers, method)
    if isinstance(field, HouseModifiers):
        return _house_button(scope)  # Only a check shows this field, and its scope is its rule set.
    text = draft.get(field.name, field.write(value))
    if isinstance(field, Number) and not isinstance(field, Numbers):
        return _stepper(field, id, text, bad, field.term(value, values).value, method)
    return _line(field, id, text, bad)


@kept
def chip(name: str, text: str, on: bool, hint: str = "") -> Node:
    """A switch that is no declared field."""
    return label(".chip")[input(type="checkbox", name=name, checked=on), span[text], hint and small[hint]]


def lone(field: Field, text: str) -> Node:
    """A number or a line that is no part of a check."""
    id = f"lone-{field.name}"
    if isinstance(field, Number):
        return _stepper(field, id, text, False, 0, Method.ADJUST_SCORE)
    return _line(field, id, text, False)


@kept
def house_chips(
    field: HouseModifiers, saved: tuple[Term, ...], active: tuple[Term, ...], method: Method
) -> Node:
    """One that came in a link is shown too, though it is not saved here."""
    chips = [
        label(".chip")[
            input(type="checkbox", name=field.write([term]), checked=term in active),
            span[term.label],
            " ",
            small[effect(term.value, method), " ", HOUSE],
        ]
        for term in dict.fromkeys(saved + active)
    ]
    return chips and div(".chips", data_edit=Ui.house)[chips]


@kept
def _house_button(rules: str) -> Node:
    return action(Ui.house_rules, rules, "wide")["Your named modifiers…"]


@kept
def _chip(field: Switch, id: str, on: bool, modifier: int, method: Method) -> Node:
    return label(".chip")[
        input(type="checkbox", id=id, name=field.name, checked=on),
        span[field.label],
        " ",
        small[
            "no effect on this side"
            if callable(field.modifier) and not modifier
            else effect(modifier, method) or field.hint,
            field.house and [" ", HOUSE],
        ],
    ]


@kept
def _segments(field: Choice, id: str, value: str | None, modifiers: Priced, method: Method) -> Node:
    segments = (
        label[
            input(
                type="radio", id=f"{id}-{each.id}", name=field.name, value=each.id, checked=each.id == value
            ),
            span[each.label],
            " ",
            effect(modifier, method),
            each.house and HOUSE,
        ]
        for each, modifier in modifiers
    )
    return div(".field", id=f"{id}-field")[
        fieldset[legend[field.label], div(".segments")[segments], field.hint and small[field.hint]],
    ]


@kept
def _menu(field: Choice, id: str, value: str | None, modifiers: Priced, method: Method) -> Node:
    return div(".field.stacked", id=f"{id}-field")[
        label(for_=id)[field.label],
        select(id=id, name=field.name)[
            field.default is None and option(value="", selected=value is None)["—"],
            (
                option(value=each.id, selected=each.id == value)[
                    each.label, f" ({effect(modifier, method).striptags()})" if modifier else ""
                ]
                for each, modifier in modifiers
            ),
        ],
    ]


def _row(field: Field, id: str, note: Node, entry: Node) -> Node:
    return div(".field", id=f"{id}-field")[
        div(".row")[div[label(for_=id)[field.label], small(id=f"{id}-note")[note]], entry],
    ]


def _entry(field: Field, id: str, text: str, bad: bool) -> dict[str, str | bool]:
    return {
        "id": id,
        "name": field.name,
        "value": text,
        "placeholder": field.write(field.default),
        "autocomplete": "off",
        "aria-invalid": bad and "true",
        "aria-describedby": f"{id}-note",
    }


@kept
def _stepper(field: Number, id: str, text: str, bad: bool, modifier: int, method: Method) -> Node:
    per_head = field.modifier if isinstance(field.modifier, int) and abs(field.modifier) > 1 else 0
    note = effect(modifier, method) or effect(per_head, method, True) or field.hint
    # A phone's number pad has no minus key, and no d.
    keypad = field.low >= 0 and not isinstance(field, Count)
    entry = div(".stepper.long" if len(text) > 4 else ".stepper")[
        button(type="button", data_step="-1", aria_label=f"Lower {field.label}", tabindex="-1")["−"],
        input(
            _entry(field, id, text, bad),
            inputmode=keypad and "numeric",
            data_low=str(field.low),
            data_high=str(field.high),
            data_start=None if field.start is None else str(field.start),
        ),
        button(type="button", data_step="1", aria_label=f"Raise {field.label}", tabindex="-1")["+"],
    ]
    return _row(field, id, note, entry)


@kept
def _line(field: Field, id: str, text: str, bad: bool) -> Node:
    return _row(
        field,
        id,
        field.hint,
        input(
            ".line.words" if isinstance(field, Text) else ".line",
            _entry(field, id, text, bad),
            enterkeyhint="done",
        ),
    )
