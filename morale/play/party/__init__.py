"""Patrons and their followers, who last between fights."""
