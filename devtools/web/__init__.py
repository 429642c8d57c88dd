"""Builds, serves, checks and measures the web app."""
