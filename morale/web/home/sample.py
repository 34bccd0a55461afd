"""A small dungeon to try Morale on. It is a campaign of its own, so nothing of the referee's is mixed with it."""

from morale.creatures.creature import Creature
from morale.creatures.hit_dice import parse_hit_dice
from morale.play.adventure.state import Adventure, Foe, Room
from morale.play.campaign import adventures
from morale.play.campaign.state import PARTY, Party, Settings
from morale.play.campaign.steps import step
from morale.store.records import bin
from morale.store.records.settings import remember
from morale.store.records.shelf import SAMPLE
from morale.web.widgets.new_play import address_of
from morale.web.widgets.screen import App

NAME = "The Flooded Tollhouse"
# By Hit Dice.
XP = {"1/2": 5, "1-1": 5, "1": 10, "1+1": 15, "2": 20, "3": 35, "4+1": 125}


def _creature(name: str, many: tuple[int, ...] | str, dice: str, morale: int, line: str) -> Creature:
    """`many` is the hit points of each, or the dice for how many there are."""
    count = (
        {"count_dice": many, "hit_points": (3,)}
        if isinstance(many, str)
        else {"count": len(many), "hit_points": many}
    )
    printed = f"{line}, HD {dice}, ML {morale}, XP {XP[dice]}"
    figures = {"hit_dice": parse_hit_dice(dice), "morale": morale, "morale_dice": "2d6"}
    return Creature(name, stat_line=printed, **count, **figures)


# Each room's key, title, note and creatures.
ROOMS: list[tuple[str, str, str, list[Creature]]] = [
    (
        "1",
        "Toll gate",
        "Start here. Kill one, and see what is due.",
        [_creature("Goblins", (4, 3, 3, 2, 5), "1-1", 6, "AC 6, spear 1d6, MV 60′")],
    ),
    (
        "2",
        "Ferryman’s hut",
        "Open this room to roll their reaction.",
        [_creature("Smugglers", (5, 4, 6), "1", 7, "AC 7, cudgel 1d6, MV 120′")],
    ),
    (
        "3",
        "Counting room",
        "Kill their captain, and they must check.",
        [
            _creature("Hobgoblins", (6, 5, 7, 4), "1+1", 8, "AC 6, sword 1d8, MV 90′"),
            _creature("Hobgoblin captain", (14,), "3", 9, "AC 4, flail 1d8+1, MV 90′"),
        ],
    ),
    (
        "4",
        "Grain loft",
        "When they run, send them to a room.",
        [_creature("Kobolds", (2, 3, 1, 2, 4, 2, 3), "1/2", 5, "AC 7, sling 1d4, MV 60′")],
    ),
    ("5", "Dry cellar", "A good place for runaways to hide.", []),
    (
        "6",
        "Drowned chapel",
        "The dead never check.",
        [_creature("Skeletons", (4, 5, 3), "1", 12, "AC 7, boathook 1d6, MV 60′")],
    ),
    (
        "7",
        "Sluice",
        "Alone, it checks as it is wounded.",
        [_creature("River troll", (21,), "4+1", 9, "AC 5, club 1d10, MV 90′")],
    ),
    (
        "",
        "Wandering monsters",
        "Roll when the party makes a noise.",
        [
            _creature("Giant rats", "2d4", "1/2", 6, "AC 7, bite 1d3, MV 120′"),
            _creature("Goblin scouts", "1d4", "1-1", 6, "AC 6, short bow 1d6, MV 60′"),
            _creature("Giant leech", (9,), "2", 8, "AC 7, bite 1d6, MV 30′"),
            _creature("Lost bargemen", "1d3", "1", 6, "AC 9, pole 1d4, MV 120′"),
        ],
    ),
]


def _adventure() -> Adventure:
    rooms = (
        Room(
            id,
            key,
            title,
            tuple(Foe(each, id=at) for at, each in enumerate(creatures, 1)),
            note,
            wanders=not key,
        )
        for id, (key, title, note, creatures) in enumerate(ROOMS, 1)
    )
    return Adventure(NAME, "bx", tuple(rooms))


def open_sample(app: App) -> None:
    """As it was left, or afresh if it was thrown away."""
    shelf = app.shelf
    campaign = shelf.campaign(SAMPLE)
    bin.purge(shelf, [each for each in bin.binned(shelf) if each.name == campaign.key])
    if not campaign.made:
        app.database.expect([f"{campaign.prefix}*"])
        campaign.put_settings(Settings("Sample dungeon", "bx"))
        with step(campaign, "The party sets out.") as change:
            change.put(PARTY, Party(players=4))
    key = next(iter(campaign.labels("adventure")), "") or adventures.begin(campaign, _adventure())
    shelf.choose(campaign)
    app.go(address_of(key))
    remember(app.host.storage, "sample", "seen")
