"""Every game's scores on one scale: the chance to hold."""

from fractions import Fraction

from htpy import Node, b, details, div, h2, li, line, p, section, small, summary, svg, text, ul

from morale.core.wording import percent
from morale.engine.comparison import chance, every_score, shown
from morale.engine.game import Procedure
from morale.engine.registry import RULE_SETS, entries, fault_in, name_of, own_ids, preset, rule_set
from morale.web.widgets.parts import bar
from morale.web.widgets.screen import Screen

# Labels take turns on two lines, and one closer than this to the last on its line is left out.
LEAST_GAP = Fraction(7, 100)


def _at(share: Fraction) -> str:
    return f"{4 + 92 * float(share):.1f}%"


def _names(id: str) -> str:
    """Editions share a strip, since they share their odds."""
    return ", ".join(name_of(entry) for entry in entries() if preset(entry)[0] == id)


def _strip(rules: Procedure) -> Node:
    scores = [
        (shown(rules, score), chance(rules, score)) for score in rules.usual_scores or every_score(rules)
    ]
    marks, last = [], [Fraction(-1), Fraction(-1)]
    for label, share in scores:
        marks.append(line(".tick", x1=_at(share), x2=_at(share), y1=17, y2=27))
        if (side := next((side for side in (0, 1) if share - last[side] >= LEAST_GAP), None)) is not None:
            marks.append(text(x=_at(share), y=(13, 40)[side])[label])
            last[side] = share
    return details[
        summary[
            h2[_names(rules.id), " ", small[rules.situation.fields[rules.score_field].label]],
            svg(".strip", aria_hidden="true")[_grid(), line(".axis", x1="4%", x2="96%", y1=22, y2=22), marks],
        ],
        ul(".figures")[(li[b[label], " ", small[percent(share)]] for label, share in scores)],
    ]


def _grid() -> Node:
    return [
        line(".grid", x1=_at(share), x2=_at(share), y1=0, y2=44)
        for share in (Fraction(n, 4) for n in range(5))
    ]


class CompareScreen(Screen):
    tab = "more"
    title = "Compare the games"

    def render(self) -> Node:
        scale = (text(x=_at(Fraction(n, 4)), y=14)[f"{25 * n}%"] for n in range(5))
        return div("#compare.page.narrow")[
            bar(self.title, back=("Rules", "#/rules")),
            p(".when")[
                "Each score stands at its chance to hold, with no modifier. Tap a game for the figures."
            ],
            section(".card")[
                svg(".strip.scale", aria_hidden="true")[scale],
                (_strip(rule_set(id)) for id in (*own_ids(), *RULE_SETS) if not fault_in(id)),
            ],
        ]
