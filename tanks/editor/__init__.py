"""The stage editor. `document`, `strokes` and `store` need no window."""
