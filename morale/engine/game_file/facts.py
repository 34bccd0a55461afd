"""The facts of a fight that a modifier can follow."""

from collections.abc import Callable, Mapping

from morale.engine.tracker import Derived, Scene

# How a scene fills in one field.
Filler = Callable[[Scene], Derived]


def _losses(scene: Scene) -> str:
    return f"{scene.side.lost} of {scene.side.total} on this side are out"


def _inflicted(scene: Scene) -> str:
    return f"{scene.enemy.lost} of {scene.enemy.total} on the other side are out"


def _heads(scene: Scene) -> str:
    if not scene.counted:
        return "needs both head counts"
    return f"{scene.side.standing} standing against {scene.enemy.standing}"


def _deaths(scene: Scene) -> str:
    return f"they have slain {scene.enemy.slain} and lost {scene.side.slain}"


def _leader(scene: Scene) -> str:
    return "the leader is down" if scene.leader_down else "no leader is down"


CONDITIONS: dict[str, Filler] = {
    "quarter_lost": lambda scene: Derived(scene.side.lost_one_in(4), _losses(scene)),
    "half_lost": lambda scene: Derived(scene.side.lost_one_in(2), _losses(scene)),
    "quarter_inflicted": lambda scene: Derived(scene.enemy.lost_one_in(4), _inflicted(scene)),
    "half_inflicted": lambda scene: Derived(scene.enemy.lost_one_in(2), _inflicted(scene)),
    "leader_down": lambda scene: Derived(scene.leader_down, _leader(scene)),
    "fewer": lambda scene: Derived(
        scene.counted and scene.side.standing < scene.enemy.standing, _heads(scene)
    ),
    "outnumbered": lambda scene: Derived(
        scene.counted and 0 < 2 * scene.side.standing <= scene.enemy.standing, _heads(scene)
    ),
    "more": lambda scene: Derived(
        scene.counted and scene.side.standing > scene.enemy.standing, _heads(scene)
    ),
    "trading": lambda scene: Derived(scene.enemy.slain > 0 and scene.side.slain > 0, _deaths(scene)),
    "winning": lambda scene: Derived(scene.enemy.slain > 0 and scene.side.slain == 0, _deaths(scene)),
    "tide_winning": lambda scene: Derived(scene.tide == "winning", f"this side is {scene.tide}"),
    "tide_losing": lambda scene: Derived(scene.tide == "losing", f"this side is {scene.tide}"),
}
COUNTS = ("allies_lost", "enemies_lost")


def count(name: str, most: int) -> Filler:
    if name == "allies_lost":
        return lambda scene: Derived(min(scene.side.lost, most), _losses(scene))
    return lambda scene: Derived(min(scene.enemy.lost, most), _inflicted(scene))


def last_that_applies(options: Mapping[str, Filler], otherwise: str) -> Filler:
    def fill(scene: Scene) -> Derived:
        for id, condition in reversed(list(options.items())):
            applies, reason = condition(scene)
            if applies:
                return Derived(id, reason)
        return Derived(otherwise, reason)

    return fill


def prisoners_killed(scene: Scene) -> Derived:
    reason = f"the party has killed {'a' if scene.prisoners_killed else 'no'} prisoner"
    return Derived(scene.prisoners_killed, reason)
