"""An adventure's rooms, one row each."""

from collections.abc import Sequence
from fractions import Fraction

from htpy import Node, a, article, b, div, h2, li, p, small, span, ul

from morale.core.wording import percent
from morale.play.adventure.rooms import Ready, encounters
from morale.play.adventure.state import Foe, Room
from morale.web.adventure import Do
from morale.web.widgets.box import figures
from morale.web.widgets.parts import action
from morale.web.widgets.roll_sheet import reaction

Chances = Sequence[tuple[str, Fraction]]
MOST_NAMED = 4
MOST_JOINED = 3
DOUBTFUL = ("doubt", "question")


def _counted(foe: Foe) -> str:
    read, name = foe.creature, foe.name or "unnamed"
    listed = len(read.hit_points) if read.hit_points[1:] else None
    count = dict(foe.corrections).get("count", read.count or read.count_dice or listed)
    return f"{count} {name}" if count else name


def headcount(room: Room) -> str:
    arrived = (f"{len(group.members)} {group.name()}" for group in room.arrivals)
    return ", ".join(
        [*map(_counted, room.foes[:MOST_NAMED]), *["…"] * bool(room.foes[MOST_NAMED:]), *arrived]
    )


def row(room: Room, state: str, chances: Chances, opened: Node) -> Node:
    """`state` is `waiting`, `doubt`, `question`, `running` or `done`."""
    peopled = bool(room.foes or room.arrivals)
    first = {"doubt": "In doubt", "question": "In doubt", "running": "Running", "done": room.ended}.get(state)
    button = {"question": "Answer", "running": "Resume", "done": "Show"}.get(state, "Start")
    below = bool(chances) and f"{percent(chances[0][1])} break"
    if (entries := len(encounters(room))) > 1 and button == "Start":
        button, below = "Roll", f"d{entries}"
    first = first or (room.reaction and room.reaction.headline)
    said = [headcount(room) if state != "done" else "", room.note]
    return article(class_=["group", state in DOUBTFUL and "is-due"], id=f"room-{room.id}", tabindex="-1")[
        div(class_=["group-row", (state == "done" or not peopled) and "finished"])[
            h2[
                action(Do.open, room.id, "opener", aria_expanded=str(bool(opened)).lower())[
                    span(".title")[b[room.name]],
                    " ",
                    small[
                        first and span(".state")[first], " ", ([span[words], " "] for words in said if words)
                    ],
                ]
            ],
            peopled
            and action(
                Do.start, room.id, "beside" if state == "done" else "beside primary", data_testid="start-room"
            )[
                button,
                below and state in ("waiting", "doubt") and small[below],
            ],
        ],
        opened,
    ]


def _foe(room: Room, at: int, ready: Ready, *, alone: bool) -> Node:
    """`alone` if it can be fought without the rest."""
    foe = room.foes[at]
    return li(".row")[
        div[
            b[_counted(foe)],
            small[figures(foe.creature), bool(foe.corrections) and " · corrected"],
            [p(".doubt")[each] for each in (ready.question, *ready.doubts) if each],
            not foe.seen
            and [
                small[note]
                for note in ready.read.notes
                if "How many" not in note and note not in ready.doubts
            ],
        ],
        action(Do.correct, f"{room.id}.{at}", "quiet", aria_label=f"Correct {_counted(foe)}")["Correct"],
        alone and action(Do.start, f"{room.id}.{at}", aria_label=f"Fight {_counted(foe)}")["Fight"],
    ]


def opened(
    room: Room,
    state: str,
    ready: Sequence[Ready],
    chances: Chances,
    under_way: Sequence[Room],
    *,
    reacts: bool,
) -> Node:
    """`under_way` are the rooms whose fights these could join."""
    waits = state in ("waiting", *DOUBTFUL)
    entries = encounters(room) if room.wanders else {}
    last = room.ended if room.wanders else room.earlier
    return div(".opened")[
        room.note and p(".note")[room.note],
        room.reaction and reaction(room.reaction),
        room.reaction
        and room.reaction.hostile
        and waits
        and action(Do.start, room.id, "primary wide")["Start the fight"],
        last and p(".aside")[f"Earlier: {last}."],
        ul(".plain.foes")[
            (_foe(room, at, each, alone=at in entries) for at, each in enumerate(ready)),
            (
                li[b[f"{len(group.members)} {group.name()}"], small["Came from another fight"]]
                for group in room.arrivals
            ),
        ],
        waits
        and bool(chances)
        and p(".forecast")[
            "Chance to break: ",
            ", ".join(f"{name} {percent(chance)}" for name, chance in chances),
            ". ",
            small["As they fall one by one, or a lone one is worn down, with dice counts at their average."],
        ],
        state == "running" and a(".link-row", href=f"#/fight/{room.fight}")["To its fight"],
        div(".answers")[
            reacts and waits and bool(ready or room.arrivals) and action(Do.react, room.id)["Reaction"],
            action(Do.correct, room.id)["+ Creature"],
            action(Do.room, room.id)["Name, note, place"],
            state == "running" and action(Do.end_meeting, room.id)["End it here"],
            (not waits or bool(room.earlier)) and action(Do.reset_room, room.id)["Reset"],
            waits
            and bool(ready or room.arrivals)
            and [
                action(Do.reinforce, room.id, "join", value=str(there.id))[f"Join the fight in {there.name}"]
                for there in under_way[:MOST_JOINED]
            ],
        ],
    ]
