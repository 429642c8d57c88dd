"""The same blow, on the three types of body."""

from math import degrees

from demos import sprites, tuning
from demos.controls import Dial, Handle, Switch
from demos.diagram import Readout, number
from demos.experiment import EngineExperiment, only_in
from shared.physics import Body, BodyType, Box, Disc, Space
from shared.rules.geometry import Rect
from shared.rules.overlay import BoxFigure, Figure, LineFigure, Role
from shared.text.i18n import N_, _

TYPES = (BodyType.STATIC, BodyType.KINEMATIC, BodyType.DYNAMIC)
START = (70, 96)
BLOW = 420  # px/s
PLATFORM_MASS = 3  # balls
WALL = Box(100, 2000)  # on each side of a lane, to keep its ball in view


class BodyTypes(EngineExperiment):
    name = "body-types"
    title = N_("Three types of body")
    terms = N_("rigid body: static, kinematic, dynamic")
    lesson = N_(
        "A static body never moves. A kinematic one moves as you tell it to, and nothing can "
        "stop it. Only a dynamic one feels gravity and blows. Down 100's platforms are kinematic."
    )
    try_this = N_("Turn gravity off, and aim the ball at one end of the platforms.")
    in_practice = N_(
        "Walls are static, lifts kinematic and crates dynamic. Move a lift by its velocity, or "
        "riders sink in."
    )
    legend = (
        (Role.KINEMATIC, N_("A kinematic body")),
        (Role.DYNAMIC, N_("A dynamic body")),
        (Role.GUIDE, N_("Where it started")),
        (Role.CONTACT, N_("A contact and its normal")),
    )
    controls = (
        Switch("gravity", N_("Gravity"), True),
        Dial("rise", N_("Told to rise"), -30, 30, 10, 20, "px/s"),
    )
    handles = (Handle((100, 160), Rect(16, 122, 108, 68), size=(24, 24)),)
    sources = (Body.__init__, Space.step)
    lanes = (N_("Static"), N_("Kinematic"), N_("Dynamic"))
    costumes = {"platform": sprites.PLATFORM, "ball": sprites.BALL}  # noqa: RUF012
    launched = "ball"
    ghost = sprites.BALL.name
    length = 100

    def set_up(self) -> None:
        self.new_space(tuning.GRAVITY * self.settings["gravity"])
        self.platforms = []
        for lane, type in enumerate(TYPES):
            platform = Body(
                self.new_id(),
                "platform",
                sprites.PLATFORM_SHAPE,
                self.in_lane(lane, START),
                type=type,
                velocity=(0, self.settings["rise"] if type is BodyType.KINEMATIC else 0),
                mass=PLATFORM_MASS,
            )
            at = self.in_lane(lane, self.points[0])
            ball = Body(self.new_id(), "ball", Disc(12), at, velocity=(0, -BLOW))
            for body in (platform, ball):
                body.set_filter(only_in(lane))
                body.set_surface(friction=0.8, bounce=0.65)
                self.space.add(body)
            self.platforms.append(platform)
            for x in (-WALL.width / 2, self.lane_width + WALL.width / 2):
                self.fix("wall", WALL, (x, 0), lane).set_surface(friction=0, bounce=0.5)
        self.space.on_contact("ball", "platform", begin=lambda _contact: self.knock())

    def overlay(self) -> list[Figure]:
        figures = self.stage_figures()
        for lane, platform in enumerate(self.platforms):
            home = Rect.around(*self.in_lane(lane, START), 96, 16)
            figures += [BoxFigure(home, Role.GUIDE), platform.figure()]
            if not self.age:
                x, y = self.in_lane(lane, self.points[0])
                figures.append(LineFigure(((x, y - 14), (x, y - 38)), Role.MOVER, arrow=True))
        return figures + self.space.contact_figures()

    def readouts(self) -> list[Readout]:
        text = _("moved {moved} px, turned {angle}°")
        return [
            Readout(
                _(title),
                text.format(
                    moved=number(body.position[1] - START[1]), angle=round(degrees(body.angle))
                ),
                f"{round(body.velocity[1])} px/s",
                Role[body.type.name],
            )
            for title, body in zip(self.lanes, self.platforms, strict=True)
        ]
