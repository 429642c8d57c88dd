"""What every mode stands on. It knows no mode by name."""
