"""An adventure's rooms, one row each."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from htpy import Node, article, b, div, h2, li, p, section, small, span, ul

from morale.core.fields import CREATURE, Choice, Field, Switch
from morale.core.wording import percent
from morale.creatures.leaders import is_plural
from morale.play.adventure.rooms import Ready, encounters
from morale.play.adventure.state import Foe, Room
from morale.play.adventure.tables import table_of
from morale.play.fight import aftermath
from morale.play.fight.state import Group
from morale.web.adventure import Do, prose
from morale.web.widgets import dice
from morale.web.widgets.box import figures
from morale.web.widgets.icons import icon
from morale.web.widgets.parts import action
from morale.web.widgets.roll_sheet import reaction

Chances = Sequence[tuple[str, Fraction]]
MOST_NAMED = 4
MOST_JOINED = 3
DOUBTFUL = ("doubt", "question")
SOURCES = {
    "here": "printed here",
    "elsewhere": "printed elsewhere in the text",
    "own": "from your creatures",
    "book": "from {}",
    "none": "no figures in the text",
}


class Shown(NamedTuple):
    room: Room
    # `waiting`, `doubt`, `question`, `fighting` or `done`.
    state: str
    # How its latest fight ended, if it has.
    ending: str
    chances: Chances
    # How many creatures are in it now.
    heads: int
    # Of a room that is fighting: how many stand, or whose fight they have joined.
    progress: str
    # Its button is the one that stands out on the screen.
    foremost: bool

    @property
    def waits(self) -> bool:
        return self.state in ("waiting", *DOUBTFUL)

    @property
    def attacks(self) -> bool:
        return bool(self.waits and self.room.peopled and self.room.reaction and self.room.reaction.hostile)


def _counted(foe: Foe) -> str:
    read, name = foe.creature, foe.name or "unnamed"
    listed = len(read.hit_points) if read.hit_points[1:] else None
    count = dict(foe.corrections).get("count", read.count or read.count_dice or listed)
    if str(count) == "1" and is_plural(name):
        return f"1 of the {name}"
    return f"{count} {name}" if count else name


def _arrivals(group: Group) -> str:
    return aftermath.headcount(group, range(len(group.members)))


def headcount(room: Room) -> str:
    named = [_counted(foe) for foe in room.foes[:MOST_NAMED]] + (["…"] if room.foes[MOST_NAMED:] else [])
    named += map(_arrivals, room.groups)
    return ", ".join([*named, *(f"maybe {_counted(foe)}" for foe in room.maybe[:MOST_NAMED])])


def _warned(room: Room) -> str:
    return f"Warned by {', '.join(room.warned_by)}" if room.warned_by else ""


def row(shown: Shown, opened: Node) -> Node:
    room, state, chances = shown.room, shown.state, shown.chances
    peopled = bool(room.foes or room.groups or room.fight or room.rows)
    states = {"doubt": "In doubt", "question": "In doubt", "fighting": "Fighting", "done": shown.ending}
    first = states.get(state) or (room.reaction and room.reaction.headline)
    button = {"question": "Answer", "fighting": "Resume", "done": "Show"}.get(state, "Start")
    below = f"{percent(chances[0][1])} break" if chances and chances[0][1] else ""
    below = below if state in ("waiting", "doubt") else ""
    if table := table_of(room):
        button, below = "Roll", table.die
    warned = state != "done" and not opened and _warned(room)
    said = [shown.progress or headcount(room.waiting), "" if opened else room.note]
    stands_out = shown.foremost and not (opened and shown.attacks)
    return article(
        class_=["group", state in DOUBTFUL and "is-due"],
        id=f"room-{room.id}",
        tabindex="-1",
        data_testid="room",
        data_value=str(shown.heads),
    )[
        div(class_=["group-row", (state == "done" or not peopled) and not room.maybe and "finished"])[
            h2[
                action(Do.open, room.id, "opener", aria_expanded=str(bool(opened)).lower())[
                    span(".title")[b[room.name]],
                    " ",
                    small[
                        first and span(".state")[first],
                        " ",
                        warned and [span(".warned")[warned], " "],
                        ([span[words], " "] for words in said if words),
                    ],
                ]
            ],
            peopled
            and action(
                Do.roll_table if table else Do.start,
                room.id,
                "beside primary" if stands_out else "beside quiet",
                data_testid="start-room",
            )[button, below and small[below]],
        ],
        opened,
    ]


def _in_use(fields: Mapping[str, Field], draft: Mapping[str, str]) -> str:
    """The figures that a corrected creature fights with."""
    words = []
    for name, field in fields.items():
        wanted = field.section == CREATURE or name in ("hit_dice", "hit_points", "led")
        if not wanted or name in ("name", "count") or not (text := draft.get(name)):
            continue
        if isinstance(field, Switch):
            if text == "1":
                words.append(field.label)
        elif isinstance(field, Choice) and text in field.options:
            words.append(f"{field.label}: {field.options[text].label.lower()}")
        else:
            words.append(f"{field.label} {text}")
    return " · ".join([*words, "as you set it"])


def _foe(room: Room, at: int, ready: Ready, fields: Mapping[str, Field], *, alone: bool) -> Node:
    """`alone` if it can be fought without the rest."""
    foe = room.foes[at]
    notes = (note for note in ready.read.notes if "How many" not in note and note not in ready.doubts)
    printed = filter(None, [figures(foe.creature), SOURCES.get(foe.source, "").format(foe.book)])
    return li(".row")[
        div[
            b[_counted(foe)],
            small[
                _in_use(fields, ready.draft) if foe.corrections else " · ".join(printed),
                foe.taken and " · already met",
            ],
            [p(".doubt")[each] for each in (ready.question, *ready.doubts) if each],
            not foe.seen and [small[note] for note in notes],
        ],
        alone and action(Do.start, f"{room.id}.{at}", "quiet", aria_label=f"Fight {_counted(foe)}")["Fight"],
        action(Do.correct, f"{room.id}.{at}", "icon-button", aria_label=f"Edit {_counted(foe)}")[
            icon("edit")
        ],
    ]


def _maybe(room: Room, foe: Foe) -> Node:
    def answer(word: str, label: str) -> Node:
        return action(Do.maybe, f"{room.id}.{foe.id}", value=word.lower(), aria_label=label)[word]

    return li(".row.maybe")[
        div[b[f"{_counted(foe)}: here?"], small[prose.sentence(room, foe)]],
        answer("Yes", f"Yes, add {_counted(foe)}"),
        answer("No", f"No, leave out {_counted(foe)}"),
    ]


def _stock(room: Room, ready: Sequence[Ready], fields: Mapping[str, Field], rolled: int | None) -> Node:
    """Its foes. Those of a printed table stand under their rows."""
    entries = encounters(room) if room.wanders else {}
    rows = room.rows if room.wanders else ()
    by_row: dict[int, list[Node]] = {}
    for at, (foe, each) in enumerate(zip(room.foes, ready, strict=True)):
        by_row.setdefault(foe.row if rows else 0, []).append(
            _foe(room, at, each, fields, alone=at in entries)
        )
    return [
        [
            li(".table-row", aria_current=rolled is not None and row.low <= rolled <= row.high and "true")[
                b[f"{row.low}–{row.high}" if row.high > row.low else str(row.low)],
                div[
                    p[prose.tidied(row.text) or (number not in by_row and "No creature")],
                    ul(".plain.foes")[by_row.get(number)],
                ],
            ]
            for number, row in enumerate(rows, 1)
        ],
        by_row.get(0),
    ]


def _forecast(chances: Chances) -> Node:
    """A chance of nothing says that no check threatens them, and not that they are brave."""
    breaking = ", ".join(f"{name} {percent(chance)}" for name, chance in chances if chance)
    unchecked = ", ".join(name for name, chance in chances if not chance)
    return p(".aside")[
        breaking and f"Chance to break, over all the checks of a fight: {breaking}. ",
        unchecked and f"No check that could break {unchecked} comes due by itself.",
    ]


def _joins(shown: Shown, under_way: Sequence[Room]) -> list[Node]:
    return [
        action(Do.reinforce, shown.room.id, "join", value=str(there.id))[f"Join the fight in {there.name}"]
        for there in under_way[:MOST_JOINED]
        if shown.waits and shown.room.peopled
    ]


def opened(
    shown: Shown,
    ready: Sequence[Ready],
    fields: Mapping[str, Field],
    under_way: Sequence[Room],
    rolled: int | None,
    *,
    reacts: bool,
) -> Node:
    """`fields` are those of a creature's form. `under_way` are the rooms whose fights these could join.

    `rolled` is the last roll on it, if it is a wandering table.
    """
    room, state, waits = shown.room, shown.state, shown.waits
    table = table_of(room)
    return div(".opened")[
        table and dice.pad(Do.roll_table, f"Or your {table.die}", table.totals, f"{room.id}.real"),
        room.warned_by and p(".warned")[f"{_warned(room)}."],
        room.note and p(".note")[room.note],
        room.reaction and reaction(room.reaction),
        shown.attacks and action(Do.start, room.id, "primary wide")["Start the fight"],
        waits and shown.ending and p(".aside")[f"Earlier: {shown.ending}."],
        ul(".plain.foes")[
            _stock(room, ready, fields, rolled),
            (
                li[
                    b[_arrivals(group)],
                    small["Ran from an earlier fight" if group.ran else "From an earlier fight"],
                ]
                for group in room.groups
            ),
            (_maybe(room, foe) for foe in room.maybe),
        ],
        waits and not room.rows and bool(shown.chances) and _forecast(shown.chances),
        div(".room-actions")[
            reacts and waits and room.peopled and action(Do.react, room.id)["Reaction"],
            state == "fighting" and table and action(Do.start, room.id)["Resume"],
            state == "fighting" and action(Do.end_meeting, room.id)["End it here"],
            state == "done" and room.peopled and action(Do.start, room.id, value="fight")["Fight them"],
            action(Do.room_menu, room.id)["More…"],
            _joins(shown, under_way[:1]),
        ],
        prose.text(room),
    ]


def room_menu(shown: Shown, under_way: Sequence[Room]) -> Node:
    room = shown.room
    return div(".menu")[
        _joins(shown, under_way),
        action(Do.correct, room.id)["Add a creature"],
        action(Do.room, room.id)["Edit the room", small["Its title, its note and its place in the list"]],
        bool(room.fight or room.settled)
        and action(Do.reset_room, room.id)["Restock the room", small["Its own creatures return"]],
    ]


def no_rooms() -> Node:
    return section(".empty")[
        icon("adventure"),
        h2["No rooms yet"],
        p["Each room keeps its creatures, so that its fight starts in one tap."],
        action(Do.add_room, style="primary")["Add a room"],
    ]
