"""The world, its state and its tuning. No window."""
