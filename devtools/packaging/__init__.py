"""The builds that need no Python. `scripts/build-app` runs these."""
