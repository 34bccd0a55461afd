"""The last rolls of the day, so that no edit erases a result for good."""

import time
from typing import NamedTuple

from htpy import Node, b, details, li, small, summary, ul

from morale.core.wording import arithmetic
from morale.store.links.quick_check import QuickCheck
from morale.web.check import Do
from morale.web.check.words import told
from morale.web.widgets.drafts import Drafts
from morale.web.widgets.parts import action, kept

MOST, DAY = 20, 24 * 3600
# When, the link, and two lines of words.
Rolled = tuple[float, str, str, str]


def _of_the_day(drafts: Drafts) -> list[Rolled]:
    try:
        rows = drafts.get("rolls", shared=True).get("rolls", ())
        return [(at, str(link), str(one), str(two)) for at, link, one, two in rows if time.time() - at < DAY]
    except (ValueError, TypeError):
        return []


def _without(rolls: list[Rolled], link: str) -> list[Rolled]:
    """Less the latest roll with that link. An older one is another roll that fell the same way."""
    at = next((at for at, each in enumerate(rolls) if each[1] == link), len(rolls))
    return rolls[:at] + rolls[at + 1 :]


def note(drafts: Drafts, quick: QuickCheck, link: str, replaces: str, *, thrown: bool) -> None:
    """`replaces` is the link of the same roll, one die earlier. One not just `thrown` may be listed already."""
    rolls = _of_the_day(drafts)
    if quick.band and quick.result and (thrown or not any(link == each[1] for each in rolls)):
        name, headline = quick.subject.name, told(quick, quick.band)[0]
        line = f"{quick.rules.title} {quick.rules.roll_name} · {arithmetic(quick.result)}"
        new = (int(time.time()), link, f"{name}: {headline.lower()}" if name else headline, line)
        drafts.put("rolls", {"rolls": [new, *_without(rolls, replaces)][:MOST]})


class Offer(NamedTuple):
    """What the link of an accepted offer does not hold: the keys of who made it, and of who was then hired."""

    employer: str = ""
    follower: str = ""


def offer(drafts: Drafts, link: str) -> Offer:
    match drafts.get("offers", shared=True).get(link) if link else None:
        case [str(employer), str(follower)]:
            return Offer(employer, follower)
    return Offer()


def note_offer(drafts: Drafts, link: str, made: Offer) -> None:
    others = [each for each in drafts.get("offers", shared=True).items() if each[0] != link]
    drafts.put("offers", dict(others[-MOST:]) | {link: list(made)})


def earlier(drafts: Drafts, shown: str) -> Node:
    rows = [_row(*each[1:]) for each in _without(_of_the_day(drafts), shown)]
    return rows and details("#rolls.card.fold")[summary["Earlier rolls"], ul(".plain")[rows]]


@kept
def _row(link: str, headline: str, line: str) -> Node:
    return li[action(Do.bring_back, link, "hit")[b[headline], " ", small[line]]]
