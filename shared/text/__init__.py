"""Text that people read and type: translations, encodings, codes and names."""
