"""Tap to paint: in a quick check, and in long games against short ones."""

from collections import defaultdict
from statistics import median, quantiles

from tests.bench import games
from tests.bench.timing import fresh_phone, settled, start, tap

TURNS, TAPS = 5, 8


def summary(name, times):
    print(f"{name}: median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms")


def _check(phone):
    phone.go("#/check/adnd1e")
    page = phone.page
    targets = [page.get_by_label("Raise Allies killed"), page.locator("[name=chaotic]"), phone.hook("roll")]
    summary("Tap to paint, check", [tap(phone, target) for _ in range(20) for target in targets])


def _compare(phone, tabs, target):
    """The two games take turns. Taps are undone after each turn, unmeasured, so that both keep their length."""
    times = defaultdict(list)
    for tab in tabs.values():
        games.plant(phone, tab.storage)
    for _ in range(TURNS):
        for name, tab in tabs.items():
            phone.go(tab.host.fragment)
            for number in range(TAPS):
                # Every other tap falls while the forecast is being worked out.
                phone.page.wait_for_timeout(300 * (number % 2))
                times[name].append(tap(phone, target(number)))
            for _ in range(TAPS):
                phone.hook("undo").tap()
                phone.settle()
    for name in tabs:
        summary(f"Tap to paint, {name}", times[name])
    short, long = map(median, times.values())
    print(f"Long against short: {long / short:.2f}", flush=True)


def report(playwright, site):
    fights = {"new fight": games.a_fight(0), "fight of 500 events": games.a_fight(500)}
    sieges = {"siege of 10 days": games.a_siege(10), "siege of 1,000 days": games.a_siege(1000)}
    assaulted = {
        "siege of 1 assault": games.a_siege_with_troops(10),
        "siege of 100 assaults in 1,000 days": games.a_siege_with_troops(1000),
    }
    with fresh_phone(playwright, site.url) as phone:
        start(phone)
        settled(phone)
        _check(phone)
        _compare(phone, fights, phone.hook("slay").nth)
        for tabs in (sieges, assaulted):
            _compare(phone, tabs, lambda _: phone.page.get_by_role("button", name="Next day"))
        print(f"Python's heap: {phone.page.evaluate('heap()') / 2**20:.0f} MB")
