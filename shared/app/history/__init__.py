"""One place for what has been played: recent games and their replays, records, and medals."""
