"""A game's data while it is edited. A path names one value in it, as in `morale.bands.1.from`."""

from copy import deepcopy
from itertools import count
from typing import Any

from morale.core.errors import MoraleError
from morale.core.fields import plain
from morale.engine.game_file.entries import Entry
from morale.store.records.envelope import new_id

Data = dict[str, Any]

_SCORES = ("usual", "least", "most", "base", "never_checks", "never_fights")
NUMBERS = (*_SCORES, "per_hit_die", "from", "value")
# The outcomes that come with words, and how the form offers each.
OUTCOMES = {
    "morale": {
        "holds": "They hold",
        "fall_back": "They fall back",
        "retreat": "They retreat",
        "flee": "They flee",
        "surrender": "They surrender",
        "last_stand": "They make a last stand",
    },
    "reaction": {
        "attacks": "They attack",
        "hostile": "Hostile",
        "unfriendly": "Unfriendly",
        "uncertain": "Uncertain",
        "neutral": "Neutral",
        "indifferent": "Indifferent",
        "curious": "Curious",
        "friendly": "Friendly",
        "helpful": "Helpful",
    },
}
# When a fight can call for a check, under the form's headings.
TRIGGERS = {
    "When a group has": {
        "first_death": "One slain",
        "first_casualty": "One slain or disabled",
        "first_loss": "One out, in any way",
        "each_loss": "A loss, each round",
        "quarter_gone": "A quarter out",
        "third_gone": "A third out",
        "half_gone": "Half out",
        "leader_falls": "Its leader out",
        "leader_killed": "Its leader slain",
    },
    "A lone creature’s hit points": {
        "first_wound": "Any gone",
        "quarter_hurt": "A quarter gone",
        "half_hurt": "Half gone",
        "third_left": "Down to a third",
        "quarter_left": "Down to a quarter",
        "no_hit_points": "All gone",
    },
    "And at": {
        "fight_starts": "The start of a fight",
        "first_death_either_side": "First death on either side",
        "first_danger": "An adventure’s first danger",
    },
}
# For a new band, the first of these that the table lacks.
_OFFERED_FIRST = {"morale": ("flee", "surrender", "retreat", "holds"), "reaction": ("friendly", "helpful")}
FIRST_REACTION: Data = {
    "dice": "2d6",
    "bands": [
        {"outcome": "hostile"},
        {"from": 6, "outcome": "uncertain"},
        {"from": 9, "outcome": "friendly"},
    ],
}


def at(data: Any, path: str) -> Any:
    """The value there, or None."""
    for key in filter(None, path.split(".")):
        if isinstance(data, list):
            data = data[int(key)] if key.isdecimal() and int(key) < len(data) else None
        else:
            data = data.get(key) if isinstance(data, dict) else None
    return data


def trigger_of(entry: str | Data) -> str:
    return entry if isinstance(entry, str) else str(entry["on"])


def put(data: Data, path: str, text: str) -> None:
    """Takes what was typed or ticked. A number that is none stays as text, for the compiler to refuse."""
    where, _, key = path.rpartition(".")
    if where == "morale.triggers":
        others = [each for each in at(data, where) or [] if trigger_of(each) != key]
        data["morale"]["triggers"] = [*others, key] if text == "1" else others
    elif path == "morale.roll":
        _turn(data["morale"], text)
    elif isinstance(table := at(data, where), dict):
        if key == "outcome" and text != table.get(key):
            for of_the_old_one in ("name", "says", "short", "effect", "colour", "then"):
                table.pop(of_the_old_one, None)
            if text == "holds":
                table.pop("cornered", None)
        # It is by its base that a score from hit dice is known.
        if not text.strip() and key != "base":
            table.pop(key, None)
        else:
            table[key] = _number(text) if key in NUMBERS else " ".join(text.split())


def _number(text: str) -> int | str:
    try:
        return int(plain(text)[:12])
    except ValueError:
        return text


