"""A patron and a follower. Records hold these fields by name, so a name never changes."""

from typing import Annotated, Literal, NamedTuple

from morale.core.check import Method, Term
from morale.core.errors import MoraleError
from morale.core.fields import Number
from morale.core.inputs import Values
from morale.core.wording import signed
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.engine.registry import RULE_SETS, as_played, rule_set
from morale.engine.tracker import Service, Wound

MOST_ENTRIES = 2000
LOWEST_CHARISMA, HIGHEST_CHARISMA = 3, 18

State = Literal["serving", "dead", "left"]
Kind = Literal[
    "adjusted", "hired", "paid", "wronged", "held", "ran", "tested", "quit", "left",
    "surrendered", "died", "returned", "wounded", "healed", "recounted",
]  # fmt: skip


def service(rules: str, table: Values = (), *, company: bool = False) -> Service:
    tracker = as_played(rules, table).tracker
    if not tracker or not tracker.service:
        raise MoraleError(f"{rule_set(rules).title} has no rules for followers.")
    return (company and tracker.service.company) or tracker.service


class Patron(NamedTuple):
    name: str
    rules: str
    charisma: int | None = None

    def verify(self) -> None:
        service(self.rules)
        if self.rules not in RULE_SETS:
            raise ValueError("rules")
        if self.charisma is not None and not LOWEST_CHARISMA <= self.charisma <= HIGHEST_CHARISMA:
            raise ValueError("charisma")


class HistoryEntry(NamedTuple):
    """A line of a follower's history, with all that it changed. Removing it takes that back."""

    # What it adds to the score.
    value: int = 0
    note: str = ""
    kind: Kind = "adjusted"
    date: str = ""
    state: State | None = None
    # Hit points lost and heads gained. Either may be negative.
    hurt: int = 0
    heads: int = 0
    # For one whose hit points are not counted.
    wound: Wound | None = None
    # Of a test: what it adds to the next one.
    lingers: int | None = None
    # The fight and its step, or the throw of the dice, whose Undo removes it.
    source: str = ""
    step: int = 0


class Condition(NamedTuple):
    """What a history comes to."""

    state: State
    heads: int
    lost: int
    wound: Wound
    lingering: int


class Follower(NamedTuple):
    name: str
    rules: str
    factors: Values = ()
    history: Annotated[tuple[HistoryEntry, ...], range(MOST_ENTRIES + 1)] = ()
    # The key of the patron's record.
    patron: str = ""
    # When unhurt. In a company, those of each.
    hit_points: Annotated[int, range(MOST_HIT_POINTS + 1)] = 0
    # A company's head count when it was hired.
    company: Annotated[int, range(MOST_CREATURES + 1)] = 0

    def service(self, table: Values = ()) -> Service:
        return service(self.rules, table, company=bool(self.company))

    def under(self, patron: Patron | None) -> "Follower":
        """With the patron's Charisma among its factors: for scoring, and not for storing."""
        if not patron or patron.charisma is None or not (rule := self.service().patronage):
            return self
        factors = dict(self.factors) | {rule.factor: str(rule.worth(patron.charisma))}
        return self._replace(factors=tuple(factors.items()))

    def after(self, *entries: HistoryEntry) -> "Follower":
        if len(self.history) + len(entries) > MOST_ENTRIES:
            raise MoraleError(
                f"{self.name}’s history is at its limit of {MOST_ENTRIES:,} entries. Remove some, under Edit."
            )
        return self._replace(history=self.history + entries)

    @property
    def now(self) -> Condition:
        state: State = "serving"
        end: State = "left"
        heads, lost, wound, lingering = self.company or 1, 0, Wound.NONE, 0
        for entry in self.history:
            state, lost = entry.state or state, max(lost + entry.hurt, 0)
            heads = min(max(heads + entry.heads, 0), MOST_CREATURES)
            wound = wound if entry.wound is None else entry.wound
            lingering = lingering if entry.lingers is None else entry.lingers
            if entry.heads < 0:
                end = "dead" if entry.kind == "died" else "left"
        return Condition(end if state == "serving" and not heads else state, heads, lost, wound, lingering)

    @property
    def serving(self) -> bool:
        return self.now.state == "serving"

    @property
    def untold(self) -> bool:
        """Stored before wounds were kept, and not hurt since. Only a fight can know of a wound."""
        return not any(each.kind in ("hired", "wounded", "healed") for each in self.history)

    @property
    def _field(self) -> Number:
        """The one that takes the score."""
        rule = self.service()
        rules = rule_set(f"{self.rules}/loyalty" if rule.morale else self.rules)
        field = rules.situation.fields[rules.score_field if rule.morale else rule.sets]
        assert isinstance(field, Number)
        return field

    @property
    def morale(self) -> int:
        rule = self.service()
        return rule.morale(rule.factors.of(dict(self.factors))) if rule.morale else self.score

    @property
    def working(self) -> tuple[Term, ...]:
        rule = self.service()
        terms = [*rule.working(rule.factors.of(dict(self.factors)))]
        terms += [
            Term(each.note or each.kind.capitalize(), each.value) for each in self.history if each.value
        ]
        field, total = self._field, sum(term.value for term in terms)
        if excess := min(max(total, field.low), field.high) - total:
            terms.append(Term(f"Kept within {field.low} to {field.high}", excess))
        return tuple(terms)

    @property
    def score(self) -> int:
        return sum(term.value for term in self.working)

    def standing(self, table: Values = ()) -> str:
        """The score in words, as in `Loyalty 85 (loyal)`."""
        rule, score = self.service(table), self.score
        # A score that is added to the dice has its sign.
        added = rule_set(self.rules).usual.method is Method.TOTAL
        words = f"{rule.label or self._field.label} {signed(score) if added else score}"
        return words + (f" ({rule.band(score)})" if rule.band else "")

    @property
    def values(self) -> Values:
        """What the follower checks morale with."""
        return ((self.service().sets, str(self.morale)),)

    def verify(self) -> None:
        _ = self.working
        if self.rules not in RULE_SETS:
            raise ValueError("rules")
