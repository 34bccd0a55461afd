"""A siege follows from its facts and rolls, whenever and however often the facts were entered."""

from random import Random

import pytest

from morale.play.siege import checks
from morale.play.siege.facts import FACTS, WORDS
from morale.store.records.packing import pack, unpack
from tests.effort import runs
from tests.web.sieges import FAIL, HOLD, SiegeTab, keep, siege


def hold_until(table, day):
    """Makes every thirst check on the way, and returns their days."""
    days = []
    while table.day(day).due:
        days.append(checks.due(table.state, table.state.unit(1))[0])
        table.roll(1, HOLD)
    return days


@pytest.mark.parametrize("days", [2, 9, 11, 15, 21])
def test_shifting_a_thirst_asks_for_no_check_again(days):
    table = siege(water=10)
    assert hold_until(table, 25) == [13, 16, 19, 21]
    assert hold_until(table.entry("Water: 10 days left").submit(days=days), 60) == []


def test_a_shifted_thirst_still_asks_for_the_checks_not_yet_made():
    table = siege(water=10).wait(17)
    assert hold_until(table.entry("Water: 10 days left").submit(days=11), 60) == [20, 22]


def test_a_thirst_corrected_far_off_is_a_new_one():
    table = siege(water=10).day(13).roll(1, HOLD).entry("Water: 10 days left").submit(days=100)
    assert hold_until(table, 120) == [103, 106, 109, 111]


def test_an_earlier_thirst_entered_late_is_owed():
    table = siege().day(30).record("water", days=0).wait(34)
    table.record("water", day=10, days=0, how="left").record("water", day=14, days=16)
    assert hold_until(table, 34) == [12]


def test_a_unit_owes_nothing_for_the_days_when_it_was_routed():
    table = siege(water=0).day(3).roll(1, FAIL).day(6).roll(1, FAIL).day(11).record("water", days=50)
    assert (table.day(20).rally(1, HOLD).orders[0], table.due) == ("shaken", False)


def test_going_back_to_add_water_leaves_nobody_shaken_by_a_thirst_that_never_came():
    table = siege(water=0).wait(13).day(10).record("water", days=30)
    assert [table.orders[0], table.day(13).orders[0]] == ["good", "good"]
    assert hold_until(table, 60) == [42, 45, 48, 50]


def test_water_on_the_twelfth_day_comes_in_time():
    assert siege(water=0).wait(12).record("water", days=3).orders[0] == "good"


def test_a_thirst_check_failed_late_costs_what_it_would_have_on_its_day():
    table = siege(water=0).wait(11).day(13).roll(1, FAIL)
    assert table.orders[0] == "shaken"


def test_a_rally_that_thirst_turns_out_to_have_forbidden_does_not_steady_a_unit():
    table = siege(water=30).roll(1, FAIL).day(15).rally(1, HOLD)
    assert table.entry("Water: 30 days left").submit(days=0).orders[0] == "shaken"


def old_link(**unit):
    units = [{"id": 1, "side": "defender", "name": "Elves", "rating": 12} | unit]
    water = {"day": 1, "id": 1, "kind": "water", "values": [["days", "10"]]}
    state = {"day": 25, "units": units, "entries": [water], "collapsed": [22]}
    return SiegeTab().go(f"#/siege/open?state={pack(1, state)}")


def test_a_version_1_siege_is_not_asked_again_and_its_thirst_can_be_corrected_away():
    table = old_link(answered=21, order="shaken", parched=22)
    assert not table.due
    table.entry("Water: 10 days left").submit(days=11).reload()
    assert (table.due, table.orders) == (False, ["shaken"])
    assert table.entry("Water: 11 days left").submit(days=40).orders == ["good"]


def test_a_version_1_siege_still_owes_what_it_owed_and_keeps_its_rulings():
    table = old_link(answered=16)
    assert (hold_until(table, 26), table.orders) == ([19, 21], ["good"])


