"""A game's picture of its world, which play, replays, previews and screenshots all show."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from math import cos, sin
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import SCREEN, Canvas
from shared.draw.figures import draw_figures
from shared.party.seats import Seat, seat_name, seat_names
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui.shell import Shell
from shared.ui.widgets import SEAT_COLOURS, Control
from shared.world import MAX_SEATS, Event, World

if TYPE_CHECKING:
    from shared.run import Run
    from shared.ui.xray import XRay

W = TypeVar("W", bound=World)
ROTA = 4
"""Ticks in which each slow layer is drawn afresh once. They take turns, to keep frames even."""
_SHAKE_DECAY = 0.85  # a tick
_XRAY_LIGHT = 0.5
_XRAY_PANEL_WIDTH = 248  # px


class Rival(NamedTuple):
    """Someone who is not playing, and their score or time to beat."""

    name: str
    figure: str
    beaten: bool = False

    def draw(self, canvas: Canvas, row: Rect) -> None:
        colour = palette.MINT if self.beaten else palette.PINK
        canvas.text(self.figure, row, colour, align="right", shorten=True)
        room = Rect(row.left, row.bottom, row.width - typeset.width(self.figure) - 8, row.height)
        label = f"✓ {self.name}" if self.beaten else _("Beat {name}").format(name=self.name)
        fits = typeset.width(label) <= room.width
        canvas.text(label if fits else self.name, room, colour, shorten=True)


@dataclass(frozen=True)
class Hud:
    """What the side panels show that the world does not know."""

    seats: Sequence[Seat] = ()
    """Empty where nobody is known to play, as in a screenshot."""
    best: int | None = None
    """The best score in the records, at this difficulty."""
    controls: Sequence[Control] = ()
    """Lines for `widgets.controls`, which needs 220 px across."""
    badge: str = ""
    """A word on what kind of run this is, such as practice or a replay."""
    colours: Sequence[int] = range(MAX_SEATS)
    """The same as `FieldView.colours`."""
    rival: Rival | None = None
    """The sender of the challenge that is being played."""
    version: Hashable = None
    """If it is given, the panels are drawn afresh only in their turn, or when it changes."""

    @property
    def bots(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is not None]

    def name_of(self, seat: int) -> str:
        return self._names[seat] if seat < len(self.seats) else seat_name(Seat(), seat)

    @cached_property
    def _names(self) -> list[str]:
        return seat_names(self.seats)


class FieldView(ABC, Generic[W]):
    size: tuple[int, int]
    """The field's size, in field pixels."""
    zoom: int
    fateful: ClassVar[frozenset[str]] = frozenset()
    """Types of event that network play holds back until their tick is confirmed: deaths, wins."""
    once_per_id: ClassVar[frozenset[str]] = frozenset()
    """Types of event that happen to each `id` only once, whoever a rollback says it was."""

    def __init__(self, shell: Shell, world: W) -> None:
        self.shell, self.world = shell, world
        self.silent = False
        """Previews and fast replays make no sound."""
        self.run: Run | None = None
        """The run being played, if this is live play."""
        self.people: Sequence[int] = ()
        """The seats that are played at this machine, in the order of their devices."""
        self.colours: Sequence[int] = shell.devices.party.colours
        """For each seat, its number in `SEAT_COLOURS`. Someone who left the party leaves a gap."""
        self.best: int | None = None
        """The score to beat, if this is live play."""
        self.unconfirmed: Sequence[Event] = ()
        """Fateful events that the world has had on a guess. Draw as if they were yet to come."""
        self.close_up: Point | None = None
        """A spot, in field pixels, around which the field is drawn twice as large."""
        self.age = 0
        """Ticks of effects. Unlike the world's tick, it runs on after the end."""
        self._shake = 0.0

    @property
    def box(self) -> Rect:
        return Rect.around(*SCREEN.centre, self.size[0] * self.zoom, self.size[1] * self.zoom)

    def show(self, world: W) -> None:
        """The world is another, or has jumped: a seek, a rewind or a new stage."""
        self.world = world

    def rebind(self, world: W) -> None:
        """Shows a world after a rollback: effects play on, and bodies glide into place."""
        self.show(world)

    def after_tick(self) -> None:
        """The world has stepped."""
        self.follow()
        self.play_events(self.world.events)

    def follow(self) -> None:
        """Captures the world's bodies, and whatever else shows its state, such as engine noise."""

    def play_events(self, events: Sequence[Event]) -> None:
        """Turns them into sound and effects. They may be some ticks old, and their bodies gone."""

    def animate(self) -> None:
        """One tick of effects. It follows `after_tick`, and goes on after the world has ended."""
        self.age += 1
        self._shake = self._shake * _SHAKE_DECAY if self._shake > 0.5 else 0

    @abstractmethod
    def draw_field(self, canvas: Canvas, blend: float) -> None:
        """Draws in field pixels: the canvas is already zoomed and clipped."""

    def draw_border(self, canvas: Canvas) -> None:
        """Draws what lies just outside `box` and moves with the field, in screen pixels."""

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        """Draws everything outside `box`, in screen pixels. The default lists the seats' scores."""
        for seat, result in enumerate(self.world.seat_results()):
            left = self.box.right if seat % 2 else 0
            card = Rect(left, self.box.top - 110 * (1 + seat // 2), self.box.left, 110).inset(8)
            colour = SEAT_COLOURS[self.colours[seat]][0]
            canvas.text(hud.name_of(seat), card, colour, align="centre", valign="top", shorten=True)
            canvas.text(f"{result.score:,}", card, size=4, align="centre")
        if hud.rival:
            hud.rival.draw(canvas, Rect(0, self.box.bottom, self.box.left, 44).inset(8))

    @property
    def control_lines(self) -> int:
        """How many of `Hud.controls` its panel has room for."""
        return 6

    @property
    def finished(self) -> bool:
        """Whether what follows the world's last tick, such as an ending, is over."""
        return True

    def caption(self) -> tuple[str, str] | None:
        """As `Layer.caption`."""
        return None

    def seat_x(self, seat: int) -> float | None:
        """Where that player is across the field, if the game can be steered by mouse."""
        return None

    def sound(self, name: str, volume: float = 1.0, pitch: float = 1.0) -> None:
        if not self.silent:
            self.shell.audio.play(name, volume, pitch)

    def jolt(self, pixels: float, seat: int | None = None) -> None:
        """A shake of so many screen pixels, and a rumble for one seat's pad or for all."""
        if self.shell.settings.shake and not self.silent:
            self._shake = max(self._shake, pixels)
        for place, person in enumerate(self.people):
            if seat in (None, person):
                self.shell.devices.rumble(place, len(self.people), min(1, pixels / 10), pixels / 30)

    def draw(self, canvas: Canvas, blend: float, hud: Hud, xray: XRay | None = None) -> None:
        box, zoom, dx, dy = self.box, self.zoom, 0, 0
        canvas.field = box
        canvas.rect(SCREEN, palette.NIGHT)
        canvas.mark("hud", SCREEN)
        with canvas.unmarked():
            self.draw_border(canvas)
            in_turns = hud.version is not None and self.age  # A mod's view may never age.
            version = (self, hud.version, self.age // ROTA) if in_turns else None
            canvas.kept(version, lambda: self.draw_hud(canvas, replace(hud, colours=self.colours)))
        if self.close_up:
            zoom *= 2
            dx = round(min(0, max(-box.width, box.width / 2 - self.close_up[0] * zoom)))
            dy = round(min(0, max(-box.height, box.height / 2 - self.close_up[1] * zoom)))
        shakes = self._shake and not self.close_up
        with (
            canvas.zoomed((box.left + dx, box.bottom + dy), zoom, clip=box),
            canvas.shaken(*self._shaken()) if shakes else nullcontext(),
        ):
            if not (xray and xray.on):
                self.draw_field(canvas, blend)
                return
            light, figures = canvas.light, self.world.overlay()
            canvas.set_light(light * _XRAY_LIGHT)
            # The figures are of this very tick, so the sprites must be too.
            self.draw_field(canvas, 1.0)
            canvas.set_light(light)
            draw_figures(canvas, figures)
        canvas.rect(Rect(box.right + 4, 0, SCREEN.width, SCREEN.height), palette.NIGHT)
        width = max(_XRAY_PANEL_WIDTH, SCREEN.width - box.right - 32)
        panel = Rect.around((box.right + SCREEN.width) / 2, box.centre[1], width, box.height)
        xray.draw_panel(canvas, panel, figures, self.world.tick)

    def _shaken(self) -> tuple[int, int]:
        phase = 40 * self._shake**0.5
        return round(self._shake * sin(phase)), round(self._shake * cos(1.7 * phase))
