import json
from pathlib import Path

import pytest

from morale.core.errors import FieldError, MoraleError
from morale.engine.registry import rule_set
from morale.store.links.quick_check import sift
from tests.store.links import read_check

CASES = json.loads((Path(__file__).parents[1] / "fixtures/quick-checks.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_a_worked_case_shows_its_numbers_and_outcome(case):
    quick = read_check(case["link"])
    shown = {
        "score": quick.check.score,
        "modifier": quick.check.modifier,
        "hold-chance": quick.check.hold_chance,
        "outcome": quick.outcome,
        "panic": quick.course and quick.course.reaction,
    }
    assert {name: str(shown[name]) for name in case["shows"]} == case["shows"]


@pytest.mark.parametrize(
    ("untidy", "tidy"),
    [
        ("https://example.org/morale/?from=chat#/check/bx?score=8", "bx?score=8"),
        ("  #/Check/BX/?SCORE= 8 &Tide=Losing \n", "bx?score=8&tide=losing"),
        ("#/check/bx?tide=losing&amp;score=8&&", "bx?score=8&tide=losing"),
        ("#/check/bx?score=8&score=8&tide=&roll=", "bx?score=8"),
        ("#/check/bx?score=7&tide=even&panic=1&cornered=0", "bx"),
        ("#/check/bx?Prisoners-Killed=yes&other=+2", "bx?prisoners_killed=1&other=2"),
        ("#/check/adnd1e?hit dice=4 + 1", "adnd1e?hit_dice=4+1"),
        ("#/check/adnd1e?hit_dice=4%20%2B%201", "adnd1e?hit_dice=4+1"),
        ("#/check/adnd1e?hit_dice=1–1", "adnd1e?hit_dice=1-1"),
        ("#/check/adnd1e?hit_dice=%C2%BD", "adnd1e?hit_dice=1/2"),
        ("#/check/adnd1e?hit_dice=3**", "adnd1e?hit_dice=3"),
        ("#/check/adnd1e?roll=00", "adnd1e?roll=100"),
    ],
)
def test_an_untidy_link_is_written_back_tidy(untidy, tidy):
    assert str(read_check(untidy).address) == f"#/check/{tidy}"


def test_there_is_no_outcome_until_a_roll_unless_none_is_needed():
    assert read_check("#/check/bx?score=7").outcome is None
    assert read_check("#/check/bx?score=12").outcome == "fearless"


def test_the_panic_die_counts_only_after_a_panic():
    assert read_check("#/check/bx?roll=11&panic_roll=5").course is None
    assert read_check("#/check/bx?roll=12").course.needs == "panic_roll"


def test_a_link_keeps_the_faces_of_the_dice():
    quick = read_check("#/check/bx?roll=9&faces=4,5")
    assert read_check(str(quick.address)).result.faces == (4, 5)


def test_a_name_with_punctuation_survives_and_does_not_end_the_link_in_a_full_stop():
    quick = read_check("#/check/bx?name=%231%20Orcs%20%26%20Co.")
    link = str(quick.address)
    assert read_check(link).subject.name == "#1 Orcs & Co."
    assert not link.endswith(".")


@pytest.mark.parametrize(
    ("link", "field", "message"),
    [
        ("", "rules", "looks like #/check/bx"),
        ("#/check", "rules", "looks like #/check/bx"),
        ("#/check/chess", "rules", "chess.*bx.*adnd1e.*siege"),
        ("#/check/bx?score=13", "score", "score.* from 2 to 12.*13"),
        ("#/check/bx?tide=rising", "tide", "tide.* even, winning or losing"),
        ("#/check/bx?scroe=7", "scroe", "Did you mean score"),
        ("#/check/bx?cornered", "cornered", "cornered.*1 or 0"),
        ("#/check/bx?score=7&Score=8", "score", "score.*twice"),
        ("#/check/bx?roll=1", "roll", "roll.* from 2 to 12"),
        ("#/check/bx?roll=00", "roll", "roll.* from 2 to 12"),
        ("#/check/bx?roll=9&faces=1,1", "faces", "faces.*2d6"),
        ("#/check/bx?roll=12&panic_roll=7", "panic_roll", "panic_roll.* from 1 to 6"),
        ("#/check/adnd1e?roll=0", "roll", "roll.* from 1 to 100"),
        ("#/check/adnd1e?roll=101", "roll", "roll.* from 1 to 100"),
        ("#/check/adnd1e?panic_roll=1", "panic_roll", "no field.*panic_roll"),
        ("#/check/siege?roll=21", "roll", "roll.* from 2 to 20"),
        ("#/check/siege?side=both", "side", "side.* defender or attacker"),
    ],
)
def test_a_wrong_link_names_the_field_and_what_it_takes(link, field, message):
    with pytest.raises(FieldError, match=f"(?i){message}") as caught:
        read_check(link)
    assert caught.value.field == field


def test_a_huge_link_is_refused():
    with pytest.raises(MoraleError, match="too long"):
        read_check("#/check/bx?name=" + "x" * 1_000_000)


def test_sifting_keeps_the_good_values_reports_each_bad_one_and_gives_no_outcome():
    quick = sift(rule_set("bx"), {"score": "12", "tide": "rising", "defending": "3", "roll": "7"})
    assert {error.field for error in quick.errors} == {"tide", "defending"}
    assert (quick.situation.score, quick.situation.tide) == (12, "even")
    assert (quick.result, quick.outcome) == (None, None)
