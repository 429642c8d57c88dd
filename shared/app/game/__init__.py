"""The screens that every game shares: play, pause and the end."""
