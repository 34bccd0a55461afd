"""The chart as a table."""

from bisect import bisect_right

from htpy import (
    Node,
    div,
    p,
    small,
    table,
    tbody,
    td,
    th,
    thead,
    tr,
)

from morale.play.siege import troops
from morale.play.siege.facts import describe
from morale.play.siege.outlook import Outlook, Point
from morale.play.siege.state import SIDES, Side, Siege
from morale.web.siege.chart import from_first_day
from morale.web.siege.projection import average, projection


def _cell(siege: Siege, point: Point, side: Side) -> Node:
    heads = troops.side_heads(siege, point.day).get(side)
    return td[
        average(getattr(point, side)),
        side == "defender" and point.yields and ", yields",
        heads is not None and [" ", small[f"({heads:,})"]],
    ]


def as_table(siege: Siege, outlook: Outlook) -> Node:
    news: dict[int, list[str]] = {}
    for entry in siege.entries:
        news.setdefault(max(entry.day, 0), []).append(describe(entry))
    shown = from_first_day(siege, outlook.points)
    starts = [point.day for point in shown]
    # A fact that moves neither average has a mark on the chart, so it has a row too.
    points = (shown[bisect_right(starts, day) - 1]._replace(day=day) for day in sorted({*starts, *news}))
    rows = (
        tr[
            th(scope="row")[f"{point.day}{' (ahead)' if point.day > siege.day else ''}"],
            [_cell(siege, point, side) for side in SIDES],
            td["; ".join(news.get(point.day, ()))],
        ]
        for point in points
    )
    head = tr[(th(scope="col")[name] for name in ("From day", "Def.", "Att.", "Events"))]
    return [
        p[projection(siege, outlook)],
        siege.counts_heads and p(".aside")["Heads are in brackets."],
        div(".card.wrapping")[table[thead[head], tbody[rows]]],
    ]
