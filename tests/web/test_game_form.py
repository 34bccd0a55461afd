"""A referee makes, changes, shares and deletes a game of their own."""

import re

import pytest

from morale.engine.game_file import builtin, parse
from morale.engine.registry import RULE_SETS
from morale.store.records.games import own_games
from tests.web.fake import Tab
from tests.web.own_game import THREE_DEGREES
from tests.web.page import attribute, closest, run_on

FILES = [id for id in RULE_SETS if builtin(id)]


def form(id="bx"):
    return Tab(fragment=f"#/games/from/{id}")


def games(tab):
    return own_games(tab.app.database)


def keep_file(tab, text=THREE_DEGREES):
    return tab.go("#/games/new").send("game_text", value=text).tap("Keep it")


def odds(tab):
    return sorted(map(run_on, tab.page.all(".dock .legend li")))


def beside(tab, path):
    """The message in the field's own block."""
    field = tab.page.first(f'[name="{path}"]')
    block = closest(field, lambda each: "field" in attribute(each, "class").split())
    return block.css_first("[data-testid=error]").text()


def test_the_odds_follow_each_edit_and_the_kept_game_has_them():
    tab = form()
    assert tab.shown("hold-chance") == "7/12"
    tab.fill(**{"morale.dice": " D20 ", "morale.score.usual": "9", "name": "<b>Mine</b>"})
    assert tab.shown("hold-chance") == "9/20"
    tab.tap("Keep this game")
    assert tab.host.fragment.startswith("#/check/own_") and tab.shown("hold-chance") == "9/20"
    assert "<b>Mine" not in tab.html + tab.go("#/games").html and "<b>Mine</b>" in tab.text()


@pytest.mark.parametrize("id", FILES)
def test_what_the_form_does_not_show_survives(id):
    tab = form(id).fill(name="Mine").tap("Keep this game")
    assert list(games(tab).values()) == [builtin(id) | {"name": "Mine"}]


@pytest.mark.parametrize("id", FILES)
def test_over_and_under_give_the_same_odds(id):
    tab = form(id)
    before = odds(tab)
    assert before
    for way in ("over", "under", "over"):
        assert odds(tab.send("set", "morale.roll", way)) == before


@pytest.mark.parametrize("id", ["bx", "osric", "dcc"])
def test_any_field_takes_nonsense_and_a_mistake_names_no_key(id):
    tab = form(id)
    for path in [
        name for name in tab.inputs() if not re.search(r"trigger|roll|outcome|effect|^reaction", name)
    ]:
        was = tab.entered(path)
        for text in ("", "-"):
            tab.send("set", path, text)
            assert odds(tab) or not re.search(r"_|\w\.\w|quotes", beside(tab, path))
        assert odds(tab.send("set", path, was))


def test_a_band_added_last_can_belong_in_the_middle():
    tab = form().fill(**{"morale.bands.1.from": "4"}).tap("Add a morale band")
    tab.fill(**{"morale.bands.2.from": "1", "morale.bands.2.outcome": "retreat"})
    tab.tap("Add a morale band").fill(**{"morale.bands.3.from": "1"})
    assert "starts at 1 too" in beside(tab, "morale.bands.3.from")
    assert "Not kept" in tab.attempt("keep_game") and not games(tab)
    (game,) = games(tab.tap("Remove band 4").tap("Keep this game")).values()
    assert [band["outcome"] for band in game["morale"]["bands"]] == ["holds", "retreat", "flee"]


def test_triggers_that_overlap_are_named_as_on_the_form():
    tab = form().fill(**{"morale.triggers.first_casualty": True})
    assert "“One slain or disabled” and “One slain” overlap" in tab.text() and "To mend" in tab.text()
    (game,) = games(tab.fill(**{"morale.triggers.first_death": False}).tap("Keep this game")).values()
    assert {"first_death", "first_casualty"} & set(game["morale"]["triggers"]) == {"first_casualty"}


def test_an_unseen_rule_that_no_longer_fits_can_be_dropped():
    tab = keep_file(Tab(), THREE_DEGREES + 'naturals = [{ roll = 12, outcome = "flee" }]')
    tab.go(f"#/games/edit/{next(iter(games(tab)))}").fill(**{"morale.dice": "d10"})
    assert "a rule for a natural roll" in tab.text()
    assert tab.tap("Drop it").shown("hold-chance") == "7/10"


def test_a_half_edited_form_outlasts_a_reload_until_it_is_kept_or_discarded():
    tab = form().fill(**{"name": "Half done", "morale.dice": "3d"}).reload()
    assert tab.entered("name") == "Half done" and "such as 2d6" in beside(tab, "morale.dice")
    assert "Mend the mistake" in tab.attempt("set", "morale.roll", "over")
    assert tab.tap("Discard changes").tap("Discard them").reload().entered("name") == "My B/X"
    assert tab.fill(name="Done").tap("Keep this game").go("#/games/from/bx").entered("name") == "My B/X"


def test_a_file_with_a_mistake_shows_its_message_and_outlasts_a_reload():
    tab = keep_file(Tab(), THREE_DEGREES.replace("dice", "dise"))
    assert "Did you mean dice?" in tab.text() and not games(tab)
    assert "dise" in tab.reload().text()


def test_the_same_game_kept_twice_is_one_game():
    tab = keep_file(keep_file(Tab()), f"# Again\n{THREE_DEGREES}")
    assert len(games(tab)) == 1 and tab.shown("hold-chance") == "7/12"


def test_a_game_is_edited_in_place_duplicated_deleted_and_brought_back():
    tab = keep_file(Tab())
    (id,) = games(tab)
    tab.go(f"#/games/edit/{id}").fill(name="Four").tap("Keep this game")
    tab.go(f"#/games/from/{id}").tap("Keep this game")
    assert sorted(game["name"] for game in games(tab).values()) == ["Copy of Four", "Four"]
    tab.go("#/games").tap("Menu for Four").tap("Delete")
    assert f"edit/{id}" not in tab.html
    assert f"edit/{id}" in tab.tap("Undo").html


def test_a_game_reaches_another_device_as_a_file_or_a_link():
    tab = keep_file(Tab()).go("#/games").tap("Menu for Three degrees").tap("Save as a file")
    link = tab.tap("Menu for Three degrees").tap("Share as a link").host.clipboard
    by_file = Tab(fragment="#/games/new").send("game_file", value=tab.host.downloads[0][1])
    assert list(games(by_file.tap("Keep it")).values()) == [parse(THREE_DEGREES)]
    by_link = Tab(fragment=link)
    assert by_link.offers("list_game") and not games(by_link)
    assert list(games(by_link.send("list_game")).values()) == [parse(THREE_DEGREES)]
