"""What a start takes up: the taps made before it, and an edit that a reload cut short."""

from morale.web.widgets.screen import Event
from tests.web.fake import Tab

FIGHT = "#/fight/new?name=Goblins&count=8"


def early(tab, *events):
    tab.handle(*(Event(*event)._replace(early=True) for event in events))


def test_an_edit_made_before_leaving_the_form_is_kept():
    tab = Tab()
    early(tab, ("address", "", "#/check/bx"), ("set", "score", "9"), ("address", "", "#/more"))
    assert tab.go("#/check").entered("score") == "9"


def test_a_refusal_is_not_wiped_by_the_taps_behind_it():
    tab = Tab()
    early(tab, ("address", "", "#/check/bx"), ("paste", "", "#/more"), ("roll",), ("address", "", "#/saved"))
    assert "did not count" in tab.text("notice")
    assert tab.host.fragment == "#/saved"


def test_a_reload_brings_back_an_edit_sheet_with_its_changes():
    tab = Tab().go(FIGHT).send("edit", 1).fill(name="Hobgoblins").reload()
    assert tab.entered("name") == "Hobgoblins"
    assert tab.submit().state.group(1).spec.name == "Hobgoblins"
    assert tab.reload().app.sheet is None


def test_an_edit_belongs_to_what_was_being_edited():
    tab = Tab().go(FIGHT).send("edit", 1).fill(name="Hobgoblins").go(FIGHT).reload()
    assert tab.app.sheet is None
    assert tab.send("edit", 1).entered("name") == "Goblins"


def test_an_edit_that_is_given_up_does_not_come_back():
    tab = Tab().go(FIGHT).send("edit", 1).fill(score=99)
    assert tab.attempt("close")
    assert tab.send("close").reload().app.sheet is None
