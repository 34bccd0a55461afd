"""A sheet that the creature box fills. Its draft keeps the creature as well as what was typed."""

from morale.web.widgets.creature_form import Adopting
from morale.web.widgets.drafts import Snapshot
from morale.web.widgets.sheets import FormSheet


class CreatureSheet(FormSheet, Adopting):
    def snapshot(self) -> Snapshot:
        typed, adopted = super().snapshot(), self.adopted()
        return {"place": self._place, "edits": {}} | typed | adopted if typed or adopted else {}

    def resume(self, left: Snapshot) -> None:
        if self.belongs(left):
            self.readopt(left)
            super().resume(left)
