"""First visit and cached start against stock, and the bytes of a first visit."""

from collections import defaultdict
from statistics import median

from tests.bench import games
from tests.bench.timing import fresh_phone, settled, start
from tests.browser.phone import CRAMPED

CACHED_STARTS = 3


def report(playwright, sites, rounds, throttled):
    times, fight = defaultdict(list), games.a_fight(60)
    for _ in range(rounds):
        for name, site in sites.items():
            with fresh_phone(playwright, site.url, throttled) as phone:
                site.sent.clear()
                times["First visit", name].append(start(phone))
                if name == "ours":
                    settled(phone)
                    games.plant(phone, fight.storage)
                site.first_visit = list(site.sent)
                screens = {"check": "#/check/bx", "fight": fight.host.fragment}
                for screen, fragment in screens.items():
                    start(phone, fragment)  # Unmeasured, so that this is the screen that was left.
                    for _ in range(CACHED_STARTS):
                        times[f"Later start, {screen}", name].append(start(phone, fragment))
                        if name == "ours":
                            times[f"Kept screen, {screen}", name].append(phone.page.evaluate("keptAt"))
    for kind in dict.fromkeys(kind for kind, _ in times):
        against = kind.replace("Kept screen", "Later start")
        ours, stock = median(times[kind, "ours"]), median(times[against, "stock"])
        speed = "throttled" if throttled else "full speed"
        print(f"{kind}, {speed}: {ours:.0f} ms, stock {stock:.0f} ms, ratio {ours / stock:.2f}", flush=True)


def report_snapshot(playwright, site, rounds):
    """Later starts with a snapshot and with no room for one. Each has its own profile, and so its own compiled code."""
    times = defaultdict(list)
    for _ in range(rounds * 2):
        for room in (True, False):
            with fresh_phone(playwright, site.url) as phone:
                if not room:
                    phone.context.add_init_script(CRAMPED)
                start(phone)
                phone.hook("offline-ready").wait_for()
                if room:
                    settled(phone)
                times[room] += [start(phone) for _ in range(CACHED_STARTS * 2)]
    quick, plain = median(times[True]), median(times[False])
    print(
        f"Later start: {quick:.0f} ms, with no snapshot {plain:.0f} ms, {quick / plain - 1:+.0%}", flush=True
    )


def report_bytes(sites):
    sent = sorted(sites["ours"].first_visit, key=lambda request: -request[1])
    for path, size in sent:
        print(f"{size:>12,}  {path.removeprefix('/games/morale')}")
    for name, site in sites.items():
        total, paths = sum(size for _, size in site.first_visit), [path for path, _ in site.first_visit]
        print(f"First visit, {name}: {total:,} bytes, {len(paths) - len(set(paths))} fetched twice")
    form = sum(size for path, size in sent if path.endswith(("/", "style.css", "page.js", "left.js")))
    print(f"Usable form: {form:,} bytes")


def report_long_fight(playwright, site):
    fight = games.a_fight(500)
    with fresh_phone(playwright, site.url) as phone:
        start(phone)
        settled(phone)
        games.plant(phone, fight.storage)
        # The first are unmeasured, until the browser's code cache is warm.
        times = [start(phone, fight.host.fragment) for _ in range(CACHED_STARTS * 2)][CACHED_STARTS:]
    print(f"Cached start to a fight of 500 events: {median(times):.0f} ms", flush=True)
