"""A fight or a siege in a link. One that is opened is a guest, in a campaign of its own that nothing else touches."""

import zlib
from typing import Any

from morale.core.errors import MoraleError
from morale.engine.registry import FIRST, entry_of
from morale.play.campaign.state import Settings
from morale.play.campaign.steps import step
from morale.store.links import carried_game
from morale.store.links.address import LONGEST, Address
from morale.store.records.campaign import StoredCampaign
from morale.store.records.envelope import KINDS, dump, new_id, read_value
from morale.store.records.packing import Newer, pack, reading, unpack
from morale.store.records.shapes import to_json
from morale.store.records.shelf import Shelf

FROM_A_LINK = " (from a link)"


def link_to(kind: str, state: Any) -> Address:
    data = to_json(state._replace(name=state.name.removesuffix(FROM_A_LINK)))
    packed = pack(KINDS[kind].version, data | (carried_game.beside(state.rules) if kind == "fight" else {}))
    if len(packed) > LONGEST - 1000:
        raise MoraleError(f"This {kind} is too large for a link. Move it with a backup instead.")
    return Address((kind, "open"), {"state": packed})


def read_link(address: Address) -> Any:
    with reading("This link"):
        kind, (version, data) = address.path[0], unpack(address.query.get("state", ""))
        if version > KINDS[kind].version:
            raise Newer
        if version < KINDS[kind].version:
            from morale.store.migrations.campaigns import link_state

            data = link_state(kind, version, data)
        if kind == "fight" and isinstance(data, dict) and carried_game.FIELD in data:
            data["rules"] = carried_game.receive(data.pop(carried_game.FIELD), data.get("rules"))
        if not (state := read_value(kind, data)):
            raise ValueError("empty")
        if kind == "fight":
            _ = state.tracker  # Refuses a game that this release does not have.
            if state.room or any(group.spec.follower or group.spec.origin for group in state.groups):
                raise ValueError("it points into a campaign")
        return state.alone() if kind == "siege" else state


def guest(shelf: Shelf, name: str, game: str, id: str = "") -> StoredCampaign:
    return shelf.unmade(Settings(name, game, guest=True), id)


def open_link(shelf: Shelf, address: Address) -> tuple[StoredCampaign, str]:
    """The campaign and the key. A link that is opened again finds its copy, unless that has been played on."""
    kind, state = address.path[0], read_link(address)
    # Links of earlier releases carry the name beside the state.
    name = (" ".join(address.query.get("name", "").split()) or state.summary[0])[:66] + FROM_A_LINK
    state = state._replace(name=name)
    mark = f"link{zlib.crc32(dump(to_json(state)).encode()):08x}"
    for campaign in shelf.every_campaign():
        for key in campaign.labels(kind) if campaign.id.startswith(mark) else ():
            if campaign.get(key) == state and not any(campaign.log(key)):
                return campaign, key
    game = entry_of(state.rules, dict(state.table)) if kind == "fight" else FIRST
    campaign = guest(shelf, name, game, mark + new_id())
    with step(campaign, f"{name} is opened.") as change:
        change.put(key := campaign.new_key(kind), state)
        campaign.put_opening(key, [("At the start", state.line_up)])
    return campaign, key
