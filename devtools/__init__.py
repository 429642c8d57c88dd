"""The programs behind `scripts/`. They are not installed with the app."""
