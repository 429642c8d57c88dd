"""Three ways to choose the pairs that are worth an exact test."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from demos.techniques.grids import Cell, cells_under
from shared.rules.geometry import Rect, rects_overlap

Pair = tuple[int, int]
"""Two places in the list of boxes, the lower first."""


def all_pairs(boxes: Sequence[Rect]) -> set[Pair]:
    """Brute force: n × (n - 1) / 2 of them."""
    return set(combinations(range(len(boxes)), 2))


def fill_grid(boxes: Sequence[Rect], size: int) -> dict[Cell, list[int]]:
    """A spatial hash. A box goes into every cell that it covers."""
    grid = defaultdict(list)
    for index, box in enumerate(boxes):
        for cell in cells_under(box, size):
            grid[cell].append(index)
    return grid


def grid_pairs(boxes: Sequence[Rect], size: int) -> set[Pair]:
    """Pairs the boxes that share a cell. The set drops repeats: two may share several."""
    return {pair for inside in fill_grid(boxes, size).values() for pair in combinations(inside, 2)}


def sort_and_sweep(boxes: Sequence[Rect]) -> set[Pair]:
    """From left to right, pair each box with those that have begun and not yet ended."""
    pairs: set[Pair] = set()
    active: list[int] = []
    for index in sorted(range(len(boxes)), key=lambda index: boxes[index].left):
        active = [other for other in active if boxes[other].right > boxes[index].left]
        pairs.update((min(index, other), max(index, other)) for other in active)
        active.append(index)
    return pairs


def narrow_phase(boxes: Sequence[Rect], pairs: set[Pair]) -> set[Pair]:
    """The exact test, on just the pairs that are left."""
    return {(a, b) for a, b in pairs if rects_overlap(boxes[a], boxes[b])}
