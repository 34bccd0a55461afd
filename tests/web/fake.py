"""The app under plain CPython: a browser's storage, its page, and a tab to drive."""

import json
import re
from functools import cache
from random import Random

from morale.site.bestiary import bestiary
from morale.store.records.database import Unread
from morale.store.records.settings import PREFIX
from morale.web.shell.router import Router
from morale.web.widgets.screen import Event
from tests.web.page import attribute, parsed

SITE = "https://example.test/morale/"


class FakeStorage:
    """A device: its `localStorage` in `data`, and its database in `disk`. Give two tabs the same one.

    While it is `full` or `blocked`, each tab holds what it writes, as static/js/database.js does.
    """

    def __init__(self, *, full=False, blocked=False):
        self.data, self.disk, self.full, self.blocked = {}, {}, full, blocked

    def get(self, key):
        return None if self.blocked else self.data.get(key)

    def set(self, key, value):
        if not self.blocked and not (self.full and len(value) > len(self.data.get(key, ""))):
            self.data[key] = value

    def remove(self, key):
        if not self.blocked:
            self.data.pop(key, None)

    def names(self):
        return [] if self.blocked else list(self.data)

    def records(self, kind="(fight|siege|adventure|follower|patron|creature)"):
        """The text of each record of a kind that is there and not in the bin, by its key in the database."""
        found = {name: text for name, text in sorted(self.disk.items()) if f"bin/{name}" not in self.disk}
        pattern = re.compile(rf"(in/\w+/)?{kind}:")
        return {
            name: text for name, text in found.items() if pattern.match(name) and '"data":null' not in text
        }

    def plant(self, key, text):
        """As a release before campaigns stored it. The next start takes it in."""
        self.data[PREFIX + key] = text


class FakeHost:
    def __init__(self, storage, session=None):
        self.storage, self.session = storage, session or FakeStorage()
        self.old_storage = storage
        self.fragment = self.title = self.clipboard = self.visited = ""
        self.regions, self.downloads, self.asked = {}, [], []
        # Every message that the players' window has been sent.
        self.to_window = []
        self.persisted = self.is_wide = self.awake = self.idle = False
        # What the database has yet to tell the app, what it could not yet store, and the texts that the app knows.
        self.told, self.pending, self.seen, self.trouble = [], [], {}, ""
        self.fetched, self.wanted, self.heard = [], [], storage.disk

    def read(self, queries):
        self.fetched += queries
        texts = {} if self.storage.blocked else dict(self.storage.disk)
        for writes, _ in self.pending:
            texts |= writes
        rows = {}
        for query in queries:
            keys = [key for key in texts if key.startswith(query[:-1])] if query.endswith("*") else [query]
            rows[query] = {key: texts[key] for key in keys if texts.get(key) is not None}
            self.seen |= rows[query]
        self.told.append(Event("rows", value=json.dumps(rows)))

    def write(self, writes):
        expected = {
            key: self.seen.get(key) for key, text in writes.items() if text is not None or key in self.seen
        }
        self.pending.append((dict(writes), expected))
        self.seen |= writes
        self.flush()

    def flush(self):
        storage, refused = self.storage, []
        trouble = "blocked" if storage.blocked else "full" if storage.full and self.pending else ""
        while self.pending and not trouble:
            writes, expected = self.pending.pop(0)
            if all(storage.disk.get(key) == text for key, text in expected.items()):
                storage.disk = {
                    key: text for key, text in (storage.disk | writes).items() if text is not None
                }
            else:
                refused.append(writes)
        if trouble != self.trouble:
            self.told.append(Event("stored", value=trouble and f"This browser's storage is {trouble}."))
        if refused or self.trouble == "blocked" != trouble:
            self.seen = {}
            self.told.append(Event("stale", value="null"))
        if refused:
            self.told.append(Event("conflict", value=json.dumps(refused)))
        self.trouble = trouble

    def hear(self):
        """Of what other tabs have stored since. A browser hears within a moment; a test, before its next tap."""
        disk, held = self.storage.disk, {key for writes, _ in self.pending for key in writes}
        changed = (
            [] if self.storage.blocked else [k for k in disk.keys() | self.heard.keys() if k not in held]
        )
        changed = [
            key for key in changed if disk.get(key) not in (self.heard.get(key), self.seen.get(key, ...))
        ]
        self.heard = disk
        for key in changed:
            self.seen.pop(key, None)
        if changed:
            self.told.append(Event("stale", value=json.dumps(changed)))

    def release_old(self, names):
        for name in names:
            if self.storage.disk.get(f"old/{name}") == self.storage.get(name):
                self.storage.remove(name)

    def location(self):
        return SITE + self.fragment

    def set_address(self, fragment, *, push):
        self.fragment = fragment

    def paint(self, regions, title, focus, wanted):
        self.regions |= regions
        self.title, self.wanted = title, wanted

    def can(self, feature):
        return False

    def wide(self):
        return self.is_wide

    def visit(self, page):
        self.visited = page

    def copy(self, text):
        self.clipboard = text

    share = copy

    def open_window(self):
        self.told.append(Event("players_window", value="1"))

    def show_players(self, message):
        self.to_window.append(message)

    def players_see(self):
        return self.to_window[-1]

    def keep_awake(self, on):
        self.awake = on

    def download(self, name, text):
        self.downloads.append((name, text))

    def load(self, name):
        self.asked.append(name)

    def report(self, error):
        raise error

    def later(self, delay):
        self.idle = True

    def persist(self):
        self.persisted = True


