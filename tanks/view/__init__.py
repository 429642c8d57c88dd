"""How Tank Battle looks and sounds."""
