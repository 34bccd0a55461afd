"""Making a game's checks, and comparing their odds with those that icepool works out."""


def assert_same_odds(check, die, holding=("holds",)):
    expected = {outcome: die.probability(outcome) for outcome in die.outcomes()}
    assert {outcome: chance for outcome, chance in check.odds().items() if chance} == expected
    assert check.hold_chance == sum(expected.get(outcome, 0) for outcome in holding)


def banded(die, *rows):
    """`rows` are each band's highest total and its id, and then the last band's id."""
    *bounded, last = rows
    return die.map(lambda total: next((id for most, id in bounded if total <= most), last))


def check(game, **fields):
    return game.assess(game.Situation(**fields))


def checked_at(table, blow, blows, new_round=False):
    found = []
    for number in range(1, blows + 1):
        if blow(table).due:
            found.append(number)
            table.send("wave_off", 1)
        if new_round:
            table.next_round()
    return found
