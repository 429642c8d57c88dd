"""The Python half of the web app: the system, renderer and speaker that a page provides."""
