"""Saved games to measure with, played under CPython and planted in the browser's storage."""

from morale.play.fight.prompts import due
from tests.browser import storage
from tests.web.referee import Referee
from tests.web.sieges import siege

GROUPS, UNITS = 20, 40
PLANT_SETTINGS = (
    "(settings) => { for (const key in settings) localStorage[local.path + key] = settings[key] }"
)


def _groups():
    tab = Referee()
    tab.folded = True
    tab.start("adnd1e", name="Gnolls 1", count=24, hit_dice=2, hit_points=30)
    for number in range(2, GROUPS + 1):
        side = "foes" if number % 2 else "party"
        tab.add(side, name=f"Gnolls {number}", count=24, hit_dice=2, hit_points=30)
    return tab


def a_fight(events):
    """Blows, deaths, checks and rounds. Every check is passed, so that all the groups stay in the fight."""
    tab = _groups()
    while (step := len(tab.log.done)) < events:
        group, turn = step % GROUPS + 1, step // GROUPS
        if waiting := next(due(tab.state), None):
            tab.roll(waiting.group, 1)
        elif step % 23 == 0:
            tab.next_round()
        elif turn % 7 == 6:
            tab.kill(group)
        else:
            tab.hit(f"{group}.{turn % 12}", 3)
    return tab


def a_siege(days):
    """Something is recorded every ten days, and the garrison checks every fifty."""
    tab = siege(defenders=UNITS // 2, attackers=UNITS // 2, water=5000, food=5000)
    for day in range(10, days + 1, 10):
        tab.day(day)
        if day % 50 == 0:
            tab.load(*[1] * UNITS).send("check", "defender")
        elif day % 20 == 0:
            tab.record("sortie", sent=100, lost=day % 70)
        else:
            tab.facts(winter=int(day % 40 == 10))
    return tab


def a_siege_with_troops(days):
    """Every ten days an assault costs every unit heads, and in the end they have all checked for half."""
    troops = ", ".join(f"{400 + 10 * number} Band {chr(65 + number)}" for number in range(UNITS // 2))
    tab = siege(defender_troops=troops, attacker_troops=troops, water=5000, food=5000)
    for day in range(10, days + 1, 10):
        tab.day(day).send("record", "assault")
        tab.app.sheet.fill({f"u{id}": str(3 + (id + day // 10) % 2) for id in range(1, UNITS + 1)})
        tab.send("submit")
        while tab.due:
            tab.load(*[1] * 2 * UNITS).send("check", "due")
    return tab


def plant(phone, device):
    """Gives the phone what a fake device has stored."""
    phone.page.evaluate(PLANT_SETTINGS, device.data)
    storage.plant(phone.page, device.disk)
    phone.settle()
