"""The techniques that scenes teach and no game needs, each written to be read and copied."""
