"""A sheet that is a form."""

from collections.abc import Callable, Mapping
from typing import Annotated

from htpy import Node, button, div, form, fragment
from markupsafe import Markup

from morale.core.errors import MoraleError
from morale.core.fields import CREATURE, Field, Text
from morale.core.inputs import Inputs, edited
from morale.web.widgets.drafts import EDIT, Snapshot, texts
from morale.web.widgets.form import controls
from morale.web.widgets.parts import Ui
from morale.web.widgets.screen import App, Event, Screen


def _name(screen: Screen) -> str:
    return "/".join(screen.address.path) if screen.address else screen.title


def interrupted_edit(app: App) -> Event | None:
    """The tap that opens the sheet whose changes a reload cut short, if that was over this screen."""
    match app.drafts.get(EDIT):
        case {"over": over, "opener": [str(action), str(arg), str(value)]} if over == _name(app.screen):
            return Event(action, arg, value)
    return None


class FormSheet(Screen):
    """An edit is saved by closing too; something new only by its button, and until then either is a draft.

    A subclass that holds more than `draft` extends `snapshot` and `resume`.
    """

    button = "Done"
    # The button's `data-testid`, if it has one.
    submit_hook: str | None = None

    def __init__(self, app: App, fields: Mapping[str, Field], draft: Mapping[str, str], *, new: bool) -> None:
        super().__init__(app)
        self.fields = fields
        self.draft, self.opened_with, self.new = dict(draft), dict(draft), new
        self.refused = False

    @property
    def draft_key(self) -> str:
        return f"{type(self).__name__}.{self.title}" if self.new else EDIT

    @property
    def _place(self) -> list[str]:
        """A draft for one screen, one rule set's fields, or one thing being edited is not for another."""
        address = self.app.screen.address
        subject = () if self.new else (self.opener.action, self.opener.arg)
        return [*(address.path if address else ()), *self.fields, *subject]

    def snapshot(self) -> Snapshot:
        if not self.changed:
            return {}
        # Only the edits, so that what the form opens with, such as today's date, stays fresh.
        edits = {name: self.draft.get(name) for name in self.fields}
        edits = {name: text for name, text in edits.items() if text != self.opened_with.get(name)}
        way_back = {} if self.new else {"over": _name(self.app.screen), "opener": list(self.opener[:3])}
        return {"place": self._place, "edits": edits} | way_back

    def belongs(self, left: Snapshot) -> bool:
        return left.get("place") == self._place

    def resume(self, left: Snapshot) -> None:
        if self.belongs(left):
            kept = {name: text for name, text in self.draft.items() if name not in left["edits"]}
            self.draft = kept | {
                name: text for name, text in texts(left["edits"]).items() if name in self.fields
            }

    def body(self) -> Node:
        raise NotImplementedError

    def save(self) -> None:
        raise NotImplementedError

    @property
    def changed(self) -> bool:
        return self.draft != self.opened_with

    def merged(self, current: Mapping[str, str]) -> dict[str, str]:
        """Only what was edited here, laid over what another tab may have changed meanwhile."""
        names = self.draft.keys() | self.opened_with.keys()
        edits = {name for name in names if self.draft.get(name) != self.opened_with.get(name)}
        kept = {name: text for name, text in current.items() if name not in edits}
        return kept | {name: text for name, text in self.draft.items() if name in edits}

    def controls(self, inputs: type[Inputs], scope: str) -> Node:
        values, errors = inputs.sift(self.draft)
        return controls(values, self.draft, scope=scope, bad={error.field for error in errors})

    def render(self) -> Node:
        return form(".stack", data_edit=Ui.set, data_do=Ui.submit)[
            self.body(),
            div(".submit")[button(".primary.wide", type="submit", data_testid=self.submit_hook)[self.button]],
        ]

    def on_set(self, event: Event) -> None:
        self.fill({event.arg: event.value})

    def fill(self, values: Mapping[str, str]) -> None:
        self.draft = edited(self.draft, self.fields, values)
        self.refused = False

    def on_submit(self, event: Event) -> None:
        try:
            if self.new or self.changed:
                self.save()
        except MoraleError:
            self.refused = True  # Closing the sheet now gives the edit up.
            raise
        self.finish()

    def finish(self) -> None:
        """It is saved or given up, so its draft goes."""
        if self.draft_key and self.last_kept:
            self.app.drafts.put(self.draft_key, {})
        if self.app.sheet is self:
            self.app.sheet = None

    def on_close(self, event: Event) -> None:
        if self.new and event.value == "backdrop" and self.changed:
            raise MoraleError("Not saved yet. Use the button below, or × to discard it.")
        if self.new and event.value == "back":
            self.app.sheet = None
        elif self.new or self.refused:
            self.finish()
        else:
            self.on_submit(event)


class Ask(FormSheet):
    """Asks for one set of inputs, and hands them to `then`."""

    def __init__(
        self,
        app: App,
        title: str,
        inputs: type[Inputs],
        then: Callable[..., None],
        draft: Mapping[str, str],
        *,
        new: bool = True,
        below: Node = None,
    ) -> None:
        super().__init__(app, inputs.fields, draft, new=new)
        self.title, self.inputs, self.then, self.below = title, inputs, then, Markup(fragment[below])

    def body(self) -> Node:
        return [self.controls(self.inputs, "ask"), self.below]

    def save(self) -> None:
        self.then(self.inputs.of(self.draft))


class Menu(Screen):
    """A sheet of buttons that the screen beneath answers."""

    def __init__(self, app: App, title: str, content: Node) -> None:
        super().__init__(app)
        # Rendered once, since a generator in it could not be painted twice.
        self.title, self.content = title, Markup(fragment[content])

    def render(self) -> Node:
        return self.content


class Name(Inputs):
    name: Annotated[str, Text("Name", section=CREATURE)] = ""
