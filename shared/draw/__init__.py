"""The canvas, text and sprite sync."""