def _turn(morale: Data, way: str) -> None:
    """From rolling under to rolling over, or back. The table turns upside down, so the odds stay the same."""
    if way == morale.get("roll", "under"):
        return
    bands, score = in_order(morale["bands"]), morale["score"]
    try:
        totals = Entry(morale.get("dice")).dice().totals
        starts = [Entry(band.get("from")).number() for band in bands[1:]]
        scores = {key: Entry(score[key]).number() for key in _SCORES if key in score}
    except MoraleError:
        raise MoraleError("Mend the mistake first, and then change over or under.") from None
    mirror = totals[0] + totals[-1]
    # The total that just holds when rolling over, which is a margin of 0 when rolling under.
    target = mirror if way == "over" else starts[-1]
    bands.reverse()
    bands[0].pop("from")
    for band, start in zip(bands[1:], reversed(starts), strict=True):
        band["from"] = target + 1 - start
    morale["bands"] = bands
    if target != mirror:
        # The score is no longer the figure that a stat block prints.
        morale["score"] = {key: each + mirror - target for key, each in scores.items()}
        morale["score"] |= {"per_hit_die": score["per_hit_die"]} if "per_hit_die" in score else {}
    for natural in morale.get("naturals", ()):
        natural["roll"] = mirror - natural["roll"]
    if morale.pop("modifiers_to", "") == "roll":
        for modifier in morale.get("modifiers", ()):
            for each in modifier.get("options", [modifier]):
                if isinstance(value := each.get("value", int("least" in each)), int) and value:
                    each["value"] = -value
    morale["roll"] = way


def in_order(bands: list[Data]) -> list[Data]:
    """Lowest first, so that a band added at the end can belong in the middle."""
    if all(isinstance(band.get("from"), int) for band in bands[1:]):
        return [*bands[:1], *sorted(bands[1:], key=lambda band: band["from"])]
    return list(bands)


def finished(data: Data) -> Data:
    """The draft as the data of a game file, ready to compile and save."""
    data = deepcopy(data)
    for roll in OUTCOMES:
        if roll in data:
            data[roll]["bands"] = in_order(data[roll]["bands"])
    _narrow(data["morale"]["score"])
    return data


def _narrow(score: Data) -> None:
    """The scores that a game offers and charts are not on the form, so they give way to limits that are."""
    least, most = score.get("least"), score.get("most")
    if isinstance(least, int) and isinstance(most, int):
        if "offered" in score:
            score["offered"] = [each for each in score["offered"] if least <= each <= most]
        if "charted" in score and not least <= score["charted"]["least"] <= score["charted"]["most"] <= most:
            del score["charted"]


def unused(stem: str, taken: list[object]) -> str:
    return next(id for number in count(1) if (id := f"{stem}_{number}") not in taken)


def add(data: Data, path: str) -> str:
    """Adds the reaction table, a band or a modifier. Returns the path of the first thing to fill in."""
    roll, _, kind = path.partition(".")
    if not kind:
        data.setdefault("reaction", deepcopy(FIRST_REACTION))
        return "reaction.dice"
    rows = data[roll].setdefault(kind, [])
    if kind == "modifiers":
        # Groups in play keep the id of a modifier that was removed, so a new one must never have it.
        rows.append({"id": f"m{new_id()}", "name": f"Modifier {len(rows) + 1}", "value": 1})
        return f"{path}.{len(rows) - 1}.name"
    taken = [row.get("outcome") for row in rows]
    outcome = next((id for id in _OFFERED_FIRST[roll] if id not in taken), unused("result", taken))
    last = max((row["from"] for row in rows if isinstance(row.get("from"), int)), default=-1)
    rows.append({"from": last + 2, "outcome": outcome})
    return f"{path}.{len(rows) - 1}.outcome"


def remove(data: Data, path: str) -> None:
    where, _, key = path.rpartition(".")
    holder = at(data, where)
    if at(data, path) is not None and not (where.endswith(".bands") and len(holder) <= 2):
        del holder[int(key) if isinstance(holder, list) else key]
        if where.endswith(".bands"):
            holder[0].pop("from", None)
