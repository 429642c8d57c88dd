"""Seeds for runs that were given none."""

import random

_LIMIT = 1_000_000  # short enough to read out to a friend


def random_seed() -> int:
    """From the global generator, so that tests and scripts can seed it."""
    return random.randrange(_LIMIT)
