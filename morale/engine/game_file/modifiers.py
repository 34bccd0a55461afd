"""A file's modifiers, as fields."""

from collections.abc import Iterable
from typing import NamedTuple

from morale.core.fields import CIRCUMSTANCES, Choice, Field, Number, Option, Section, Switch
from morale.core.inputs import Inputs
from morale.engine.game import band
from morale.engine.game_file import facts
from morale.engine.game_file.entries import LARGEST, Entry
from morale.engine.tracker import Patronage

_USED_BY_ROLLS = """other house cornered mindless prisoners_killed when hit_dice roll faces rules game own_game
    edition len"""
_USED_BY_FIGHTS = """name count hit_points line with_leader leader_name leader_hit_dice leader_hit_points chief
    is_leader singly hidden led count_by one_roll leader_falls side panic panic_roll panic_rounds faint_rounds
    saves save_target"""
# The creature box is `find`. An input also hides whatever its form has under the same name from the page's scripts.
_USED_BY_THE_PAGE = "find attributes dataset matches closest contains remove"
# A file's fields share forms and links with these, and an object with what `Inputs` itself has.
RESERVED = frozenset(
    (*f"{_USED_BY_ROLLS} {_USED_BY_FIGHTS} {_USED_BY_THE_PAGE}".split(), *dir(Inputs), "mro")
)


class Modifier(NamedTuple):
    field: Field
    # Whether it stays behind when its creatures move.
    place: bool = False
    filler: facts.Filler | None = None


def inputs(fields: Iterable[Field]) -> type[Inputs]:
    """A class with those fields, as if it had been written out."""
    named = {field.name: field for field in fields}
    defaults = {name: field.default for name, field in named.items()}
    return type("Situation", (Inputs,), {"fields": named, "__annotations__": {}, **defaults})


def read_modifiers(
    entry: Entry, taken: set[str], *, in_fights: bool = False, section: Section = CIRCUMSTANCES
) -> list[Modifier]:
    """Adds their ids to `taken`."""
    found = []
    for each in entry.items():
        each.table("id name value hint least most options" + (" place follows" if in_fights else ""))
        taken.add(id := each["id"].field_id(taken))
        if id.startswith("flag_"):
            raise each["id"].error("starts with flag_, which is kept for flags. Choose another.")
        name, hint, follows = each["name"].words(), each["hint"].words(""), each["follows"]
        filler = None
        if each["options"]:
            each.refuse("value least most follows", "beside options")
            options, filler = _options(each["options"], in_fights)
            field: Field = Choice(name, *options, hint=hint, section=section).named(id, options[0].id)
        elif each["least"] or each["most"]:
            least = each["least"].number(most=0)
            most = each["most"].number(least=0 if least else 1)
            value = each["value"].number(1)
            field = Number(name, least, most, modifier=value, hint=hint, section=section).named(id, 0)
            filler = facts.count(follows.one_of(facts.COUNTS), most) if follows else None
        else:
            field = Switch(name, modifier=each["value"].number(), hint=hint, section=section).named(id, False)
            filler = facts.CONDITIONS[follows.one_of(facts.CONDITIONS)] if follows else None
        found.append(Modifier(field, each["place"].switch(), filler))
    return found


def _options(entry: Entry, in_fights: bool) -> tuple[list[Option], facts.Filler | None]:
    options: dict[str, Option] = {}
    conditions = {}
    for each in entry.items(least=2):
        each.table("id name value" + (" follows" if in_fights else ""))
        id = each["id"].new_id(options)
        options[id] = Option(id, each["name"].words(), each["value"].number(0))
        if each["follows"]:
            conditions[id] = facts.CONDITIONS[each["follows"].one_of(facts.CONDITIONS)]
    filler = facts.last_that_applies(conditions, next(iter(options))) if conditions else None
    return list(options.values()), filler


def read_charisma(entry: Entry, least: int = -LARGEST, most: int = LARGEST) -> list[tuple[int, int]]:
    """From each Charisma on, what it is worth."""
    rows: list[tuple[int, int]] = []
    for each in entry.items():
        each.table("from value")
        start = each["from"].number(least=rows[-1][0] + 1 if rows else 0)
        rows.append((start, each["value"].number(least=least, most=most)))
    return rows


def patronage(charisma: list[tuple[int, int]]) -> Patronage | None:
    return Patronage("charisma_modifier", lambda score: band(charisma, score)) if charisma else None
