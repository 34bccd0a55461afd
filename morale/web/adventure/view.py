"""An adventure's rooms, one row each."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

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


class Shown(NamedTuple):
    room: Room
    # `waiting`, `doubt`, `question`, `fighting` or `done`.
    state: str
    # How its latest fight ended, if it has.
    ending: str
    chances: Chances


def _counted(foe: Foe) -> str:
    read, name = foe.creature, foe.name or "unnamed"
    listed = len(read.hit_points) if read.hit_points[1:] else None
    count = dict(foe.corrections).get("count", read.count or read.count_dice or listed)
    return f"{count} {name}" if count else name


def headcount(room: Room) -> str:
    named = [_counted(foe) for foe in room.foes[:MOST_NAMED]] + (["…"] if room.foes[MOST_NAMED:] else [])
    return ", ".join([*named, *(f"{len(group.members)} {group.name()}" for group in room.groups)])


def row(shown: Shown, opened: Node) -> Node:
    room, state, ending, chances = shown
    peopled = bool(room.foes or room.groups or room.fight)
    first = {"doubt": "In doubt", "question": "In doubt", "fighting": "Fighting", "done": ending}.get(state)
    button = {"question": "Answer", "fighting": "Resume", "done": "Show"}.get(state, "Start")
    below = bool(chances) and f"{percent(chances[0][1])} break"
    if (entries := len(encounters(room))) > 1 and button == "Start":
        button, below = "Roll", f"d{entries}"
    first = first or (room.reaction and room.reaction.headline)
    said = [headcount(room if state == "fighting" else room.waiting), room.note]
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
            small[figures(foe.creature), bool(foe.corrections) and " · corrected", foe.taken and " · met"],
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


def opened(shown: Shown, ready: Sequence[Ready], under_way: Sequence[Room], *, reacts: bool) -> Node:
    """`under_way` are the rooms whose fights these could join."""
    room, state, ending, chances = shown
    waits = state in ("waiting", *DOUBTFUL)
    entries = encounters(room) if room.wanders else {}
    return div(".opened")[
        room.note and p(".note")[room.note],
        room.reaction and reaction(room.reaction),
        room.reaction
        and room.reaction.hostile
        and waits
        and action(Do.start, room.id, "primary wide")["Start the fight"],
        waits and ending and p(".aside")[f"Earlier: {ending}."],
        ul(".plain.foes")[
            (_foe(room, at, each, alone=at in entries) for at, each in enumerate(ready)),
            (
                li[b[f"{len(group.members)} {group.name()}"], small["From an earlier fight"]]
                for group in room.groups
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
        state == "fighting" and a(".link-row", href=f"#/fight/{room.fight}")["To its fight"],
        div(".answers")[
            reacts and waits and room.peopled and action(Do.react, room.id)["Reaction"],
            action(Do.correct, room.id)["+ Creature"],
            action(Do.room, room.id)["Name, note, place"],
            state == "fighting" and action(Do.end_meeting, room.id)["End it here"],
            state == "done" and room.peopled and action(Do.start, room.id, value="fight")["Fight them"],
            bool(room.fight or room.settled) and action(Do.reset_room, room.id)["Reset"],
            waits
            and room.peopled
            and [
                action(Do.reinforce, room.id, "join", value=str(there.id))[f"Join the fight in {there.name}"]
                for there in under_way[:MOST_JOINED]
            ],
        ],
    ]
