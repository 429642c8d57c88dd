"""Down 100's long checks. `scripts/sweep-down100` runs them."""