def by_the_rules(deliveries, today):
    """The days of the checks, and whether thirst has reached its twelfth day, by drinking day by day."""
    left, dry, checks, shaken = 0, 0, [], False
    for day in range(1, today + 1):
        left += deliveries.get(day, 0)
        left, dry = max(left - 1, 0), 0 if left else dry + 1
        checks += [day] * (dry in (3, 6, 9, 11))
        shaken |= dry == 12
    return tuple(checks), "shaken" if shaken else "good"


def enter(table, deliveries, random):
    """In any order, from any day, and often wrong at first."""
    wrong = []
    for day, days in random.sample(sorted(deliveries.items()), len(deliveries)):
        table.day(random.randint(1, 60))
        if random.random() < 0.5:
            table.record("water", day=day, days=days)
        else:
            table.record("water", day=random.randint(1, 60), days=random.randint(1, 30))
            wrong.append((max(entry.id for entry in table.state.entries), day, days))
    table.record("water", day=random.randint(2, 60), days=random.randint(0, 30), how="left")
    stray = max(entry.id for entry in table.state.entries)
    for id, day, days in random.sample(wrong, len(wrong)):
        table.send("correct", id).submit(day=day, days=days)
    return table.send("erase", stray)


def reach(table, day):
    while table.state.day != day:
        table.day(day)
    return table


def standing(table):
    return [(checks.due(table.state, unit), unit.order) for unit in table.state.units]


def some_deliveries(random):
    return {day: random.randint(1, 9) for day in random.sample(range(1, 50), 3)}


@pytest.mark.parametrize("seed", range(runs(8)))
def test_owed_checks_and_shaking_are_the_rules_own_in_whatever_order_facts_came(seed):
    random = Random(seed)
    deliveries, today = some_deliveries(random), random.randint(5, 60)
    table = reach(enter(siege(water=0), deliveries, random), today)
    assert standing(table)[0] == standing(table.reload())[0] == by_the_rules(deliveries, today)


@pytest.mark.parametrize("seed", range(runs(4)))
def test_the_same_rolls_come_to_the_same_whatever_was_entered_and_corrected_between_them(seed):
    deliveries, slips = some_deliveries(Random(seed)), Random(-seed)
    prompt, muddled = siege(water=0, defenders=2), enter(siege(water=0, defenders=2), deliveries, slips)
    for day, days in sorted(deliveries.items()):
        prompt.record("water", day=day, days=days)
    for day in sorted(Random(seed).sample(range(2, 60), 5)):
        reach(muddled, slips.randint(1, 60)).send("correct", 1).submit(days=slips.randint(1, 20))
        reach(muddled, slips.randint(1, 60)).send("correct", 1).submit(days=0)
        action = slips.choice([("check", "due"), ("check", "defender"), ("rally", "defender"), ("wave_off",)])
        for table in (prompt, muddled):
            reach(table, day).attempt(*action)
        assert standing(muddled) == standing(prompt)


def losses_by_the_rules(changes, today):
    """A garrison of 120, day by day: its heads, its morale, and the days on which it reached a mark."""
    whole, lost, days = 120, 0, []
    for day in range(1, today + 1):
        own = [change for when, change in changes if when == day]
        whole += sum(change for change in own if change > 0)
        before, lost = lost, lost - sum(change for change in own if change < 0)
        if any(before < whole * share <= lost for share in (0.25, 0.5)):
            days.append(day)
    return whole - lost, 8 if lost >= whole / 2 else 10 if lost >= whole / 4 else 12, tuple(days)


def some_changes(random):
    """Often several on one day, and never enough to empty the unit."""
    sizes = [-random.randint(8, 22) for _ in range(5)] + [random.randint(10, 90) for _ in range(2)]
    return [(random.randrange(2, 30, 3), size) for size in sizes]


