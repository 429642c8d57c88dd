"""Network play: rollback, rooms and their transport. Nothing here needs a window."""
