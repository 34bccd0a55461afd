"""Both sides' average morale, or heads, by day."""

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
    text,
    ul,
)

from morale.play.siege import timeline, troops
from morale.play.siege.checks import all_routed
from morale.play.siege.facts import SiegeFact, in_a_word
from morale.play.siege.outlook import Outlook, Point
from morale.play.siege.state import Side, Siege
from morale.web.siege import Do
from morale.web.siege.projection import average, projection, waits_on_hunger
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
# A line's value from each day on. None where there is no line.
Series = Sequence[tuple[int, float | None]]


def _steps(
    values: Series,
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


def from_first_day(siege: Siege, points: Sequence[Point]) -> Sequence[Point]:
    """Most sieges begin on day 1, and then day 0 is no part of them."""
    if not siege.day or any(entry.day <= 0 for entry in siege.entries):
        return points
    return points[1:] if points[1:] and points[1].day == 1 else [points[0]._replace(day=1), *points[1:]]


def _span(siege: Siege, outlook: Outlook) -> range:
    """The days on the axis. In whole ticks, so that the scale stays put from one day to the next."""
    reach = max(siege.day + 7, (outlook.yields_on or 0) + 3, 30)
    tick = next(tick for tick in TICKS if tick * 5 >= reach)
    return range(0, ceil(reach / tick) * tick + 1, tick)


def _scales(days: range, low: int, high: int) -> tuple[Callable[[int], int], Callable[[float], int]]:
    across, up = (RIGHT - LEFT) / days[-1], (BOTTOM - TOP) / (high - low)
    return lambda day: round(LEFT + across * day), lambda value: round(BOTTOM - up * (value - low))


def _plot(siege: Siege, days: range, levels: range, high: int, lines: dict[Side, Series]) -> Iterator[Node]:
    """The axes, the events, and each side's line."""
    (x, y), today, end = _scales(days, levels[0], high), siege.day, days[-1]
    yield _axes(tuple((y(level), level) for level in levels), tuple((x(day), day) for day in days))
    yield path(".today", d=f"M{x(today)} {TOP - 2}V{BOTTOM}")
    yield text(x=min(max(x(today), LEFT + 12), RIGHT - 12), y=10)["today"]
    yield _marks(tuple((x(max(entry.day, 0)), entry) for entry in siege.entries if entry.day <= end))
    for side, line in lines.items():
        yield path(class_=f"line-{side}", d=_steps(line, 0, today, x, y))
        yield path(class_=f"line-{side} ahead", d=_steps(line, today, end, x, y))


def _heads_picture(siege: Siege, outlook: Outlook) -> Iterator[Node]:
    days, lines = _span(siege, outlook), troops.heads_by_side(siege)
    most = max(1, *(heads for line in lines.values() for day, heads in line if day <= days[-1]))
    tick = next(tick for power in range(12) for each in (1, 2, 5) if (tick := each * 10**power) * 5 >= most)
    high = ceil(most / tick) * tick
    return _plot(siege, days, range(0, high + 1, tick), high, {side: lines[side] for side in reversed(lines)})


def _morale_picture(siege: Siege, outlook: Outlook) -> Iterator[Node]:
    end = (days := _span(siege, outlook))[-1]
    points = from_first_day(siege, [point for point in outlook.points if point.day <= end])
    lines: dict[Side, Series] = {
        "attacker": _series(points, lambda p: p.attacker),
        "defender": _series(points, lambda p: p.defender),
    }
    threshold = _series(points, lambda point: point.threshold)
    values = [value for line in (*lines.values(), threshold) for _, value in line if value is not None]
    low, high = min(0, floor(min(values) / 5) * 5), max(15, ceil(max(values) / 5) * 5)
    x, y = _scales(days, low, high)
    yield path(".yield-zone", d=f"{_steps(threshold, 0, end, x, y)}V{BOTTOM}H{x(points[0].day)}Z")
    yield from _plot(siege, days, range(low, high + 1, 5 * ceil((high - low) / 25)), high, lines)
    if outlook.yields_on is not None and (outlook.now.yields or not all_routed(siege)):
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


def _short(level: int) -> str:
    """The axis has room for about three figures."""
    return f"{level / 10**6:g}M" if level >= 10**6 else f"{level / 1000:g}k" if level >= 1000 else str(level)


@kept
def _axes(levels: tuple[tuple[int, int], ...], days: tuple[tuple[int, int], ...]) -> Node:
    return [
        path(".grid", d="".join(f"M{LEFT} {at}H{RIGHT}" for at, _ in levels)),
        (text(".level", x=LEFT - 4, y=at + 4)[_short(level)] for at, level in levels),
        (text(x=min(at, WIDTH - 4 * len(str(day))), y=DAYS)[str(day)] for at, day in days),
    ]


def chart(siege: Siege, outlook: Outlook, *, heads: bool) -> Node:
    now, ahead, heads = outlook.now, projection(siege, outlook), heads and siege.counts_heads
    figures = {"defender": average(now.defender), "attacker": average(now.attacker)}
    if heads:
        figures = {side: f"{number:,}" for side, number in troops.side_heads(siege, siege.day).items()}
    sides = ", ".join(f"{side}s {figure}" for side, figure in figures.items())
    alternative = f"{'Heads' if heads else 'Average morale'} on day {siege.day}: {sides}. {ahead}"
    # Once hunger has begun to tell, its banner makes the offer.
    offers = outlook.yields_on is None and waits_on_hunger(siege, outlook) is not None
    return section("#chart.card")[
        _title(heads, siege.counts_heads),
        p[b[ahead]],
        offers
        and not timeline.hunger_unanswered(siege)
        and action(Do.hunger_ruling, style="quiet wide")["Use our ruling on hunger"],
        svg(".chart", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=alternative)[
            (_heads_picture if heads else _morale_picture)(siege, outlook)
        ],
        _key(tuple(figures.items()), "" if heads else average(now.threshold)),
    ]


@kept
def _title(heads: bool, counted: bool) -> Node:
    other = "morale" if heads else "heads"
    return div(".row.side")[
        h2["Heads by day" if heads else "Morale by day"],
        counted
        and action(Do.chart, other, "quiet", id="chart-other", aria_label=f"Show {other}")[
            other.capitalize()
        ],
        action(Ui.table, style="quiet", aria_label="As a table")["Table" if counted else "As a table"],
    ]


@kept
def _key(figures: tuple[tuple[str, str], ...], threshold: str) -> Node:
    return ul(".key")[
        (li(class_=f"key-{side}")[f"{side.capitalize()}s {figure}"] for side, figure in figures),
        threshold and li(".key-zone")[f"Yields at {threshold}"],
        li(".key-ahead")["Projected"],
        li(".key-mark")["Event"],
    ]
