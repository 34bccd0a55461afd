"""What stands beside a screen in a wide window: rooms, the live log, and the list of keys. A phone never imports it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from htpy import Node, a, b, dd, div, dl, dt, h2, h3, kbd, li, nav, p, section, small, ul
from markupsafe import Markup

from morale.core.errors import MoraleError
from morale.play.campaign import rooms
from morale.play.campaign.adventures import room_key
from morale.play.campaign.places import fight_at, room_at
from morale.play.campaign.state import id_of, kind_of
from morale.store.links.address import Address
from morale.store.records.campaign import StoredCampaign
from morale.web.adventure import Do as AdventureDo
from morale.web.adventure.view import headcount
from morale.web.widgets.new_play import address_of
from morale.web.widgets.parts import Ui, action, kept
from morale.web.widgets.play_screen import PlayScreen
from morale.web.widgets.screen import App, Event, Screen

# The panes are drawn with every tap, so each shows only so much, and offers the way to the rest.
MOST_ROOMS, MOST_FIGHTS, MOST_LINES = 30, 12, 40
# Few enough that the fight's own room is in sight without scrolling.
ROOMS_BEFORE = 6

# static/js/keys.js answers them.
KEYS = {
    "R": "Roll what is due, or the check",
    "N": "Next round, or next day",
    "1–9": "Open that group, or close it",
    "K": "Kill one of the open group, or else of the first foes who stand",
    "Z": "Undo. So does Ctrl+Z or ⌘Z.",
    "Shift+Z": "Redo",
    "/": "Search",
    "?": "This list",
}


def beside(screen: Screen) -> Node:
    if not isinstance(screen, PlayScreen):
        return _keys_button()
    campaign, key = screen.campaign, screen.key
    places = kind_of(key) == "fight" and (_rooms(campaign, key) or _fights(campaign, key))
    return [places, _log(campaign, key), _keys_button()]


def _link(campaign: StoredCampaign, key: str) -> Address:
    """It names the campaign, since a restored copy has the same keys."""
    return address_of(key)._replace(query={"campaign": campaign.id})


def _pane_top(title: str, more: Node) -> Node:
    return div(".pane-top")[h2[title], more]


def _rooms(campaign: StoredCampaign, key: str) -> Node:
    """Those nearest in the book to the fight's own. None if it has no adventure that opens."""
    fight = fight_at(campaign, key)
    adventure = f"adventure:{fight.adventure}"
    with suppress(MoraleError):
        if fight.adventure and not campaign.is_binned(adventure) and (contents := campaign.get(adventure)):
            ids, here = contents.rooms, fight.room[1] if fight.room else 0
            at = ids.index(here) if here in ids else 0
            start = max(min(at - ROOMS_BEFORE, len(ids) - MOST_ROOMS), 0)
            return nav("#places.pane", aria_label="Rooms")[
                _pane_top(
                    "Rooms", a(href=str(_link(campaign, adventure)))[f"All {len(ids) - contents.tables:,}"]
                ),
                Markup("").join(_room_rows(campaign, adventure, ids[start : start + MOST_ROOMS], here)),
            ]
    return None


def _room_rows(campaign: StoredCampaign, adventure: str, ids: tuple[int, ...], here: int) -> Iterator[Markup]:
    keys = [room_key(adventure, id) for id in ids]
    campaign.expect(keys)
    near = [room_at(campaign, key) for key in keys]
    campaign.expect(f"label/fight:{room.fight}" for room in near if room.fight)
    for key, room in zip(keys, near, strict=True):
        state = rooms.state_of(campaign, room)
        first, who = rooms.ending(campaign, room) if state == "done" else "", headcount(room.waiting)
        if state == "fighting" and (label := campaign.label(f"fight:{room.fight}")):
            first = f"Fighting, {label.heads:,} standing"
            who = "" if room.wanders else ", ".join(foe.name for foe in room.foes if foe.name)
        line = " · ".join(filter(None, (first, who))) or "Empty"
        yield _room(id_of(key), room.name, line, state, room.id == here)


@kept
def _room(id: str, name: str, line: str, state: str, current: bool) -> Node:
    return action(Ui.enter_room, id, f"place is-{state}", aria_current=current and "true")[
        b[name], " ", small[line]
    ]


def enter_room(app: App, room: str) -> None:
    """Does what the room's button does on the adventure's screen, and stays there if that asks a question."""
    adventure, _, id = room.partition(".")
    if campaign := app.screen.campaign:
        app.go(_link(campaign, f"adventure:{adventure}"))
        found = room_at(campaign, f"room:{room}")
        do = AdventureDo.start if found.peopled or found.fight else AdventureDo.open
        if handler := app.screen.handler(do):
            handler(Event(do, id))


def _fights(campaign: StoredCampaign, current: str) -> Node:
    """In the order that they began, so that playing one moves none."""
    rows = (
        _fight(str(_link(campaign, key)), label.title, label.state or label.line, key == current)
        for key, label in reversed(campaign.labels("fight", MOST_FIGHTS).items())
    )
    return nav("#places.pane", aria_label="Recent fights")[
        _pane_top("Fights", a(href="#/fight/new", aria_label="New fight")["New"]), list(rows)
    ]


@kept
def _fight(link: str, title: str, line: str, current: bool) -> Node:
    return a(".place", href=link, aria_current=current and "true")[b[title], " ", small[line]]


def _latest_first(campaign: StoredCampaign, key: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each step's id, heading and lines, and then what stood before the first."""
    done = campaign.log(key).done
    campaign.expect(f"step:{id}" for id in done[-MOST_LINES:])
    for id in reversed(done[-MOST_LINES:]):
        if (step := campaign.step(id)) and key in step.lines:
            yield id, *step.lines[key]
    if len(done) <= MOST_LINES:
        for at, (when, lines) in reversed(list(enumerate(campaign.opening(key)))):
            yield f"opening-{at}", when, lines


def _log(campaign: StoredCampaign, key: str) -> Node:
    shown, room = [], MOST_LINES
    for id, when, lines in _latest_first(campaign, key):
        if lines:
            shown.append((when, _step(id, tuple(lines[:room]))))
        if (room := room - len(lines)) <= 0:
            break
    return section("#live-log.pane", aria_label="Log", tabindex="0")[
        _pane_top("Log", action(Ui.log, style="quiet")["Whole log"]),
        Markup("").join(
            _heading(when) + Markup("").join(step for _, step in steps)
            for when, steps in groupby(shown, lambda each: each[0])
        ),
    ]


@kept
def _heading(when: str) -> Node:
    return h3[when]


@kept
def _step(id: str, lines: tuple[str, ...]) -> Node:
    """With an id, a new step is one insertion in the page, and the older ones are left alone."""
    return ul(id=f"step-{id}")[(li[line] for line in lines)]


@kept
def _keys_button() -> Node:
    return nav("#keys", aria_label="Keyboard")[
        action(Ui.keys, aria_label="Keys", aria_keyshortcuts="?")[kbd["?"], "Keys"]
    ]


class KeysSheet(Screen):
    title = "Keys"

    def render(self) -> Node:
        return [
            dl(".card.keys")[([dt[kbd[key]], dd[does]] for key, does in KEYS.items())],
            p(".aside")["They rest while you type in a field, and while a sheet like this one is open."],
        ]
