"""The app under plain CPython: a tab to drive, as a referee would."""

import json
from functools import cache
from random import Random

from morale.site.bestiary import bestiary
from morale.store.records.database import Unread
from morale.web.shell.router import Router
from morale.web.widgets.screen import Event
from tests.web.host import FakeHost, FakeStorage
from tests.web.page import attribute, parsed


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
