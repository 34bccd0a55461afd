"""A fight's group as a form or a `#/fight/new` link gives it."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Annotated

from morale.core.amounts import has_dice, read_amount
from morale.core.errors import FieldError, MoraleError
from morale.core.fields import CREATURE, MORE, Count, Field, Number, Switch, Text
from morale.core.inputs import unknown_field
from morale.creatures.creature import MOST_CREATURES, MOST_HIT_POINTS
from morale.creatures.hit_dice import HitDiceField
from morale.engine.registry import rule_set, tracker_of
from morale.engine.subject import Subject, led_fields
from morale.engine.tracker import Scene
from morale.play.fight.hit_points import for_more, listed
from morale.play.fight.options import Options
from morale.play.fight.state import LONGEST_LINE, Fight, Spec, leader_name


class GroupFields(Subject):
    count: Annotated[int, Count("How many", 1, MOST_CREATURES, hint="Or dice: 2d4", section=CREATURE)] = 1
    with_leader: Annotated[
        bool, Switch("With a leader", hint="Added as a creature of its own", section=CREATURE)
    ] = False
    leader_name: Annotated[str, Text("Leader", hint="Optional", section=CREATURE)] = ""
    leader_hit_dice: Annotated[
        str | None, HitDiceField("Leader’s hit dice", hint="If they differ", section=CREATURE)
    ] = None
    leader_hit_points: Annotated[
        int | None,
        Number("Leader’s hit points", 1, MOST_HIT_POINTS, start=8, hint="Optional", section=CREATURE),
    ] = None
    chief: Annotated[
        bool, Switch("Their leader is alive", hint="though not in this fight", section=CREATURE)
    ] = False
    is_leader: Annotated[bool, Switch("Leader of this side", hint="Makes no checks", section=MORE)] = False
    singly: Annotated[bool, Switch("Check one by one", section=MORE)] = False
    hidden: Annotated[bool, Switch("Hidden from players", section=MORE)] = False
    line: Annotated[str, Text("Stat line", LONGEST_LINE, hint="Optional", section=MORE)] = ""

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        numbers = len(self.hit_points)
        if numbers > 1 and "count" not in given:
            return {"count": numbers}
        if numbers > 1 and numbers != self.count:
            raise FieldError(
                "hit_points",
                f"Hit points lists {numbers} numbers for {self.count} creatures. Give one each, or one for all.",
            )
        return {}


def empty_fight(name: str, fields: Mapping[str, str]) -> Fight:
    """Under the edition, house rules and options among `fields`."""
    rules = rule_set(name)
    fight = Fight(
        rules.id, table=rules.situation.of({n: fields.get(n) for n in rules.table_fields}).table_values()
    )
    given = {name: fields[name] for name in Options.fields if fields.get(name)}
    options = Options.of({"count_by": fight.tracker.count_by} | given)
    return fight._replace(options=tuple(options.written().items()))


def flag_fields(fight: Fight) -> dict[str, Field]:
    return {
        f"flag_{id}": Switch(flag.label).named(f"flag_{id}", False)
        for id, flag in fight.tracker.flags.items()
    }


def all_fields(fight: Fight) -> dict[str, Field]:
    rules = rule_set(fight.rules)
    own = {name: field for name, field in rules.situation.fields.items() if not field.table}
    return GroupFields.fields | led_fields(rules) | flag_fields(fight) | own


def derived_names(fight: Fight) -> Collection[str]:
    return fight.tracker.derive(Scene()).keys()


def draft_of(fight: Fight, spec: Spec) -> dict[str, str]:
    """Less any field that the rules no longer have, which no control could clear."""
    points = listed(spec) if spec.hit_points[1:] else spec.hit_points
    own = {"name": spec.name, "count": spec.count_, "hit_points": points, "line": spec.line}
    switches = {
        "is_leader": spec.role == "leader",
        "singly": spec.singly,
        "hidden": spec.hidden,
        "chief": spec.chief,
    }
    written = {name: GroupFields.fields[name].write(value) for name, value in (own | switches).items()}
    written |= {} if spec.led is None else {"led": str(spec.led)}
    written |= {f"flag_{id}": "1" for id in fight.flags_now(spec)} | dict(spec.values)
    known = GroupFields.fields | led_fields(rules := rule_set(fight.rules)) | flag_fields(fight)
    return {name: text for name, text in written.items() if name in known or name in rules.situation.fields}


def _recounted(draft: Mapping[str, str], old: Spec, rng: Random | None) -> dict[str, str]:
    """With a list of hit points that was for the old count made to fit the new one."""
    given = GroupFields.sift({"hit_points": draft.get("hit_points")})[0].hit_points
    count = GroupFields.sift({"count": draft.get("count") or old.count_})
    size = count[0].count
    if count[1] or len(given) != old.count_ or size == old.count_:
        return dict(draft)
    like = old._replace(hit_points=given, values=(("hit_dice", draft.get("hit_dice", "")),))
    points = given[:size] + for_more(like, max(size - old.count_, 0), rng)
    return {**draft, "hit_points": ",".join(map(str, points))}


def _flags(fight: Fight, draft: Mapping[str, str], old: Spec) -> tuple[tuple[str, int], ...]:
    """The flags that are ticked, each with the round in which it was first set."""
    known, since = all_fields(fight), fight.flags_now(old)
    usual = tracker_of(rule_set(fight.rules))
    of_the_game = {*fight.tracker.flags, *(usual.flags if usual else ())}
    # One that has lapsed stays, since its check may still be due.
    flags = {id: round for id, round in old.flags if id not in since and id in of_the_game}
    for id in fight.tracker.flags:
        if known[f"flag_{id}"].read(draft.get(f"flag_{id}")):
            flags[id] = since.get(id, fight.round)
    return tuple(flags.items())


def _with_leader(fight: Fight, spec: Spec, group: GroupFields) -> tuple[Spec, Spec]:
    values = dict(spec.values)
    if group.leader_hit_dice and "hit_dice" in all_fields(fight):
        values["hit_dice"] = group.leader_hit_dice
    if fight.tracker.lends and spec.led is not None:
        values[fight.tracker.led or ""] = str(spec.led)
        spec = spec._replace(led=None)
    return spec, Spec(
        group.leader_name or leader_name(spec.name),
        role="leader",
        values=tuple(values.items()),
        hit_points=(group.leader_hit_points,) if group.leader_hit_points else (),
        led=spec.led,
        hidden=spec.hidden,
        came_with=True,
    )


def read_specs(fight: Fight, draft: Mapping[str, str], old: Spec | None = None) -> tuple[Spec, ...]:
    """The group, and its leader if it comes with one. `old` is the group that is being edited."""
    known, rules = all_fields(fight), rule_set(fight.rules)
    for name in draft.keys() - known.keys():
        raise unknown_field(name, known)
    group = GroupFields.pick(_recounted(draft, old, None) if old else draft)
    situation = rules.situation.pick(draft)
    # An override stands even when it is the default value.
    overrides = {
        name: known[name].write(getattr(situation, name)) for name in derived_names(fight) if draft.get(name)
    }
    # What the form does not show is kept.
    kept = old or Spec("")
    spec = kept._replace(
        name=group.name or ("Monster" if group.count == 1 else "Monsters"),
        count_=group.count,
        role="leader"
        if group.is_leader
        else kept.role
        if kept.role in ("follower", "replaced")
        else "troops",
        values=tuple((situation.written() | overrides).items()),
        hit_points=group.hit_points,
        led=known["led"].read(draft.get("led")) if "led" in known else None,
        hidden=group.hidden,
        singly=group.singly,
        flags=_flags(fight, draft, kept),
        chief=group.chief,
        line=group.line,
    )
    return _with_leader(fight, spec, group) if group.with_leader else (spec,)


def rolled(draft: Mapping[str, str], rng: Random | None, old: Spec | None = None) -> dict[str, str]:
    """With any dice in the count and the hit points rolled; without `rng`, at their average.

    `old` is the group that is being edited. Those whom a larger count adds to it get hit points too.
    """
    done = dict(draft)

    def throw(name: str) -> int:
        try:
            amount = read_amount(draft[name])
        except MoraleError as error:
            raise FieldError(name, f"{GroupFields.fields[name].label}: {error}") from None
        return amount.roll(rng) if rng else amount.average

    if has_dice(draft.get("count", "")):
        done["count"] = str(throw("count"))
    if has_dice(draft.get("hit_points", "")):
        count = GroupFields.fields["count"].read(done.get("count")) if rng else 1
        done["hit_points"] = ",".join(str(throw("hit_points")) for _ in range(count))
    return _recounted(done, old, rng) if old else done
