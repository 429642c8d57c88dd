"""A hero runs along a floor of tiles, under two rules."""

from demos import mistakes, sprites
from demos.controls import Choice, Dial, Handle
from demos.diagram import Artwork, Patch, Picture, Readout, arrow, corners_of, line, pair
from demos.experiment import Experiment
from demos.techniques.grids import Cell, TileMap, cell_rect, cells_under, move_by_axes
from demos.techniques.vectors import add, subtract
from shared.rules.blocking import Mover, try_move
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, Figure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

TILES = TileMap.drawn(
    """
    #......#
    #......#
    #......#
    #......#
    #......#
    #......#
    #......#
    ########
    """,
    16,
)
STARTS = ((96, 60), (32, 60))
LEFT, RIGHT = range(2)
RULES = (mistakes.move_then_push_out, move_by_axes)
SIZE = (sprites.HERO_SHAPE.width, sprites.HERO_SHAPE.height)


class TileMapScene(Experiment):
    name = "tile-map"
    title = N_("Moving on a tile map")
    terms = N_("tile collision, ghost collisions")
    lesson = N_(
        "Gravity sinks a hero into the floor. Pushed out of each tile in turn, he may be pushed "
        "back from a seam, and snag. Move along x, then along y, and no seam can be felt."
    )
    try_this = N_(
        "Head right: he meets the tiles in the other order. Then head left, with Fall at 1 px."
    )
    in_practice = N_("Test only the tiles under the box. Each step here is Tank Battle's try_move.")
    legend = (
        (Role.PATH, N_("The only tiles that are tested")),
        (Role.MOVER, N_("The move that he asks for")),
        (Role.WRONG, N_("The buried face that stops him")),
    )
    controls = (
        Choice("heading", N_("Heading"), (N_("Leftward"), N_("Rightward"))),
        Dial("run", N_("Pace"), 1, 4, 1, 2, "px"),
        Dial("fall", N_("Fall"), 1, 6, 1, 4, "px"),
    )
    field = Rect(-6, 0, 280, 149)
    handles = (Handle(STARTS[LEFT], Rect(28, 32, 72, 80), size=(32, 32)),)
    sources = (move_by_axes, try_move, TileMap.walled, cells_under, mistakes.move_then_push_out)
    lanes = (N_("Move, then push out"), N_("One axis at a time"))
    wrong_lanes = (0,)
    ghost = sprites.HERO.name
    length = 48
    pace = 3 * TICK

    def changed(self, key: str | None) -> None:
        if key == "heading":
            self.points[0] = STARTS[self.settings["heading"]]
        super().changed(key)

    @property
    def wish(self) -> tuple[int, int]:
        way = 1 if self.settings["heading"] == RIGHT else -1
        return (way * self.settings["run"], -self.settings["fall"])

    def set_up(self) -> None:
        self.heroes = [Mover(lane, Rect.around(*self.points[0], *SIZE)) for lane in (0, 1)]
        self.trails: list[list[Point]] = [[self.points[0]] for _lane in self.lanes]

    def run_experiment_tick(self) -> None:
        snagged = self.is_snagged(0)
        for rule, hero, trail in zip(RULES, self.heroes, self.trails, strict=True):
            rule(hero, *self.wish, TILES)
            trail.append(hero.rect.centre)
        if self.is_snagged(0) and not snagged:
            self.announce("hit")

    def moved(self, lane: int) -> Point:
        """How far the hero moved on the last tick."""
        return subtract(self.trails[lane][-1], self.trails[lane][max(0, self.age - 1)])

    def is_walled(self, lane: int) -> bool:
        return TILES.walled(self.heroes[lane].rect.moved(self.wish[0] / abs(self.wish[0]), 0))

    def is_snagged(self, lane: int) -> bool:
        """Whether the hero has stopped with nothing in the way."""
        return self.age > 0 and self.moved(lane) == (0, 0) and not self.is_walled(lane)

    def poses(self) -> list[list[float]]:
        return [list(hero.rect.centre) for hero in self.heroes]

    def _tile(self, lane: int, cell: Cell) -> Rect:
        return cell_rect(cell, TILES.size).moved(lane * self.lane_width, 0)

    def pictures(self) -> list[Artwork]:
        pictures = super().pictures()
        for lane, hero in enumerate(self.heroes):
            for cell in cells_under(hero.rect.moved(*self.wish), TILES.size):
                pictures.append(Patch(corners_of(self._tile(lane, cell).inset(0.5)), Role.PATH))
            at = self.in_lane(lane, add(hero.rect.centre, sprites.HERO.offset))
            pictures.append(Picture(sprites.HERO.name, at))
        return pictures

    def overlay(self) -> list[Figure]:
        figures = self.lane_figures()
        for lane, (hero, trail) in enumerate(zip(self.heroes, self.trails, strict=True)):
            box = hero.rect.moved(lane * self.lane_width, 0)
            figures += [
                BoxFigure(self._tile(lane, c), Role.FIXED, True) for c in sorted(TILES.solid)
            ]
            figures += [
                LineFigure(
                    tuple(self.in_lane(lane, at) for at in dict.fromkeys(trail)), Role.GUIDE
                ),
                BoxFigure(box, Role.DYNAMIC),
                arrow(box.centre, add(box.centre, self.wish, 6), Role.MOVER),
            ]
            if self.is_snagged(lane):
                way = 1 if self.wish[0] > 0 else -1
                x, y = box.right if way > 0 else box.left, box.bottom
                figures += [line((x + n, y), (x + n, y - 16), Role.WRONG) for n in (-1, 0, 1)]
                figures.append(arrow((x + 22 * way, y + 6), (x, y + 6), Role.WRONG))
        return figures

    def readouts(self) -> list[Readout]:
        lines = []
        for lane, title in enumerate(self.lanes):
            text = _("asked {wish}, moved {moved}")
            result = (_("at the wall") if self.is_walled(lane) else _("free"), Role.CLEAR)
            if self.is_snagged(lane):
                result = (_("snagged"), Role.WRONG)
            numbers = text.format(wish=pair(self.wish), moved=pair(self.moved(lane)))
            lines.append(Readout(_(title), numbers, *result))
        if self.is_snagged(0):
            why = _("out of the next tile: {0} px back beats {1} px up")
            lines.append(Readout("MTV", why.format(*map(abs, self.wish))))
        return lines
