"""The fields and defaults of the old records, frozen, and the reader of a step's effects.

A kind is a type, the name of a shape, `[kind]` for a list of any length, or a tuple of kinds for a fixed one.
"""

from typing import Any, NamedTuple

Json = dict[str, Any]
REQUIRED = object()


class Field(NamedTuple):
    kind: Any
    default: Any = REQUIRED


def _list_of(kind: Any) -> Field:
    return Field([kind], [])


def _optional(kind: Any) -> Field:
    return Field(kind, None)


TEXT, NUMBER, SWITCH = Field(str, ""), Field(int, 0), Field(bool, False)
A_TEXT, A_NUMBER, A_SWITCH = Field(str), Field(int), Field(bool)
ANY_TEXT, ANY_NUMBER = _optional(str), _optional(int)
VALUES, NUMBERS, TEXTS = _list_of((str, str)), _list_of(int), _list_of(str)

# fmt: off
SHAPES: dict[str, dict[str, Field]] = {
    "label": {"saved": A_TEXT, "title": TEXT, "line": TEXT, "name": TEXT},
    "fight": {
        "rules": A_TEXT, "round": Field(int, 1), "groups": _list_of("group"), "prisoners_killed": SWITCH,
        "table": VALUES, "options": VALUES, "winning": ANY_TEXT, "room": _optional((str, int)),
        # Only the replay of version 1 gives this.
        "ruled": SWITCH,
    },
    "group": {
        "id": A_NUMBER, "side": A_TEXT, "spec": Field("spec"), "members": A_TEXT,
        "nerves": Field(["nerve"], [{}]), "damage": _list_of((int, int)), "wound": NUMBER,
        "panics": _list_of("panic"), "tag": TEXT, "sent": NUMBERS, "reaction": _optional("reaction"),
        "lost_in": NUMBER, "hurt_in": NUMBER,
    },
    "spec": {
        "name": A_TEXT, "count": Field(int, 1), "role": Field(str, "troops"), "values": VALUES,
        "hit_points": NUMBERS, "led": ANY_NUMBER, "hidden": SWITCH, "singly": SWITCH,
        "flags": _list_of((str, int)), "follower": TEXT, "chief": SWITCH,
    },
    "nerve": {
        "spent": TEXTS, "pending": _list_of("trigger"), "passes": NUMBER, "to_the_death": SWITCH,
        "last": _optional("verdict"), "round": NUMBER, "checks": NUMBER, "before": TEXT, "spared": TEXTS,
        "wave": NUMBER, "mourned": ANY_TEXT, "heads": NUMBERS,
    },
    "verdict": {
        "group": A_NUMBER, "member": Field(int | None), "outcome": A_TEXT, "roll": A_NUMBER,
        "faces": Field([int]), "sums": A_TEXT, "terms": Field(["term"]), "triggers": Field(["trigger"]),
        "rest": ANY_TEXT, "panic": VALUES, "overruled": SWITCH, "house": SWITCH, "some": ANY_NUMBER,
    },
    "term": {"label": A_TEXT, "value": A_NUMBER, "house": SWITCH},
    "trigger": {"id": A_TEXT, "label": A_TEXT, "rearmed": SWITCH},
    "panic": {
        "member": A_NUMBER, "since": A_NUMBER, "rolls": Field([(str, str)]), "doing": TEXT, "over": SWITCH,
    },
    "reaction": {"outcome": A_TEXT, "headline": A_TEXT, "sentence": A_TEXT, "sums": A_TEXT, "hostile": SWITCH},
    "siege": {
        "name": Field(str, "Siege"), "day": Field(int, 1), "units": _list_of("unit"),
        "entries": _list_of("fact"), "player_commands": SWITCH, "collapsed": NUMBERS, "began": ANY_NUMBER,
        "disbanded": NUMBER, "erased": NUMBER,
    },
    "unit": {
        "id": A_NUMBER, "side": A_TEXT, "name": A_TEXT, "rating": A_NUMBER, "order": Field(str, "good"),
        "immune": SWITCH, "since": NUMBER, "until": ANY_NUMBER, "answered": Field(int, -1),
        "last": _optional("rolled"), "ratings": _list_of((int, int)), "parched": ANY_NUMBER,
        "moves": _list_of("move"),
    },
    "rolled": {
        "unit": A_NUMBER, "day": A_NUMBER, "rally": A_SWITCH, "held": A_SWITCH, "sums": A_TEXT,
        "faces": NUMBERS, "forced": ANY_NUMBER,
    },
    "move": {"day": A_NUMBER, "what": A_TEXT, "dry": NUMBER},
    "fact": {"day": A_NUMBER, "id": A_NUMBER, "kind": A_TEXT, "values": VALUES},
    "adventure": {"name": A_TEXT, "entry": A_TEXT, "rooms": _list_of("room")},
    "room": {
        "id": A_NUMBER, "key": TEXT, "title": TEXT, "foes": _list_of("foe"), "note": TEXT,
        "arrivals": _list_of("group"), "fight": TEXT, "ended": TEXT, "wanders": SWITCH,
        "former": _list_of("foe"), "earlier": TEXT, "reaction": _optional("reaction"),
    },
    "foe": {"creature": Field("printed"), "corrections": VALUES, "seen": SWITCH},
    "printed": {
        "name": ANY_TEXT, "count": ANY_NUMBER, "hit_dice": _optional("hit_dice"), "hit_points": NUMBERS,
        "morale": ANY_NUMBER, "morale_high": ANY_NUMBER, "morale_dice": ANY_TEXT, "second_morale": ANY_NUMBER,
        "morale_condition": ANY_TEXT, "alignment": ANY_TEXT, "non_intelligent": SWITCH,
        "figures": _list_of((str, int)), "hit_dice_from": ANY_TEXT, "unread_morale": ANY_TEXT,
        "unread_hit_dice": ANY_TEXT, "count_dice": ANY_TEXT,
    },
    "hit_dice": {"dice": A_NUMBER, "bonus": NUMBER, "ceiling": Field(int, 4)},
    "follower": {
        "name": A_TEXT, "rules": A_TEXT, "factors": VALUES, "history": _list_of("entry"), "patron": TEXT,
        "hit_points": NUMBER, "company": NUMBER,
    },
    "entry": {
        "value": NUMBER, "note": TEXT, "kind": Field(str, "adjusted"), "date": TEXT, "state": ANY_TEXT,
        "hurt": NUMBER, "heads": NUMBER, "wound": ANY_NUMBER, "lingers": ANY_NUMBER, "source": TEXT,
        "step": NUMBER,
    },
    "patron": {"name": A_TEXT, "rules": A_TEXT, "charisma": ANY_NUMBER},
    "creature": {"values": Field([(str, str)])},
    "house": {"rules": A_TEXT, "values": VALUES},
    "party": {"prisoners_killed": A_SWITCH, "fight": TEXT, "step": NUMBER},
}
# fmt: on


