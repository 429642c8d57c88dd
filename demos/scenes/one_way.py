"""Three rules for a platform that is solid only from above."""

from collections.abc import Callable
from itertools import pairwise

from demos import mistakes, sprites, tuning
from demos.controls import Choice, Handle
from demos.diagram import Readout, arrow, line, number
from demos.experiment import FLOOR, EngineExperiment
from demos.techniques.vectors import add, perpendicular, unit
from shared.physics import Contact
from shared.physics.oneway import FORGIVENESS, Edge, OneWay, launch_speed, may_land, sweep
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import Figure, LineFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

PLATFORM = Rect(40, 88, 96, 16)
HALF_WIDTH, HALF_HEIGHT = sprites.HERO_SHAPE.width / 2, sprites.HERO_SHAPE.height / 2
STOP = 96  # px: a hero stops walking here, to stay in his lane

# Where each entry starts, and how fast. The two jumps peak with the feet 3 px short of the top.
ENTRIES = (
    ((88, 140), (0.0, 0.0)),
    ((88, 37), (0.0, launch_speed(80, tuning.GRAVITY, TICK))),
    ((14, 105), (180.0, launch_speed(12, tuning.GRAVITY, TICK))),
)
ABOVE, BELOW, SIDE = range(3)
BY_NORMAL, BY_MARGIN, OURS = range(3)
KINDS = ("by normal", "by margin", "ours")


