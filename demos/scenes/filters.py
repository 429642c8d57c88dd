"""Categories, masks and groups: which pairs the engine even looks at."""

from demos import sprites
from demos.controls import Handle, Switch
from demos.diagram import Artwork, Picture, Readout
from demos.experiment import EngineExperiment
from shared.physics import Body, Disc, Filter
from shared.rules.geometry import Rect
from shared.rules.overlay import Figure, LabelFigure, Role
from shared.text.i18n import N_, _

SHELVES = ((190, 142), (210, 96), (230, 50))
BALL_BIT, GROUND_BIT, ALL_BITS = 0b1000, 0b1_0000, 0b1111
MIDDLE = 1
SHARED_GROUP = 1


def _bits(value: int) -> str:
    return f"{value & ALL_BITS:04b}"


class Filters(EngineExperiment):
    name = "filters"
    title = N_("Collision filters")
    terms = N_("collision layers, bit masks")
    lesson = N_(
        "A category says what a shape is, and a mask what it meets. Either mask refusing is "
        "enough. A shared group never collides in pymunk; in Box2D a positive one always does."
    )
    try_this = N_("Find three ways to get the ball past shelf 2.")
    in_practice = N_("Down 100's platforms pass through its ceiling this way.")
    controls = (
        Switch("meets_1", N_("Ball meets shelf 1")),
        Switch("meets_2", N_("Ball meets shelf 2"), True),
        Switch("meets_3", N_("Ball meets shelf 3"), True),
        Switch("met", N_("Shelf 2 meets ball"), True),
        Switch("group", N_("Ball and shelf 2 in a group")),
    )
    handles = (Handle((210, 196), Rect(130, 166, 160, 42), size=(24, 24)),)
    sources = (Filter,)
    costumes = {"ball": sprites.BALL}  # noqa: RUF012
    launched = "ball"
    ghost = sprites.BALL.name
    length = 80

    def set_up(self) -> None:
        self.new_space()
        self.space.bodies[1].set_filter(Filter(category=GROUND_BIT))
        group = SHARED_GROUP * self.settings["group"]
        self.shelves = [self.fix("shelf", sprites.PLATFORM_SHAPE, at) for at in SHELVES]
        for index, shelf in enumerate(self.shelves):
            refuses = index == MIDDLE and not self.settings["met"]
            mask = ALL_BITS & ~BALL_BIT if refuses else ALL_BITS
            shelf.set_filter(Filter(1 << index, mask, group * (index == MIDDLE)))
            shelf.set_surface(friction=1, bounce=1)
        mask = sum(self.settings[f"meets_{index + 1}"] << index for index in range(len(SHELVES)))
        filter = Filter(BALL_BIT, mask | GROUND_BIT, group)
        ball = Body(self.new_id(), "ball", Disc(12), self.points[0], filter=filter, bounce=0.4)
        self.ball = self.space.add(ball)
        self.space.on_contact("ball", "shelf", begin=lambda _contact: self.knock())

    def shares_group(self, shelf: Body) -> bool:
        return shelf.filter.group == self.ball.filter.group != 0

    def is_solid(self, shelf: Body) -> bool:
        ours, theirs = self.ball.filter, shelf.filter
        both = ours.mask & theirs.category and theirs.mask & ours.category
        return bool(both) and not self.shares_group(shelf)

    def pictures(self) -> list[Artwork]:
        shelves = (
            Picture(
                sprites.PLATFORM.name, shelf.position, opacity=1 if self.is_solid(shelf) else 0.3
            )
            for shelf in self.shelves
        )
        return [*super().pictures(), *shelves]

    def overlay(self) -> list[Figure]:
        figures = self.stage_figures()
        figures += [
            LabelFigure((86, 214), _("category"), Role.MEASURE),
            LabelFigure((322, 214), _("mask"), Role.MEASURE),
            LabelFigure((382, 214), _("group"), Role.MEASURE),
        ]
        names = [_("Shelf {number}").format(number=n) for n in (1, 2, 3)]
        for name, body in zip((_("Ball"), *names), (self.ball, *self.shelves), strict=True):
            if body is self.ball:
                y, role = 194.0, Role.MOVER
            else:
                y, role = body.position[1], Role.FIXED if self.is_solid(body) else Role.GUIDE
            figures += [
                LabelFigure((30, y), name, role),
                LabelFigure((86, y), _bits(body.filter.category), role),
                LabelFigure((322, y), _bits(body.filter.mask), role),
                LabelFigure((382, y), str(body.filter.group or "-"), role),
            ]
        figures += [shelf.figure() for shelf in self.shelves if self.is_solid(shelf)]
        return [*figures, self.ball.figure(), *self.space.contact_figures()]

    def readouts(self) -> list[Readout]:
        def masked(mask: int, category: int) -> str:
            return f"{_bits(mask)} & {_bits(category)} = {_bits(mask & category)}"

        ball, lines = self.ball.filter, []
        for number, shelf in enumerate(self.shelves, 1):
            sums = (
                masked(ball.mask, shelf.filter.category),
                masked(shelf.filter.mask, ball.category),
            )
            result = (_("solid"), Role.HIT) if self.is_solid(shelf) else (_("ignored"), Role.CLEAR)
            text = _("same group: the masks do not matter") if self.shares_group(shelf) else ""
            label = _("Shelf {number}").format(number=number)
            lines.append(Readout(label, text or ",   ".join(sums), *result))
        return [Readout("", _("ball's mask & shelf,   shelf's mask & ball")), *lines]
