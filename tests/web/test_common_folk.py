"""Looking a creature up by its name, among the books, the common folk and an adventure's own."""

import pytest

from morale import Creature
from tests.web.fake import Tab


@pytest.fixture
def tab():
    return Tab(fragment="#/check/bx").search("orc")


@pytest.mark.parametrize(
    ("name", "book", "found"),
    [
        ("goblins", "", ("Goblin", "Basic Fantasy")),
        ("giant rats", "", ("Rat, Giant", "Basic Fantasy")),
        ("Wolves", "", ("Wolf, Normal", "Basic Fantasy")),
        ("wolves", "srd5", ("Wolf", "5e SRD")),
        ("lizardmen", "", ("Lizard Man, Common", "Basic Fantasy")),
        ("fire beetles", "", ("Beetle, Giant Fire", "Basic Fantasy")),
        ("werewolf", "", ("Lycanthrope, Werewolf", "Basic Fantasy")),
        ("gelatinous cube", "", ("Jelly, Glass (Gelatinous Cube)", "Basic Fantasy")),
        ("men-at-arms", "", ("Man-at-Arms", "Morale's suggestion")),
        ("bandits", "", ("Bandit", "Morale's suggestion")),
        ("bandits", "srd5", ("Bandit", "5e SRD")),
        *((name, "", None) for name in ("gob", "gobln", "giant", "staff", "", "!")),
    ],
)
def test_only_a_whole_name_or_its_plural_is_looked_up(tab, name, book, found):
    hit = tab.app.finder.bestiary.named(name, book)
    assert (hit and (hit.creature.name, hit.book)) == found


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("2-8 orcs", "2d4"),
        ("2–5 orcs", "1d4+1"),
        ("3 to 18 orcs", "3d6"),
        ("8orcs", 8),
        ("half a dozen orcs", 6),
    ],
)
def test_a_count_may_be_a_range_or_half_a_dozen_or_lack_its_space(tab, query, count):
    creature = tab.search(query).app.finder.hits[0].creature
    assert (creature.name, creature.count or creature.count_dice) == ("Orc", count)


def test_common_folk_are_called_a_suggestion_when_listed_and_when_picked(tab):
    assert "suggestion" in tab.search("elves").text()
    assert tab.pick("Elf").shown("score") == "8"
    assert "suggestion" in tab.text()


def test_an_adventures_creatures_are_found_first_and_not_on_another_screen(tab):
    finder = tab.app.finder
    finder.nearby = [Creature("Bog Orc", morale=9)]
    finder.look("orc")
    assert [(hit.creature.name, hit.book) for hit in finder.hits[:2]] == [
        ("Bog Orc", "This adventure"),
        ("Orc", "Basic Fantasy"),
    ]
    assert tab.go("#/check/adnd1e").found[0] == "Orc"
