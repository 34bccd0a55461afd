"""The panic table's public names."""

from morale.engine.panic import Course, Reaction, Rolls, Victim, follow, roll_next

__all__ = ["Course", "Reaction", "Rolls", "Victim", "follow", "roll_next"]
