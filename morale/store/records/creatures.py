"""A referee's own creatures."""

from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, MORE, Choice, Number, Option, Switch, Text
from morale.core.inputs import Inputs, Values
from morale.creatures.creature import Creature
from morale.creatures.hit_dice import HitDiceField, parse_hit_dice
from morale.engine.adoption import Adoption, morale_aside
from morale.engine.registry import RULE_SETS, game_of, rule_set
from morale.engine.subject import Subject
from morale.store.records.database import Database
from morale.store.records.envelope import Record, new_id, read_value, unwrap, wrap
from morale.store.records.shapes import to_json

_LEANINGS = ("lawful", "neutral", "chaotic")
_SCORES = ("score", "rating")
OTHER_GAMES = MORE._replace(title="In other games")


class _Common(Inputs):
    """Named as the rule sets name them, so that a form's corrections carry over. Saves keep these names."""

    name: Annotated[str, Text("Name", section=CREATURE)] = ""
    hit_dice: Annotated[str | None, HitDiceField("Hit dice", hint="Such as 4+1 or ½", section=CREATURE)] = (
        None
    )
    score: Annotated[int | None, Number("Morale on 2d6", 2, 12, start=7, section=CREATURE)] = None
    rating: Annotated[int | None, Number("Morale on 2d10", 2, 20, start=12, section=CREATURE)] = None
    hit_points: Annotated[tuple[int, ...], Subject.fields["hit_points"]] = ()
    score_high: Annotated[int | None, Number("Top of its range on 2d6", 2, 12, start=9, section=MORE)] = None
    rating_high: Annotated[int | None, Number("Top of its range on 2d10", 2, 20, start=14, section=MORE)] = (
        None
    )
    second: Annotated[int | None, Number("Second morale", 2, 20, start=9, section=MORE)] = None
    condition: Annotated[str, Text("When", hint="As in “with king”", section=MORE)] = ""
    aside: Annotated[str, Text("Note on its morale", hint="Shown, and not counted", section=MORE)] = ""
    alignment: Annotated[
        str | None, Choice("Alignment", *(Option(id, id.capitalize()) for id in _LEANINGS), section=MORE)
    ] = None
    mindless: Annotated[bool, Switch("Non-intelligent", section=MORE)] = False


def _figures() -> dict[str, Any]:
    """Each game's own figures, with their fields."""
    games = map(rule_set, RULE_SETS)
    return {
        key: rules.situation.fields[name]
        for rules in games
        for key, name in game_of(rules.id).figures.items()
    }


def creature_fields(game: str = "") -> type[_Common]:
    """For a form, `game` puts its own scores first, and folds away those of the others."""
    own = {}
    for id in RULE_SETS:
        for like in (rule_set(id).situation.fields[name] for name in game_of(id).figures.values()):
            assert isinstance(like, Number)
            section = CREATURE if id == game else OTHER_GAMES
            number = Number(
                like.label, like.low, like.high, start=like.default, hint=RULE_SETS[id], section=section
            )
            if id == game or like.name not in own:
                own[like.name] = Annotated[int | None, number]
    for name in [name for name in _SCORES if game and name != rule_set(game).score_field]:
        for each in (name, f"{name}_high"):
            moved = copy(_Common.fields[each])
            moved.section = OTHER_GAMES
            own[each] = Annotated[int | None, moved]
    return type("CreatureFields", (_Common,), {"__annotations__": own} | dict.fromkeys(own))


class OwnCreature(NamedTuple):
    values: Values

    @property
    def name(self) -> str:
        return dict(self.values).get("name", "")

    def creature(self) -> Creature:
        given = creature_fields().sift(dict(self.values))[0]
        figures = {key: getattr(given, field.name) for key, field in _figures().items()}
        # A creature has one range, so the score that has it comes first.
        on_2d6 = given.score and (given.score_high or not (given.rating and given.rating_high))
        morale, high = (given.score, given.score_high) if on_2d6 else (given.rating, given.rating_high)
        other = {"morale on 2d10": given.rating} if on_2d6 else {"morale on 2d6": given.score}
        return Creature(
            given.name,
            hit_dice=parse_hit_dice(given.hit_dice) if given.hit_dice else None,
            hit_points=given.hit_points,
            morale=morale,
            morale_high=high if morale and high and high > morale else None,
            morale_dice="2d6" if on_2d6 else "2d10",
            second_morale=morale and given.second,
            morale_condition=given.condition or None,
            unread_morale=given.aside or None,
            alignment=given.alignment,
            non_intelligent=given.mindless,
        ).with_figures(figures | other)


