"""What has changed on a players' card since it was last copied, in a line or two for a chat."""

import json
from collections import Counter

from morale.store.links.card import Card


def _lines(card: Card, *, news: bool) -> list[tuple[str, str]]:
    return [(line.name, line.text) for part in card.parts if part.news == news for line in part.entries]


def _sentences(note: str) -> list[str]:
    return note.removesuffix(".").split(". ")


def as_copied(subject: str, card: Card) -> str:
    """What `changes` needs to know of a copy. The subject is the key of its fight or siege."""
    return json.dumps([subject, card.note, _lines(card, news=False), _lines(card, news=True)])


def changes(copied: str, subject: str, card: Card) -> str:
    """Blank if nothing has changed, or if the last copy was of something else."""
    try:
        then_subject, then_note, *lines = json.loads(copied)
        stood, told = (Counter((name, text) for name, text in each) for each in lines)
    except (ValueError, TypeError):
        return ""
    if then_subject != subject:
        return ""
    stands = Counter(_lines(card, news=False))
    gone = Counter(name for name, _ in stood.elements()) - Counter(name for name, _ in stands.elements())
    when, *facts = _sentences(card.note)
    then_when, *then_facts = _sentences(str(then_note))
    changed = [
        *(fact for fact in facts if fact not in then_facts),
        *(f"No longer so: {fact[:1].lower()}{fact[1:]}" for fact in then_facts if fact not in facts),
        *(f"{name}: {text}" for name, text in (stands - stood).elements()),
        *(f"{name}: no longer in sight" for name in gone),
    ]
    news = [
        f"{name}: {text}"
        for name, text in _lines(card, news=True)
        if when != then_when or (name, text) not in told
    ]
    if not changed and not news and when == then_when:
        return ""
    return "\n".join(filter(None, [". ".join([when, *changed]) + ".", " ".join(news)]))
