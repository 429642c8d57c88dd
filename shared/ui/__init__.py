"""The one window and everything drawn, heard or pressed in it."""
