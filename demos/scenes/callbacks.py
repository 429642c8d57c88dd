"""When each of the engine's four callbacks runs, and why `begin` is no place for a landing."""

from functools import partial

from demos import sprites, tuning
from demos.controls import Choice, Handle
from demos.diagram import Readout, line
from demos.experiment import EngineExperiment
from shared.physics import Contact, Space
from shared.physics.oneway import OneWay, launch_speed
from shared.rules.geometry import Point, Rect
from shared.rules.overlay import BoxFigure, Figure, LabelFigure, Role
from shared.text.i18n import N_, _
from shared.world import TICK

PHASES = ("begin", "pre_solve", "post_solve", "separate")
PHASE_ROLES = (Role.CLEAR, Role.FIXED, Role.CONTACT, Role.REFUSED)
KINDS = ("eager spring", "patient spring")
EAGER, PATIENT = range(2)
SIDE, ABOVE = range(2)
ENTRIES = (((80, 124), (180.0, 100.0)), ((172, 176), (0.0, 0.0)))

SPRING = (178, 112)
FLOOR = 62  # px; the strips are drawn on the ground
STOP = 172  # px: a hero stops walking here, to stay in his lane
THROW = launch_speed(40, tuning.GRAVITY, TICK)
CELL, ROW = 3, 13  # px for a tick and for a phase, on a strip


class Callbacks(EngineExperiment):
    name = "callbacks"
    title = N_("Contact callbacks")
    terms = N_("contact listener, collision handler")
    lesson = N_(
        "begin runs once as shapes meet, from any side. pre_solve runs every tick and may refuse; "
        "post_solve follows only if it did not. A spring fired from begin goes off from the side."
    )
    try_this = N_("Pause, and step through the strip. Then come from above and compare.")
    in_practice = N_(
        "In a callback, only accept, refuse and take notes. Act on the notes after the step."
    )
    legend = (
        (Role.DYNAMIC, N_("What the engine sees")),
        (Role.REFUSED, N_("A refused contact")),
        (Role.CONTACT, N_("A contact and its normal")),
    )
    controls = (Choice("entry", N_("Entry"), (N_("Side"), N_("Above"))),)
    handles = (Handle(ENTRIES[SIDE][0], Rect(76, 80, 146, 108), size=(32, 32)),)
    sources = (Space.on_contact, OneWay.aim, OneWay.step)
    lanes = (N_("Fired from begin"), N_("Fired on landing"))
    wrong_lanes = (EAGER,)
    margin = 62
    costumes = {"hero": sprites.HERO, **dict.fromkeys(KINDS, sprites.SPRING)}  # noqa: RUF012
    ghost = sprites.HERO.name
    length = 56
    pace = 2 * TICK

    def changed(self, key: str | None) -> None:
        if key:
            self.points[0] = ENTRIES[self.settings["entry"]][0]
        super().changed(key)

    def set_up(self) -> None:
        self.new_space(floor=FLOOR)
        self.one_way = OneWay(self.space, "hero", *KINDS)
        self.springs, self.heroes = [], []
        self.calls: list[dict[str, list[int]]] = [{phase: [] for phase in PHASES} for _k in KINDS]
        """For each lane and phase, the ticks on which it ran."""
        self.throws: list[list[int]] = [[] for _kind in KINDS]
        self.misfired = False
        for lane, kind in enumerate(KINDS):
            self.springs.append(self.fix(kind, sprites.PLATFORM_SHAPE, SPRING, lane))
            self.heroes.append(self.add_hero(lane, ENTRIES[self.settings["entry"]][1]))
            self.space.on_contact(
                "hero",
                kind,
                begin=partial(self._begin, lane),
                post_solve=partial(self._record, lane, "post_solve"),
                separate=partial(self._record, lane, "separate"),
            )

    def _record(self, lane: int, phase: str, _contact: Contact | None = None) -> None:
        self.calls[lane][phase].append(self.age)

    def _begin(self, lane: int, _contact: Contact) -> bool:
        self._record(lane, "begin")
        return True

    def run_experiment_tick(self) -> None:
        for lane, (hero, spring) in enumerate(zip(self.heroes, self.springs, strict=True)):
            if hero.position[0] - lane * self.lane_width >= STOP:
                hero.velocity = (0, hero.velocity[1])
            self.one_way.prepare(hero, [spring], TICK)
        self.one_way.step(TICK)
        for lane, hero in enumerate(self.heroes):
            landed = hero.id in self.one_way.standing
            # `OneWay` owns pre_solve, and leaves one of these two marks each time it runs.
            if landed or (hero, self.springs[lane]) in self.one_way.refused:
                self._record(lane, "pre_solve")
            if self.age in self.calls[lane]["begin"] if lane == EAGER else landed:
                hero.velocity = (hero.velocity[0], THROW)
                self.throws[lane].append(self.age)
                self.misfired |= not landed
                self.announce("hit")

    def _cell(self, lane: int, tick: int, row: int) -> Point:
        return self.in_lane(lane, (self.margin + 4 + CELL * tick, FLOOR - 11 - ROW * row))

    def overlay(self) -> list[Figure]:
        figures = [*self.stage_figures(), *(hero.figure() for hero in self.heroes)]
        for row, (phase, role) in enumerate(zip(PHASES, PHASE_ROLES, strict=True)):
            figures.append(LabelFigure((self.margin / 2, self._cell(0, 0, row)[1]), phase, role))
            for lane, calls in enumerate(self.calls):
                figures.append(line(self._cell(lane, 0, row), self._cell(lane, self.length, row)))
                cells = (self._cell(lane, tick, row) for tick in calls[phase])
                figures += [BoxFigure(Rect.around(*at, 2, 9), role) for at in cells]
        for lane in range(len(KINDS)):
            x = self._cell(lane, self.age, 0)[0]
            figures.append(line((x, 2), (x, FLOOR - 2), Role.MEASURE, dashed=True))
        return [*figures, *self.space.contact_figures(), *self.one_way.figures()]

    def readouts(self) -> list[Readout]:
        lines = []
        for lane, (title, calls) in enumerate(zip(self.lanes, self.calls, strict=True)):
            counts = "begin {}, pre {}, post {}, separate {}".format(*map(len, calls.values()))
            if lane == EAGER and self.misfired:
                result = (_("misfired"), Role.WRONG)
            else:
                result = (_("fired") if self.throws[lane] else _("quiet"), Role.CLEAR)
            lines.append(Readout(_(title), counts, *result))
        now = [phase for phase in PHASES if any(self.age in calls[phase] for calls in self.calls)]
        return [*lines, Readout(_("Tick {tick}").format(tick=self.age), ", ".join(now) or "-")]
