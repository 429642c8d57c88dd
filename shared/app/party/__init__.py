"""The party on screen: joining from any menu, the strip of who is there, and its own screen."""
