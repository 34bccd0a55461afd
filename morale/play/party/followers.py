"""A patron and a follower. Records hold these fields by name, so a name never changes."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Annotated, Literal, NamedTuple

from morale.core.check import Method, Term
from morale.core.errors import MoraleError
from morale.core.fields import Number
from morale.core.inputs import Values, edited
from morale.core.wording import signed
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.engine.registry import game_of, rule_set
from morale.engine.tracker import Service, Wound
from morale.play.fight.state import MOST_GROUPS, STANDING, Group, Nerve, Spec, Status

MOST_ENTRIES = 2000
LOWEST_CHARISMA, HIGHEST_CHARISMA = 3, 18

State = Literal["serving", "disabled", "left", "dead"]
# A follower's state is the first of these that any of its members has a mark of.
MARKS: dict[State, tuple[Status, ...]] = {
    "serving": STANDING,
    "disabled": (Status.DISABLED,),
    "left": (Status.FLED, Status.SURRENDERED),
    "dead": (Status.SLAIN,),
}
Kind = Literal[
    "adjusted", "hired", "paid", "wronged", "held", "ran", "tested", "quit", "left",
    "surrendered", "died", "disabled", "returned", "wounded", "healed", "recounted", "sick",
]  # fmt: skip


def service(rules: str, table: Values = (), *, company: bool = False) -> Service:
    tracker = game_of(rules, table).tracker
    if not tracker or not tracker.service:
        raise MoraleError(f"{rule_set(rules).title} has no rules for followers.")
    return (company and tracker.service.company) or tracker.service


class Patron(NamedTuple):
    name: str
    rules: str
    charisma: int | None = None


class HistoryEntry(NamedTuple):
    """A line of a follower's history. Only its `value` counts for anything; the rest is words."""

    # What it adds to the score.
    value: int = 0
    note: str = ""
    kind: Kind = "adjusted"
    date: str = ""
    # Hit points lost and heads gained. Either may be negative.
    hurt: int = 0
    heads: int = 0
    # For one whose hit points are not counted.
    wound: Wound | None = None
    # Counts for nothing. Records of an earlier release have it.
    lingers: int | None = None


class Condition(NamedTuple):
    state: State
    # A company's disabled are among its heads, since they recover between fights.
    heads: int
    lost: int
    wound: Wound


def _corrects(entry: HistoryEntry, last: HistoryEntry) -> bool:
    """One who is marked disabled just after falling had not died."""
    return entry.kind == "disabled" and last == HistoryEntry(kind="died", date=entry.date)


def _adds_to(entry: HistoryEntry, last: HistoryEntry) -> bool:
    """A company's losses of one kind, one after another on one day, are told as a total."""
    lost = entry.kind in ("died", "ran", "surrendered") and entry.heads and last.heads
    return bool(lost) and entry._replace(heads=0) == last._replace(heads=0)


def body_of(members: str, *, company: bool) -> Group:
    """A follower's group outside any fight."""
    return Group(0, "party", Spec("", len(members), "troops" if company else "follower"), members)