class OneWayRules(EngineExperiment):
    name = "one-way"
    title = N_("One-way platforms")
    terms = N_("jump-through platform, pre-solve")
    lesson = N_(
        "A hero should land only if he comes down from above. Two WRONG rules judge the contact "
        "itself, and hoist him up from a near miss. Ours asks where his feet were before the step."
    )
    try_this = N_("Lower the jump 1 px at a time. Then drop from high above.")
    in_practice = N_("Decide before the step, and tell the engine which one contact to accept.")
    legend = (
        (Role.DYNAMIC, N_("What the engine sees")),
        (Role.MEASURE, N_("The highest the feet would get")),
        (Role.REFUSED, N_("A refused contact")),
        (Role.CONTACT, N_("A contact and its normal")),
    )
    controls = (Choice("entry", N_("Entry"), (N_("Above"), N_("Below"), N_("Side")), BELOW),)
    handles = (Handle(ENTRIES[BELOW][0], Rect(14, 30, 110, 156), size=(32, 32)),)
    sources = (may_land, sweep, mistakes.one_way_by_normal, mistakes.one_way_by_margin)
    lanes = (N_("Contact normal"), N_("Feet within 4 px"), N_("Ours"))
    wrong_lanes = (BY_NORMAL, BY_MARGIN)
    costumes = {"hero": sprites.HERO, **dict.fromkeys(KINDS, sprites.PLATFORM)}  # noqa: RUF012
    ghost = sprites.HERO.name
    length = 70

    def changed(self, key: str | None) -> None:
        if key:
            self.points[0] = ENTRIES[self.settings["entry"]][0]
        super().changed(key)

    def set_up(self) -> None:
        self.new_space()
        self.platforms = [
            self.fix(kind, sprites.PLATFORM_SHAPE, PLATFORM.centre, lane)
            for lane, kind in enumerate(KINDS)
        ]
        velocity = ENTRIES[self.settings["entry"]][1]
        self.heroes = [self.add_hero(lane, velocity) for lane in range(len(KINDS))]
        self.one_way = OneWay(self.space, "hero", KINDS[OURS])
        self._use(BY_NORMAL, mistakes.one_way_by_normal)
        self._use(BY_MARGIN, mistakes.one_way_by_margin)
        self.accepted = [False] * len(KINDS)
        # What each rule looked at: when it accepted, or else when it came nearest to.
        self.evidence: list[float | None] = [None] * len(KINDS)
        self.flight = self._free_flight()

    def aim(self) -> None:
        super().aim()
        self.flight = self._free_flight()

    def _use(self, lane: int, rule: Callable[[Contact], bool]) -> None:
        def judge(contact: Contact) -> bool:
            depth = contact.b.rect.top - contact.a.rect.bottom
            self._note(lane, contact.normal[1] if lane == BY_NORMAL else depth, rule(contact))
            return rule(contact)

        self.space.on_contact("hero", KINDS[lane], pre_solve=judge)

    def _note(self, lane: int, value: float, accepted: bool) -> None:
        if not self.accepted[lane]:
            before = self.evidence[lane]
            self.evidence[lane] = value if accepted or before is None else min(value, before)
            self.accepted[lane] = accepted and self.knock()

    def run_experiment_tick(self) -> None:
        for lane, hero in enumerate(self.heroes):
            if hero.position[0] - lane * self.lane_width >= STOP:
                hero.velocity = (0, hero.velocity[1])
        hero = self.heroes[OURS]
        depth = PLATFORM.top - Edge.feet_of(hero, TICK).y
        self.one_way.prepare(hero, [self.platforms[OURS]], TICK)
        self.one_way.step(TICK)
        if self.one_way.standing or self.one_way.refused:
            self._note(OURS, depth, bool(self.one_way.standing))

    def _free_flight(self) -> list[Point]:
        """The path of the feet if there were no platform."""
        start, (vx, vy) = self.points[0], ENTRIES[self.settings["entry"]][1]
        path: list[Point] = [(start[0], start[1] - HALF_HEIGHT)]
        while path[-1][1] > FLOOR:
            x, y = path[-1]
            path.append((x + vx * TICK * (x < STOP), max(FLOOR, y + vy * TICK)))
            vy -= tuning.GRAVITY * TICK
        return path

    @property
    def should_land(self) -> bool:
        """Whether that path comes down through the top."""
        return any(
            y < before and PLATFORM.top - FORGIVENESS <= before and y <= PLATFORM.top
            for (_x, before), (x, y) in pairwise(self.flight)
            if PLATFORM.left - HALF_WIDTH < x < PLATFORM.right + HALF_WIDTH
        )

    def is_on_top(self, lane: int) -> bool:
        return self.accepted[lane] and self.heroes[lane].position[1] > PLATFORM.top

    def overlay(self) -> list[Figure]:
        figures = self.stage_figures()
        velocity = ENTRIES[self.settings["entry"]][1]
        heading = unit(velocity) if any(velocity) else (0, -1)  # the way that he sets out
        for lane, hero in enumerate(self.heroes):
            path = tuple(self.in_lane(lane, point) for point in self.flight)
            tail = add(self.in_lane(lane, self.points[0]), perpendicular(heading), 26)
            x, y = max(path, key=lambda point: point[1])
            figures += [
                LineFigure(path, Role.GUIDE),
                arrow(tail, add(tail, heading, 24), Role.MEASURE),
                line((x - 20, y), (x + 20, y), Role.MEASURE, dashed=True),
                hero.figure(),
            ]
        return [*figures, *self.space.contact_figures(), *self.one_way.figures()]

    def readouts(self) -> list[Readout]:
        tests = (
            _("normal's y is {value}; needs > 0.5"),
            _("feet are {value} px under; 4 allowed"),
            _("feet were {value} px under; 0.5 allowed"),
        )
        lines = []
        for lane, (title, value) in enumerate(zip(self.lanes, self.evidence, strict=True)):
            if value and lane == BY_NORMAL:
                value = -value  # as its arrow is drawn: the way that the hero is pushed
            text = _("no contact yet") if value is None else tests[lane].format(value=number(value))
            lines.append(Readout(_(title), text, *self._outcome(lane)))
        peak = max(y for _x, y in self.flight) - PLATFORM.top
        text = _("feet peak {height:+.1f} px from the top").format(height=peak)
        due = _("must land") if self.should_land else _("must pass")
        return [*lines, Readout(_("Free flight"), text, due)]

    def _outcome(self, lane: int) -> tuple[str, Role]:
        if self.is_on_top(lane):
            return (_("landed"), Role.CLEAR) if self.should_land else (_("hoisted"), Role.WRONG)
        if self.age and self.heroes[lane].rect.bottom < FLOOR + 1:
            return (
                (_("fell through"), Role.WRONG) if self.should_land else (_("passed"), Role.CLEAR)
            )
        return ("", Role.GUIDE)
