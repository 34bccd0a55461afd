"""A quick check as the characters see it."""

from morale.core.bands import Band
from morale.core.wording import arithmetic, signed
from morale.engine.outcomes import seen
from morale.store.links.card import Card, CardLine, CardSection
from morale.store.links.quick_check import QuickCheck
from morale.web.check.words import told


def check_card(quick: QuickCheck, band: Band, *, reveal: bool) -> Card:
    headline, sentence = told(quick, band if reveal else seen(band))
    title = f"{quick.subject.name}: {headline.lower()}" if quick.subject.name else headline
    if not reveal:
        return Card(title, sentence)
    check = quick.check
    entries = [CardLine(term.label, str(term.value)) for term in check.working]
    entries += [CardLine(term.label, signed(term.value)) for term in check.modifiers]
    if quick.result and not check.certain:
        entries.append(CardLine(f"Roll ({check.dice})", arithmetic(quick.result)))
    return Card(title, sentence, (CardSection("The dice and the sums", tuple(entries)),))
