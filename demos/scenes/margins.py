"""Two pictures whose boxes collide long before anything that can be seen."""

from functools import cache
from math import hypot

from demos import methods
from demos.controls import Choice, Handle
from demos.diagram import (
    Artwork,
    Banner,
    Cells,
    Picture,
    Readout,
    line,
    number,
    verdict,
    widest_gap,
)
from demos.methods import Cutout, Method, cutout
from demos.scene import Scene, Source
from shared.plain import Plain
from shared.rules.geometry import Pixel, Rect, mask_intersection, masks_overlap
from shared.rules.overlay import DotFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK_RATE, Status

FIELD = Rect(0, 0, 480, 280)
SIZE = 100  # px, margins included
RADIUS = 20  # px
START, FIXED = (100, 170), (380, 170)
SPEED = 38  # px/s
METHODS = (methods.PICTURE_BOX, methods.TIGHT_BOX, methods.CIRCLE, methods.PIXEL_MASK)


def _pair() -> tuple[Cutout, Cutout]:
    return cutout("demos/bell", 2, RADIUS), cutout("demos/star", 2, RADIUS)


@cache
def first_hit(method: Method) -> int:
    """The x at which the slide first makes this method say yes."""
    return next(x for x in range(START[0], FIXED[0]) if method.test(*_pair(), (x - FIXED[0], 0)))


def _corner(centre: Pixel) -> Pixel:
    return (centre[0] - SIZE // 2, centre[1] - SIZE // 2)


class Margins(Scene):
    name = "margins"
    title = N_("Invisible margins")
    terms = N_("hitbox, pixel-perfect")
    lesson = N_(
        "A picture is a rect, even where it is clear. Test those rects and the bell rings while "
        "the star is still far off. A tight box is early, a small circle late, a pixel mask exact."
    )
    try_this = N_("Pause at 5 s. Then pick each method in turn and find where it rings.")
    in_practice = N_(
        "Never take a hit box from a picture's size. If in doubt, make it a little too small."
    )
    legend = (
        (Role.HIT, N_("The chosen method rings")),
        (Role.GUIDE, N_("The other methods")),
        (Role.WRONG, N_("Disagrees with the pixels")),
    )
    controls = (Choice("method", N_("Method"), tuple(method.label for method in METHODS)),)
    field = FIELD
    handles = (Handle(START, Rect(50, 60, 420, 170), size=(SIZE, SIZE)),)
    large_numbers = True
    sources = (*(method.test for method in METHODS), masks_overlap)

    @property
    def chosen_source(self) -> Source:
        return METHODS[self.settings["method"]].test

    @property
    def offset(self) -> Pixel:
        x, y = self.points[0]
        return (x - FIXED[0], y - FIXED[1])

    def says(self, method: Method) -> bool:
        return method.test(*_pair(), self.offset)

    @property
    def hit(self) -> bool:
        return self.says(METHODS[self.settings["method"]])

    @property
    def label(self) -> str:
        return N_("bong!!!!") if self.hit else N_("none")

    def run_tick(self) -> None:
        x, y = self.points[0]
        x += SPEED * self.tick // TICK_RATE - SPEED * (self.tick - 1) // TICK_RATE
        self.move((x, y))
        if all(self.says(method) for method in METHODS) or x >= FIXED[0]:
            self.status = Status.DONE

    def report(self) -> Plain:
        x, y = self.points[0]
        verdicts = {method.test.__name__: self.says(method) for method in METHODS}
        return {**super().report(), "mover": {"x": x, "y": y}, "label": self.label, **verdicts}

    def pictures(self) -> list[Artwork]:
        bell, star = _pair()
        shared = mask_intersection(bell.mask, star.mask, self.offset)
        return [
            Picture(bell.name, FIXED, bell.scale),
            Picture(star.name, self.points[0], star.scale),
            Cells(shared, _corner(FIXED), Role.HIT),
            Banner(_(self.label), (FIXED[0], 248), Role.HIT if self.hit else Role.CLEAR),
        ]

    def overlay(self) -> list[Figure]:
        (bell, star), (x, y) = _pair(), self.points[0]
        chosen = METHODS[self.settings["method"]]
        figures: list[Figure] = []
        for method in sorted(METHODS, key=lambda method: method is chosen):
            fixed, mover = (Role.HIT, Role.HIT) if self.hit else (Role.FIXED, Role.MOVER)
            if method is not chosen:
                fixed = mover = Role.GUIDE
            figures += method.outline(bell, _corner(FIXED), fixed)
            figures += method.outline(star, _corner((x, y)), mover)
        for row, method in enumerate(METHODS):
            at, level = first_hit(method), 88 - 20 * row
            role = Role.HIT if x >= at else Role.GUIDE
            figures += [
                LabelFigure((44, level), _(method.label), Role.FIXED),
                line((START[0], level), (at, level)),
                line((at, level), (FIXED[0], level), role),
                DotFigure((at, level), role),
                LabelFigure((424, level), f"x = {at}", role),
            ]
        clock = f"{self.tick / TICK_RATE:.1f} s     x = {x}"
        return [
            *figures,
            line((x, 18), (x, min(100, y)), Role.MOVER, dashed=True),
            LabelFigure((60, 248), clock, Role.MEASURE),
        ]

    def readouts(self) -> list[Readout]:
        (bell, star), offset = _pair(), self.offset
        shared = sum(r.bit_count() for r in mask_intersection(bell.mask, star.mask, offset).rows)
        gap = _("gap {gap} < 0")
        numbers = (
            gap.format(gap=number(widest_gap(bell.box, star.box.moved(*offset)))),
            gap.format(gap=number(widest_gap(bell.tight, star.tight.moved(*offset)))),
            _("distance {distance} ≤ 20 + 20").format(distance=number(hypot(*offset))),
            _("shared pixels {count} > 0").format(count=shared),
        )
        return [
            verdict(_(method.label), text, self.says(method), truth=shared > 0)
            for method, text in zip(METHODS, numbers, strict=True)
        ]
