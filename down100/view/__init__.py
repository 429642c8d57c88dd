"""How Down 100 looks and sounds."""