@lru_cache(maxsize=1024)
def _read(text: str) -> OwnCreature | None:
    try:
        creature: OwnCreature | None = read_value("creature", unwrap("creature", text).data)
    except ValueError:
        return None
    return creature


def own_creature(database: Database, key: str) -> OwnCreature | None:
    """None if it is gone, or does not open."""
    text = database.get(key)
    return _read(text) if text else None


def own_creatures(database: Database) -> dict[str, OwnCreature]:
    """Those that open and are not in the bin."""
    keys = (key for key in sorted(database.under("creature:")) if f"bin/{key}" not in database.under("bin/"))
    return {key: each for key in keys if (each := own_creature(database, key))}


def draft_of(creature: Creature, dice: str) -> dict[str, str]:
    """`dice` are those of the rule set in use, for a morale that does not name its own."""
    bonus_is_5e = creature.hit_dice and creature.hit_dice_from == "hit_points"
    score = "rating" if (creature.morale_dice or dice) == "2d10" else "score"
    values = {
        "name": creature.name,
        "hit_dice": creature.hit_dice._replace(bonus=0)
        if creature.hit_dice and bonus_is_5e
        else creature.hit_dice,
        score: creature.morale,
        f"{score}_high": creature.morale_high,
        "hit_points": creature.hit_points,
        "second": creature.second_morale,
        "condition": creature.morale_condition,
        "aside": morale_aside(creature)[:60],
        "alignment": (creature.alignment or "").partition(" ")[0],
        "mindless": creature.non_intelligent,
    }
    for rules in [rules for rules in map(rule_set, RULE_SETS) if game_of(rules.id).figures]:
        values |= {
            name: game_of(rules.id).adopt(creature).values[name]
            for name in game_of(rules.id).figures.values()
        }
    fields = creature_fields().fields
    return {name: fields[name].write(value) for name, value in values.items()}


def corrected(read: Mapping[str, str], adoption: Adoption, form: Mapping[str, str]) -> dict[str, str]:
    """A creature as `read`, with what was typed, cleared or unticked in the form that it filled."""
    filled, fields = adoption.values, creature_fields().fields
    edits = {
        name: text.strip() for name, text in form.items() if name in fields and (text or filled.get(name))
    }
    for leaning in _LEANINGS:  # A rule set may ask for one alignment alone, as a switch.
        if leaning in filled and (on := form.get(leaning) == "1") != (filled[leaning] == "1"):
            edits["alignment"] = leaning * on
    for name in [name for name in _SCORES if read.get(name) and name in edits]:
        if adoption.led and form.get("led") and edits[name]:
            pair = edits[name], form["led"]
            edits[name], edits["second"] = reversed(pair) if str(adoption.led[0]) == read[name] else pair
        elif edits[name] == read[name] or {name: edits[name]} in adoption.choices.values():
            del edits[name]  # To choose among its scores is not to correct them.
        else:
            edits[f"{name}_high"] = ""
    return {**read, **edits}


def keep(database: Database, draft: Mapping[str, str], key: str = "") -> str:
    """Returns what to tell the referee."""
    given = creature_fields().of(draft)
    if not given.name:
        raise MoraleError("Give the creature a name first.")
    for low, high in ((given.score, given.score_high), (given.rating, given.rating_high)):
        if high and not (low and low <= high):
            raise MoraleError("The top of a range needs a morale at or below it.")
    if given.second and given.second > 12 and given.score and not given.rating:
        raise MoraleError("A second morale on 2d6 is 12 at most.")
    names = {at: each.name.casefold() for at, each in own_creatures(database).items()}
    if given.name.casefold() != names.get(key) and given.name.casefold() in names.values():
        raise MoraleError("You already have a creature of that name. Give this one another.")
    record = Record("", to_json(OwnCreature(tuple(given.written().items()))))
    database.put(key or f"creature:{new_id()}", wrap("creature", record))
    return f"Saved. Type “{given.name[:20]}” in the creature box to use it."
