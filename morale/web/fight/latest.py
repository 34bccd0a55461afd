"""Which of a fight's results the players saw last."""

from typing import NamedTuple

from morale.play.fight.state import Fight, Verdict


class SeenCheck(NamedTuple):
    """Tells one check from another by nothing that is secret."""

    round: int
    number: int
    group: int
    member: int | None
    outcome: str
    some: int | None


class LatestResults:
    """A fight records each group's last check, but not their order in a round, so this notes it as they come.

    The referee's own report would not do: a wound or a hidden group's roll puts it away, and the players
    would see that something had happened.
    """

    def __init__(self) -> None:
        # The checks of each tap, oldest first. Those past the first `_done` taps have been undone.
        self._taps: list[set[SeenCheck]] = []
        self._done = 0

    def of(self, fight: Fight) -> tuple[int, list[Verdict]]:
        """Their round, and the results. After a reload, they are all those of the last round that had any."""
        checks = {
            SeenCheck(nerve.round, nerve.checks, group.id, last.member, last.outcome, last.some): last
            for group in fight.groups
            for nerve in group.nerves
            if (last := nerve.last) and not group.spec.hidden
        }
        if new := set(checks).difference(*self._taps):
            self._taps[self._done :] = [new]
        standing = [at for at, tap in enumerate(self._taps) if not tap.isdisjoint(checks)]
        self._done = standing[-1] + 1 if standing else 0
        latest = [check for check in checks if check in self._taps[self._done - 1]]
        round = max((check.round for check in latest), default=0)
        return round, [checks[check] for check in latest if check.round == round]
