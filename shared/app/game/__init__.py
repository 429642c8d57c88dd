"""The screens that every game shares: set-up, play, pause and the end."""
