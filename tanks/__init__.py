"""Tank Battle: defend the base against twenty tanks a stage."""
