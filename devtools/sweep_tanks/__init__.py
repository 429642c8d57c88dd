"""Plays Tank Battle with the bots, over many stages and seeds, and holds it to its targets."""
