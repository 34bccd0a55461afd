"""A quick check's outcome in words."""

from morale.core.bands import Band
from morale.engine.outcomes import SHARED
from morale.engine.panic import THE_REST
from morale.store.links.quick_check import QuickCheck
from morale.web.widgets.panic import words


def told(quick: QuickCheck, band: Band) -> tuple[str, str]:
    """A headline, and what to read aloud. In a group one panics, and the rest take the ordinary outcome."""
    if not quick.course or not quick.victim:
        return band.headline, band.sentence
    headline, sentence = words(quick.course) if quick.course.reaction else (band.headline, band.sentence)
    if quick.subject.count == 1:
        return headline, sentence
    rest = THE_REST[SHARED[quick.victim.ordinary].effect]
    return (
        "One panics",
        f"Terror seizes one of them. {sentence.removeprefix(band.sentence)} The rest {rest}.".replace(
            "  ", " "
        ),
    )
