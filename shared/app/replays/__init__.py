"""The viewer, its GIFs, and a run in words."""
