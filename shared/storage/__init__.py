"""What a player keeps: settings, records, replays, suspended games, dailies and codes."""
