"""Versus: rounds in a shaft that keeps speeding up. The last hero alive takes each."""
