"""Three ways to make a spring throw, tried from three heights."""

from dataclasses import dataclass

from demos import mistakes, sprites, tuning
from demos.controls import Dial, Handle
from demos.diagram import Artwork, Picture, Readout, line
from demos.experiment import EngineExperiment, only_in
from shared.physics import Body, Contact, Disc
from shared.physics.oneway import launch_speed
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import Figure, LabelFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

HEIGHT = 40  # px
SPRING = (70, 20)
RADIUS = 7
REST = SPRING[1] + 8 + RADIUS  # px: a marble's centre as it meets the spring
MASS = 2
DROPS = ((38, 0.5), (70, 0.75), (102, 1.0))  # x, and the share of the handle's height
MARBLE = sprites.Costume("demos/marble")
FIXED_IMPULSE, COMPUTED_IMPULSE, SET_SPEED = range(3)


def bounce_by_computed_impulse(body: Body, mass: float, speed: float) -> None:
    """Exactly the impulse that turns the speed it has into the speed it needs."""
    body.push((0, mass * (speed - body.velocity[1])))


def bounce_by_set_speed(body: Body, speed: float) -> None:
    """The same result, said directly. Down 100's springs do this."""
    body.velocity = (body.velocity[0], speed)


@dataclass
class Drop:
    lane: int
    start: Point
    marble: Body
    thrown: bool = False
    peak: float | None = None


class Spring(EngineExperiment):
    name = "spring"
    title = N_("A spring of exact height")
    terms = N_("impulse, launch speed")
    lesson = N_(
        "A fixed impulse first has to stop the fall, so a harder fall bounces less. Work the "
        "impulse out from the speed, or simply set the speed, and every marble bounces 40 px "
        "high."
    )
    try_this = N_("Look for an impulse that gets all three marbles right.")
    in_practice = N_(
        "For a height h, use speed = √(2gh), less half a step of gravity. Down 100's springs do."
    )
    legend = (
        (Role.GUIDE, N_("Where a marble was dropped")),
        (Role.CLEAR, N_("40 px above the spring")),
        (Role.WRONG, N_("A bounce that missed it")),
    )
    controls = (Dial("impulse", N_("Fixed impulse"), 1400, 1900, 25, 1725),)
    handles = (Handle((102, 185), Rect(102, 85, 0, 110)),)
    sources = (
        launch_speed,
        bounce_by_set_speed,
        bounce_by_computed_impulse,
        mistakes.bounce_by_fixed_impulse,
    )
    lanes = (N_("Fixed impulse"), N_("Computed impulse"), N_("Set speed"))
    wrong_lanes = (FIXED_IMPULSE,)
    costumes = {"marble": MARBLE, "spring": sprites.SPRING}  # noqa: RUF012
    ghost = MARBLE.name
    length = 64

    def set_up(self) -> None:
        self.new_space()
        self.drops: list[Drop] = []
        self._touching: set[int] = set()
        for lane in range(len(self.lanes)):
            self.fix("spring", sprites.PLATFORM_SHAPE, SPRING, lane)
            for at in self._starts(lane):
                marble = Body(self.new_id(), "marble", Disc(RADIUS), at, mass=MASS)
                marble.set_filter(only_in(lane))
                self.drops.append(Drop(lane, at, self.space.add(marble)))
        self.space.on_contact("marble", "spring", pre_solve=self._touch)

    def _starts(self, lane: int) -> list[Point]:
        height = self.points[0][1] - REST
        return [self.in_lane(lane, (x, REST + share * height)) for x, share in DROPS]

    def aim(self) -> None:
        starts = (at for lane in range(len(self.lanes)) for at in self._starts(lane))
        for drop, at in zip(self.drops, starts, strict=True):
            drop.start = drop.marble.position = at

    def _touch(self, contact: Contact) -> bool:
        self._touching.add(contact.a.id)
        return False  # Refused, so that the marble still has the speed of its fall.

    def run_experiment_tick(self) -> None:
        self.space.step(TICK)
        for drop in self.drops:
            if not drop.thrown and drop.marble.id in self._touching:
                self._throw(drop)
            elif drop.thrown and drop.peak is None and drop.marble.velocity[1] <= 0:
                # It stays at its peak, as a picture, to be compared with the others.
                drop.peak = drop.marble.position[1] - REST
                self.space.remove(drop.marble)

    def _throw(self, drop: Drop) -> None:
        marble, speed = drop.marble, launch_speed(HEIGHT, tuning.GRAVITY, TICK)
        marble.position, drop.thrown = (drop.start[0], REST), True
        if drop.lane == FIXED_IMPULSE:
            mistakes.bounce_by_fixed_impulse(marble, self.settings["impulse"])
        elif drop.lane == COMPUTED_IMPULSE:
            bounce_by_computed_impulse(marble, MASS, speed)
        else:
            bounce_by_set_speed(marble, speed)
        self.announce("hit")

    def peaks(self, lane: int) -> list[float | None]:
        return [drop.peak for drop in self.drops if drop.lane == lane]

    def pictures(self) -> list[Artwork]:
        parked = (drop.marble.position for drop in self.drops if drop.peak is not None)
        return [*super().pictures(), *(Picture(MARBLE.name, at) for at in parked)]

    def overlay(self) -> list[Figure]:
        goal = REST + HEIGHT
        figures = [*self.stage_figures(), line((0, goal), (420, goal), Role.CLEAR, dashed=True)]
        for drop in self.drops:
            x, y = drop.start
            figures += [
                line((x - RADIUS, y), (x + RADIUS, y)),
                line((x, y), (x, min(y, drop.marble.position[1] + 22)), dashed=True),
            ]
            if drop.peak is not None:
                role = Role.CLEAR if round(drop.peak) == HEIGHT else Role.WRONG
                at = (x, REST + drop.peak + (15 if round(drop.peak) >= HEIGHT else -15))
                figures.append(LabelFigure(at, f"{drop.peak:.0f}", role))
        return figures

    def readouts(self) -> list[Readout]:
        def listed(values: list[float | None]) -> str:
            return ", ".join("..." if value is None else f"{value:.1f}" for value in values) + " px"

        lines = [Readout(_("Falls"), listed([drop.start[1] - REST for drop in self.drops[:3]]))]
        for lane, title in enumerate(self.lanes):
            peaks = self.peaks(lane)
            even = all(peak is not None and round(peak) == HEIGHT for peak in peaks)
            result = (_("even"), Role.CLEAR) if even else (_("uneven"), Role.WRONG)
            lines.append(
                Readout(_(title), listed(peaks), "" if None in peaks else result[0], result[1])
            )
        return lines
