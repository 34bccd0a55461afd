"""From a tap on the referee's page to the paint of the players' window."""

from tests.bench import games
from tests.bench.taps import summary
from tests.bench.timing import fresh_phone, settled, start, tap
from tests.web.referee import fight

TURNS = 15
# The two pages share no clock but the wall's.
NOTE_TAPS = (
    'addEventListener("pointerup", (event) => (window.liftedAt = performance.timeOrigin + event.timeStamp))'
)
NEXT_PAINT = """() => void (window.painted = new Promise((done) => {
  const now = () => done(performance.timeOrigin + performance.now());
  const watcher = new MutationObserver(() => (watcher.disconnect(), requestAnimationFrame(() => setTimeout(now))));
  watcher.observe(document.getElementById("card"), { childList: true });
}))"""


def _crowd():
    table = fight("bx", name="Goblins", count=8)
    for number in range(19):
        table.add("foes", name=f"Band {number}", count=8)
    return table


def _time(phone, window, name, tab, target):
    games.plant(phone, tab.storage)
    phone.go(tab.host.fragment)
    shown, own = [], []
    for _ in range(TURNS):
        for control in (target, phone.hook("undo")):
            window.wait_for_timeout(100)
            window.evaluate(NEXT_PAINT)
            own.append(tap(phone, control))
            shown.append(window.evaluate("painted") - phone.page.evaluate("liftedAt"))
    summary(f"Tap to window, {name}", shown)
    summary(f"Tap to paint with a window open, {name}", own)


def report(playwright, site):
    with fresh_phone(playwright, site.url) as phone:
        start(phone)
        settled(phone)
        phone.page.evaluate(NOTE_TAPS)
        # A window of its own: behind a second tab, the referee's page would be painted once a second.
        with phone.context.expect_page() as opened:
            phone.page.evaluate("void open('table.html', '', 'popup,noopener')")
        window = opened.value
        window.set_viewport_size({"width": 1920, "height": 1080})
        phone.hook("window-on").wait_for()
        slay, next_day = phone.hook("slay").first, phone.page.get_by_role("button", name="Next day")
        _time(phone, window, "new fight", games.a_fight(0), slay)
        _time(phone, window, "fight of 20 groups", _crowd(), slay)
        _time(phone, window, "siege of 1,000 days", games.a_siege_with_troops(1000), next_day)
