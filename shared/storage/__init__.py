"""What a player keeps: settings, records and replays."""
