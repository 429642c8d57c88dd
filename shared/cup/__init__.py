"""The Cup's rules: short rounds of every game that has a versus variant, and one table."""

from shared.cup.table import DEFAULT_ROUNDS, MOST_ROUNDS, ROUND_LIMIT, Cup, Fixture, Round

__all__ = ["DEFAULT_ROUNDS", "MOST_ROUNDS", "ROUND_LIMIT", "Cup", "Fixture", "Round"]
