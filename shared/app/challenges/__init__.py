"""Today's challenge, and a friend's code."""
