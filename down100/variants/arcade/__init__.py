"""Arcade: the original game. Its rules are frozen, so that every old replay still verifies."""
