"""The broad phase: the cheap first pass that leaves few pairs for the exact test."""

import numpy as np

from shared.physics.space import Space


def use_grid(space: Space, size: float, count: int) -> None:
    """For about `count` bodies that are all `size` across, a grid beats the usual tree."""
    space.raw.use_spatial_hash(2 * size, 2 * count)


def pairs_within(space: Space, size: float) -> int:
    """The pairs whose bounding boxes meet, if each is `size` square: what a broad phase keeps."""
    centres = np.frombuffer(space.poses()[1]).reshape(-1, 3)
    xs, ys = centres[centres[:, 0].argsort(), :2].T.copy()
    pairs = 0
    # Sweep and prune: in order of x, stop at the first gap too wide for every body.
    for apart in range(1, len(xs)):
        near = xs[apart:] - xs[:-apart] <= size
        if not near.any():
            break
        pairs += int(np.count_nonzero(near & (abs(ys[apart:] - ys[:-apart]) <= size)))
    return pairs
