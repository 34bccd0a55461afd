"""A quick check's outcome in words."""

from morale.core.bands import Band
from morale.engine.outcomes import SHARED
from morale.store.links.quick_check import QuickCheck
from morale.web.widgets.panic import in_a_group, words


def told(quick: QuickCheck, band: Band) -> tuple[str, str]:
    """A headline, and what to read aloud. In a group one panics, and the rest take the ordinary outcome."""
    if not quick.course or not quick.victim:
        return band.headline, band.sentence
    if quick.subject.count > 1:
        return "One panics", in_a_group(quick.course, SHARED[quick.victim.ordinary].effect)
    return words(quick.course) if quick.course.reaction else (band.headline, band.sentence)
