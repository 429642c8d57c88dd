"""The launcher, and the screens that modes share."""
