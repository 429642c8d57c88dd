"""A scene: a plain object that the view, `bumpcade sim` and the tests all run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist
from pathlib import Path
from typing import Annotated, Any, ClassVar

import msgspec

from demos import tuning
from demos.controls import Button, Control, Handle
from demos.diagram import Artwork, Readout
from shared.commands import Command
from shared.plain import BadDataError, Plain, from_plain, to_plain
from shared.rules.geometry import Pixel, Point, Rect, point_in_rect
from shared.rules.overlay import Role
from shared.rules.schema import Schema
from shared.world import TICK, Event, Options, SeatResult, Status, World

Count = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
Source = Callable[..., Any]
Drag = Callable[[Point], Point]
"""Maps the mouse's position to the position of the handle that it holds."""

SCHEMA = Schema("schema")


@dataclass
class SceneState:
    options: Options
    tick: Count
    status: Status
    settings: dict[str, int]
    points: list[Pixel]
    active: Count
    steered: Count
    firing: bool
    own: Plain

    @classmethod
    def read(cls, state: Plain) -> "SceneState":
        """Validates untrusted data. A state with no version is of the first layout."""
        named = {SCHEMA.key: 1} | state if isinstance(state, dict) else state
        return from_plain(SCHEMA.upgraded(named), cls)


