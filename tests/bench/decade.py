"""A campaign of ten years against a new one: a tap, a later start, and the heap."""

from collections import defaultdict
from random import Random
from statistics import median

from morale.play.campaign import adventures, fights, party, places, rooms
from morale.play.fight.casualties import Mark
from morale.play.fight.state import Spec, Status
from morale.play.party.followers import HistoryEntry
from tests.bench import games
from tests.bench.timing import fresh_phone, settled, start, tap
from tests.web.referee import Referee

FIGHTS, ADVENTURES, FOLLOWERS = 3000, 30, 100
ROOMS, ENTRIES, COMPANIONS = 40, 60, 4
TAPS, STARTS = 10, 5
MODULE = "The Long Barrow\n\n" + "".join(
    f"{key}. Cell\nReed men (3): AC 7; HD 1; hp 4 each; ML 7\n\n" for key in range(1, ROOMS + 1)
)


def _hire(campaign, number, entries):
    follower = party.recruit(campaign, f"Porter {number}")
    for at in range(entries):
        follower = follower.after(HistoryEntry((1, -1)[at % 2], "A share of the loot", date="2020-01-01"))
    return party.put(campaign, "", follower)


def _fight_out(campaign, key):
    for member in range(3):
        fights.play(campaign, key, Mark(1, (member,), Status.SLAIN))


def a_campaign(fought=0, explored=0, hired=COMPANIONS, entries=0):
    """Its tab is in a fresh fight, the same in any campaign: group 1 are foes, and the last is a follower."""
    tab, rng = Referee().start("bx").players(4), Random(0)
    tab.folded = True
    campaign = tab.campaign
    # The fake database copies itself at each write, and nothing here needs it until the end.
    tab.app.database.receive({f"{campaign.prefix}*": {}})
    written = {}
    tab.app.database._write = written.update
    empty = fights.under_house_rules(campaign, "bx")
    followers = [_hire(campaign, number, entries) for number in range(hired)]
    fights.bring_followers(campaign, tab.key, followers[-COMPANIONS:])
    if explored:
        module = (
            tab.go("#/adventure/new?rules=bx").send("read", value=MODULE).rest().send("keep").rest().state
        )
        kept = [tab.key, *(adventures.begin(campaign, module) for _ in range(explored - 1))]
        waiting = [adventures.room_key(key, room.id) for key in kept for room in module.rooms]
    for number in range(fought):
        if explored and number < len(waiting):
            key = rooms.start(campaign, waiting[number], places.room_at(campaign, waiting[number]), rng)
        else:
            key = fights.begin(campaign, empty, [Spec("Wolves", 3)])
        _fight_out(campaign, key)
    key = fights.begin(campaign, empty, [Spec("Gnolls", 24)])
    tab.go(f"#/{key.replace(':', '/')}")
    tab.storage.disk = {key: text for key, text in (tab.storage.disk | written).items() if text is not None}
    return tab.reload()


def ten_years():
    return a_campaign(FIGHTS, ADVENTURES, FOLLOWERS, ENTRIES)


def _measure(playwright, site, tab, times):
    """Each campaign has a browser profile to itself. Returns the heap, in MB."""
    with fresh_phone(playwright, site.url) as phone:
        start(phone)
        settled(phone)
        games.plant(phone, tab.storage)
        # The first are unmeasured, until the browser's code cache is warm.
        times["A later start"] += [start(phone, tab.host.fragment) for _ in range(STARTS * 2)][STARTS:]
        for name, group in (("A tap on a foe", 1), ("A tap on a follower", tab.state.groups[-1].id)):
            for _ in range(TAPS):
                times[name].append(tap(phone, phone.page.locator(f"#group-{group}").get_by_test_id("slay")))
                phone.hook("undo").tap()
                phone.settle()
        return phone.page.evaluate("heap()") / 2**20


def report(playwright, site, rounds):
    tabs, heaps = {"new": a_campaign(), "old": ten_years()}, []
    times = {name: defaultdict(list) for name in tabs}
    for _ in range(rounds):
        heaps += [_measure(playwright, site, tab, times[name]) for name, tab in tabs.items()]
    for kind, most in (("A tap on a foe", 1.2), ("A tap on a follower", 1.2), ("A later start", 1.1)):
        new, old = (median(times[name][kind]) for name in tabs)
        print(f"{kind}: {new:.0f} ms, after ten years {old:.0f} ms, ratio {old / new:.2f} (at most {most})")
    print(f"Python's heap: {max(heaps):.0f} MB (at most 64)", flush=True)
