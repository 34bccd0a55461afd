"""Both sides' average morale by day."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from htpy import (
    Node,
    b,
    circle,
    div,
    h2,
    li,
    p,
    path,
    section,
    svg,
    table,
    tbody,
    td,
    text,
    th,
    thead,
    tr,
    ul,
)

from morale.play.siege.facts import SiegeFact, describe, in_a_word
from morale.play.siege.outlook import Outlook, Point
from morale.play.siege.state import Siege
from morale.web.widgets.parts import Ui, action, kept

# About the width it has on the narrowest phone, so that its text is never drawn smaller than set.
WIDTH, HEIGHT = 270, 178
LEFT, RIGHT, TOP, BOTTOM = 22, 262, 16, 114
# The baselines of the days, and of the three lines of labels. All are under the plot, where no line runs.
DAYS, LANES = 134, (149, 162, 175)
# Marks that are closer than this share a label.
NEAR = 12
# The width allowed for a letter, and the most letters in a label that names two events.
LETTER, LONGEST_PAIR = 6, 11
TICKS = (5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000)


def average(value: Fraction | None) -> str:
    return "none" if value is None else f"{float(value):.2f}".rstrip("0").removesuffix(".").replace("-", "−")


def projection(siege: Siege, outlook: Outlook) -> str:
    if outlook.now.defender is None:
        return "Add defending units to see how long they last."
    if siege.all_routed and not outlook.now.yields:
        return "With every defender routed, there is nothing to project until one rallies."
    if outlook.yields_on is None:
        return "If nothing changes, the garrison never yields."
    when = "now" if outlook.yields_on == siege.day else f"on day {outlook.yields_on}"
    if siege.player_commands:
        return f"A player commands, and never has to yield. Anyone else would {when}."
    return (
        "The garrison would yield now."
        if when == "now"
        else f"If nothing changes, the garrison yields {when}."
    )


def _steps(
    values: Sequence[tuple[int, float | None]],
    start: int,
    end: int,
    x: Callable[[int], int],
    y: Callable[[float], int],
) -> str:
    """A path of steps over those days, broken where a side has no units."""
    parts, drawing = [], False
    for (day, value), (after, _) in zip(values, [*values[1:], (end, None)], strict=True):
        if after <= start or day > end:
            continue
        if value is not None:
            parts.append(f"{'V' if drawing else f'M{x(max(day, start))} '}{y(value)}H{x(min(after, end))}")
        drawing = value is not None
    return "".join(parts)


def _series(
    points: Sequence[Point], pick: Callable[[Point], Fraction | None]
) -> list[tuple[int, float | None]]:
    return [
        (point.day, None if (value := pick(point)) is None else value.numerator / value.denominator)
        for point in points
    ]


def _from_first_day(siege: Siege, points: Sequence[Point]) -> Sequence[Point]:
    """Most sieges begin on day 1, and then day 0 is no part of them."""
    if not siege.day or any(entry.day <= 0 for entry in siege.entries):
        return points
    return points[1:] if points[1:] and points[1].day == 1 else [points[0]._replace(day=1), *points[1:]]


def _picture(siege: Siege, outlook: Outlook) -> Iterator[Node]:
    today = siege.day
    # In whole ticks, so that the scale stays put from one day to the next.
    reach = max(today + 7, (outlook.yields_on or 0) + 3, 30)
    tick = next(tick for tick in TICKS if tick * 5 >= reach)
    end = ceil(reach / tick) * tick
    points = _from_first_day(siege, [point for point in outlook.points if point.day <= end])
    lines = {
        "attacker": _series(points, lambda p: p.attacker),
        "defender": _series(points, lambda p: p.defender),
    }
    threshold = _series(points, lambda point: point.threshold)
    values = [value for line in (*lines.values(), threshold) for _, value in line if value is not None]
    low, high = min(0, floor(min(values) / 5) * 5), max(15, ceil(max(values) / 5) * 5)

    def x(day: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * day / end)

    def y(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - low) / (high - low))

    yield path(".yield-zone", d=f"{_steps(threshold, 0, end, x, y)}V{BOTTOM}H{x(points[0].day)}Z")
    levels = range(low, high + 1, 5 * ceil((high - low) / 25))
    yield _axes(
        tuple((y(level), level) for level in levels), tuple((x(day), day) for day in range(0, end + 1, tick))
    )
    yield path(".today", d=f"M{x(today)} {TOP - 2}V{BOTTOM}")
    yield text(x=min(max(x(today), LEFT + 12), RIGHT - 12), y=10)["today"]
    yield _marks(tuple((x(max(entry.day, 0)), entry) for entry in siege.entries if entry.day <= end))
    for side, line in lines.items():
        yield path(class_=f"line-{side}", d=_steps(line, 0, today, x, y))
        yield path(class_=f"line-{side} ahead", d=_steps(line, today, end, x, y))
    if outlook.yields_on is not None and (outlook.now.yields or not siege.all_routed):
        at = [value for day, value in lines["defender"] if day <= outlook.yields_on][-1]
        yield circle(".yield-day", cx=x(outlook.yields_on), cy=y(at or 0), r=5)


@kept
def _marks(marks: tuple[tuple[int, SiegeFact], ...]) -> Node:
    """Each label begins under its mark. One that finds no room is joined to the label before it."""
    labels: list[tuple[int, int, list[SiegeFact]]] = []
    free_from, last = dict.fromkeys(LANES, 0), -NEAR
    for at, entry in marks:
        width = LETTER * max(len(f"{in_a_word(entry)} etc."), LONGEST_PAIR)
        left = min(at - 4, WIDTH - width)
        lane = next((lane for lane in LANES if free_from[lane] <= left), None)
        if lane and at - last >= NEAR:
            labels.append((left, lane, []))
            free_from[lane], last = left + width + LETTER, at
        labels[-1][2].append(entry)
    return [
        path(".marks", d="".join(f"M{at} {BOTTOM}l4 8h-8z" for at in dict.fromkeys(at for at, _ in marks))),
        (text(".mark", x=left, y=lane)[_label(entries)] for left, lane, entries in labels),
    ]


def _label(entries: list[SiegeFact]) -> str:
    words = ", ".join(map(in_a_word, entries[:2]))
    if len(entries) == 1 or (len(entries) == 2 and len(words) <= LONGEST_PAIR):
        return words
    return f"{in_a_word(entries[0])} etc."


@kept
def _axes(levels: tuple[tuple[int, int], ...], days: tuple[tuple[int, int], ...]) -> Node:
    return [
        path(".grid", d="".join(f"M{LEFT} {at}H{RIGHT}" for at, _ in levels)),
        (text(".level", x=LEFT - 4, y=at + 4)[str(level)] for at, level in levels),
        (text(x=min(at, WIDTH - 4 * len(str(day))), y=DAYS)[str(day)] for at, day in days),
    ]


def chart(siege: Siege, outlook: Outlook) -> Node:
    now, ahead = outlook.now, projection(siege, outlook)
    sides = f"defenders {average(now.defender)}, attackers {average(now.attacker)}"
    alternative = f"Average morale on day {siege.day}: {sides}. {ahead}"
    return section("#chart.card")[
        _title(),
        p[b[ahead]],
        svg(".chart", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=alternative)[
            _picture(siege, outlook)
        ],
        _key(average(now.defender), average(now.attacker), average(now.threshold)),
    ]


@kept
def _title() -> Node:
    return div(".row.side")[h2["Morale by day"], action(Ui.table, style="quiet")["As a table"]]


@kept
def _key(defender: str, attacker: str, threshold: str) -> Node:
    return ul(".key")[
        li(".key-defender")[f"Defenders {defender}"],
        li(".key-attacker")[f"Attackers {attacker}"],
        li(".key-zone")[f"Yields at {threshold}"],
        li(".key-ahead")["Projected"],
        li(".key-mark")["Event"],
    ]


def as_table(siege: Siege, outlook: Outlook) -> Node:
    news: dict[int, list[str]] = {}
    for entry in siege.entries:
        news.setdefault(max(entry.day, 0), []).append(describe(entry))
    shown = _from_first_day(siege, outlook.points)
    starts = [point.day for point in shown]
    # A fact that moves neither average has a mark on the chart, so it has a row too.
    points = (shown[bisect_right(starts, day) - 1]._replace(day=day) for day in sorted({*starts, *news}))
    rows = (
        tr[
            th(scope="row")[f"{point.day}{' (ahead)' if point.day > siege.day else ''}"],
            td[average(point.defender), point.yields and ", yields"],
            td[average(point.attacker)],
            td["; ".join(news.get(point.day, ()))],
        ]
        for point in points
    )
    head = tr[(th(scope="col")[name] for name in ("From day", "Def.", "Att.", "Events"))]
    return [p[projection(siege, outlook)], div(".card.wrapping")[table[thead[head], tbody[rows]]]]
