"""The window, sound, keys and pads: every patch to pyglet, and every branch on the system."""
