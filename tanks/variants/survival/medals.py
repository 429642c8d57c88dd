"""Survival's medals. Each field has one for each of two waves, and they open fields and tanks."""

from collections.abc import Iterable

WAVES = (5, 10)
"""Clearing each of these on a field wins a medal."""
FIELDS = (0, 0, 1, 2, 4, 6)
"""The medals that open each field."""


def count(cleared: Iterable[int]) -> int:
    """`cleared` has the most waves that were ever cleared on each field."""
    return sum(best >= wave for best in cleared for wave in WAVES)