def enter_changes(table, changes, random):
    """In any order, from any day, and often wrong at first."""
    wrong = []
    for day, change in random.sample(changes, len(changes)):
        right, kind = {"day": day, "u1": abs(change)}, "strength" if change > 0 else "assault"
        if random.random() < 0.5:
            table.day(random.randint(1, 30)).record(kind, **right)
        else:
            table.day(random.randint(1, 30)).record(kind, day=random.randint(1, 30), u1=random.randint(1, 8))
            wrong.append((max(entry.id for entry in table.state.entries), right))
    stray = max(entry.id for entry in table.assault(u1=9).state.entries)
    for id, right in random.sample(wrong, len(wrong)):
        table.send("correct", id).submit(**right)
    return table.send("erase", stray)


@pytest.mark.parametrize("seed", range(runs(8)))
def test_heads_morale_and_checks_are_the_rules_own_in_whatever_order_losses_came(seed):
    random = Random(seed)
    changes, today = some_changes(random), random.randint(10, 30)
    table = reach(enter_changes(keep(), changes, random), today).reload()
    assert (table.heads[0], table.scores[0], standing(table)[0][0]) == losses_by_the_rules(changes, today)


@pytest.mark.parametrize("seed", range(runs(4)))
def test_the_same_rolls_come_to_the_same_whatever_losses_were_corrected_between_them(seed):
    changes, slips = some_changes(Random(seed)), Random(-seed)
    prompt, muddled = keep(water=8), enter_changes(keep(water=8), changes, slips)
    for day, change in sorted(changes):
        prompt.record("strength" if change > 0 else "assault", day=day, u1=abs(change))
    for day in sorted(Random(seed).sample(range(2, 31), 5)):
        slip = slips.choice([entry for entry in muddled.state.entries if entry.kind == "assault"])
        reach(muddled, slips.randint(1, 30)).send("correct", slip.id).submit(day=slips.randint(1, 30), u1=1)
        reach(muddled, slips.randint(1, 30)).send("correct", slip.id).submit(
            day=slip.day, u1=-slip.heads[0][1]
        )
        action = slips.choice([("check", "due"), ("check", "defender"), ("rally", "defender"), ("wave_off",)])
        for table in (prompt, muddled):
            reach(table, day).attempt(*action)
        assert (standing(muddled), muddled.heads, muddled.scores) == (
            standing(prompt),
            prompt.heads,
            prompt.scores,
        )


