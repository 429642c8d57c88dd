"""The bots. They see observations and send commands."""
