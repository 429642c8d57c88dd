"""What to train on, and what to hold out, so that two people's results can be compared."""

TRAIN_SEEDS = range(1_000_000_000)
"""A `reset` with no seed draws from these."""
TEST_SEEDS = range(1_000_000_000, 1_000_001_000)

TRAIN_STAGES = tuple(stage for stage in range(1, 36) if stage % 5)
TEST_STAGES = tuple(range(5, 36, 5))
"""Of Tank Battle's Campaign. Every fifth is held out, since the stages get harder as they go."""