class Follower(NamedTuple):
    name: str
    rules: str
    factors: Values = ()
    history: Annotated[tuple[HistoryEntry, ...], range(MOST_ENTRIES + 1)] = ()
    # The key of the patron's record.
    patron: str = ""
    # When unhurt. In a company, those of each.
    hit_points: Annotated[int, range(MOST_HIT_POINTS + 1)] = 0
    company: bool = False
    # The key of the fight, room or siege where they are. Blank for one who is with the party, and stays out of fights.
    place: str = ""
    # Who stands and who is hurt, here and nowhere else. In a fight a company may have split into several groups.
    body: Annotated[tuple[Group, ...], range(1, MOST_GROUPS + 1)] = (body_of(Status.UP, company=False),)

    def service(self, table: Values = ()) -> Service:
        return service(self.rules, table, company=self.company)

    def under(self, patron: Patron | None) -> "Follower":
        """With the patron's Charisma among its factors: for scoring, and not for storing."""
        try:
            rule = self.service().patronage
        except MoraleError:  # Their game no longer has followers, and the places they are in must still open.
            return self
        if not patron or patron.charisma is None or not rule:
            return self
        factors = dict(self.factors) | {rule.factor: str(rule.worth(patron.charisma))}
        return self._replace(factors=tuple(factors.items()))

    def after(self, *entries: HistoryEntry) -> "Follower":
        history = list(self.history)
        for entry in entries:
            if history and _corrects(entry, history[-1]):
                history.pop()
            if history and _adds_to(entry, history[-1]):
                history[-1] = entry._replace(heads=history[-1].heads + entry.heads)
            else:
                history.append(entry)
        if len(history) > MOST_ENTRIES:
            raise MoraleError(
                f"{self.name}’s history is at its limit of {MOST_ENTRIES:,} entries. Remove some, under Edit."
            )
        return self._replace(history=tuple(history))

    @property
    def _members(self) -> str:
        return "".join(group.members for group in self.body)

    @property
    def now(self) -> Condition:
        members, first = self._members, self.body[0]
        state: State = next(
            (state for state, marks in MARKS.items() if any(each in members for each in marks)), "dead"
        )
        counted = MARKS["left"] if state == "left" else (*STANDING, Status.DISABLED)
        lost = 0 if self.company else dict(first.damage).get(0, 0)
        return Condition(state, sum(map(members.count, counted)), lost, first.wound)

    def dressed(self, key: str, group: Group) -> Group:
        """A group of the body as a fight sees it: with the follower's name, score and hit points."""
        spec, values = group.spec, dict(group.spec.values)
        with suppress(MoraleError):  # Rules that can no longer score a follower do not lock their fight.
            values = edited(values, rule_set(self.rules).situation.fields, dict(self.values))
        points = spec.hit_points or ((self.hit_points,) if self.hit_points else ())
        spec = spec._replace(name=spec.name or self.name, values=tuple(values.items()), hit_points=points)
        return group._replace(spec=spec._replace(follower=key))

    def wearing(self, groups: Sequence[Group]) -> "Follower":
        """The reverse of `dressed`. A name or hit points given to the first group become the follower's."""
        first, scored = groups[0].spec, self.service().sets
        points = (
            first.hit_points[0] if len(first.hit_points) == 1 else self.hit_points if first.hit_points else 0
        )

        def bare(spec: Spec) -> Spec:
            return spec._replace(
                name="" if spec.name == first.name else spec.name,
                values=tuple(each for each in spec.values if each[0] != scored),
                hit_points=() if spec.hit_points == (points,) else spec.hit_points,
                follower="",
            )

        body = tuple(group._replace(spec=bare(group.spec)) for group in groups)
        return self._replace(name=first.name, hit_points=points, body=body)

    def _outside(self, members: str) -> Group:
        """These members out of any fight. A company's wounds are not kept."""
        group = body_of(members, company=self.company)
        return group if self.company else group._replace(damage=self.body[0].damage, wound=self.body[0].wound)

    def at_home(self) -> "Follower":
        return self._replace(place="", body=(self._outside(self._members[:MOST_CREATURES]),))

    def parted(self, *, with_the_fled: bool) -> tuple[Group, list[Group]]:
        """Those who march on, all standing, and the groups of those who are left behind."""
        going = {*STANDING, Status.DISABLED} | ({Status.FLED} if with_the_fled else set())
        losses = [
            group.only(lost)
            for group in self.body
            if (lost := [at for at, status in enumerate(group.members) if status not in going])
        ]
        heads = min(sum(map(self._members.count, going)), MOST_CREATURES)
        return self._outside(Status.UP * heads), losses

    def _marking(self, which: Collection[str], status: Status) -> "Follower":
        def marked(group: Group) -> Group:
            members = "".join(status if each in which else each for each in group.members)
            panics = tuple(each for each in group.panics if group.members[each.member] not in which)
            damage = group.damage
            if status is Status.UP and self.hit_points:  # Whoever stands has a hit point left.
                raised = [at for at, each in enumerate(group.members) if each in which]
                capped = (
                    (at, min(lost, self.hit_points - 1) if at in raised else lost) for at, lost in damage
                )
                damage = tuple(each for each in capped if each[1])
            return group._replace(members=members, panics=panics, damage=damage)

        return self._replace(body=tuple(map(marked, self.body)))

    def becoming(self, state: State) -> "Follower":
        """All who count as its heads, or if it is dead its dead, take a new state."""
        was = self.now.state
        which = (*STANDING, Status.DISABLED) if was == "serving" else MARKS[was]
        return self if state == was else self._marking(which, MARKS[state][0])

    def restored(self, date: str) -> "Follower":
        """With every loss that its body shows taken back, and the blow that felled a lone follower."""
        blow = next((each.hurt for each in self.history[:-3:-1] if each.kind == "wounded"), 0)
        felled = not self.company and self.hit_points and self.now.lost >= self.hit_points
        follower = self.wounded(max(self.now.lost - blow, 0)) if felled else self
        return follower._marking(set(Status), Status.UP).after(HistoryEntry(kind="returned", date=date))

    def wounded(self, lost: int) -> "Follower":
        return self._replace(body=(self.body[0]._replace(damage=((0, lost),) if lost else ()),))

    def healed(self) -> "Follower":
        body = tuple(group._replace(damage=(), wound=Wound.NONE) for group in self.body)
        return self._replace(body=body)._marking([Status.DISABLED], Status.UP)

    def recounted(self, heads: int) -> "Follower":
        """A company with so many standing. Its losses in the fight that it is in stay as they are."""
        first = self.body[0]
        lost = "".join(
            each for each in self._members if each not in (*STANDING, Status.DISABLED) and self.place
        )
        members = (lost + Status.UP * heads)[-MOST_CREATURES:] or Status.FLED
        spec = first.spec._replace(count_=len(members), singly=False, hit_points=(), role="troops")
        nerves = (Nerve(),) if first.spec.singly else (first.nerves[0]._replace(before=""),)
        return self._replace(body=(Group(first.id, first.side, spec, members, nerves),))

    @property
    def fit(self) -> int:
        """A company's heads, or none once it has left or died."""
        now = self.now
        return now.heads if now.state in ("serving", "disabled") else 0

    def numbering(self, heads: int, *, otherwise: State) -> "Follower":
        """A company with so many standing, or with none, in that other state."""
        if not heads:
            return self.becoming(otherwise)
        return self.recounted(heads) if self.fit else self._replace(body=(self._outside(Status.UP * heads),))

    @property
    def serving(self) -> bool:
        return self.now.state == "serving"

    @property
    def _field(self) -> Number:
        """The field of a check that holds the follower's score."""
        rule = self.service()
        rules = rule_set(f"{self.rules}/loyalty" if rule.morale else self.rules)
        field = rules.situation.fields.get(rules.score_field if rule.morale else rule.sets)
        if not isinstance(field, Number):
            raise MoraleError(f"{rules.title} no longer has a score for followers.")
        return field

    @property
    def morale(self) -> int:
        rule = self.service()
        return rule.morale(rule.factors.sift(dict(self.factors))[0]) if rule.morale else self.score

    @property
    def working(self) -> tuple[Term, ...]:
        rule = self.service()
        terms = [*rule.working(rule.factors.sift(dict(self.factors))[0])]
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

    @property
    def widest_change(self) -> int:
        """What takes the lowest score to the highest."""
        return self._field.high - self._field.low

    def moved(self, change: int) -> int:
        """The score after a change, within its limits."""
        return min(max(self.score + change, self._field.low), self._field.high)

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
        for group in self.body:
            group.verify()
