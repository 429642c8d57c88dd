"""Text that people read and type: translations, codes, times and names."""
