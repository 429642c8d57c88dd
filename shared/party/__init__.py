"""Who plays: the seats of a run, a user's own bots and scenes, and the Cup's table."""
