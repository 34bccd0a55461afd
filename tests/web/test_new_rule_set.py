"""A game is one module and one line in the registry. This one is made up, and is the example in the docs."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from morale.engine import registry
from tests.web.referee import Referee, fight

PAGE = Path(__file__).parents[2] / "docs/adding-rules.md"


@pytest.fixture(autouse=True)
def nerve(monkeypatch):
    module = ModuleType("morale.rules.nerve")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], vars(module))
    for listed in (registry.PICKER, registry.RULE_SETS):
        monkeypatch.setitem(listed, "nerve", "Nerve")


def test_its_own_figure_is_read_from_a_paste_and_kept_with_an_own_creature():
    table = Referee(fragment="#/check/nerve").paste("Imps (4): HD 2, Nerve 5, Save F1, ML 9")
    assert (table.shown("score"), table.shown("hold-chance")) == ("5", "5/12")
    table.tap("Save as mine").go("#/check/nerve").reload().search("Imps").send("take", 0)
    assert table.shown("score") == "5"


def test_its_check_has_named_modifiers_and_travels_in_a_link():
    table = Referee(fragment="#/check/nerve?leaderless=1").save_modifier("Blessed", 1).tick("Blessed:+1")
    other = Referee().go(table.load(8).send("roll").link())
    assert (other.shown("hold-chance"), other.shown("outcome")) == ("7/12", "hides")  # 8 against 8 - 2 + 1


@pytest.mark.parametrize(("second", "outcome"), [(4, "flee"), (5, "surrender")])
def test_its_second_die_decides_a_bad_failure(second, outcome):
    assert Referee(fragment=f"#/check/nerve?roll=12&rout_roll={second}").shown("outcome") == outcome
    table = fight("nerve", count=3).kill(1).roll(1, 12).roll(1, second)
    assert table.members(1) == "k" + outcome[0] * 2


def test_a_fight_follows_its_trigger_and_keeps_its_own_outcome():
    table = fight("nerve", name="Imps", count=6, with_leader=1).kill(2).kill(1)
    assert table.due == {}
    assert table.kill(1).reload().due == {1: {"third"}}
    table.roll(1, 7)  # Against 8 - 2.
    assert (table.members(1), table.reload().shown("outcome")) == ("kkuuuu", "hides")
    assert "taking cover" in table.tap("Show players").text()

    other, address = Referee(), table.host.fragment
    other.restore(table.back_up())
    assert other.go(address).shown("outcome") == "hides"


def test_the_rules_screen_lists_its_modifiers():
    assert "Leaderless −2" in Referee(fragment="#/rules/nerve").text()
