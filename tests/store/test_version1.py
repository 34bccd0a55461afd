"""The frozen migrations of version 1 records, held to the fixtures that version 1 wrote."""

import ast
import base64
import copy
import hashlib
import json
import lzma
import zlib
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from morale.store.migrations import siege_moves, version1
from morale.store.migrations.campaigns.old_records import read_record
from morale.store.migrations.siege_moves import adopted
from morale.store.migrations.version1 import follower, replay

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAMES = json.loads(lzma.decompress((FIXTURES / "played-v1.json.xz").read_bytes()))
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['kind']} {game['seed']}")


def saved(name):
    return json.loads((FIXTURES / f"{name}-save-v1.json").read_text(encoding="utf-8"))["data"]


def played(game):
    return replay(game["kind"], json.loads(game["record"])["data"])


def shown_group(group):
    spec, damage = group["spec"], dict(group.get("damage", []))
    points = group.get("wound", 0)
    if given := spec.get("hit_points"):
        fulls = [given[min(at, len(given) - 1)] for at in range(len(group["members"]))]
        points = [[full - damage.get(at, 0), full] for at, full in enumerate(fulls)]
    results = [
        [
            *(last["member"], last["outcome"], last.get("rest"), last["roll"], last["faces"], last["sums"]),
            *(last.get("overruled", False), nerve.get("passes", 0)),
        ]
        for nerve in group.get("nerves", [])
        if (last := nerve.get("last"))
    ]
    panics = [
        [each["member"], each.get("doing", ""), each.get("over", False), sorted(each["rolls"])]
        for each in group.get("panics", [])
    ]
    role = spec.get("role", "troops")
    return [group["id"], group["side"], spec["name"], role, group["members"], points, results, panics]


def shown_unit(unit):
    last = unit.get("last")
    return [
        *(unit["id"], unit["side"], unit["name"], unit["rating"], unit.get("order", "good")),
        *(unit.get("since", 0), unit.get("until"), last and [last["day"], last["sums"]]),
    ]


def shown(state):
    """A state in the form in which the fixture says what version 1 showed."""
    if "rules" in state:
        groups = [shown_group(each) for each in state.get("groups", [])]
        return [state.get("round", 1), state.get("prisoners_killed", False), groups]
    units = [shown_unit(each) for each in state.get("units", [])]
    entries = [[each["day"], each["kind"], each.get("values", [])] for each in state.get("entries", [])]
    return [state.get("day", 1), state.get("player_commands", False), units, entries]


@each_game
def test_every_step_is_as_it_was_shown(game):
    steps, cursor = played(game)
    assert [shown(state) for state, _ in steps] == game["shown"]
    assert cursor == json.loads(game["record"])["data"]["cursor"]


@each_game
def test_a_link_is_a_start_with_no_steps(game):
    packed = parse_qs(game["link"].partition("?")[2])["state"][0].removeprefix("1.")
    start = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert replay(game["kind"], {"start": start}) == ([(start, [])], 0)


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def test_every_state_and_line_is_what_version_2_made_of_it():
    """The digests are of what the app's own events and rules made of these games at 14b7783. They never change."""
    fights, sieges = (
        [played(game)[0] for game in GAMES if game["kind"] == kind] for kind in ("fight", "siege")
    )
    assert digest(fights) == "ddeac6f521d7d76e"
    assert digest(sieges) == "5bb67e684499b268"
    assert digest([[adopted(state) for state, _ in steps] for steps in sieges]) == "2b83f76278dbde10"


def test_a_fight_is_told_in_words():
    steps, cursor = replay("fight", saved("fight-table"))
    assert cursor == 3
    assert [lines for _, lines in steps] == [
        [],
        ["Gnolls: 4 disabled, 4 of 8 standing."],
        ["Rules of the fight: the book only now off, 25% and 50% stack now on."],
        ["Gnolls: standing firm (25% lost; 50% lost; 30 + 25 = 55 against 55: holds; house rules)."],
    ]


def test_a_siege_tells_what_changed_while_days_passed():
    # Four days' water and two days' food were left on day 1, so day 7 is the third without water.
    assert replay("siege", saved("siege"))[0][8][1] == [
        "Stopped at day 7, short of 20: thirst forces a check.",
        "Defenders: days without water: 3 (−2).",
        "The food is gone.",
    ]


def test_a_check_that_was_due_stays_due_when_reinforcements_end_its_cause():
    orcs = {"id": 1, "side": "foes", "spec": {"name": "Orcs", "count": 4}, "members": "dduu"}
    events = [["edit", {"group": 1, "spec": {"name": "Orcs", "count": 8}}]]
    steps, _ = replay("fight", {"start": {"rules": "bx", "groups": [orcs]}, "events": events, "cursor": 1})
    [nerve] = steps[1][0]["groups"][0]["nerves"]
    assert nerve["pending"] == [{"id": "half_gone", "label": "Half are gone", "rearmed": True}]