def with_secrets(players, seed, secrets):
    """The same open facts, and the same story for the players' own side."""
    shared, table = Random(seed), siege(water=40, food=40)
    for day in (4, 9, 15):
        table.day(day).facts(**{shared.choice(["winter", "storm", "breach", "flyers"]): shared.randint(0, 1)})
        for unit, side in enumerate(("defender", "attacker"), 1):
            random = shared if side == players else secrets
            table.edit(unit, rating=secrets.randint(2, 20), name=f"Band {random.randint(1, 99)}")
            table.edit(unit, order=random.choice(["good", "shaken", "routed"]))
            table.add(side, count=random.randint(1, 3), rating=secrets.randint(2, 20))
        stores = shared if players == "defender" else secrets
        table.record(stores.choice(["water", "food"]), days=stores.randint(20, 60), how="left")
        table.record("modifier", name="Traitor", value=secrets.randint(-9, 9), side="both")
        table.record("sortie", lost=secrets.randint(0, 100)).send("command", "player", secrets.randint(0, 1))
        table.facts(atrocities=secrets.randint(0, 1), relief=secrets.choice(["none", "expected"]))
        table.facts(attacker_magic=secrets.choice(["none", "casters"]))
    # The other side's heads differ too, but always come to several hundred.
    for unit in table.state.units:
        random = shared if unit.side == players else secrets
        alike = sum(other.side == unit.side for other in table.state.units)
        table.edit(unit.id, strength=random.randint(400, 690) // alike)
        table.assault(**{f"u{unit.id}": random.randint(1, 150 // alike)})
    return table.card(players), table.tap("Show players").send("choose", "side", players).html


@pytest.mark.parametrize("players", ["defender", "attacker", "neither"])
@pytest.mark.parametrize("seed", range(runs(1)))
def test_sieges_that_differ_only_in_their_secrets_give_one_card_and_link(players, seed):
    assert with_secrets(players, seed, Random(f"a{seed}")) == with_secrets(players, seed, Random(f"b{seed}"))


def test_a_fact_taken_back_the_same_day_leaves_no_entry():
    table = siege().day(5).facts(winter=1, cannon="both").facts(winter=0, cannon="neither")
    assert table.state.entries == ()
    table.day(2).facts(winter=1).day(9).facts(winter=0).facts(winter=1)
    assert ([entry.day for entry in table.state.entries], table.modifiers) == ([2], (-1, -1))


@pytest.mark.parametrize(
    ("moved", "day", "other"),
    [
        ("A storm begins", 9, "ends” on day 9"),
        ("A storm begins", 12, "ends” on day 9"),
        ("The storm ends", 5, "begins” on day 5"),
    ],
)
def test_a_storms_start_and_end_cannot_pass_each_other(moved, day, other):
    table = siege().day(5).facts(storm=1).day(9).facts(storm=0)
    assert other in table.entry(moved).fill(day=day).attempt("submit")
    assert [entry.day for entry in table.send("close").state.entries] == [5, 9]


def test_the_hunger_penalty_can_be_raised_from_a_later_day():
    table = siege(food=0).day(5).tap("Set a hunger penalty").submit(value=1).day(9)
    table.tap("Change the hunger penalty (−1)").submit(value=3)
    assert [table.day(day).modifiers[0] for day in (8, 9)] == [-1, -3]


@pytest.mark.parametrize("undone", [False, True], ids=["erased", "undone"])
def test_a_form_left_open_in_another_tab_cannot_overwrite_a_new_fact(undone):
    one = siege().facts(storm=1)
    two = SiegeTab(one.storage, one.host.fragment).entry("A storm begins").fill(day=4)
    (one.tap("Undo") if undone else one.send("erase", 1)).facts(winter=1)
    assert "Another tab" in two.attempt("submit")
    assert "Another tab" in two.attempt("erase", 1)
    assert [entry.fact for entry in two.state.entries] == ["winter"]


def test_nor_can_it_edit_a_new_unit():
    one = siege()
    two = SiegeTab(one.storage, one.host.fragment).send("unit", 2).fill(rating=3)
    one.send("disband", 2).add("defender")
    assert "no longer in the siege" in two.attempt("submit")


def test_the_card_has_the_name_that_the_siege_was_last_given():
    table = siege(name="Secret plan").send("rename").submit(name="Highgate")
    assert unpack(table.reload().player_link().split("#")[1])[1]["title"] == "Highgate"


def test_no_day_of_yielding_is_projected_for_a_routed_garrison():
    table = siege().edit(1, rating=6)
    assert "yields on day 81" in table.text()
    text = table.edit(1, order="routed").text()
    assert ("Every defender is routed" in text, "day 81" in text) == (True, False)


def test_facts_are_told_in_words_and_their_marks_are_labelled():
    assert WORDS.keys() == FACTS.keys()
    table = siege(water=30, food=30).day(9).facts(breach=1)
    assert table.said == "A wall or gate is breached."
    assert "today Water, Food Breach No breach" in table.day(20).facts(breach=0).text()


def test_a_quick_card_tells_what_is_seen_and_no_rule():
    card = unpack(SiegeTab().go("#/check/siege?roll=20").player_link().split("#")[1])[1]
    assert card["note"] == "The ranks waver, and fear spreads along the line."


def test_the_water_sheet_says_what_there_is_and_what_there_will_be():
    table = siege(water=10).send("record", "water").fill(days=11)
    assert "Now: 10 days left. With this: 21 days left" in table.text()
    assert "With this: 11 days left" in table.fill(how="left").text()


def test_the_players_cannot_switch_to_the_other_sides_card():
    assert siege().tap("Show players").send("choose", "side", "attacker").inputs() == []