class LoadedDice(Random):
    """Gives the faces in `faces`, then seeded ones."""

    def __init__(self):
        super().__init__(0)
        self.faces = []

    def getstate(self):
        return super().getstate(), list(self.faces)

    def setstate(self, state):
        super().setstate(state[0])
        self.faces = list(state[1])

    def __reduce__(self):
        return type(self), (), self.getstate()

    def randint(self, low, high):
        face = self.faces.pop(0) if self.faces else super().randint(low, high)
        assert low <= face <= high, f"a d{high} cannot show {face}"
        return face


@cache
def bestiary_file():
    return bestiary().decode()


class Tab:
    """One browser tab. An action that the app refuses fails the test, unless it is sent with `attempt`."""

    def __init__(self, storage=None, fragment="#/more"):
        self.storage, self.dice = storage or FakeStorage(), LoadedDice()
        self.session = FakeStorage()
        self._boot(fragment)

    def _boot(self, fragment):
        self.host = FakeHost(self.storage, self.session)
        self.app = Router(self.host, self.dice)
        return self.go(fragment)

    def reload(self):
        return self._boot(self.host.fragment)

    def go(self, link):
        self.host.fragment = link[link.index("#") :]
        return self.send("address", value=self.host.fragment)

    def handle(self, *events):
        """Hands the app some events, and then whatever the database has to say, until it has no more."""
        self.app.handle(*events)
        while self.host.told:
            self.app.handle(self.host.told.pop(0))

    def attempt(self, action, arg="", value=""):
        """Returns the refusal, if there is one."""
        self.host.flush()
        self.host.hear()
        if self.host.told and self.host.regions:
            self.handle(self.host.told.pop(0))
        self.handle(Event(action, str(arg), str(value)))
        self.host.heard = self.storage.disk
        for action in self.page.actions:
            assert self.app.owner(action), f"nothing answers {action}"
        return self.app.error

    def send(self, action, arg="", value=""):
        assert self.attempt(action, arg, value) == ""
        return self

    def rest(self):
        """Lets the app finish what it does between taps."""
        while self.host.idle:
            self.host.idle = False
            self.handle(Event("idle"))
        return self

    def read(self, reader, *given):
        """Calls something that reads records, first fetching any that no screen has needed yet."""
        while True:
            try:
                return reader(*given)
            except Unread as lacking:
                self.host.read(lacking.queries)
                self.app.database.receive(json.loads(self.host.told.pop().value))

    def tap(self, label):
        found = [control for control in self.controls() if control.label == label]
        assert found, f"no {label!r} among {[control.label for control in self.controls()]}"
        return self.send(*found[0][:3])

    def menu(self, label):
        """Taps something in the menu at the top of a fight, a siege or an adventure."""
        return self.tap("Menu").tap(label)

    def follower(self, name):
        """Opens a follower's row on the Party screen, though it be among the dead and departed."""
        if self.page.first("[data-do=show_gone][aria-expanded=false]"):
            self.send("show_gone")
        row = next(each for each in self.controls() if (each.action, each.label) == ("open", name))
        is_open = self.page.first(f'[data-do=open][data-arg="{row.arg}"][aria-expanded=true]')
        return self if is_open else self.send(*row[:3])

    def choose(self, button, action):
        """Taps a button that opens a menu, and then the item that has this action."""
        return self.send(*next(each for each in self.tap(button).controls() if each.action == action)[:3])

    def fill(self, **fields):
        for name, value in fields.items():
            assert name in self.inputs(), f"no {name} among {self.inputs()}"
            self.send("set", name, int(value) if isinstance(value, bool) else value)
        return self

    def submit(self, **fields):
        return self.fill(**fields).send("submit")

    def load(self, *faces):
        self.dice.faces += faces
        return self

    def paste(self, text):
        return self.send("find", "pasted", text)

    def search(self, text):
        """Types in the creature box, and hands over the bestiary if the app asks for it."""
        asked = len(self.host.asked)
        self.send("find", value=text)
        return self.send("bestiary", value=bestiary_file()) if self.host.asked[asked:] else self

    def pick(self, name):
        return self.search(name).send("take", self.found.index(name))

    def save_modifier(self, name, value):
        return self.tap("Your named modifiers…").submit(name=name, value=value)

    def tick(self, modifier, on=True):
        """Taps the chip of a named modifier, such as `Blessed:+1`."""
        assert modifier in self.inputs(), f"no {modifier} among {self.inputs()}"
        return self.send("house", modifier, int(on))

    def back_up(self):
        self.go("#/saved").tap("Back up all")
        return self.host.downloads[-1][1]

    def restore(self, text):
        """Agrees, if asked. Returns the refusal or the report."""
        refusal = self.go("#/saved").attempt("restore", value=text)
        return refusal or (self.tap("Restore") if self.host.regions["sheet"] else self).app.news

    def link(self):
        self.send("copy_link").send("close")
        return self.host.clipboard

    def with_window(self):
        """A players' window is open, or has been all along if this tab has just started."""
        return self.send("players_window", value=1)

    @property
    def window(self):
        """The card in the players' window, or None while it is blank."""
        return json.loads(self.host.to_window[-1])["card"]

    def player_link(self):
        self.tap("Show players").tap("Copy").send("close")
        return self.host.clipboard

    @property
    def html(self):
        """The open sheet, or else the screen."""
        return self.host.regions["sheet"] or self.host.regions["screen"]

    @property
    def page(self):
        """The same, parsed."""
        return parsed(self.html)

    def region(self, name):
        return parsed(self.host.regions[name])

    def text(self, region=""):
        return (self.region(region) if region else self.page).text

    def controls(self):
        """What can be tapped or submitted now. Nothing behind an open sheet can."""
        regions = ["sheet"] if self.host.regions["sheet"] else ["screen", "notice", "remote"]
        return [control for name in regions for control in self.region(name).controls]

    def offers(self, action):
        return any(control.action == action for control in self.controls())

    def inputs(self):
        return list(self.page.inputs)

    def entered(self, name):
        """What a field holds. A switch that is on holds `1`."""
        own = [each for each in self.page.all("input") if attribute(each, "name") == name]
        assert own, f"no {name} among {self.inputs()}"
        for each in own:
            if "checked" in each.attrs or attribute(each, "type") not in ("checkbox", "radio"):
                return attribute(each, "value", "1")
        return ""

    def shown(self, hook):
        """The value of the first element with that test id, or None."""
        return next(iter(self.page.values(hook)), None)

    @property
    def box(self):
        """The text in the creature box."""
        return self.page.first("textarea[name=find]").text()

    @property
    def found(self):
        """What the creature box lists."""
        return [control.label for control in self.controls() if control.action == "take"]

    @property
    def answers(self):
        return [control.label for control in self.controls() if control.action == "answer"]

    @property
    def problem(self):
        """Why the address did not open."""
        found = self.region("screen").first("#lost .error")
        return found.text() if found else ""

    @property
    def state(self):
        return self.app.screen.state

    @property
    def campaign(self):
        return self.app.screen.campaign or self.app.shelf.current

    @property
    def log(self):
        """The ids of the screen's steps, done and undone."""
        return self.campaign.log(self.key)

    @property
    def key(self):
        return self.app.screen.key

    @property
    def said(self):
        return " ".join(self.app.screen.latest)
