"""Two segments, by the cross product."""

from demos import mistakes
from demos.controls import Handle
from demos.diagram import Readout, condition, line, pair, share, verdict
from demos.techniques.rays import Segment, crossing, on_segment, segments_meet
from demos.techniques.vectors import add, cross, perpendicular, subtract, unit
from demos.tuning import BEYOND, FIELD
from demos.wandering import MAY_WANDER, Wandering
from shared.rules.geometry import point_in_rect
from shared.rules.overlay import CircleFigure, DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _

ENDS = ((230, 190), (170, 40), (80, 150), (340, 90))


class Segments(Wandering):
    name = "segments"
    title = N_("Two segments")
    terms = N_("line intersection, cross product")
    lesson = N_(
        "A point on one segment is p + t * r, and a point on the other is q + u * s. Cross "
        "products give the t and u at which the lines meet. A hit needs both between 0 and 1."
    )
    try_this = N_("Stand one exactly upright across the other. Then make the two parallel.")
    in_practice = N_(
        "Use it for lasers, lines of sight and a bullet's path against walls. Avoid slopes: "
        "a vertical line has none."
    )
    legend = (
        (Role.MOVER, N_("r: t runs from 0 to 1 along it")),
        (Role.FIXED, N_("s: u runs from 0 to 1 along it")),
        (Role.GUIDE, N_("The endless lines")),
    )
    controls = (MAY_WANDER,)
    handles = tuple(Handle(end, FIELD.inset(20, 16)) for end in ENDS)
    sources = (segments_meet, crossing, cross, on_segment, mistakes.segments_by_slope)
    action = N_("Next end")

    @property
    def segments(self) -> tuple[Segment, Segment]:
        a, b, c, d = self.points
        return (a, b), (c, d)

    @property
    def hit(self) -> bool:
        return segments_meet(*self.segments)

    def overlay(self) -> list[Figure]:
        figures: list[Figure] = []
        roles = (Role.MOVER, Role.FIXED)
        for (start, end), role, letter in zip(self.segments, roles, "tu", strict=True):
            way = unit(subtract(end, start))
            figures.insert(0, line(add(start, way, -BEYOND), add(end, way, BEYOND), dashed=True))
            figures.append(line(start, end, role))
            for value, at in enumerate((start, end)):
                beside = add(at, perpendicular(way), 14 + 10 * abs(way[1]))
                figures += [
                    CircleFigure(at, 4, role, filled=True),
                    LabelFigure(beside, f"{letter} = {value}", role),
                ]
        if shares := crossing(*self.segments):
            start, end = self.segments[0]
            at, role = add(start, subtract(end, start), shares[0]), Role.MEASURE
            if point_in_rect(at, FIELD):
                figures += [
                    DotFigure(at, Role.HIT if self.hit else role),
                    LabelFigure(add(at, (42, 10)), pair(at), role),
                ]
        return figures

    def readouts(self) -> list[Readout]:
        a, b = self.segments
        r, s = subtract(a[1], a[0]), subtract(b[1], b[0])
        divisor = cross(r, s)
        lines = [Readout("r × s", f"{pair(r)} × {pair(s)} = {divisor}")]
        if shares := crossing(a, b):
            for letter, value in zip("tu", shares, strict=True):
                text = f"0 ≤ {round(value * divisor)} / {divisor} = {share(value)} ≤ 1"
                lines.append(condition(letter, text, 0 <= value <= 1))
            lines.append(verdict(_("Right test"), _("needs both"), self.hit))
        else:
            text = _("parallel: is an end of one on the other?")
            lines.append(verdict(_("Right test"), text, self.hit))
        slopes = (share(dy / dx) if dx else "∞" for dx, dy in (r, s))
        text = _("by slopes: {0} and {1}").format(*slopes)
        wrong = mistakes.segments_by_slope(a, b)
        return [*lines, verdict(_("Wrong test"), text, wrong, truth=self.hit)]
