"""Collision Playground: every collision technique the games use, to see and handle."""
