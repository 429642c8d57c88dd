"""Not only whether two rects overlap, but where and by how much."""

from operator import itemgetter

from demos.controls import Dial, Handle
from demos.diagram import Readout, line, number, span, verdict
from demos.wandering import WANDER, Wandering
from shared.rules.geometry import Point, Rect, intersection
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

FIXED = Rect(110, 50, 130, 90)


def _ruler(mover: Rect, *, upright: bool) -> list[Figure]:
    """Along one axis: the two edges that win, each in its rect's colour, and what lies between."""

    def at(along: float, across: float) -> Point:
        return (across, along) if upright else (along, across)

    level, beside, beyond = (40, 15, 8) if upright else (24, 11, 15)
    rects = [
        (Rect(r.bottom, r.left, r.height, r.width) if upright else r, role)
        for r, role in ((FIXED, Role.FIXED), (mover, Role.MOVER))
    ]
    low = max(((r.left, r.bottom, role) for r, role in rects), key=itemgetter(0))
    high = min(((r.right, r.bottom, role) for r, role in rects), key=itemgetter(0))
    size = high[0] - low[0]
    shade = Role.MEASURE if size > 0 else Role.GUIDE
    figures = span(at(low[0], level), at(high[0], level), shade)
    figures.append(LabelFigure(at(low[0] + size / 2, level - beside), number(size), shade))
    for (edge, side, role), way in zip((low, high), (-1, 1) if size > 0 else (1, -1), strict=True):
        figures += [
            line(at(edge, level), at(edge, side), role, dashed=True),
            LabelFigure(at(edge + way * beyond, level), number(edge), role),
        ]
    return figures


class Intersection(Wandering):
    name = "intersection"
    title = N_("The overlap")
    terms = N_("AABB intersection")
    lesson = N_(
        "The overlap of two rects is a rect: it runs from the larger left to the smaller right, "
        "and from the larger bottom to the smaller top. If it has no width or height, they miss."
    )
    try_this = N_("Shrink the mover and put it wholly inside. What is the overlap then?")
    in_practice = N_(
        "Its shorter side parts boxes that meet corner to corner, but not a thin one that pokes "
        "in. For that, see Pushing out."
    )
    legend = (
        (Role.MOVER, N_("The shape that you move")),
        (Role.FIXED, N_("The fixed shape")),
        (Role.HIT, N_("The overlap")),
    )
    controls = (
        Dial("width", N_("Width"), 10, 200, 10, 120, "px"),
        Dial("height", N_("Height"), 10, 120, 10, 80, "px"),
        WANDER,
    )
    handles = (Handle((245, 140), Rect(40, 30, 320, 160)),)
    large_numbers = True
    sources = (intersection,)

    @property
    def mover(self) -> Rect:
        return Rect.around(*self.points[0], self.settings["width"], self.settings["height"])

    def handle_bounds(self, index: int) -> Rect:
        return self.mover

    @property
    def overlap(self) -> Rect | None:
        return intersection(FIXED, self.mover)

    @property
    def hit(self) -> bool:
        return self.overlap is not None

    def overlay(self) -> list[Figure]:
        figures: list[Figure] = [
            BoxFigure(FIXED, Role.FIXED, filled=True),
            BoxFigure(self.mover, Role.MOVER, filled=True),
        ]
        if box := self.overlap:
            figures.append(BoxFigure(box, Role.HIT, filled=True))
        return [*figures, *_ruler(self.mover, upright=False), *_ruler(self.mover, upright=True)]

    def readouts(self) -> list[Readout]:
        def axis(label: str, lows: tuple[float, float], highs: tuple[float, float]) -> Readout:
            low, high = max(lows), min(highs)
            ends = "min({:g}, {:g}) - max({:g}, {:g})".format(*highs, *lows)
            result = _("overlap") if high > low else _("no overlap")
            role = Role.MEASURE if high > low else Role.GUIDE
            return Readout(label, f"{ends} = {high - low:g}", result, role)

        mover, box = self.mover, self.overlap
        area = f"{box.width:g} × {box.height:g} = {box.width * box.height:g} px²" if box else "-"
        return [
            axis(_("Width"), (FIXED.left, mover.left), (FIXED.right, mover.right)),
            axis(_("Height"), (FIXED.bottom, mover.bottom), (FIXED.top, mover.top)),
            verdict(_("Area"), area, self.hit),
        ]
