"""How creatures from the box join a fight, where a leader has a row of its own."""

from collections.abc import Collection, Sequence

from morale.creatures.creature import Creature
from morale.creatures.leaders import is_plural
from morale.creatures.search import Hit
from morale.engine.adoption import Adoption
from morale.engine.registry import rule_set
from morale.engine.subject import adopt
from morale.play.fight.state import LONGEST_LINE, Fight, Side


def printed_line(creature: Creature) -> str:
    line = creature.stat_line or ""
    return line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…"


def for_fight(fight: Fight, side: Side, hit: Hit, *, has_leader: bool) -> Adoption:
    found = adopt(rule_set(fight.rules), hit.creature)
    values, notes, choices = {"with_leader": "", "is_leader": "", **found.values}, found.notes, found.choices
    values["line"] = printed_line(hit.creature)
    # A chief who is alone has nobody to lead, and must check like anyone else.
    leads = hit.leads and (hit.led_in_list or any(group.side == side for group in fight.groups))
    if leads:
        values["is_leader"] = "" if has_leader else "1"
        notes += ("This side has a leader already." if has_leader else "By its name, it leads this side.",)
    if "led" in values and found.led and (has_leader or leads or hit.led_in_list):
        values["with_leader"], choices = "", {}
    if "led" in values:  # A score that turns on a leader does not say that the leader is here.
        values["chief"], values["with_leader"] = values["with_leader"], ""
        choices = {
            words: {"chief" if name == "with_leader" else name: text for name, text in given.items()}
            for words, given in choices.items()
        }
    if hit.source == "pasted" and not values["count"] and not hit.leads:
        notes += ("The text gives no exact number. Check How many, below.",)
    return found._replace(values=values, notes=notes, choices=choices)


def at_once(
    fight: Fight, side: Side, listed: Sequence[Hit], joined: Collection[int]
) -> dict[int, dict[str, str]]:
    """By position, the forms of the pasted creatures that have not joined and leave nothing in doubt."""
    ready, has_leader = {}, bool(fight.leader(side))
    for at, hit in enumerate(listed):
        found = for_fight(fight, side, hit, has_leader=has_leader)
        single = hit.leads or (hit.creature.hit_points and not is_plural(found.values["name"]))
        if at not in joined and not found.question and not found.doubts and (found.values["count"] or single):
            ready[at] = dict(found.values)
            has_leader = has_leader or found.values["is_leader"] == "1"
    return ready
