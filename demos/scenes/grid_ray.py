"""A ray walks a grid, cell by cell."""

from math import floor

from demos import mistakes
from demos.controls import Dial, Handle
from demos.diagram import Artwork, Patch, Readout, arrow, corners_of, line, pair, share, verdict
from demos.techniques.grids import TileMap, Visit, cell_rect, next_line, walk_grid
from demos.techniques.vectors import add, subtract
from demos.tuning import FIELD
from demos.walkthrough import Walkthrough
from shared.rules.geometry import Point
from shared.rules.overlay import BoxFigure, CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

SIZE = 20  # px
TILES = TileMap.drawn(
    """
    .....................
    ...##..........#.....
    ...#.................
    ...........##........
    ...........#.........
    .....................
    ..................#..
    ........#.....#...#..
    ........#.....##..#..
    .....................
    .....................
    """,
    SIZE,
)


class GridRay(Walkthrough[Visit]):
    name = "grid-ray"
    title = N_("A ray through a grid")
    terms = N_("DDA, grid traversal, line of sight")
    lesson = N_(
        "Work out the t at which the ray meets the next upright grid line, and the next level "
        "one. Cross whichever comes first, and repeat. This walk (DDA) skips no cell."
    )
    try_this = N_("Just clip the corner of a wall. Do the samples notice? Do closer ones, always?")
    in_practice = N_(
        "Use it for sight and shots on a tile map. It costs the cells crossed, however many walls "
        "there are."
    )
    legend = (
        (Role.PATH, N_("The cells walked so far")),
        (Role.MEASURE, N_("The next two grid lines")),
        (Role.WRONG, N_("Samples at a fixed spacing")),
    )
    controls = (Dial("gap", N_("Sample every"), 5, 40, 5, 20, "px"),)
    handles = (Handle((385, 178), FIELD.inset(6, 8)), Handle((35, 50), FIELD.inset(6, 8)))
    sources = (walk_grid, next_line, mistakes.sample_ray)
    action = N_("Other end")
    pace = 0.35

    def work_out(self) -> list[Visit]:
        end, start = self.points
        visits = []
        for visit in walk_grid(start, end, SIZE):
            visits.append(visit)
            if visit.cell in TILES.solid:
                break
        return visits

    @property
    def hit(self) -> bool:
        return self.steps[-1].cell in TILES.solid

    def samples(self) -> tuple[list[Point], bool]:
        """The samples up to the first that is in a wall, and whether one is."""
        end, start = self.points
        points = mistakes.sample_ray(start, end, self.settings["gap"])
        for count, (x, y) in enumerate(points, 1):
            if (floor(x / SIZE), floor(y / SIZE)) in TILES.solid:
                return points[:count], True
        return points, False

    def _at(self, t: float) -> Point:
        end, start = self.points
        return add(start, subtract(end, start), t)

    def pictures(self) -> list[Artwork]:
        walked = (cell_rect(visit.cell, SIZE) for visit in self.steps[: self.shown + 1])
        return [Patch(corners_of(cell.inset(1)), Role.PATH) for cell in walked]

    def overlay(self) -> list[Figure]:
        (end, start), visit = self.points, self.steps[self.shown]
        here = cell_rect(visit.cell, SIZE)
        stopped = visit.cell in TILES.solid
        figures: list[Figure] = [
            *(BoxFigure(cell_rect(cell, SIZE), Role.FIXED, True) for cell in sorted(TILES.solid)),
            BoxFigure(here, Role.HIT if stopped else Role.PATH, filled=True),
            line(start, end, dashed=True),
            arrow(
                start, self._at(1 if self.finished and not stopped else visit.entered), Role.MOVER
            ),
            *(CircleFigure(at, 1.5, Role.WRONG, filled=True) for at in self.samples()[0]),
            CircleFigure(start, 4, Role.MOVER, filled=True),
            CircleFigure(end, 4, Role.MOVER),
        ]
        for t, letter, reach in ((visit.next_x, "x", (0, 14)), (visit.next_y, "y", (14, 0))):
            if t < 1 and not stopped:
                at = self._at(t)
                figures += [
                    line(add(at, reach, -1), add(at, reach), Role.MEASURE),
                    DotFigure(at, Role.MEASURE),
                    LabelFigure(add(at, reach, 1.5), letter, Role.MEASURE),
                ]
        return figures

    def readouts(self) -> list[Readout]:
        visit, (samples, sampled) = self.steps[self.shown], self.samples()
        here = _("cell {cell}, entered at t = {t}")
        lines = _("x at t = {x}, y at t = {y}").format(x=share(visit.next_x), y=share(visit.next_y))
        onward = _("cross x") if visit.next_x < visit.next_y else _("cross y")
        looked = _("{count} cells looked at")
        return [
            Readout(self.progress(), here.format(cell=pair(visit.cell), t=share(visit.entered))),
            Readout(_("Next lines"), lines, _("stop") if self.finished else onward),
            verdict("DDA", looked.format(count=len(self.steps)), self.hit),
            verdict(_("Samples"), looked.format(count=len(samples)), sampled, truth=self.hit),
        ]
