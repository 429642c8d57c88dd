"""Where the 1280x720 picture stands in a window of any size."""

from shared.rules.geometry import Point, Rect

WIDTH, HEIGHT = 1280, 720


def fitted(width: int, height: int) -> Rect:
    """The largest 16:9 rect in the middle of a window of this size."""
    scale = min(width / WIDTH, height / HEIGHT)
    across, up = max(1, round(WIDTH * scale)), max(1, round(HEIGHT * scale))
    return Rect((width - across) // 2, (height - up) // 2, across, up)


def to_layout(x: float, y: float, window_size: tuple[int, int]) -> Point:
    """Converts a point from window pixels to the picture's."""
    box = fitted(*window_size)
    return (x - box.left) * WIDTH / box.width, (y - box.bottom) * HEIGHT / box.height
