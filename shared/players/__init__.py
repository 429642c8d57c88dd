"""Who plays: the seats of a run, and bots in a user's own files."""
