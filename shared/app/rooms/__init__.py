"""The screens of network play."""

from shared.app.rooms.start import open_rooms

__all__ = ["open_rooms"]