class Scene(World):
    name: ClassVar[str]
    title: ClassVar[str]
    terms: ClassVar[str] = ""
    """What the field calls this, for a student to search for."""
    lesson: ClassVar[str] = ""
    try_this: ClassVar[str] = ""
    in_practice: ClassVar[str] = ""
    legend: ClassVar[tuple[tuple[Role, str], ...]] = ()
    controls: ClassVar[tuple[Control, ...]] = ()
    handles: ClassVar[tuple[Handle, ...]]
    sources: ClassVar[tuple[Source, ...]] = ()
    """The functions that decide what this scene shows."""
    field = tuning.FIELD
    """The area that the view must show."""
    y_down: ClassVar[bool] = False
    top_pace: ClassVar[int] = tuning.TOP_PACE
    large_numbers: ClassVar[bool] = False
    runs_while_handled: ClassVar[bool] = False
    action: ClassVar[str] = ""
    """What fire does, if anything."""
    file: ClassVar[Path | None] = None
    """The file that defines the scene, if it is the user's own."""

    def __init__(self, options: Options) -> None:
        self.options, self.tick, self.status = options, 0, Status.PLAYING
        self.events = []
        self.settings = {c.key: int(c.default) for c in self.controls if not isinstance(c, Button)}
        self.points = [handle.start for handle in self.handles]
        self.active = 0
        """The handle that directions move."""
        self._steered = 0  # ticks that a direction has been held
        self._firing = False

    # Running

    def step(self, commands: Sequence[Command]) -> None:
        self.events = []
        self.steer(commands[0])
        self.advance()
        self.stamp_events()

    def advance(self) -> None:
        """Runs one tick. Input is handled in `steer`, so that it works while paused."""
        if self.status is Status.PLAYING:
            self.tick += 1
            self.run_tick()

    def run_tick(self) -> None:
        """Advances whatever moves without input."""

    @property
    def moving(self) -> bool:
        """Whether a tick could change anything."""
        return self.status is Status.PLAYING

    @property
    def tick_seconds(self) -> float:
        """How long the view shows this tick for."""
        return TICK

    # Handling

    def steer(self, command: Command) -> None:
        """A tap is 1 px, and a held direction gathers speed."""
        if command.heading:
            pace = min(self.top_pace, tuning.steering_pace(self._steered))
            x, y = self.points[self.active]
            up = -1 if self.y_down else 1
            if pace:
                self.move((x + command.x * pace, y + command.y * pace * up))
        self._steered = self._steered + 1 if command.heading else 0
        if command.fire != self._firing:
            self._firing = command.fire
            self.fire(command.fire)

    def fire(self, down: bool) -> None:
        if down:
            self.active = (self.active + 1) % len(self.handles)

    def grab(self, point: Point) -> Drag:
        """Picks the handle nearest the mouse."""
        bounds = [self.handle_bounds(index) for index in range(len(self.handles))]
        self.active = min(range(len(bounds)), key=lambda i: dist(point, bounds[i].centre))
        x, y = self.points[self.active]
        held = point if point_in_rect(point, bounds[self.active]) else bounds[self.active].centre
        return lambda mouse: (mouse[0] + x - held[0], mouse[1] + y - held[1])

    def let_go(self) -> None:
        """Called when the mouse button is released."""

    def move(self, to: Point) -> None:
        """Puts the active handle as near to `to` as it can go."""
        self.points[self.active] = self.handles[self.active].clamped(to)
        self.changed(None)

    def set(self, key: str, value: int) -> None:
        if not self._allows(key, value):
            raise ValueError(f"the scene {self.name} has no setting {key} = {value}")
        self.settings[key] = int(value)
        self.changed(key)

    def press(self, key: str) -> None:
        """Called when one of the scene's buttons is pressed."""

    def changed(self, key: str | None) -> None:
        """Called after a setting changes or, with None, after a handle moves."""

    def _allows(self, key: str, value: int) -> bool:
        settings = (c for c in self.controls if not isinstance(c, Button))
        return any(setting.key == key and value in setting.values for setting in settings)

    # Showing. None of this changes the state.

    @property
    def hit(self) -> bool:
        """The scene's main verdict."""
        return False

    @property
    def chosen_source(self) -> Source:
        """The function in `sources` that the current settings run."""
        return self.sources[0]

    def handle_bounds(self, index: int) -> Rect:
        return self.handles[index].bounds(self.points[index])

    def pictures(self) -> list[Artwork]:
        """Returns the artwork that is drawn under the overlay."""
        return []

    def readouts(self) -> list[Readout]:
        return []

    # Plain data

    def seat_results(self) -> list[SeatResult]:
        return []

    def report(self) -> Plain:
        return {"scene": self.name}

    def snapshot(self) -> Plain:
        handling = (self.settings, self.points, self.active, self._steered, self._firing)
        state = SceneState(self.options, self.tick, self.status, *handling, self.own_state())
        return to_plain(state) | ({SCHEMA.key: SCHEMA.version} if SCHEMA.upgrades else {})

    def save(self) -> Plain:
        return self.snapshot()

    def load(self, saved: Plain) -> None:
        state = SceneState.read(saved)
        self.options = state.options
        self.resume(state)

    def __reduce__(self) -> tuple[Any, ...]:
        """Copies and pickles go by way of plain data, since the engine's callbacks cannot."""
        return type(self), (self.options,), (self.snapshot(), self.events)

    def __setstate__(self, state: tuple[Plain, list[Event]]) -> None:
        self.load(state[0])
        self.events = state[1]

    def resume(self, state: SceneState) -> None:
        """Validates a stored state, which is untrusted, and loads it."""
        if state.settings.keys() != self.settings.keys() or not all(
            self._allows(key, value) for key, value in state.settings.items()
        ):
            raise BadDataError(f"these are not the settings of the scene {self.name}")
        if not state.active < len(state.points) == len(self.handles) or any(
            handle.clamped(at) != at for handle, at in zip(self.handles, state.points, strict=True)
        ):
            raise BadDataError(f"these are not the shapes of the scene {self.name}")
        self.settings, self.points, self.active = state.settings, state.points, state.active
        self.tick, self.status = state.tick, state.status
        self._steered, self._firing = state.steered, state.firing
        self.resume_own(state.own)
        self.events = []

    def own_state(self) -> Plain:
        """Any state beyond the settings and handles."""
        return {}

    def resume_own(self, own: Plain) -> None:
        """Loads what `own_state` returned. The settings and handles are already loaded."""

    def announce(self, what: str) -> None:
        self.events.append(Event(what))
