"""A referee who taps and types at random, in whatever the page offers. It knows no screen."""

from random import Random

from morale.web.shell.router import ROUTES
from tests.web.fake import Tab
from tests.web.host import FakeStorage
from tests.web.page import attribute, closest

NUMBERS = ("1", "2", "3", "4", "6", "8", "11", "12", "20", "55", "0", "-1")
WORDS = ("Goblins", "Wat", "<b>&\"'", "Grüm 🐺", "a;b:c", "", " ", "4+1", "5,4,3", "9" * 12, "x" * 90)
PASTES = ("Reed men (6): AC 7, HD 1, hp 4, ML 8", "Bog ape: HD 3\n\nFen cat: HD 2, ML 9", "reed", "")
ROOMS = [f"{key}. Hall\n{text}" for key, text in enumerate(PASTES, 1)]
ADVENTURES = (*ROOMS, "\n\n".join([f"Wandering monsters\n{PASTES[0]}\n{PASTES[1]}", *ROOMS]))


def _entries(field):
    """What might be put in a field of a form."""
    kind = attribute(field, "type")
    if field.tag == "select":
        return [attribute(option, "value") for option in field.css("option:not([disabled])")]
    if kind == "checkbox":
        return ["0" if "checked" in field.attrs else "1"]
    if kind == "radio":
        return [attribute(field, "value")]
    return NUMBERS * 3 + WORDS if "data-low" in field.attrs else WORDS + NUMBERS[:3]


def edits(page):
    """For each input, the action and name that it sends, and the values to choose from."""
    for field in page.all(":is(input, select, textarea):not([disabled])"):
        name = attribute(field, "name")
        if name == "find":
            yield "find", "pasted", PASTES
        elif "data-text" in field.attrs:
            yield attribute(field, "data-text"), "", ADVENTURES
        elif "data-commit" in field.attrs:
            yield attribute(field, "data-commit"), "", NUMBERS
        elif name and (form := closest(field, lambda each: attribute(each, "data-edit"))):
            yield attribute(form, "data-edit"), name, _entries(field)


class Monkey:
    """Two tabs on one storage. A refusal is fine, but an unexpected error is raised."""

    def __init__(self, seed):
        self.random, self.storage, self.trail = Random(seed), FakeStorage(), []
        self.home = f"#/{list(ROUTES)[seed % len(ROUTES)]}"
        self.tabs = [Tab(self.storage, self.home), Tab(self.storage, "#/saved")]
        self.tab = self.tabs[0]

    def send(self, *event):
        self.trail.append((self.tabs.index(self.tab), *event))
        before = dict(self.storage.data), dict(self.storage.disk)
        if event == ("reload",):
            self.tab.reload()
        elif event[0] == "go":
            self.tab.go(event[1])
        else:
            self.tab.attempt(*event)
            if self.tab.app.screen.awaited:
                self.tab.rest()
        for other in self.tabs:
            if other is not self.tab and (self.storage.data, self.storage.disk) != before:
                other.attempt("storage")

    def tap(self):
        # By action first, so that forty pips do not crowd out one Next round.
        if controls := self.tab.controls():
            action = self.random.choice(sorted({control.action for control in controls}))
            control = self.random.choice([each for each in controls if each.action == action])
            self.send(action, control.arg, self.random.choice(NUMBERS) if control.typed else control.value)

    def type(self):
        if found := list(edits(self.tab.page)):
            # Half the time near the top, where a form asks for what it cannot do without.
            action, name, values = self.random.choice(found[: self.random.choice((3, None))])
            self.send(action, name, self.random.choice(values))

    def submit(self):
        return self.send("submit") if self.tab.offers("submit") else self.tap()

    def wander(self):
        links = [attribute(link, "href") for link in self.tab.page.all('a[href^="#/"]')]
        places = [links or [self.home], [f"#/{route}" for route in ROUTES], [self.tabs[0].host.fragment]]
        self.send("go", self.random.choice(self.random.choice(places)))

    def reload(self):
        self.send("reload")

    def switch(self):
        self.tab = self.tabs[self.tab is self.tabs[0]]

    def step(self):
        moves = {self.tap: 50, self.type: 22, self.submit: 14, self.wander: 7, self.reload: 2, self.switch: 3}
        self.random.choices(list(moves), list(moves.values()))[0]()
