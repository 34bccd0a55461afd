"""What the rolls before and after a fight have in common."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Annotated, Any

from morale.core.bands import Band, Effect
from morale.core.check import Check, Method, Term
from morale.core.dice import Dice
from morale.core.fields import CREATURE, Number
from morale.core.inputs import Inputs
from morale.engine.game import Procedure, Table, own_modifier
from morale.engine.house import HouseModifiers

TWO_DICE = Dice(2, 6)
# By id, the words of the reactions that several games share.
ATTACKS = Band(None, "attacks", "They attack", "They come at you at once.", Effect.ATTACKS, "red", "Attack")
HOSTILE = Band(
    None, "hostile", "Hostile", "They bristle, and reach for their weapons.", Effect.ATTACKS, "orange"
)
NEUTRAL = Band(None, "neutral", "Neutral", "They wait to see what you will do.", hue="dusk")
INDIFFERENT = Band(
    None, "indifferent", "Indifferent", "They take little interest in you, and may talk.", hue="blue"
)
CURIOUS = Band(None, "curious", "Curious", "They come closer, wanting to know more.", hue="blue")
FRIENDLY = Band(None, "friendly", "Friendly", "They greet you warmly.", hue="green")
HELPFUL = Band(None, "helpful", "Helpful", "They are glad to see you, and offer their help.", hue="green")
QUITS = Band(
    1, "quits", "Leaving service", "They have had enough, and take their leave.", Effect.QUITS, "red", "Quit"
)


def charisma(low: int, high: int, hint: str = "") -> Number:
    return Number("Charisma modifier", low, high, modifier=1, hint=hint or "The speaker's", section=CREATURE)


class Reaction(Inputs):
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


class CharmedReaction(Inputs):
    charisma_modifier: Annotated[int, charisma(-5, 5)] = 0
    other: Annotated[int, own_modifier(10)] = 0
    house: Annotated[tuple[Term, ...], HouseModifiers(10)] = ()


def band_table(title: str, bands: tuple[Band, ...]) -> Table:
    starts = [band.start or 0 for band in bands[1:]]
    middle = (str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in pairwise(starts))
    spans = (f"{starts[0] - 1} or less", *middle, f"{starts[-1]} or more")
    return Table(
        title, ("Total", "Outcome"), [(span, band.headline) for span, band in zip(spans, bands, strict=True)]
    )


def totalled(
    id: str, title: str, situation: type[Inputs], bands: tuple[Band, ...], dice: Dice = TWO_DICE, **more: Any
) -> Procedure:
    """A roll whose total, with the modifiers, is read off a table."""
    others: Callable[[], Iterable[Table]] = more.pop("tables", tuple)
    given: dict[str, Any] = {
        "how": f"Roll {dice}, add the modifiers, and read the total off the table.",
        "when": "Roll on meeting those whose attitude is in doubt.",
        "assess": lambda facts: Check(dice, Method.TOTAL, (), bands, facts.terms()),
        "tables": lambda: (band_table("Outcomes", bands), *others()),
    }
    return Procedure(id, title, situation=situation, bands=bands, **given | more)
