"""Errors that are the player's to read: a line or two naming the cause and the way out."""


class BumpcadeError(Exception):
    """Shown as its message alone, never as a traceback."""


class UsageError(BumpcadeError):
    """The command line asks for something that does not exist."""


class BadValueError(BumpcadeError, ValueError):
    """A caller passed something unusable. In stored data, it counts as a failed validation."""


def printable(text: str) -> str:
    """`text` with control characters made visible, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)
