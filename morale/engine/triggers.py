"""The reasons to check that a game file can name."""

from collections.abc import Callable
from typing import NamedTuple

from morale.engine.tracker import Scene, Trigger, Wound, first_loss


class Cause(NamedTuple):
    """When a trigger fires. Two causes that share an id are two books' readings of one event."""

    id: str
    label: str
    # For the Rules page, after the word "Check". Where a game counts by side, "a group" is reworded.
    phrase: str
    reached: Callable[[Scene], object]
    # The wound that a lone creature must be able to take for it.
    wound: Wound = Wound.NONE
    # Whether it fires again in each round with a loss.
    repeats: bool = False

    def fired(self, scene: Scene) -> Trigger | None:
        if not self.reached(scene):
            return None
        return Trigger(f"{self.id}:{scene.lost_in}" if self.repeats else self.id, self.label)


def _first_death(scene: Scene) -> bool:
    return any(first_loss(scene, "", slain_only=True))


def _first_casualty(scene: Scene) -> bool:
    return any(first_loss(scene, "", slain_only=False))


def _gone(id: str, label: str, share: str, one_in: int) -> Cause:
    return Cause(
        id,
        label,
        f"when {share} of a group are gone",
        lambda scene: scene.one_of_many and scene.band.lost_one_in(one_in),
    )


def _hurt(id: str, label: str, state: str, wound: Wound) -> Cause:
    return Cause(id, label, f"when a loner {state}", lambda scene: scene.lone and scene.wound >= wound, wound)


CAUSES = {
    "fight_starts": Cause("opposition", "First meeting opposition", "as a fight starts", lambda scene: True),
    "first_death": Cause("first_death", "First death", "at a group's first death", _first_death),
    "first_casualty": Cause("first_death", "First casualty", "at a group's first casualty", _first_casualty),
    "first_loss": Cause(
        "first_death",
        "First loss",
        "when the first of a group falls or flees",
        lambda scene: _first_casualty(scene) or (scene.one_of_many and scene.band.lost),
    ),
    "first_death_either_side": Cause(
        "first_death",
        "First death on either side",
        "at the first death on either side",
        lambda scene: scene.side.slain or scene.enemy.slain or scene.leader_slain,
    ),
    "each_loss": Cause(
        "loss",
        "One of them falls or flees",
        "in each round in which one of a group falls or flees",
        lambda scene: scene.one_of_many and scene.band.lost,
        repeats=True,
    ),
    "quarter_gone": _gone("quarter_gone", "A quarter are gone", "a quarter", 4),
    "third_gone": _gone("third_gone", "A third are gone", "a third", 3),
    "half_gone": _gone("half_gone", "Half are gone", "half", 2),
    "leader_falls": Cause("leader", "Leader down", "when the leader falls", lambda scene: scene.leader_down),
    "leader_killed": Cause(
        "leader", "Leader killed", "when the leader is killed", lambda scene: scene.leader_slain
    ),
    "first_wound": _hurt("hurt", "First wound", "is first hurt", Wound.HURT),
    "quarter_hurt": _hurt(
        "quarter_hurt",
        "A quarter of its hit points gone",
        "has lost a quarter of its hit points",
        Wound.QUARTER,
    ),
    "half_hurt": _hurt("half_hurt", "Half its hit points gone", "is at half its hit points", Wound.HALF),
    "third_left": _hurt(
        "third_left", "A third of its hit points left", "has a third of its hit points left", Wound.TWO_THIRDS
    ),
    "quarter_left": _hurt(
        "quarter_left",
        "A quarter of its hit points left",
        "has a quarter of its hit points left",
        Wound.THREE_QUARTERS,
    ),
    "no_hit_points": _hurt("exposed", "No hit points left", "has no hit points left", Wound.ALL),
    "first_danger": Cause(
        "first_danger", "The adventure's first danger", "at an adventure's first danger", lambda scene: True
    ),
}
