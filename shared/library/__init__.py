"""The player's replays and suspended games, in the data folder."""
