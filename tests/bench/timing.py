"""Clocks that run inside the page, so that Playwright's own delays do not count."""

import tempfile
from contextlib import contextmanager

from tests.browser import chromium
from tests.browser.phone import PHONE, Phone

CLOCKS = """
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  if (made.exports?.memory) window.heap = () => made.exports.memory.buffer.byteLength;
  return made;
};
const afterPaint = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
new MutationObserver(() => afterPaint((now) => console.debug(`started ${now}`)))
  .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
new MutationObserver(() => "left" in document.documentElement.dataset && afterPaint((now) => (window.keptAt ??= now)))
  .observe(document, { subtree: true, attributeFilter: ["data-left"] });
addEventListener("pointerup", ({ timeStamp }) => {
  // A tap that has to read the database is answered only when that is done.
  const answered = (then) =>
    "busy" in document.documentElement.dataset ? setTimeout(answered, 0, then) : afterPaint(then);
  window.tappedIn = new Promise((done) =>
    addEventListener("click", () => answered((now) => done(now - timeStamp)), { once: true }));
});
"""
SLOW_CPU = 4
SLOW_NETWORK = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": 9e6 / 8,
    "uploadThroughput": 1.5e6 / 8,
}


@contextmanager
def fresh_phone(playwright, url, throttled=False):
    """A new browser profile on disk, which keeps HTTP and code caches as a real one does."""
    with tempfile.TemporaryDirectory() as profile:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=chromium.find(playwright), **PHONE) as context:
            context.add_init_script(CLOCKS)
            phone = Phone(context, url)
            phone.throttled = throttled
            yield phone


def start(phone, fragment=""):
    """Milliseconds from navigation to the paint of Python's first answer, in a new tab as on a phone."""
    phone.page.close()
    phone.page = phone.context.new_page()
    if phone.throttled:
        tools = phone.context.new_cdp_session(phone.page)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOW_CPU})
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    phone.page.wait_for_timeout(300)  # Until the old tab has gone.
    # The page reports by itself: asking it would run Playwright's script in the middle of the start.
    with phone.page.expect_console_message(
        lambda said: said.text.startswith("started"), timeout=120_000
    ) as report:
        phone.page.goto(phone.url + fragment, wait_until="commit")
    return float(report.value.text.split()[1])


def settled(phone):
    """Waits for the offline copy, and then for the snapshot."""
    phone.hook("offline-ready").wait_for(timeout=120_000)
    phone.page.wait_for_function("() => JSON.parse(local.get('snapshot'))?.ready", timeout=120_000)


def tap(phone, target):
    """Milliseconds from lifting the finger to the next paint."""
    target.tap()
    return phone.page.evaluate("tappedIn")
