"""A page on a phone, with the few things that every test does to it."""

import time
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import storage

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Milliseconds to wait for a start of Python, and for anything else. Both allow for a busy machine.
BOOT, PATIENCE = 90_000, 15_000
# The schemes differ only in colour, so the second is put to no other rule.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# A test taps faster than a hand. The tap guard is told that each came a second after the last, so none waits.
UNHURRIED = """
for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    window.secondsAhead = (window.secondsAhead ?? 0) + 1;
    const later = { value: performance.now() + 1000 * window.secondsAhead, configurable: true };
    if (!window.hurried) Object.defineProperty(event, "timeStamp", later);
  }, true);
}
"""
# No room for a snapshot, which takes seconds to make. test_later_starts.py has a phone with room.
CRAMPED = "if (navigator.storage) navigator.storage.estimate = async () => ({ quota: 1e8, usage: 0 })"
# The history moves a moment after a sheet opens or closes.
SETTLED = """() => Boolean(history.state?.sheet)
    === Boolean(document.querySelector('dialog[open], .picker [open], [data-back]'))
    && !('busy' in document.documentElement.dataset)"""
# Runs Python in the page's own interpreter.
IN_PYTHON = """async (code) => {
  const { started } = await import(early.files.package.replace("morale.pack", "interpreter.js"));
  (await started).runPython(code);
}"""
# The page holds on to its one router, so that is made anew in place. Start-up froze it out of the collector's sight.
FRESH_ROUTER = """
import gc
from morale.web.shell.router import Router
if "router" not in globals():
    gc.unfreeze()
    (router,) = (each for each in gc.get_objects() if type(each) is Router)
    gc.freeze()
router.__init__(router.host)
"""

expect.set_options(timeout=PATIENCE)


class Phone:
    def __init__(self, context, url):
        self.context, self.url = context, url
        context.add_init_script(UNHURRIED)
        context.set_default_timeout(PATIENCE)
        context.set_default_navigation_timeout(BOOT)
        self.page = context.new_page()
        self.crashes = []
        self.page.on("pageerror", lambda error: self.crashes.append(str(error)))

    def open(self, fragment=""):
        self.page.goto(self.url + fragment)
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached", timeout=BOOT)
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def reset(self):
        """Leaves it at the quick check as a device that has stored nothing, without starting Python again."""
        self.go("#/check/bx")
        storage.empty(self.page)
        self.settle()
        self.page.evaluate("localStorage.clear(), clearTimeout(morale.timer)")
        self.page.evaluate(IN_PYTHON, FRESH_ROUTER)
        self.go("#/check/bx")

    def go(self, fragment):
        """Changes the address, and returns once the app has answered."""
        self.settle()
        self.page.evaluate(
            """(fragment) => new Promise((done) => {
                history.replaceState(null, "", "#/elsewhere");
                addEventListener("hashchange", done, { once: true });
                location.hash = fragment;
            }).then(() => {})""",
            fragment,
        )
        self.settle()

    def settle(self):
        self.page.wait_for_function(SETTLED)

    def back(self):
        self.settle()
        self.page.evaluate(
            """() => new Promise((done) => {
                addEventListener("popstate", () => setTimeout(done), { once: true });
                dispatchEvent(new Event("keydown"));  // A hand could not tap again within the guard's time.
                history.back();
            })"""
        )
        self.settle()

    def touch(self, *points, gap=0.15):
        """Real touches as the tap guard sees them, stamped `gap` seconds apart however slow the machine is."""
        tools, start = self.context.new_cdp_session(self.page), time.time()
        self.page.evaluate("dispatchEvent(new Event('keydown')), window.hurried = true")
        for number, point in enumerate(points):
            self.page.evaluate("void (window.lifted = new Promise((done) => (window.onpointerup = done)))")
            for kind, touches in (("touchStart", [point]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": touches, "timestamp": start + number * gap}
                tools.send("Input.dispatchTouchEvent", touch)
            self.page.evaluate("lifted.then(() => new Promise(requestAnimationFrame)).then(() => {})")
        self.page.evaluate("new Promise(requestAnimationFrame).then(() => { window.hurried = false })")
        tools.detach()

    def middle(self, target):
        target.hover()
        box = target.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def double_tap(self, target, gap=0.15):
        point = self.middle(target)
        self.touch(point, {"x": point["x"] + 3, "y": point["y"] - 2}, gap=gap)

    @property
    def fragment(self):
        return self.page.evaluate("location.hash")

    def hook(self, name):
        return self.page.get_by_test_id(name)

    def value(self, name):
        return self.hook(name).first.get_attribute("data-value")

    @property
    def top(self):
        """The open sheet, or else the page."""
        sheet = self.page.locator("dialog[open]")
        return sheet if sheet.count() else self.page

    def tap(self, name, within=None):
        (within or self.top).get_by_role("button", name=name, exact=True).first.tap()

    def choose(self, words):
        """Taps an item of a menu, which may have a note after these words."""
        self.top.locator(".menu").get_by_role("button", name=words).first.tap()

    def menu(self, words):
        self.tap("Menu")
        self.choose(words)

    def fill(self, label, text):
        self.top.get_by_label(label, exact=True).fill(str(text))

    def tick(self, label, within=None):
        choices = (within or self.top).locator("label:has(input)", has_text=label)
        choices.first.locator("input").tap()

    def unfold(self, title, within=None):
        (within or self.top).locator("summary", has_text=title).first.tap()

    def pick_game(self, name):
        self.page.locator(".picker summary").tap()
        self.page.locator(".picker").get_by_role("link", name=name, exact=True).tap()

    def violations(self, only=None):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        options = {"resultTypes": ["violations"]} | ({"runOnly": only} if only else {})
        found = self.page.evaluate("(options) => axe.run(options).then((r) => r.violations)", options)
        return [(v["id"], [node["html"] for node in v["nodes"]]) for v in found]

    @property
    def width(self):
        wide = "[document.documentElement, ...document.querySelectorAll('dialog[open]')]"
        return max(self.page.evaluate(f"{wide}.map((element) => element.scrollWidth)"))

    def audit(self):
        """No axe violation in light or dark, and no sideways scroll at 320 px."""
        self.page.set_viewport_size({"width": 320, "height": 740})
        for scheme, only in (("dark", COLOUR_RULES), ("light", None)):
            self.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            assert self.violations(only) == []
        assert self.width <= 320
        self.page.set_viewport_size(PHONE["viewport"])
