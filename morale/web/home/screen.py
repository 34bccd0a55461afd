"""A campaign's home."""

from morale.web.home.saved import open_at

__all__ = ["open_at"]
