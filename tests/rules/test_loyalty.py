import pytest

from morale.core.errors import MoraleError
from morale.play.party.followers import Follower, HistoryEntry
from morale.rules.adnd1e.loyalty import SERVICE, Factors

# The Dungeon Masters Guide's table. Saves hold these ids.
# fmt: off
TABLE = {
    "charisma": {3: -30, 4: -25, 5: -20, 6: -15, 7: -10, 8: -5, 9: 0, 10: 0, 11: 0, 12: 0, 13: 0,
                 14: 5, 15: 15, 16: 20, 17: 30, 18: 40},
    "enlistment": {"slave": -30, "captured": -15, "associate": -10, "short_term_mercenary": -5,
                   "mercenary": 0, "henchman": 5},
    "time": {"under_a_month": -5, "under_a_year": 0, "one_to_five_years": 10, "longer": 25},
    "status": {"untrained": -25, "levy": -15, "new_regular": -5, "regular": 10, "elite_or_sub_officer": 20,
               "guard_officer_or_henchman": 30},
    "pay": {"none": -20, "late_or_unfair": -10, "average": 0, "good": 5, "exceptional": 10},
    "discipline": {"none": -10, "lax": -5, "harsh": 0, "firm_and_fair": 10},
    "treatment": {"inhuman": -25, "cruel": -10, "indifferent": -5, "just": 10, "just_and_kind": 15},
    "liege_race": {"hatred": -20, "antipathy": -5, "tolerance_or_neutral": 0, "goodwill": 10, "preferred": 20},
    "group_race": {"hatred": -15, "antipathy": -10, "tolerance": -5, "neutral": 0, "goodwill": 5,
                   "preferred": 15},
    "liege_steps": {"0_or_1": 0, "2": -15, "3": -35},
    "group_steps": {"0_or_1": 0, "2": -5, "3": -20},
    "liege_alignment": {"lg": 15, "ln": 10, "le": 5, "ng": 0, "n": 0, "cg": -5, "cn": -10, "ne": -15, "ce": -20},
    "worst_deed": {"seen_to_kill_a_follower": -40, "seen_to_torture": -30, "said_to_kill_or_abandon": -20,
                   "oath_breaker": -15, "said_to_torture": -10, "unfair_dismissal": -5},
    "best_deed": {"gift": 5, "risked_life": 10, "ransom_or_rescue": 15, "saved_life": 25,
                  "spent_own_magic": 25, "raised_from_death": 50},
}
# fmt: on


def loyalty(**factors):
    return sum(term.value for term in SERVICE.working(Factors(**factors)))


def test_unanswered_rows_add_nothing_to_50():
    assert loyalty() == 50


def test_the_table_has_the_books_rows_and_no_others():
    assert list(Factors.fields) == list(TABLE)
    for row in list(TABLE)[1:]:
        assert list(Factors.fields[row].options) == list(TABLE[row])


@pytest.mark.parametrize("row", TABLE)
def test_each_answer_adds_the_books_value(row):
    assert {answer: loyalty(**{row: answer}) - 50 for answer in TABLE[row]} == TABLE[row]


@pytest.mark.parametrize("pick", [min, max])
def test_one_value_from_each_row_adds_up(pick):
    answers = {row: pick(values, key=values.get) for row, values in TABLE.items()}
    assert loyalty(**answers) == 50 + sum(pick(values.values()) for values in TABLE.values())


@pytest.mark.parametrize("charisma", [2, 19])
def test_charisma_off_the_table_is_refused(charisma):
    with pytest.raises(MoraleError, match="3 to 18"):
        loyalty(charisma=charisma)


@pytest.mark.parametrize(
    ("low", "high", "band"),
    [
        (-100, 0, "none"),
        (1, 25, "disloyal"),
        (26, 50, "little"),
        (51, 75, "fair"),
        (76, 100, "loyal"),
        (101, 300, "fanatical"),
    ],
)
def test_both_edges_of_each_band(low, high, band):
    for score in (low, high):
        follower = Follower("Wat", "adnd1e", (), (HistoryEntry(score - 50, ""),))
        assert follower.standing().replace("−", "-") == f"Loyalty {score} ({band})"
