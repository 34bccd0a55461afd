"""One fight that uses every kind of event. The fixtures hold the same fight, and are never remade."""

from pathlib import Path

from tests.web.referee import Referee

FIXTURES = Path(__file__).parents[1] / "fixtures"
SAVE, LINK, BACKUP = (
    FIXTURES / name for name in ("fight-save-v1.json", "fight-link-v1.txt", "backup-v1.json")
)


def rich_fight():
    table = Referee().enlist("bx", name="Wat", charisma_modifier=1, change=1, note="Paid in gold")
    table.enlist("adnd1e", name="Aldo", charisma=15, pay="good", change=10, note="Given a horse")
    table.start("bx", name="Goblins <b>&", count=8, with_leader=1, leader_name="King Grüm", led=9)
    table.players(4).tap("+ Wat").add("foes", name="Wolves", count=3, hit_points="9,8,7", singly=True)
    table.add("foes", name="Ogre", score=10, hidden=True).add("foes", name="Mistake")
    table.send("remove", 7).mark(1, "Reinforcements", 2)
    table.kill(1).roll(1, 11).overrule(1, "holds").send("to_the_death", 1)
    table.mark(1, "Surrendered", 2).mark(1, "Prisoner killed")
    table.tap("Clear").mark(1, "Prisoner killed").hit("5.0", 4).hit("5.1", 8)
    table.load(1, 2, 6, 5).send("roll", 5).send("wave_off", 5).send("wound", 6, 1).roll(6, 12)
    table.send("panic_die", "6.0", 3).send("panic_die", "6.0", 4).send("panic_die", "6.0", 5).next_round()
    return table.send("call", 4).kill(3).tap("Undo")
