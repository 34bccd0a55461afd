"""How a file's game scores a follower."""

from typing import Any

from morale.core.check import Term
from morale.core.fields import CREATURE, Field, Number
from morale.engine.game_file.entries import Entry
from morale.engine.game_file.modifiers import RESERVED, inputs, patronage, read_charisma, read_modifiers
from morale.engine.game_file.scores import Score
from morale.engine.tracker import Service

KEYS = "name triggers after_adventure modifiers charisma"
# The follower's form has these too.
_DETAILS = (
    "patron",
    "company",
    "heads",
    "lost",
    "state",
    "loyalty",
    "charisma_modifier",
    "note",
    "notes",
    "pay",
)


def read_service(entry: Entry, morale: Score, loyalty: Score | None) -> Service:
    """One score serves for morale and loyalty, unless the two have different limits."""
    if loyalty:
        entry.refuse("after_adventure", "in a game with [loyalty]")
    fields: list[Field] = [morale.fields[0]]
    apart = loyalty is not None and _limits(loyalty) != _limits(morale)
    if loyalty and apart:
        fields.append(loyalty.number.named("loyalty", loyalty.number.default))
    if charisma := read_charisma(entry["charisma"]):
        worths = [0, *(worth for _, worth in charisma)]
        field = Number("Patron's Charisma modifier", min(worths), max(worths), modifier=1, section=CREATURE)
        fields.append(field.named("charisma_modifier", 0))
    taken = {*RESERVED, *_DETAILS, morale.number.name}
    fields += [each.field for each in read_modifiers(entry["modifiers"], taken, section=CREATURE)]

    def working(who: Any) -> tuple[Term, ...]:
        start = (Term("Loyalty", who.loyalty),) if apart else morale.working(who)
        return (*start, *who.terms())

    return Service(
        inputs(fields),
        working,
        morale.number.name,
        label=entry["name"].words(""),
        patronage=patronage(charisma),
        checks_after_adventure=entry["after_adventure"].switch(),
        morale=(lambda who: sum(term.value for term in morale.working(who))) if apart else None,
    )


def _limits(score: Score) -> tuple[int, int]:
    return score.number.low, score.number.high
