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
from morale.engine.registry import rule_set
from morale.engine.subject import Subject, led_fields
from morale.engine.tracker import Scene
from morale.play.fight.options import Options
from morale.play.fight.state import Fight, Spec, leader_name


class GroupFields(Subject):
    count: Annotated[int, Count("How many", 1, MOST_CREATURES, hint="Or dice: 2d4", section=CREATURE)] = 1
    with_leader: Annotated[bool, Switch("With a leader", hint="gets a row", section=CREATURE)] = False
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
    is_leader: Annotated[bool, Switch("Leader of this side", hint="never prompted", section=MORE)] = False
    singly: Annotated[bool, Switch("Check one by one", section=MORE)] = False
    hidden: Annotated[bool, Switch("Hidden from players", section=MORE)] = False

    def settle(self, given: Collection[str]) -> Mapping[str, object]:
        listed = len(self.hit_points)
        if listed > 1 and "count" not in given:
            return {"count": listed}
        if listed > 1 and listed != self.count:
            raise FieldError(
                "hit_points",
                f"Hit points lists {listed} numbers for {self.count} creatures. Give one each, or one for all.",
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
    points = spec.hit_points
    if len(points) > 1:
        points = (points + points[-1:] * spec.count_)[: spec.count_]
    own = {"name": spec.name, "count": spec.count_, "hit_points": points}
    switches = {
        "is_leader": spec.role == "leader",
        "singly": spec.singly,
        "hidden": spec.hidden,
        "chief": spec.chief,
    }
    written = {name: GroupFields.fields[name].write(value) for name, value in (own | switches).items()}
    written |= {} if spec.led is None else {"led": str(spec.led)}
    return written | {f"flag_{id}": "1" for id in fight.flags_now(spec)} | dict(spec.values)


def read_specs(fight: Fight, draft: Mapping[str, str], old: Spec | None = None) -> tuple[Spec, ...]:
    """The group, and its leader if it comes with one. `old` is the group that is being edited."""
    known, rules = all_fields(fight), rule_set(fight.rules)
    for name in draft.keys() - known.keys():
        raise unknown_field(name, known)
    group = GroupFields.pick(draft)
    situation = rules.situation.pick(draft)
    # An override stands even when it is the default value.
    overrides = {
        name: known[name].write(getattr(situation, name)) for name in derived_names(fight) if draft.get(name)
    }
    since = fight.flags_now(old) if old else {}
    # One that has lapsed stays, since its check may still be due.
    flags = {id: round for id, round in (old.flags if old else ()) if id not in since}
    for id in fight.tracker.flags:
        if known[f"flag_{id}"].read(draft.get(f"flag_{id}")):
            flags[id] = since.get(id, fight.round)
    spec = Spec(
        name=group.name or ("Monster" if group.count == 1 else "Monsters"),
        count_=group.count,
        role="leader"
        if group.is_leader
        else old.role
        if old and old.role in ("follower", "replaced")
        else "troops",
        values=tuple((situation.written() | overrides).items()),
        hit_points=group.hit_points,
        led=known["led"].read(draft.get("led")) if "led" in known else None,
        hidden=group.hidden,
        singly=group.singly,
        flags=tuple(flags.items()),
        follower=old.follower if old else "",
        chief=group.chief,
        origin=old.origin if old else None,
    )
    if not group.with_leader:
        return (spec,)
    own = {"hit_dice": group.leader_hit_dice} if group.leader_hit_dice and "hit_dice" in known else {}
    leader = Spec(
        group.leader_name or leader_name(spec.name),
        role="leader",
        values=tuple((dict(spec.values) | own).items()),
        hit_points=(group.leader_hit_points,) if group.leader_hit_points else (),
        led=spec.led,
        hidden=spec.hidden,
    )
    if fight.tracker.lends and spec.led is not None:
        own = dict(leader.values) | {fight.tracker.led or "": str(spec.led)}
        return spec._replace(led=None), leader._replace(values=tuple(own.items()), led=None)
    return spec, leader


def rolled(draft: Mapping[str, str], rng: Random | None) -> dict[str, str]:
    """With any dice in the count and the hit points rolled; without `rng`, at their average."""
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
    return done
