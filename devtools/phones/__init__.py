"""Checks of phones as pads."""
