"""What a game file means. The odds are icepool's."""

import subprocess
import sys

import pytest
from icepool import d4, d6, d8, d12

from morale import read_game
from morale.engine.game_file import built_ins, builtin, parse, write
from morale.engine.tracker import Scene, Tally
from morale.rules import bx
from tests.engine.games import BUILT_IN, EVERY_FILE, FORMAT_1, THREE_DEGREES
from tests.rules.checks import assert_same_odds, banded


@pytest.mark.parametrize("lair", [False, True])
def test_the_example_has_three_degrees_of_failure(lair):
    game = read_game(THREE_DEGREES)
    assert (game.name, game.check().score) == ("Three degrees", 7)
    for score in range(2, 13):
        rows = (0, "holds"), (2, "fall_back"), (4, "flee"), "surrender"
        assert_same_odds(game.check(score=score, lair=lair), banded(2 @ d6 - score - 2 * lair, *rows))
    assert game.check().resolve(8).band.sentence == "They give ground."


@pytest.mark.parametrize(
    ("scene", "due"),
    [
        (Scene(group=Tally(8)), []),
        (Scene(group=Tally(8, slain=1)), ["first_death"]),
        (Scene(group=Tally(8, deserted=4)), ["half_gone"]),
        (Scene(group=Tally(8), leader="unconscious"), ["leader"]),
    ],
)
def test_the_example_has_its_triggers(scene, due):
    assert [trigger.id for trigger in read_game(THREE_DEGREES).tracker.triggers(scene)] == due


def test_a_file_of_format_1_keeps_its_meaning():
    game, rout = read_game(FORMAT_1), banded(d4, (3, "flee"), "surrender")
    # Five comrades fallen count as three, by the cap.
    expected = banded(2 @ d8 - (9 - 3), (0, "holds"), (2, "huddles"), (5, "flee"), rout)
    assert_same_odds(game.check(fallen=5), expected)
    assert_same_odds(game.check(score=15, trench=True), banded(2 @ d8, (15, "holds"), "flee"))
    assert game.check(cornered=True).resolve(12).outcome == "surrender"
    assert game.check(cornered=True, prisoners_killed=True).resolve(12).outcome == "last_stand"
    assert [game.check(score=score).certain for score in (2, 16)] == ["will_not_fight", "fearless"]

    reaction, hiring, loyalty = (game.procedures[name]().usual for name in ("reaction", "hiring", "loyalty"))
    assert_same_odds(reaction, banded(d12, (2, "attacks"), (9, "neutral"), "friendly"))
    assert_same_odds(hiring, banded(d6, (3, "refuses"), (5, "accepts"), "accepts_gladly"))
    assert_same_odds(loyalty, banded(2 @ d8, (9, "holds"), "flee"))


@pytest.mark.parametrize("score", range(2, 13))
def test_bx_as_a_file_has_the_odds_of_bx_without_panic(score):
    game = read_game(BUILT_IN["bx"])
    for fields in ({}, {"tide": "losing"}, {"defending": 2, "cornered": True}):
        assert game.check(score=score, **fields).odds() == (
            bx.assess(bx.Situation(score=score, panic=False, **fields)).odds()
        )


@pytest.mark.parametrize("name", EVERY_FILE)
def test_what_is_written_reads_back_the_same(name):
    data = parse(EVERY_FILE[name])
    assert parse(write(data)) == data


@pytest.mark.parametrize(
    "words",
    ['"', "\\", "“Run”, they’d say", "a # b", "```", "'''", "1–2", "\n[x]\x00\x7f\ufffd", "<b>É\u200b"],
)
def test_any_words_read_back_the_same(words):
    data = parse(THREE_DEGREES) | {"name": words}
    assert parse(write(data)) == data


@pytest.mark.parametrize(
    "pasted",
    [
        "\ufeff" + THREE_DEGREES.replace("\n", "\r\n"),
        THREE_DEGREES.replace("\n", "\r"),
        THREE_DEGREES.replace(" = ", "\u00a0=\t"),
        THREE_DEGREES.replace('"Three degrees"', "“Three degrees”").replace('"2d6"', "‘2d6’"),
        THREE_DEGREES.replace("format", "Format").replace("[morale]", "[Morale]"),
        f"Here is my game:\n```toml\n{THREE_DEGREES}```\nHave fun.",
    ],
)
def test_a_file_as_a_phone_or_a_chat_leaves_it_reads_the_same(pasted):
    assert parse(pasted) == parse(THREE_DEGREES)


def test_a_game_to_start_from_is_a_copy():
    builtin("knave")["morale"]["dice"] = "d20"
    assert (builtin("knave")["morale"]["dice"], builtin("acks")) == ("2d6", None)


def test_with_the_module_that_the_build_writes_no_game_parses_toml(tmp_path):
    (tmp_path / f"{built_ins.COMPILED}.py").write_text(built_ins.as_python(), "utf-8")
    script = (
        f"import sys, morale.rules; morale.rules.__path__.append({str(tmp_path)!r})\n"
        "from morale.engine.registry import RULE_SETS, game_of\n"
        "print(*(game_of(id).name for id in RULE_SETS), *sys.modules, sep='\\n')"
    )
    ran = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=True)
    printed = ran.stdout.decode().splitlines()
    assert "Mausritter" in printed and "tomllib" not in printed


@pytest.mark.parametrize("typed", ["Fall back", "fall-back", " FALL_BACK "])
def test_an_outcome_or_a_trigger_may_be_typed_as_words(typed):
    loose = THREE_DEGREES.replace('"fall_back"', f'"{typed}"').replace('"first_death"', '"First death"')
    assert loose != THREE_DEGREES and parse(loose) == parse(THREE_DEGREES)
