"""A check before the roll: its odds and its working."""

from fractions import Fraction

from htpy import Node, b, div, li, p, rect, small, span, svg, ul

from morale.core.check import Check, Method, Term
from morale.core.inputs import Values
from morale.core.wording import base, goal, percentages, signed
from morale.web.widgets.parts import HOUSE, effect, kept


@kept
def odds(check: Check, *, hooks: bool = True) -> Node:
    def hook(name: str, value: object) -> dict[str, str]:
        return {"data-testid": name, "data-value": str(value)} if hooks else {}

    shown = [(band, chance) for band, chance in check.chances() if chance]
    bars, left, (name, score) = [], Fraction(0), base(check)
    shares = percentages([chance for _, chance in shown])
    # Beside a number that is added to the dice, "no modifier" would contradict it.
    added = check.method is Method.TOTAL and check.working
    for band, chance in shown:
        bars.append(
            rect(class_=band.hue, x=f"{float(left):.2%}", width=f"{float(chance):.2%}", height="100%")
        )
        left += chance
    return div(".odds")[
        p(".sums")[
            span(hidden=not check.working)[name, " ", b(hook("score", check.score))[score]],
            span(hook("modifier", check.modifier))[
                effect(check.modifier, check.method) or (None if added else "no modifier")
            ],
            check.house and span(role="img", aria_label="under house rules")["†"],
            b(hook("hold-chance", check.hold_chance))[goal(check)],
        ],
        svg(".bar", aria_hidden="true")[bars],
        ul(class_=["legend", len(shown) > 5 and "long"], aria_label="Odds")[
            (
                li(class_=band.hue)[b[share], " ", band.headline]
                for (band, _), share in zip(shown, shares, strict=True)
            )
        ],
    ]


@kept
def working(check: Check, reasons: Values = ()) -> Node:
    """Every term, by name. `reasons` says where a modifier came from, by its label."""
    notes = (li[span[note], HOUSE] for note in check.house_rules)
    dice = check.dice.keep_lowest and li[span["Disadvantage"], b[str(check.dice)]]
    return base_terms(check.working, [dice, modifier_rows(check, reasons), notes])


def modifier_rows(check: Check, reasons: Values = ()) -> Node:
    why = dict(reasons)
    return (
        li[
            span[label, house and [" ", HOUSE], label in why and small[why[label]]],
            effect(value, check.method),
        ]
        for label, value, house in check.modifiers
    )


def base_terms(terms: tuple[Term, ...], more: Node = None) -> Node:
    rest = terms[1:]
    return ul(".working")[
        (li[span[first.label], b[str(first.value).replace("-", "−")]] for first in terms[:1]),
        (li[span[term.label], b[signed(term.value)]] for term in rest),
        li(".sum")[span["Base score"], b[str(sum(term.value for term in terms))]] if rest else None,
        more,
    ]
