"""The rule sets. Each module has a `Situation` and an `assess` that turns one into a `Check`."""

__all__ = [
    "acks",
    "adnd1e",
    "adnd2e",
    "bx",
    "cairn",
    "cyclopedia",
    "dcc",
    "dnd5e",
    "dolmenwood",
    "knave",
    "mausritter",
    "morkborg",
    "osric",
    "panic",
    "shadowdark",
    "siege",
    "wwn",
]
