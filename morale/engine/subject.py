"""Who checks: the fields that every rule set's form has, and how a creature fills them."""

from functools import cache
from typing import Annotated

from morale.core.fields import CREATURE, Field, Number, Numbers, Switch, Text
from morale.core.inputs import Inputs
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS, Creature
from morale.engine.adoption import Adoption
from morale.engine.game import Procedure
from morale.engine.registry import game_of, tracker_of


class Subject(Inputs):
    """Who checks. Only `count` can change the odds, where it shows a share of losses."""

    name: Annotated[str, Text("Name", hint="Optional", section=CREATURE)] = ""
    count: Annotated[int, Number("How many", 1, MOST_CREATURES, section=CREATURE)] = 1
    hit_points: Annotated[
        tuple[int, ...],
        Numbers(
            "Hit points", 1, MOST_HIT_POINTS, MOST_CREATURES, hint="Optional: 5, or 5, 4, 3", section=CREATURE
        ),
    ] = ()


WITH_LEADER = Switch("With a leader", section=CREATURE).named("with_leader", False)


def led_fields(rules: Procedure) -> dict[str, Field]:
    """The field `led`, in a rule set where a leader changes the score."""
    tracker = tracker_of(rules)
    return (
        {"led": _led(rules.situation.fields[tracker.led], tracker.lends)} if tracker and tracker.led else {}
    )


def leader_fields(rules: Procedure) -> dict[str, Field]:
    """In a quick check, a switch says whether the leader is there."""
    return fields | {"with_leader": WITH_LEADER} if (fields := led_fields(rules)) else {}


@cache
def _led(like: Number, lends: bool) -> Field:
    label = f"The leader's {like.label}" if lends else "While the leader stands"
    hint = "If it differs" if lends else "The score, if it differs"
    return Number(label, like.low, like.high, start=like.default + 1, hint=hint, section=CREATURE).named(
        "led"
    )


def adopt(rules: Procedure, creature: Creature) -> Adoption:
    """The rule set's fields, and those that every form has. `count` may be dice, still to be rolled."""
    name, points, count = creature.name or "", creature.hit_points, creature.count or creature.count_dice
    fits = len(points) < 2 or count in (None, len(points))
    game, tracker = game_of(rules.id), tracker_of(rules)
    found = game.adopt(creature) if rules.route == "check" else Adoption({})
    if found.question and game.printed and not found.editions and not found.converted:
        from morale.engine.comparison import with_conversion  # It loads every game.

        found = with_conversion(rules, creature, found)
    values = {
        "name": name[:1].upper() + name[1:],
        "count": str(count or (len(points) if points[1:] else "")),
        "hit_points": ", ".join(map(str, points)) if fits else "",
    }
    note = f"It lists {len(points)} hit point totals for {count} creatures, so they were left out."
    found = found.plus(Adoption(values)) if fits else found.plus(Adoption(values)).doubting(note)
    return _with_leader(found, tracker.led) if tracker and tracker.led else found


def _with_leader(found: Adoption, score: str) -> Adoption:
    """Both scores go into the form, and the choice between them is whether a leader stands."""
    if not found.led:
        return found.plus(Adoption({"led": "", "with_leader": ""}))
    led, unled = map(str, found.led)
    choices = {
        words: {"with_leader": "1" if given[score] == led else "0"}
        for words, given in found.choices.items()
        if given[score] in (led, unled)
    }
    values = {score: unled, "led": led, "with_leader": "1" if found.values[score] == led else "0"}
    return found._replace(choices=choices).plus(Adoption(values))
