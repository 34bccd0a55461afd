"""Steps that the database turned away, because another tab had changed the same records first."""

from collections.abc import Iterable
from contextlib import suppress

from morale.core.errors import MoraleError
from morale.play.campaign.copies import alone, as_a_copy
from morale.play.campaign.state import kind_of
from morale.play.campaign.steps import step
from morale.play.fight.state import Fight
from morale.store.records.database import Writes
from morale.store.records.envelope import read_value, unwrap
from morale.store.records.shelf import Shelf

KEPT = "Another tab changed this too. Both versions are under Play."
LOST = "Another tab changed this first, so your last change here was not kept. This is how it stands now."


def _as_a_replay(fight: Fight) -> Fight:
    """Its followers, prisoners, runaways and place in the recap belong to the other tab's version."""
    others = tuple(group for group in fight.groups if not group.spec.follower)
    return alone(as_a_copy(fight._replace(groups=others)))._replace(replay=True)


def keep_both(shelf: Shelf, refused: Iterable[Writes]) -> str:
    """Keeps our version of each fight and siege as a copy. Returns what to tell the referee."""
    ours = {
        name: text for writes in refused for name, text in writes.items() if text and name.startswith("in/")
    }
    kept = False
    for name, text in ours.items():
        _, id, key = name.split("/", 2)
        if (kind := kind_of(key)) not in ("fight", "siege"):
            continue
        with suppress(MoraleError), step(campaign := shelf.campaign(id), "A copy is kept.") as change:
            if state := read_value(kind, unwrap(kind, text).data):
                state = _as_a_replay(state) if kind == "fight" else state.alone()
                change.put(
                    copy := campaign.new_key(kind), state._replace(name=f"{state.summary[0][:66]} (this tab)")
                )
                campaign.put_opening(copy, [("At the start", state.line_up)])
                kept = True
    return KEPT if kept else LOST
