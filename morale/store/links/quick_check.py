"""A quick check, which lives wholly in its link."""

from collections.abc import Mapping
from typing import NamedTuple

from morale.core.bands import Band, FollowUp
from morale.core.check import Check, Result
from morale.core.errors import FieldError
from morale.core.fields import Numbers, Roll
from morale.core.inputs import Inputs, edited, unknown_field
from morale.engine import panic
from morale.engine.game import Procedure
from morale.engine.head_counts import counted_losses
from morale.engine.registry import as_played, entry_of, game_of, tracker_of
from morale.engine.subject import Subject, leader_fields
from morale.engine.tracker import Derived, Scene
from morale.store.links.address import Address

# A game file rolls up to 6 dice, of up to 100 sides.
FACES = Numbers("Faces", 1, 100, most=6).named("faces", ())


def roll_field(check: Check) -> Roll:
    return Roll("Roll", check.dice.totals[0], check.dice.totals[-1]).named("roll")


def follow_up_field(then: FollowUp) -> Roll:
    return Roll("Second die", then.dice.totals[0], then.dice.totals[-1]).named(then.field)


def read_total(check: Check, text: str, first: Result | None = None) -> Result:
    """The result of real dice, as typed. After a `first` that calls for a second die, they are that die."""
    then = first and first.band.then
    field = follow_up_field(then) if then else roll_field(check)
    if (roll := field.read(text)) is None:
        raise FieldError("roll", f"Type your roll first: {field.takes}.")
    return check.resolve(first.roll, first.faces, roll) if first and then else check.resolve(roll)


def written_dice(result: Result) -> dict[str, str]:
    then = result.check.band(result.roll).then
    second = {then.field: str(result.follow_up)} if then and result.follow_up else {}
    return {"roll": str(result.roll), "faces": FACES.write(result.faces)} | second


class QuickCheck(NamedTuple):
    """What a link says. With `errors`, bad values stand at their defaults and there is no result."""

    rules: Procedure
    subject: Subject
    situation: Inputs
    check: Check
    result: Result | None
    rolls: panic.Rolls
    errors: tuple[FieldError, ...]
    # The `leader_fields` that are set, as written.
    leader: Mapping[str, str]
    # The losses that the head counts give, where they are worse than the situation's.
    losses: Derived | None = None

    @property
    def band(self) -> Band | None:
        return None if self.errors else self.check.fixed or (self.result.band if self.result else None)

    @property
    def outcome(self) -> str | None:
        return self.band.outcome if self.band else None

    @property
    def entry(self) -> str:
        return entry_of(self.rules.game_id, dict(self.situation.table_values()))

    @property
    def victim(self) -> panic.Victim | None:
        return self.rules.victim(self.situation) if self.rules.victim else None

    @property
    def course(self) -> panic.Course | None:
        victim = self.victim if self.band == panic.PANIC else None
        return panic.follow(victim, self.rolls) if victim else None

    @property
    def address(self) -> Address:
        query = self.subject.written() | self.situation.written() | dict(self.leader)
        query |= written_dice(self.result) if self.result else {}
        return Address((self.rules.route, self.rules.game_id), query | self.rolls.written())

    def carried_on(self) -> tuple[Address, bool]:
        """The new game that begins with this check, and whether any field stays behind.

        What a fight works out for itself would stand as an override, and never move again.
        """
        fields, tracker = self.situation.written(), tracker_of(self.rules)
        if not tracker:
            heads = {"strength": str(self.subject.count)} if self.subject.count > 1 else {}
            query = {"name": self.subject.name} | heads | fields
            return Address((game_of(self.rules.id).carries_on, "new"), query), False
        derived = tracker.derive(Scene()).keys() - {"prisoners_killed", "tide", *tracker.flags}
        kept = {name: text for name, text in fields.items() if name not in derived}
        query = {"rules": self.rules.id} | self.subject.written() | kept
        # A score that turns on a leader does not say that the leader is in the fight.
        query |= {"chief" if name == "with_leader" else name: text for name, text in self.leader.items()}
        return Address((game_of(self.rules.id).carries_on, "new"), query), kept != fields


def _leader(rules: Procedure, query: Mapping[str, str]) -> tuple[dict[str, str], list[FieldError]]:
    written, errors = {}, []
    for name, field in leader_fields(rules).items():
        try:
            if (value := field.read(query.get(name))) is not field.default:
                written[name] = field.write(value)
        except FieldError as error:
            errors.append(error)
    return written, errors


def sift(rules: Procedure, query: Mapping[str, str]) -> QuickCheck:
    """Reads as much as is right, and keeps an error for each thing that is not."""
    subject, bad_subject = Subject.sift(query)
    situation, bad_situation = rules.situation.sift(query)
    rolls, bad_rolls = panic.Rolls.sift(query if rules.victim else {})
    leader, bad_leader = _leader(rules, query)
    standing = situation
    if (tracker := tracker_of(rules)) and tracker.led and leader.keys() == {"led", "with_leader"}:
        standing = situation.of(edited(situation.written(), situation.fields, {tracker.led: leader["led"]}))
    if losses := counted_losses(rules, situation, subject.count):
        standing = standing.of(standing.changed() | {"losses": losses.value})
    check, result = rules.assess(standing), None
    known = Subject.fields | situation.fields | {"roll": roll_field(check), "faces": FACES}
    known |= (rolls.fields if rules.victim else {}) | leader_fields(rules)
    known |= {then.field: follow_up_field(then) for then in check.follow_ups}
    errors = [unknown_field(name, known) for name in [name for name in query if name not in known][:3]]
    errors += bad_subject + bad_situation + bad_rolls + bad_leader
    try:
        faces = FACES.read(query.get("faces"))
        roll = known["roll"].read(query.get("roll"))
        if roll is not None and not errors:
            then = check.band(roll).then
            result = check.resolve(
                roll, faces, known[then.field].read(query.get(then.field)) if then else None
            )
    except FieldError as error:
        errors.append(error)
    played = as_played(rules.id, situation.table_values())
    return QuickCheck(played, subject, situation, check, result, rolls, tuple(errors), leader, losses)
