"""Drawn dice, and ways to enter real ones."""

from enum import StrEnum

from htpy import Node, button, circle, div, form, input, label, path, rect, small, span, svg, text

from morale.core.dice import Dice
from morale.web.widgets.parts import action, kept

# Places on a three-by-three grid.
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
OUTLINES = {
    10: "M24 2 45 22 43 31 24 46 5 31 3 22Z",
    12: "M24 3 46 19 38 45H10L2 19Z",
    20: "M24 2 43 13V35L24 46 5 35V13Z",
}
DIAMOND = "M24 2 46 24 24 46 2 24Z"
MOST_BUTTONS = 12


@kept
def die(sides: int, face: int, shown: str = "") -> Node:
    shape: Node
    if sides == 6 and face in PIPS:
        pips = (circle(cx=14 + int(at) % 3 * 10, cy=14 + int(at) // 3 * 10, r=4) for at in PIPS[face])
        shape = [rect(x=4, y=4, width=40, height=40, rx=9), pips]
    else:
        shape = [path(d=OUTLINES.get(sides, DIAMOND)), text(x=24, y=31)[shown or str(face)]]
    return svg(".die", viewBox="0 0 48 48", role="img", aria_label=f"d{sides}: {shown or face}")[shape]


@kept
def thrown(dice: Dice, roll: int, faces: tuple[int, ...]) -> Node:
    if dice.sides == 100:
        return [die(10, roll, f"{roll // 10 % 10}0"), die(10, roll, str(roll % 10))]
    faces = faces or ((roll,) if dice.number == 1 else ())
    if dice.keep_lowest and faces:
        used, *dropped = (die(dice.sides, face) for face in sorted(faces))
        return [used, span(".dropped")[dropped]]
    return [die(dice.sides, face) for face in faces] or span(".total")[str(roll)]


@kept
def pad(do: StrEnum, prompt: str, totals: range, arg: str | None = None) -> Node:
    """One tap for a few totals; the phone's keypad for many. Either way the event's value is the total."""
    if len(totals) <= MOST_BUTTONS:
        keys = (action(do, arg, value=str(total))[str(total)] for total in totals)
        return div(".pad", role="group", aria_label=prompt)[small(aria_hidden="true")[prompt], keys]
    id = f"{do}-entry{f'-{arg}' if arg else ''}"
    return form(".keypad", data_do=do, data_arg=arg)[
        label(for_=id)[prompt],
        input(id=id, inputmode="numeric", autocomplete="off", placeholder=f"{totals[0]}–{totals[-1]}"),
        button(type="submit")["Use"],
    ]
