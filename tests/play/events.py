"""A fight played by its events alone, with no screen."""

from morale.play.fight.casualties import Mark, pick
from morale.play.fight.checks import Call, Checks, verdict
from morale.play.fight.forms import empty_fight, read_specs
from morale.play.fight.prompts import due, prompt
from morale.play.fight.roster import Join
from morale.play.fight.state import STANDING, Status


def played(fight, *events):
    for event in events:
        fight = event.apply(fight)[0]
        fight.verify()
    return fight


def added(fight, side="foes", **fields):
    draft = {"name": "Goblins"} | {name: str(value) for name, value in fields.items()}
    return played(fight, Join(side, read_specs(fight, draft)))


def begun(rules, table=None, **fields):
    return added(empty_fight(rules, table or {}), **fields)


def slain(fight, many=1, group=1):
    return played(fight, Mark(group, pick(fight.group(group), STANDING, many), Status.SLAIN))


def checked(fight, roll, group=1):
    fight = played(fight, Call(group))
    owed = prompt(fight, fight.group(group))
    return played(fight, Checks((verdict(fight, owed, owed.check.resolve(roll)),)))


def owed(fight):
    return {each.group: {trigger.id for trigger in each.triggers} for each in due(fight)}


def with_spec(fight, group=1, **changes):
    """As a save might hold it, whatever the rules say now."""
    old = fight.group(group)
    return fight.with_group(old._replace(spec=old.spec._replace(**changes)))
