"""The party's companies in a siege.

A company is a unit there, and its `place` is the siege. Whichever of the two records a step changes, the same step
brings the other into line. A unit that has left stays linked, so that a correction still reaches its company.
"""

from collections import Counter

from morale.core.errors import MoraleError
from morale.creatures.creature import MOST_CREATURES
from morale.play.campaign.state import kind_of
from morale.play.campaign.steps import Change, today
from morale.play.events import Event
from morale.play.party.followers import Follower, HistoryEntry, Kind
from morale.play.siege import events, troops
from morale.play.siege.facts import SiegeFact, by_unit
from morale.play.siege.setup import setting_up
from morale.play.siege.state import Siege, Unit

# How a company's history tells each cause of loss. Any other is a recount.
FATES: dict[str, Kind] = {"assault": "died", "sortie": "died", "deserted": "ran", "sick": "sick"}


def _toll(siege: Siege, unit: Unit) -> Counter[Kind]:
    """What the siege has done to a unit's heads, up to today or to the day that it marched off."""
    last, toll = siege.day if unit.until is None else unit.until + 1, Counter[Kind]()
    for entry in troops.ledger(siege).entries:
        if entry.day <= last:
            cause = dict(entry.values).get("cause", entry.kind)
            toll[FATES.get(cause, "recounted")] += dict(entry.heads).get(unit.id, 0)
    return toll


def _noted(company: Follower, kind: Kind, heads: int, siege: Siege) -> Follower:
    """With a line in its history. A correction amends today's line, if that holds enough to take back."""
    entry, history = HistoryEntry(note=siege.name, kind=kind, date=today()), list(company.history)
    alike = [at for at, old in enumerate(history) if old._replace(heads=0) == entry]
    if alike and (kind == "recounted" or history[alike[-1]].heads + heads <= 0):
        heads += history.pop(alike[-1]).heads
    elif heads > 0 and kind != "recounted":
        entry = entry._replace(kind="recounted")
    company = company._replace(history=tuple(history))
    return company.after(entry._replace(heads=heads)) if heads else company


def _bearing(company: Follower, change: Counter[Kind], siege: Siege) -> Follower:
    heads = company.fit + change.total()
    if heads < 0:
        raise MoraleError(
            f"{company.name} has only {company.fit:,} now, and cannot lose {-change.total():,} more."
        )
    if heads > MOST_CREATURES:
        raise MoraleError(f"{company.name} is a company, and has at most {MOST_CREATURES:,} heads.")
    if heads != company.fit:
        company = company.numbering(heads, otherwise="left" if change["ran"] < 0 else "dead")
    for kind, by in change.items():
        company = _noted(company, kind, by, siege) if by else company
    return company


def follow_siege(change: Change, key: str, before: Siege, after: Siege) -> None:
    """Gives each company what a step did to its unit, and sends it back to the party if that has left."""
    units, corrected = {unit.id: unit for unit in after.units}, []
    for old in (unit for unit in before.units if unit.company):
        new, was = units.get(old.id), _toll(before, old)
        toll = _toll(after, new) if new else Counter[Kind]()
        toll.subtract(was)
        leaves = old.until is None and (not new or new.until is not None)
        if (leaves or any(toll.values())) and (company := change.get(old.company)):
            # One that has since quit or died elsewhere is not raised again.
            if company.fit or (old.strength or 0) + was.total() <= 0:
                company = _bearing(company, toll, after)
            change.put(old.company, company.at_home() if leaves and company.place == key else company)
            if old.until is not None and kind_of(company.place) == "siege":
                corrected.append(old.company)
    for moved_on in corrected:
        follow_company(change, moved_on, on_arrival=True)


def _serving(change: Change, company: str) -> tuple[str, Siege, Unit] | None:
    """The key of a company's siege, that siege, and its unit there. None if the siege was deleted for good."""
    key = change.get(company).place
    siege: Siege | None = change.get(key)
    units = (unit for unit in siege.units if unit.company == company and unit.until is None) if siege else ()
    return next(((key, siege, unit) for unit in units if siege), None)


def _tell(change: Change, key: str, event: Event[Siege]) -> None:
    siege, lines = events.Followed(event).apply(change.get(key))
    change.put(key, siege)
    change.say(key, siege.when, lines)


def withdraw(change: Change, company: str) -> None:
    """Takes a company's unit out of its siege from today. The caller gives the company its new place."""
    if found := _serving(change, company):
        key, siege, unit = found
        leaving = events.Muster((unit.gone_on(siege.day),))
        if key in change.campaign.labels("siege"):
            _tell(change, key, leaving)
        else:  # A deleted siege cannot be corrected, so its events must not hold the company back.
            change.put(key, leaving.apply(siege)[0])


def follow_company(change: Change, company: str, *, on_arrival: bool = False) -> None:
    """Gives a company's unit what was done to the company elsewhere: a new name, a recount, or its leaving.

    A change of heads is an event of today, unless it was so `on_arrival`.
    """
    if not (found := _serving(change, company)):
        return
    (key, siege, unit), now, was = found, change.get(company), change.campaign.get(company)
    if now.name != was.name:
        _tell(change, key, events.Muster((unit := unit._replace(name=now.name),)))
    if now.now.state == "left" != was.now.state:
        withdraw(change, company)
        change.put(company, now.at_home())
    elif (count := troops.count(siege, unit)) and (more := now.fit - count.heads):
        strength = (unit.strength or 0) + more
        if strength > 0 and (on_arrival or (setting_up(siege) and count.heads == unit.strength)):
            _tell(change, key, events.Muster((unit._replace(strength=strength),)))
        else:
            cause = (("cause", "other"),) if more < 0 else ()
            entry = SiegeFact(
                siege.day, events.new_entry_id(siege), "strength", cause, by_unit([(unit.id, more)])
            )
            _tell(change, key, events.Record(entry))
