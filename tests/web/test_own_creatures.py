"""A referee's own creatures."""

import pytest

from tests.web.blocks import BASIC, FIFTH_EDITION, NO_MORALE, SECOND_EDITION, WITH_KING
from tests.web.fake import Tab
from tests.web.host import FakeStorage
from tests.web.library import with_own
from tests.web.referee import Referee


def picked(tab, rules, name):
    tab.go(f"#/check/{rules}").search(name)
    assert "yours" in tab.found[0]
    return tab.tap(tab.found[0])


@pytest.mark.parametrize(("rules", "score"), [("bx", 9), ("adnd1e", 62), ("adnd2e", 14), ("dnd5e", -1)])
def test_a_saved_creature_gives_each_rule_set_its_own_number(rules, score):
    tab = with_own(name="Mire Hag", hit_dice="3+2", score=9, rating=14, wisdom_save=-1).reload()
    assert picked(tab, rules, "hag mire").shown("score") == str(score)


@pytest.mark.parametrize(("rules", "fields"), [("bx", {"rating": 10}), ("adnd2e", {"score": 10})])
def test_its_score_for_other_dice_is_not_used(rules, fields):
    assert picked(with_own(name="Mire Hag", **fields), rules, "hag").shown("score") is None


def test_they_are_listed_before_a_better_match_in_the_bestiary():
    tab = with_own(name="Old Ogre of the Weir", score=6).go("#/check/bx").search("ogre")
    assert tab.found[:2] == ["Old Ogre of the Weir (yours)", "Ogre"]


def test_they_are_found_when_the_bestiary_cannot_be_fetched():
    tab = with_own(name="Mire Hag", score=9).go("#/check/bx").send("find", value="hag").send("bestiary")
    assert tab.tap(tab.found[0]).shown("score") == "9"


def test_a_name_with_a_number_in_it_is_found():
    assert picked(with_own(name="Guard 2", score=9), "bx", "guard 2").shown("score") == "9"


def test_an_edit_replaces_the_creature():
    tab = with_own(name="Mire Hag", score=9).tap("Edit Mire Hag").submit(name="Fen Hag", score=5)
    assert len(tab.storage.records("creature")) == 1
    assert picked(tab, "bx", "fen hag").shown("score") == "5"


def test_a_deleted_creature_is_gone_unless_that_is_undone():
    tab = with_own(name="Mire Hag", score=9).tap("Edit Mire Hag").tap("Delete")
    assert Tab(tab.storage, "#/check/bx").search("mire hag").found == []
    assert picked(tab.send("undelete"), "bx", "mire hag").shown("score") == "9"


def test_a_search_left_open_does_not_offer_a_creature_deleted_since():
    tab = with_own(name="Mire Hag", score=9).go("#/check/bx").search("mire")
    tab.go("#/creatures").tap("Edit Mire Hag").tap("Delete")
    assert "Mire Hag (yours)" not in tab.go("#/check/bx").found


def test_a_creature_saved_after_a_failed_search_is_found_by_it():
    tab = Tab(fragment="#/check/bx").search("mire")
    tab.go("#/creatures").tap("+ Creature").submit(name="Mire Hag", score=9)
    assert tab.go("#/check/bx").search("mire h").found == ["Mire Hag (yours)"]


@pytest.mark.parametrize(
    "fields", [{"score": 9}, {"name": "Hag", "score": 13}, {"name": "Hag", "hit_dice": "x"}]
)
def test_one_with_no_name_or_a_bad_number_is_refused(fields):
    tab = Tab(fragment="#/creatures").tap("+ Creature").fill(**fields)
    assert tab.attempt("submit")
    assert tab.storage.records() == {}


def test_a_pasted_creature_is_saved_with_its_corrections():
    tab = Tab(fragment="#/check/bx").paste(BASIC).fill(name="Weir Imps", score=10).send("keep_creature")
    assert not tab.offers("keep_creature")
    assert picked(tab.reload(), "bx", "weir").shown("score") == "10"
    assert picked(tab, "adnd1e", "weir").shown("score") == "56"


def test_a_built_score_is_saved_and_an_unanswered_one_is_not():
    answered, unanswered = (Tab(fragment="#/check/bx").paste(NO_MORALE) for _ in range(2))
    assert picked(answered.fill(kind="trained").send("keep_creature"), "bx", "fen").shown("score") == "8"
    assert picked(unanswered.send("keep_creature"), "bx", "fen").shown("score") is None


def test_saving_turns_no_number_into_another_games():
    tab = Tab(fragment="#/check/bx").paste(SECOND_EDITION).send("keep_creature")
    tab.go("#/check/dnd5e").paste(FIFTH_EDITION).send("keep_creature")
    assert [picked(tab, rules, "marsh").shown("score") for rules in ("bx", "adnd2e")] == [None, "11"]
    assert [picked(tab, rules, "ditch").shown("score") for rules in ("adnd1e", "dnd5e")] == ["75", "3"]


@pytest.mark.parametrize("chosen", ["7", "9 with king"])
def test_both_scores_of_a_conditional_morale_are_saved(chosen):
    tab = Tab(fragment="#/check/bx").paste(WITH_KING).tap(chosen).send("keep_creature")
    assert picked(tab, "bx", "mud").answers == ["7", "9 with king"]


def test_a_second_creature_of_the_same_name_is_refused():
    tab = with_own(name="bog imps", score=9).go("#/check/bx").paste(BASIC)
    assert "already" in tab.attempt("keep_creature")
    assert len(tab.storage.records("creature")) == 1


def test_the_list_shows_both_of_its_scores():
    assert "morale 9 · 14 on 2d10" in with_own(name="Mire Hag", score=9, rating=14).text()


def test_they_travel_in_the_backup_once():
    backup, other = with_own(name="Mire Hag", score=9).back_up(), Tab()
    other.restore(backup)
    other.restore(backup)
    assert len(other.storage.records("creature")) == 1
    assert picked(other, "bx", "mire hag").shown("score") == "9"


def test_with_full_storage_it_warns_and_the_creature_still_serves():
    tab = with_own(FakeStorage(full=True), name="Mire Hag", score=9)
    assert "full" in tab.text("warning")
    assert picked(tab, "bx", "mire hag").shown("score") == "9"


def test_markup_in_a_name_stays_text_all_the_way_into_a_fight():
    name = '<img src="x"> & Hag'
    tab = with_own(name=name, score=9)
    for step in (
        lambda: tab,
        lambda: tab.go("#/check/bx").search("hag"),
        lambda: tab.tap(tab.found[0]),
        lambda: tab.send("carry_on"),
    ):
        assert name in step().text()
        assert "<img" not in "".join(tab.host.regions.values())


@pytest.mark.parametrize(
    ("name", "query", "found"),
    [
        ("Guard (HD 3)", "Guard (HD 3)", "Guard (HD 3)"),
        ("Guard (HD 3)", "guard hd 3", "Guard (HD 3)"),
        ("Guard (HD 3)", "4 Guard (HD 3)", "Guard (HD 3) × 4"),
        ("Guard (HD 3)", "guards 3", "Guard (HD 3) × 3"),
        ("Two-Headed Newt", "two-headed", "Two-Headed Newt"),
    ],
)
def test_a_name_is_not_taken_for_a_stat_block_or_a_count(name, query, found):
    assert with_own(name=name, score=9).go("#/check/bx").search(query).found[0] == f"{found} (yours)"


def test_a_second_score_must_fit_the_dice_of_the_first():
    tab = Referee(fragment="#/creatures").tap("+ Creature").fill(name="Hag", score=8, second=14)
    assert "12 at most" in tab.attempt("submit")
