"""Drifting boxes, and the pairs of them that each broad phase hands on."""

from functools import lru_cache

from demos import mistakes
from demos.controls import Choice, Dial, Handle
from demos.diagram import Artwork, Patch, Readout, corners_of, line
from demos.scene import Scene, Source
from demos.techniques.broad_phase import (
    Pair,
    all_pairs,
    fill_grid,
    grid_pairs,
    narrow_phase,
    sort_and_sweep,
)
from demos.techniques.grids import cell_rect
from demos.tuning import FIELD
from shared.rules.geometry import Rect
from shared.rules.overlay import BoxFigure, Figure, Role
from shared.rules.rng import Rng
from shared.text.i18n import N_, _

ROOM = Rect(0, 24, 420, 200)  # the strip under it is for the sweep's shadows
SIZE = 30  # px: the learner's box
METHODS = (N_("Every pair"), N_("Grid"), N_("Sort and sweep"), N_("Centres (wrong)"))
ALL_PAIRS, GRID, SWEEP, CENTRES = range(4)
MOST = 40


@lru_cache(maxsize=4)
def _drifters(seed: int) -> list[tuple[int, ...]]:
    """Each box's size, then on each axis its start and its pace in quarters of a pixel."""
    rng = Rng.seeded(seed)
    return [
        (14 + rng.below(12), rng.below(840), 1 + rng.below(3), rng.below(400), 1 + rng.below(3))
        for _box in range(MOST)
    ]


def _to_and_fro(distance: float, room: float) -> float:
    return abs(distance % (2 * room) - room)


class BroadPhase(Scene):
    name = "broad-phase"
    title = N_("The broad phase")
    terms = N_("spatial hash, sweep and prune")
    lesson = N_(
        "A broad phase cheaply picks the pairs that might hit: those in one grid cell, or those "
        "whose shadows on x overlap. Only they get the exact test, the narrow phase."
    )
    try_this = N_("Double the boxes from 20 to 40. Then file them by centres: what gets lost?")
    in_practice = N_(
        "A grid suits things of one size. The narrow phase here is Tank Battle's rect test."
    )
    legend = (
        (Role.PATH, N_("A pair that is handed on")),
        (Role.HIT, N_("A pair that really hits")),
        (Role.WRONG, N_("A hit that was lost")),
    )
    controls = (
        Choice("method", N_("Method"), METHODS, GRID),
        Dial("count", N_("Boxes"), 5, MOST, 5, 20),
        Dial("cell", N_("Cell size"), 20, 140, 20, 60, "px"),
    )
    handles = (Handle((200, 120), ROOM.inset(SIZE / 2), size=(SIZE, SIZE)),)
    sources = (
        all_pairs,
        grid_pairs,
        sort_and_sweep,
        mistakes.grid_by_centres,
        fill_grid,
        narrow_phase,
    )
    runs_while_handled = True

    @property
    def chosen_source(self) -> Source:
        return self.sources[self.settings["method"]]

    @property
    def tick_seconds(self) -> float:
        return 1 / 30

    def boxes(self) -> list[Rect]:
        """The learner's box is first. The others' positions depend only on the tick."""
        boxes = [self.handle_bounds(0)]
        for size, x, dx, y, dy in _drifters(self.options.seed)[: self.settings["count"] - 1]:
            left = _to_and_fro(x + dx * self.tick / 4, ROOM.width - size)
            bottom = _to_and_fro(y + dy * self.tick / 4, ROOM.height - size)
            boxes.append(Rect(ROOM.left + left, ROOM.bottom + bottom, size, size))
        return boxes

    def pairs(self, method: int, boxes: list[Rect]) -> set[Pair]:
        if method in (GRID, CENTRES):
            by_cells = grid_pairs if method == GRID else mistakes.grid_by_centres
            return by_cells(boxes, self.settings["cell"])
        return sort_and_sweep(boxes) if method == SWEEP else all_pairs(boxes)

    def pictures(self) -> list[Artwork]:
        boxes, method, size = self.boxes(), self.settings["method"], self.settings["cell"]
        if method == SWEEP:
            band = Rect(boxes[0].left, 0, SIZE, FIELD.height)
            return [Patch(corners_of(band), Role.MOVER, 0.1)]
        crowded = (cell for cell, inside in fill_grid(boxes, size).items() if len(inside) > 1)
        cells = crowded if method == GRID else ()
        return [Patch(corners_of(cell_rect(cell, size)), Role.PATH, 0.1) for cell in cells]

    def overlay(self) -> list[Figure]:
        boxes, method, size = self.boxes(), self.settings["method"], self.settings["cell"]
        pairs, hits = self.pairs(method, boxes), narrow_phase(boxes, sort_and_sweep(boxes))
        figures: list[Figure] = []
        if method in (GRID, CENTRES):
            figures += [line((x, 0), (x, FIELD.top)) for x in range(size, int(FIELD.right), size)]
            figures += [line((0, y), (FIELD.right, y)) for y in range(size, int(FIELD.top), size)]
        for a, b in sorted(pairs - hits, reverse=True):
            # Hundreds of bright lines would hide the boxes, so only the learner's are, on top.
            role = Role.GUIDE if method == ALL_PAIRS and a else Role.PATH
            figures.append(line(boxes[a].centre, boxes[b].centre, role))
        roles = {0: Role.MOVER}
        for a, b in sorted(hits, key=lambda pair: (pair not in pairs, pair)):
            roles[a] = roles[b] = Role.HIT if (a, b) in pairs else Role.WRONG
            figures.append(line(boxes[a].centre, boxes[b].centre, roles[a]))
        for index, box in enumerate(boxes):
            role = roles.get(index, Role.FIXED)
            figures.append(BoxFigure(box, role, filled=True))
            if method == SWEEP:
                level = 2 + 2 * (index % 10)
                figures.append(line((box.left, level), (box.right, level), role))
        return figures

    def readouts(self) -> list[Readout]:
        boxes, lines = self.boxes(), []
        hits = narrow_phase(boxes, sort_and_sweep(boxes))
        for method, title in enumerate(METHODS):
            pairs = self.pairs(method, boxes)
            text = _("pairs tested: {pairs}; hits found: {hits}").format(
                pairs=len(pairs), hits=len(hits & pairs)
            )
            result = (_("none lost"), Role.CLEAR)
            if lost := len(hits - pairs):
                result = (_("{count} lost").format(count=lost), Role.WRONG)
            mark = "▶ " if method == self.settings["method"] else ""
            lines.append(Readout(mark + _(title), text, *result))
        return lines
