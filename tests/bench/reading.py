"""How long the readers take. Four times the text should take about four times as long."""

import time
from contextlib import suppress
from itertools import pairwise

from morale import read_stat_blocks
from morale.core.errors import MoraleError
from morale.creatures.reader.rooms.reading import read_slowly

SIZES = (25_000, 100_000)
ROOM = (
    "14. LARDER. Sacks of meal line the walls, and something has been at them.\n\n"
    "Mire Imps (4): AC 6; MV 90' (30'); HD 1+1; hp 6, 5, 5, 3; #AT 1; D 1-6; Save F1; ML 7 (9 with leader)\n\n"
)
# Each text is its start, and then its unit again and again.
TEXTS = {
    "a module's rooms": ("", ROOM),
    "prose": ("", "The damage to the level is old, and no monster will move in. "),
    "a long table": ("| Name | AC | HD | ML |\n", "| Imp | 6 | 1 | 7 |\n"),
    "the shortest rows": ("HD,ML\n", "1,7\n"),
    "wide tables": ("", "HD" + "|1" * 29 + "\nML" + "|7" * 29 + "\n\n"),
    "the shortest blocks": ("", "HD1ML7"),
    "named blocks": ("", "2 imps(HD1 ML7) and "),
    "long names": ("", "a 1 (b, " * 25 + "HD1ML7\n"),
    "many lines above": ("", "A b\n" * 40 + "HD1ML7\n"),
    "bare labels": ("", "HD\n"),
    "one label": ("HD 1 ", "AL:"),
    "hit points": ("", "HD1hp" + "1," * 30),
    "multiplied points": ("", "HD1hp999x1"),
    "numbers first": ("", ",1hd"),
    "brackets": ("HD 1 ", "(HD 1 "),
    "abilities": ("", "HD1ML7 saves wis str dex "),
    "digits": ("HD ", "1"),
    "spaces": ("HD 1", " "),
    "blank lines": ("HD 1", "\n "),
    "pipes": ("HD", "|"),
    "dashes": ("", "-" * 398 + "x\n"),
    "open markup": ("", "[[<td <a &amp"),
    "growing letters": ("HD 1 ", "\ufdfa"),
    "Roman numerals": ("HD 1 ", "Ⅷ "),
    "the most blocks": ("", "2 imps(HD1 hp4 ML7) \n"),
}


def seconds(text):
    start = time.process_time()
    with suppress(MoraleError):  # Too many blocks.
        read_stat_blocks(text)
    return time.process_time() - start


def adventure(size):
    prose = (
        "Water drips from the beams, and the floor is\nsoft with old meal. Something has gnawed here.\n" * 7
    )
    rooms = (ROOM.replace("14", str(key), 1) + prose for key in range(1, 2001))
    return "".join(rooms)[:size]


def steps(text):
    """The seconds that an adventure takes in all, and its longest step."""
    times = [time.process_time(), *(time.process_time() for _ in read_slowly(text))]
    return times[-1] - times[0], max(after - before for before, after in pairwise(times))


def report():
    print(f"{'Seconds to read':22}" + "".join(f"{size:>10,}" for size in SIZES) + "     ratio")
    for name, (start, unit) in TEXTS.items():
        small, large = (min(seconds((start + unit * size)[:size]) for _ in range(2)) for size in SIZES)
        print(f"{name:22}{small:10.3f}{large:10.3f}{large / max(small, 1e-6):10.1f}")

    for size in (300_000, 1_200_000):
        whole, step = steps(adventure(size))
        print(f"An adventure of {size:,} characters: {whole:.2f} s, in steps of at most {step * 1000:.0f} ms")
