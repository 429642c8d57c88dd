"""Down 100 on screen: the shaft, and a picture and a sound for all that happens in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from down100.rules import tuning
from down100.rules.heroes import HALF, Cause
from down100.rules.platforms import Kind
from down100.rules.world import Down100World
from down100.view import poses, scenery
from down100.view.banner import BANNER_FOOT, Banner
from down100.view.cast import Cast
from down100.view.celebration import LEAP, Celebration
from down100.view.ghost import Ghost
from down100.view.hud import SidePanels
from down100.view.particles import HEART, IMPACT, SPARK, STAR, Particle, Particles
from down100.view.themes import FLOORS_PER_THEME, theme_on
from down100.view.words import winner
from resources import palette
from shared.draw.canvas import Canvas
from shared.geometry import Point, Rect
from shared.i18n import _
from shared.ui.field import FieldView, Hud
from shared.ui.shell import Shell
from shared.world import TICK, Event, Status

if TYPE_CHECKING:
    from shared.ui.xray import XRay

_WALL = 10  # field px
_HARD_LANDING = 500  # px/s
_STRIDE = 12  # ticks between a runner's puffs of dust


class Down100Field(FieldView[Down100World]):
    size = (tuning.FIELD_WIDTH, tuning.FIELD_HEIGHT)
    zoom = 2

    def __init__(self, shell: Shell, world: Down100World) -> None:
        super().__init__(shell, world)
        self.ghost: Ghost | None = None
        self.cast = Cast()
        self.particles = Particles()
        self.banner: Banner | None = None
        self.celebration: Celebration | None = None
        self._panels = SidePanels()
        self._ticks = 0
        self._scroll_before = self._scroll_shown = world.scroll
        self.show(world)

    def show(self, world: Down100World) -> None:
        self.world = world
        self._scroll_before = self._scroll_shown = world.scroll
        self.particles.all.clear()
        self.banner = self.celebration = None
        self._follow(jump=True)
        self._panels.show(world)
        if world.status is Status.WON:
            self.celebration = Celebration(world, self.particles)
            for _tick in range(4 * LEAP):
                self.celebration.step()
                self.particles.step()

    def race(self, ghost: Ghost) -> None:
        self.ghost = ghost
        ghost.keep_up(self.world.tick)

    def after_tick(self) -> None:
        world = self.world
        self._follow(jump=False)
        self.particles.lift(world.speed * TICK)
        self._scroll_before = world.scroll - world.speed * TICK
        for event in world.events:
            self._react(event, (event.x or 0, event.y or 0))
        for hero in world.heroes:
            if hero.walk and hero.on is not None and world.tick % _STRIDE == 0:
                self.particles.puff((hero.x - 8 * hero.walk, hero.feet + 2), -0.5 * hero.walk)

    def animate(self) -> None:
        super().animate()
        self._ticks += 1
        self.particles.step()
        self._panels.animate(self.world)
        if self.celebration:
            self.celebration.step(self.sound)
        if self.banner:
            self.banner.age += 1
            self.banner = None if self.banner.over else self.banner

    def draw(self, canvas: Canvas, blend: float, hud: Hud, xray: XRay | None = None) -> None:
        self._scroll_shown = self._scroll_at(blend)
        super().draw(canvas, blend, hud, xray)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        world = self.world
        blend = blend if world.status is Status.PLAYING else 1
        scenery.draw_scenery(canvas, self._scroll_at(blend), world.options.difficulty, self._ticks)
        banner = None if self.celebration else self.banner
        if banner and any(hero.alive and hero.y + HALF > BANNER_FOOT for hero in world.heroes):
            banner.draw(canvas)  # behind a hero who is that near the ceiling
            banner = None
        if self.celebration:
            self.celebration.draw_behind(canvas)
            self.cast.draw_platforms_fading(canvas, 1 - self.celebration.arrived)
        else:
            if self.ghost:
                self.ghost.draw(canvas, blend)
            self.cast.draw(canvas, blend)
        scenery.draw_ceiling_and_pit(canvas)
        self.particles.draw(canvas)
        if self.celebration:
            self.celebration.draw(canvas)
        elif banner:
            banner.draw(canvas)

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        box, margin = self.box, self.box.bottom / self.zoom
        with canvas.zoomed((box.left, box.bottom), self.zoom):
            scenery.draw_walls(canvas, self._scroll_shown, self.world.options.difficulty, _WALL)
            sill = Rect(-_WALL, -margin, scenery.FIELD.width + 2 * _WALL, margin)
            canvas.rect(sill, palette.INK)
            canvas.tiled("down100/girder", sill.moved(0, scenery.FIELD.height + margin))
        self._panels.draw(canvas, self.world, hud, self.ghost)

    def _scroll_at(self, blend: float) -> float:
        behind = (1 - blend) * (self.world.status is Status.PLAYING)
        return self.world.scroll - (self.world.scroll - self._scroll_before) * behind

    def _follow(self, *, jump: bool) -> None:
        self.cast.follow(self.world, flashing=self.shell.settings.shake, jump=jump)
        if self.ghost:
            self.ghost.keep_up(self.world.tick)

    def _react(self, event: Event, at: Point) -> None:
        x, y = at
        match event.type:
            case "land":
                self._land(event, (x, y - HALF))
            case "heal":
                self.sound("down100/heal")
                self.particles.add(Particle(HEART, x, y + 22, dy=1.5, life=30, drag=0.08))
            case "hurt":
                self._hurt(event, at)
            case "spring":
                self.sound("down100/spring")
                self.particles.burst(SPARK, (x, y - HALF), 7, 2.2, palette.PINK, life=14)
            case "flip":
                self.sound("down100/flip")
                for dx in (-36, -18, 0, 18, 36):
                    self.particles.puff((x + dx, y - 12), dx / 40, palette.SAND)
            case "bump":
                self.sound("down100/bump")
                self.particles.burst(SPARK, at, 5, 1.8, palette.CREAM, life=12)
            case "die":
                self._die(event, at)
            case "last_alive" if event.seat is not None:
                self._outlive(event.seat)
            case "floor":
                self._reach(self.world.floor)
            case "win":
                self.celebration = Celebration(self.world, self.particles)
                self.sound("down100/win")
                self.jolt(6)

    def _land(self, event: Event, feet: Point) -> None:
        force = min(1, (event.amount or 0) / _HARD_LANDING)
        self.sound("down100/land", 0.5 + 0.5 * force, 1.15 - 0.25 * force)
        if event.kind in (Kind.BELT_LEFT, Kind.BELT_RIGHT):
            self.sound("down100/belt")
        for side in (-1, 1):
            for reach in (0.6, 1.4):
                self.particles.puff((feet[0] + 9 * side, feet[1] + 2), side * reach * (1 + force))

    def _hurt(self, event: Event, at: Point) -> None:
        from_above = event.kind == Cause.CEILING
        self.sound("down100/ceiling" if from_above else "down100/hurt")
        self.jolt(7, event.seat)
        x, y = at
        wound = (x, y + (HALF if from_above else -HALF))
        self.particles.add(Particle(IMPACT, *wound, life=8))
        self.particles.burst(STAR, wound, 5, 3, gravity=0.08)
        beside = 30 if x < tuning.FIELD_WIDTH / 2 else -30
        self.particles.say(f"-{event.amount}", (x + beside, y - 28 * from_above), palette.CORAL)

    def _die(self, event: Event, at: Point) -> None:
        seat, (x, y) = event.seat or 0, at
        self.jolt(12, seat)
        if event.kind == Cause.FALL:
            self.sound("down100/fall")
            self.particles.burst(STAR, (x, 0), 12, 5, life=36, gravity=0.06)
        else:
            body, away = (
                (poses.hero_picture(seat, "out"),),
                1 if x < scenery.FIELD.centre[0] else -1,
            )
            self.particles.add(
                Particle(body, x, y, away, 3.5, 120, gravity=0.22, spin=-0.14 * away)
            )
            self.particles.burst(SPARK, at, 14, 4, poses.SEAT_COLOURS[seat], life=28)
        self.sound("down100/die")

    def _outlive(self, seat: int) -> None:
        if not (self.run and seat in self.run.bots):
            title, colour = winner(seat, bots=()), poses.SEAT_COLOURS[seat]
            self.banner = Banner(title, _("How deep can you go?"), colour)

    def _reach(self, floor: int) -> None:
        if self.world.status is not Status.PLAYING:
            return
        line = _("Floor {floor}").format(floor=floor)
        if floor % FLOORS_PER_THEME == 0:
            self.sound("down100/milestone")
            self.banner = Banner(_(theme_on(floor).name), line, theme_on(floor).accent)
        elif floor - 1 == self._floor_to_beat():
            self.sound("down100/milestone", pitch=1.335)
            self.banner = Banner(_("Your deepest yet!"), line, palette.GOLD)
        else:
            self.sound("down100/floor")

    def _floor_to_beat(self) -> int | None:
        return self.best if self.run and self.run.counts_for_records else None
