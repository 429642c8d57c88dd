"""The settings, the controls, and export and import."""
