"""A 1st edition follower's loyalty (Dungeon Masters Guide, pp. 36-37)."""

from collections.abc import Iterator
from typing import Annotated

from morale.core.check import Term
from morale.core.fields import Choice, Number, Option, Section, slug
from morale.core.inputs import Inputs
from morale.core.wording import signed
from morale.engine.game import Table, band, spans
from morale.engine.tracker import Patronage, Service

START = 50
CHARISMA = (
    *((3, -30), (4, -25), (5, -20), (6, -15), (7, -10), (8, -5), (9, 0)),
    *((14, +5), (15, +15), (16, +20), (17, +30), (18, +40)),
)
BANDS = ((0, "none"), (1, "disloyal"), (26, "little"), (51, "fair"), (76, "loyal"), (101, "fanatical"))

_SERVICE = Section("Service")
_FEELING = Section("Race and alignment", folded=True)
_DEEDS = Section("The liege's deeds", folded=True)


def _row(label: str, section: Section, values: str) -> Choice:
    """A row as the book prints it. Saves keep each option's id, which is made from its words."""
    pairs = (part.rsplit(maxsplit=1) for part in values.split(";"))
    options = (Option(slug(words.replace(",", "")), words.strip(), int(value)) for words, value in pairs)
    return Choice(label, *options, section=section)


def _charisma(factors: "Factors") -> int:
    return band(CHARISMA, factors.charisma) if factors.charisma else 0


# fmt: off
class Factors(Inputs):
    """A row left unanswered adds nothing."""

    charisma: Annotated[int | None, Number(
        "Liege's Charisma", 3, 18, start=10, modifier=_charisma, section=_SERVICE)] = None
    enlistment: Annotated[str | None, _row("Enlistment", _SERVICE,
        "Slave -30; Captured -15; Associate -10; Short-term mercenary -5; Mercenary 0; Henchman +5")] = None
    time: Annotated[str | None, _row("Time together", _SERVICE,
        "Under a month -5; Under a year 0; One to five years +10; Longer +25")] = None
    status: Annotated[str | None, _row("Status", _SERVICE,
        "Untrained -25; Levy -15; New regular -5; Regular +10; Elite or sub-officer +20; "
        "Guard, officer or henchman +30")] = None
    pay: Annotated[str | None, _row("Pay", _SERVICE,
        "None -20; Late or unfair -10; Average 0; Good +5; Exceptional +10")] = None
    discipline: Annotated[str | None, _row("Discipline", _SERVICE,
        "None -10; Lax -5; Harsh 0; Firm and fair +10")] = None
    treatment: Annotated[str | None, _row("Treatment", _SERVICE,
        "Inhuman -25; Cruel -10; Indifferent -5; Just +10; Just and kind +15")] = None
    liege_race: Annotated[str | None, _row("Feeling for the liege's race", _FEELING,
        "Hatred -20; Antipathy -5; Tolerance or neutral 0; Goodwill +10; Preferred +20")] = None
    group_race: Annotated[str | None, _row("Feeling for the group's race", _FEELING,
        "Hatred -15; Antipathy -10; Tolerance -5; Neutral 0; Goodwill +5; Preferred +15")] = None
    liege_steps: Annotated[str | None, _row("Alignment steps from the liege", _FEELING,
        "0 or 1 0; 2 -15; 3 -35")] = None
    group_steps: Annotated[str | None, _row("Alignment steps from the group", _FEELING,
        "0 or 1 0; 2 -5; 3 -20")] = None
    liege_alignment: Annotated[str | None, _row("Liege's alignment", _FEELING,
        "LG +15; LN +10; LE +5; NG 0; N 0; CG -5; CN -10; NE -15; CE -20")] = None
    worst_deed: Annotated[str | None, _row("Liege's worst deed", _DEEDS,
        "Seen to kill a follower -40; Seen to torture -30; Said to kill or abandon -20; Oath-breaker -15; "
        "Said to torture -10; Unfair dismissal -5")] = None
    best_deed: Annotated[str | None, _row("Liege's best deed", _DEEDS,
        "Gift +5; Risked life +10; Ransom or rescue +15; Saved life +25; Spent own magic +25; "
        "Raised from death +50")] = None
# fmt: on


def working(factors: Factors) -> tuple[Term, ...]:
    return (Term("Base loyalty", START), *factors.terms())


def tables() -> Iterator[Table]:
    charisma = ", ".join(
        f"{span.removesuffix(' or more')}: {signed(value)}" for span, value in spans(CHARISMA)
    )
    rows = [("Liege's Charisma", charisma)]
    for field in Factors.fields.values():
        if isinstance(field, Choice):
            terms = ((each.label, field.term(each.id, None).value) for each in field.options.values())
            rows.append((field.label, "; ".join(f"{label}: {signed(value)}" for label, value in terms)))
    yield Table(f"Loyalty: {START}, plus one value from each row", ("Factor", "Values"), rows)
    bands = [("Under 1" if span == "0" else span, name) for span, name in spans(BANDS)]
    yield Table("Loyalty bands", ("Loyalty", "Band"), bands)


SERVICE = Service(
    Factors, working, "loyalty", lambda loyalty: band(BANDS, loyalty), patronage=Patronage("charisma", int)
)
