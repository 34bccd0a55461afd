"""One siege that uses every kind of event."""

from tests.web.sieges import siege


def rich_siege():
    """Uses every kind of event and entry. The `v1` fixtures were made from it, and are never remade."""
    table = siege(name="Caer Grüm <b>&", defenders=2, attacker_quality="elite", water=4, food=2)
    table.add("defender", name="Skeletons", rating=15, immune=True).add("attacker", name="Mistake")
    table.send("unit", 5).tap("Remove was never here").facts(cannon="attackers", storm=1)
    table.entry("A storm begins").tap("Erase this").send("command", "player", 1)
    table.day(20).load(2, 3, 10, 9).tap("Roll").record("hunger", value=-1)
    table.record("sortie", sent=200, lost=20, drew_blood=True, failed=True).wait(17)
    table.record("water", days=30).rally(1, 4).add("attacker", name="Griffons", rating=11, until=60)
    table.record("modifier", name="Plague", value=-2, side="both", until=25)
    return table.entry("Cannon: attackers only").submit(day=3).facts(winter=1).tap("Undo")


def assert_is_the_rich_siege(table):
    state = table.state
    assert (state.name.removesuffix(" (from a link)"), state.day, state.player_commands) == (
        "Caer Grüm <b>&",
        17,
        True,
    )
    assert [(u.name, u.side, u.rating, u.order, u.immune, u.since, u.until) for u in state.units] == [
        ("Garrison 1", "defender", 12, "good", False, 0, None),
        ("Garrison 2", "defender", 12, "shaken", False, 0, None),
        ("Besiegers", "attacker", 14, "good", False, 0, None),
        ("Skeletons", "defender", 15, "good", True, 0, None),
        ("Griffons", "attacker", 11, "good", False, 17, 60),
    ]
    # Cannon −1, the sortie −1 and +1, plague −2, hunger −1. For the attackers, cannon +1 and plague −2.
    assert (table.modifiers, table.due) == ((-4, -1), False)
    for words in ("Water 30 days left", "Food none for 15 days", "Rallies : 4 against 12 − 2 = 10"):
        assert words in table.text()
    assert {e.kind for e in state.entries} == {"fact", "sortie", "water", "food", "hunger", "modifier"}