def without(data: Json, *keys: str) -> Json:
    return {key: value for key, value in data.items() if key not in keys}


def given(**fields: Any) -> Json:
    """The fields that are not empty, which is how most defaults are left out."""
    return {key: value for key, value in fields.items() if value}


def _field(shape: str, key: str) -> Field:
    if key not in SHAPES[shape]:
        raise ValueError(f"{key} of {shape}")
    return SHAPES[shape][key]


class Checker:
    """Checks each part once, however many of a game's states share it."""

    def __init__(self) -> None:
        # By the identity of a shape and of a part. The part is kept, so that nothing else is given its id.
        self._known: dict[tuple[int, int], tuple[Any, Any]] = {}

    def checked(self, kind: Any, value: Any) -> Any:
        key = id(kind), id(value)
        if key not in self._known:
            self._known[key] = value, self._afresh(kind, value)
        return self._known[key][1]

    def _afresh(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, str) and type(value) is dict:
            if any(field.default is REQUIRED and key not in value for key, field in SHAPES[kind].items()):
                raise ValueError(f"fields of {kind}")
            fields = ((key, item, _field(kind, key)) for key, item in value.items())
            return {
                key: self.checked(field.kind, item) for key, item, field in fields if item != field.default
            }
        if isinstance(kind, list) and type(value) is list:
            return [self.checked(kind[0], item) for item in value]
        if isinstance(kind, tuple) and type(value) is list:
            return [self.checked(each, item) for each, item in zip(kind, value, strict=True)]
        if isinstance(kind, str | list | tuple) or not isinstance(value, kind):
            raise ValueError(f"expected {kind}")
        return value


def checked(kind: Any, value: Any) -> Any:
    """The value with its defaults left out. Raises ValueError if it is of another shape."""
    return Checker().checked(kind, value)


def changed(kind: Any, old: Any, change: Any) -> Any:
    """What a step's effects make of a value. The parts that they leave alone are the same objects as before.

    The change of a shape is `{field: change}`, and that of a list of them `{position: change}`. A chain of
    single keys is one dotted key. A part of a list or a text is replaced by `[start, how many, what instead]`.
    """
    if isinstance(old, dict | list) and isinstance(change, dict):
        new: Any = old.copy()
        for path, inner in change.items():
            key, _, rest = path.partition(".")
            inner = {rest: inner} if rest else inner
            if isinstance(old, list):
                new[int(key)] = changed(kind[0], new[int(key)], inner)
                continue
            field = _field(kind, key)
            if inner is None and field.default is None:
                new[key] = None
            else:
                new[key] = changed(field.kind, new.get(key, field.default), inner)
            if new[key] == field.default:
                del new[key]
        return new
    match change:
        case [int(start), int(dropped), list() | str() as part] if type(part) is type(old):
            if isinstance(kind, tuple):
                return checked(kind, [*old[:start], *part, *old[start + dropped :]])
            return old[:start] + checked(kind, part) + old[start + dropped :]
    return checked(kind, change)
