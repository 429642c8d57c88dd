"""A fall so fast that it skips the platform, and two remedies."""

from demos import sprites
from demos.controls import Dial, Handle
from demos.diagram import Artwork, Picture, Readout, arrow, number
from demos.experiment import Experiment, pose
from shared.physics import Body, BodyType, Contact, Space
from shared.physics.oneway import OneWay, may_land, sweep
from shared.rules.geometry import Point, Rect, intersection
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

PLATFORM = Rect(22, 66, 96, 16)
NO_REMEDY, SUB_STEPS, SWEEP = range(3)
GONE = -40  # px: out of sight


class Lane:
    """Each lane has its own space, since sub-steps apply to a whole space."""

    def __init__(self, start: Point, speed: float) -> None:
        self.space = Space()
        self.platform = Body(
            1, "platform", sprites.PLATFORM_SHAPE, PLATFORM.centre, type=BodyType.STATIC
        )
        self.hero = Body(2, "hero", sprites.HERO_SHAPE, start, velocity=(0, -speed), upright=True)
        self.space.add(self.platform)
        self.space.add(self.hero)
        self.trail: list[Point] = []
        """Every position at which the engine saw the hero."""
        self.deepest = 0.0
        self.contact: Rect | None = None
        """Where the hero first overlapped the platform, if the engine ever saw that."""
        self.space.on_contact("hero", "platform", begin=self._begin)

    def _begin(self, contact: Contact) -> bool:
        self.contact = self.contact or intersection(contact.a.rect, PLATFORM, touching=True)
        return True

    def mark(self) -> None:
        if self.hero.position[1] > GONE and self.hero.velocity[1] < -1:
            self.trail.append(self.hero.position)

    @property
    def caught(self) -> bool:
        return self.hero.velocity[1] > -1

    @property
    def through(self) -> bool:
        return self.hero.rect.top < PLATFORM.bottom

    @property
    def role(self) -> Role:
        if not self.through:
            return Role.DYNAMIC
        return Role.GOAL if self.contact else Role.WRONG


class Tunnelling(Experiment):
    name = "tunnelling"
    title = N_("Tunnelling")
    terms = N_("tunneling, sub-stepping, CCD")
    lesson = N_(
        "The engine sees snapshots. A fast hero may skip a platform, or be caught so deep that he "
        "is pushed out underneath. Sub-steps just fail at a higher speed. A sweep tests "
        "the whole drop."
    )
    try_this = N_("Raise the speed until the sub-steps fail too. Does the start height matter?")
    in_practice = N_(
        "Sub-steps multiply every cost. This sweep is Down 100's: it covers y, and tests x only "
        "where the step ends."
    )
    legend = (
        (Role.DYNAMIC, N_("Where the engine saw the feet")),
        (Role.WRONG, N_("Skipped: there was no contact")),
        (Role.GOAL, N_("A contact, pushed out underneath")),
        (Role.PATH, N_("The path that the sweep tests")),
    )
    controls = (
        Dial("speed", N_("Speed"), 500, 10_000, 500, 3500, "px/s"),
        Dial("sub_steps", N_("Sub-steps"), 2, 16, 1, 3),
    )
    handles = (Handle((70, 176), Rect(34, 110, 72, 76), size=(32, 32)),)
    sources = (sweep, may_land, OneWay.aim)
    lanes = (N_("No remedy"), N_("Sub-steps"), N_("Sweep"))
    ghost = sprites.HERO_FALLING
    length = 18
    pace = 0.15

    def set_up(self) -> None:
        self.falls = [Lane(self.points[0], self.settings["speed"]) for _lane in self.lanes]
        self.one_way = OneWay(self.falls[SWEEP].space, "hero", "platform")

    def run_experiment_tick(self) -> None:
        caught = sum(fall.caught for fall in self.falls)
        for lane, fall in enumerate(self.falls):
            steps = self.settings["sub_steps"] if lane == SUB_STEPS else 1
            for _step in range(steps):
                fall.mark()
                if lane == SWEEP:
                    self.one_way.prepare(fall.hero, [fall.platform], TICK)
                    self.one_way.step(TICK)
                else:
                    fall.space.step(TICK / steps)
                if fall.caught:
                    fall.deepest = max(fall.deepest, PLATFORM.top - fall.hero.rect.bottom)
        if sum(fall.caught for fall in self.falls) > caught:
            self.announce("hit")

    def poses(self) -> list[list[float]]:
        return [pose(fall.hero) for fall in self.falls]

    def pictures(self) -> list[Artwork]:
        pictures = super().pictures()
        for lane, fall in enumerate(self.falls):
            ghosts = fall.trail[:: 1 + len(fall.trail) // 24]
            pictures += [
                Picture(sprites.PLATFORM.name, self.in_lane(lane, PLATFORM.centre)),
                *(
                    Picture(sprites.HERO_FALLING, self.in_lane(lane, at), opacity=0.3)
                    for at in ghosts
                ),
                Picture(
                    sprites.HERO.name if fall.caught else sprites.HERO_FALLING,
                    self.in_lane(lane, (fall.hero.position[0], fall.hero.position[1] + 1)),
                ),
            ]
        return pictures

    def overlay(self) -> list[Figure]:
        figures = self.lane_figures()
        for lane, fall in enumerate(self.falls):
            role = fall.role
            if fall.through:
                words = _("pushed under") if fall.contact else _("skipped")
                figures.append(LabelFigure(self.in_lane(lane, (70, 201)), words, role))
            if fall.through and fall.contact:
                box = fall.contact.moved(lane * self.lane_width, 0)
                push = arrow(box.centre, (box.centre[0], PLATFORM.bottom - 20), role)
                figures += [BoxFigure(box, role, filled=True), push]
            figures.append(BoxFigure(fall.hero.rect.moved(lane * self.lane_width, 0), role))
            # A ruler beside the fall, with a mark for each place where the feet were seen.
            x = self.in_lane(lane, (self.points[0][0] + 24, 0))[0]
            for _x, y in fall.trail[:: 1 + len(fall.trail) // 60]:
                figures.append(LineFigure(((x, y - 16), (x + 8, y - 16)), role))
        fall = self.falls[SWEEP]
        if fall.trail:
            x, y = self.in_lane(SWEEP, fall.trail[-1])
            reach = self.settings["speed"] * TICK
            figures.append(BoxFigure(Rect(x - 12, y - 16 - reach, 24, reach), Role.PATH, True))
        return figures

    def readouts(self) -> list[Readout]:
        stride = self.settings["speed"] * TICK
        strides = (stride, stride / self.settings["sub_steps"], stride)
        lines = []
        for title, fall, step in zip(self.lanes, self.falls, strides, strict=True):
            text = _("{stride} px a step").format(stride=number(step))
            result = ("", Role.GUIDE)
            if fall.caught:
                text += _(", sank {depth} px").format(depth=number(fall.deepest))
                result = (_("landed"), Role.CLEAR)
            elif fall.through:
                text += _(", hit and pushed under") if fall.contact else _(", skipped: no contact")
                result = (_("fell through"), fall.role)
            lines.append(Readout(_(title), text, *result))
        return lines
