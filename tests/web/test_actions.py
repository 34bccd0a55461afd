"""An action is declared, and a fault of our own is shown."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import morale.web
from morale.web.widgets.parts import Ui
from morale.web.widgets.screen import ANSWERED
from tests.web.referee import fight

SCRIPTS = Path(__file__).parents[2] / "static/js"
NAMES = [found.name for found in walk_packages(morale.web.__path__, "morale.web.")]
MODULES = [import_module(name) for name in NAMES if not name.endswith(".browser")]
# The router takes these in at once, ahead of any tap that is waiting.
FROM_THE_DATABASE = {Ui.rows, Ui.stale, Ui.stored}


def test_every_declared_action_is_answered_and_every_answer_is_declared():
    declared = {str(action) for module in MODULES for action in (*getattr(module, "Do", ()), *Ui)}
    assert declared == ANSWERED | FROM_THE_DATABASE


def test_the_scripts_send_only_declared_actions():
    source = "".join(path.read_text(encoding="utf-8") for path in SCRIPTS.rglob("*.js"))
    sent = set(re.findall(r'\bsend\("(\w+)"', source))
    assert "address" in sent and sent <= ANSWERED | FROM_THE_DATABASE


def test_a_misspelt_action_is_a_fault():
    with pytest.raises(LookupError):
        fight("bx").send("slya", 1)


def test_a_fault_in_an_action_is_shown_and_the_game_is_kept(monkeypatch):
    table, reported = fight("bx", count=4).kill(1), []
    table.host.report = reported.append
    with monkeypatch.context() as patch:
        patch.setattr("morale.play.fight.casualties.Mark.apply", lambda *_: 1 / 0)
        table.attempt("slay", 1)
    assert "went wrong (ZeroDivisionError)" in table.text("notice") and len(reported) == 1
    assert table.reload().members(1) == "kuuu"


def test_a_fault_in_a_view_is_shown_with_a_way_back(monkeypatch):
    table = fight("bx", count=4)
    table.host.report = lambda error: None
    with monkeypatch.context() as patch:
        patch.setattr("morale.web.fight.view.side", lambda *_: 1 / 0)
        assert "went wrong" in table.attempt("slay", 1)
    assert table.tap("Undo the last step").members(1) == "uuuu"