def test_5000_events_are_replayed_and_no_more():
    def rounds(count):
        return {"start": {"rules": "bx"}, "events": [["next_round", {}]] * count, "cursor": 0}

    assert replay("fight", rounds(5000))[0][-1] == ({"rules": "bx", "round": 5001}, ["Round 5001 begins."])
    with pytest.raises(ValueError, match="limit of 5,000"):
        replay("fight", rounds(5001))


@pytest.mark.parametrize(
    "change",
    [
        {"cursor": -1},
        {"cursor": 4},
        {"cursor": True},
        {"events": None},
        {"start": {"rules": "cairn"}},
        {"start": {"rules": "bx"}},
        {"cursor": 0, "events": [["dance", {}]]},
        {"cursor": 0, "events": [["call", {}]]},
        {"cursor": 0, "events": [["call", {"group": 1, "loudly": True}]]},
        {"cursor": 0, "events": [["mark", {"group": 1, "members": [-1], "status": "k"}]]},
        {"cursor": 0, "events": [["overrule", {"group": 1, "member": None, "outcome": "flee"}]]},
        {"cursor": 0, "events": [["panic", {"group": 1, "member": 0, "rolls": []}]]},
        {"cursor": 0, "events": [["join", {"side": "foes", "specs": [{"name": "\ud800"}]}]]},
    ],
    ids=ascii,
)
def test_a_damaged_fight_is_refused(change):
    with pytest.raises(ValueError):
        replay("fight", saved("fight-table") | change)


def damaged(value):
    """Copies of a value, each with one part left out or replaced."""
    yield from (None, -1, 99, "x", [], {})
    if isinstance(value, dict):
        for key, item in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: each} for each in damaged(item))
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield value[:at] + value[at + 1 :]
            yield from ([*value[:at], each, *value[at + 1 :]] for each in damaged(item))


def refusals(migrate, data):
    """How many damaged copies raise ValueError. Any other error fails the test."""
    count = 0
    for each in damaged(data):
        try:
            migrate(each)
        except ValueError:
            count += 1
    return count


@pytest.mark.parametrize("kind", ["fight", "siege"])
def test_damage_anywhere_raises_nothing_but_value_error(kind):
    assert refusals(lambda data: replay(kind, data), saved(kind)) > 1000


def test_damage_to_a_siege_to_adopt_raises_nothing_but_value_error():
    assert refusals(adopted, replay("siege", saved("siege"))[0][-1][0]) > 100


def test_a_siege_gains_the_moves_that_lead_to_where_its_units_stand():
    # The water ran out on day 1, so the checks fell on days 3, 6, 9 and 11, and the collapse on day 12.
    water = [{"day": 1, "id": 1, "kind": "water"}]
    guard = {"id": 1, "side": "defender", "name": "Guard", "rating": 12, "order": "shaken"}
    host = {"id": 2, "side": "attacker", "name": "Host", "rating": 12}
    units = [guard | {"answered": 6, "parched": 12}, host | {"answered": 6}]
    old = {"day": 12, "units": units, "entries": water, "collapsed": [12]}
    untouched = copy.deepcopy(old)
    stood = [{"day": day, "what": "stood", "dry": day} for day in (3, 6)]
    assert adopted(old) == {
        "day": 12,
        "units": [
            guard | {"moves": [*stood, {"day": 0, "what": "good"}]},
            host | {"moves": [{"day": 12, "what": "good"}]},
        ],
        "entries": water,
        "began": 0,
    }
    assert old == untouched


def test_a_siege_that_keeps_moves_is_left_alone():
    siege = adopted({})
    assert siege == {"began": 0}
    assert adopted(siege) is siege


def test_a_followers_adjustments_begin_its_history():
    wat = {"name": "Wat", "rules": "bx"}
    adjustments = [{"value": 1, "note": "Paid in gold"}, {"value": -1, "note": ""}]
    history = [{"value": 1, "note": "Paid in gold"}, {"value": -1}]
    assert follower(wat | {"adjustments": adjustments}) == wat | {"history": history}
    assert follower(wat) == wat


@pytest.mark.parametrize("data", [None, {"name": "Wat"}, {"name": "Wat", "rules": "bx", "adjustments": [1]}])
def test_a_damaged_follower_is_refused(data):
    with pytest.raises(ValueError):
        follower(data)


def test_no_live_module_is_imported():
    imported = set()
    for path in (Path(siege_moves.__file__), *Path(version1.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                imported.add("." * node.level + (node.module or ""))
    ours = {name for name in imported if name.startswith(("morale", "."))}
    outside = {name for name in ours if not name.startswith(version1.__name__)}
    assert outside == {"morale.core.errors", "morale.core.wording"}


def test_the_states_of_a_long_siege_share_the_entries_that_no_step_changed():
    """Otherwise migrating it takes time and memory by the square of its length."""
    text = (FIXTURES / "siege-save-v1.json").read_text(encoding="utf-8")
    *_, before, last = read_record("siege:a", text).states
    same = [(was, now) for was in before["entries"] for now in last["entries"] if was == now]
    assert same and all(was is now for was, now in same)
