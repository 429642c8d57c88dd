"""The battlefield on screen, layer by layer."""

from __future__ import annotations

from collections.abc import Sequence

import arcade

from resources import palette
from shared.draw import typeset
from shared.draw.canvas import UNTINTED, Canvas
from shared.draw.sprite_sync import SpriteSync, texture
from shared.geometry import Point, Rect
from shared.i18n import _
from shared.physics import Body
from shared.ui.field import FieldView, Hud
from shared.ui.shell import Shell
from shared.world import Event, Status
from tanks.rules import tuning
from tanks.rules.state import Phase, Tank
from tanks.rules.world import TankWorld
from tanks.view import looks
from tanks.view.cues import Engine, cue_for
from tanks.view.effects import Effects
from tanks.view.ground import Ground
from tanks.view.hud import draw_panels

THROUGH_TREES = palette.faded(UNTINTED, 0.55)
WARNING_TICKS = 60  # before a shield or a freeze ends, when it begins to flicker
NAME_TAG_TICKS = 150  # after a player appears
GLIDE = 0.75  # of a rollback's correction that is left after each tick
LONGEST_GLIDE = 32  # px; a tank that is further out was put there
BANNER_TICKS = 12  # to open


class TankField(FieldView[TankWorld]):
    zoom = 3

    def __init__(self, shell: Shell, world: TankWorld) -> None:
        super().__init__(shell, world)
        self.sync = SpriteSync(self._dress, leap=tuning.CELL)
        self.ground = Ground(world)
        self.engine = Engine()
        self._clock = 0  # ticks; unlike the world's, it runs on after the end
        self.show(world)

    def show(self, world: TankWorld) -> None:
        self.world = world
        self.size = (world.terrain.width, world.terrain.height)
        if not self.ground.suits(world):
            self.ground = Ground(world)
        self.effects = Effects(world)
        self._banner_ticks = 0
        self.sync.offsets.clear()
        self._capture(jump=True)

    def rebind(self, world: TankWorld) -> None:
        if not self.ground.suits(world):
            self.show(world)
            return
        drawn = {id: self.position(id, 1) for id in world.tanks if id in self.sync.sprites}
        self.world = world
        self._capture(jump=True)
        for id, (x, y) in drawn.items():
            dx, dy = x - world.tanks[id].x, y - world.tanks[id].y
            self.sync.offsets[id] = (dx, dy) if abs(dx) + abs(dy) <= LONGEST_GLIDE else (0, 0)

    def position(self, body_id: int, blend: float) -> Point:
        """Where a tank or bullet is drawn on this frame."""
        (x, y), (dx, dy) = (
            self.sync.position(body_id, blend),
            self.sync.offsets.get(body_id, (0, 0)),
        )
        return x + dx, y + dy

    def play_events(self, events: Sequence[Event]) -> None:
        for event in events:
            self.effects.react(self.world, event)
            if cue := cue_for(event):
                self.sound(f"tanks/{cue.sound}", cue.volume, cue.pitch)
                if cue.jolt:
                    self.jolt(cue.jolt, None if event.type == "base_explode" else event.seat)

    def follow(self) -> None:
        world = self.world
        self._capture()
        self.effects.follow(world)
        if not self.silent:
            self.engine.follow(world)
            volume = self.engine.volume * (world.status is Status.PLAYING)
            self.shell.audio.loop("tanks/engine", volume, self.engine.pitch)

    def animate(self) -> None:
        super().animate()
        self._clock += 1
        self.sync.offsets = {
            id: (dx * GLIDE, dy * GLIDE)
            for id, (dx, dy) in self.sync.offsets.items()
            if abs(dx) + abs(dy) > 1 / self.zoom
        }
        self._banner_ticks += bool(self._banner())
        if not self.world.state.base_stands:
            self.effects.smoulder(self.world.terrain.base, self._clock)
        self.effects.tick()

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        draw_panels(canvas, self.box, self.world, hud)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        world, effects, flashing = self.world, self.effects, self.shell.settings.shake
        ground = self.ground.picture(world, self._clock, flashing=flashing)
        canvas.picture(ground, (self.size[0] / 2, self.size[1] / 2))
        effects.marks.draw(canvas)
        base = looks.base_picture(self._clock) if world.state.base_stands else "tanks/base_fallen"
        canvas.picture(base, world.terrain.base)
        effects.debris.draw(canvas, blend)
        self.sync.draw(canvas, blend)
        if self._holds(world.state.clock_until):
            for tank in world.tanks.values():
                if tank.seat is None and tank.phase is Phase.SOLID:
                    canvas.picture("tanks/frost", (tank.x, tank.y))
        for crown, centre in self.ground.trees:
            canvas.picture(crown, centre)
        for tank in world.battle.solid_players():
            self._draw_over_player(canvas, tank, blend)
        effects.flames.draw(canvas)
        if prize := world.state.powerup:
            lit = "_lit" * (flashing and self._clock // 12 % 2)
            bob = (0, 1, 1, 0)[self._clock // 10 % 4]
            canvas.picture(f"tanks/powerup_{prize.kind}{lit}", (prize.x, prize.y + bob))
        effects.popups.draw(canvas)
        if effects.taken:
            name, at = effects.taken
            plate = Rect.around(*at, typeset.width(_(name)) / self.zoom + 4, 8)
            canvas.rect(plate, palette.faded(palette.INK, 0.75))  # or it is lost on ice
            canvas.label(_(name), at, palette.CREAM, 2 / self.zoom)
        self._draw_banner(canvas)

    def _dress(self, body: Body) -> arcade.Sprite:
        """`_capture` gives it the right picture before it is ever drawn."""
        sprite = arcade.Sprite(texture("tanks/twinkle_0"))
        sprite.depth = body.id in self.world.bullets
        return sprite

    def _capture(self, *, jump: bool = False) -> None:
        world, sprites, flashing = self.world, self.sync.sprites, self.shell.settings.shake
        self.sync.capture(world.space, jump=jump)
        for id, tank in world.tanks.items():
            sprite = sprites[id]
            sprite.texture = texture(looks.tank_picture(world, tank, flashing=flashing))
            sprite.visible = tank.phase is not Phase.EXPLODING
        for id, bullet in world.bullets.items():
            sprites[id].texture = texture(looks.bullet_picture(bullet))

    def _holds(self, until: int) -> bool:
        """Whether to show a timed state on this tick: it flickers as it runs out."""
        left = self.world.ticks_left(until)
        return left > 0 and (left > WARNING_TICKS or left % 12 < 8 or not self.shell.settings.shake)

    def _draw_over_player(self, canvas: Canvas, tank: Tank, blend: float) -> None:
        world = self.world
        x, y = at = self.position(tank.id, blend)
        if self.ground.trees:
            # In the open this lands exactly on the tank itself, and changes nothing.
            picture = looks.tank_picture(world, tank, flashing=False)
            canvas.picture(picture, at, tint=THROUGH_TREES)
        if self._holds(tank.shield_until):
            canvas.picture(f"tanks/shield_{self._clock // 3 % 4}", at)
        if world.ticks_left(tank.stun_until):
            canvas.picture(f"tanks/stunned_{self._clock // 6 % 4}", (x, y + 8))
        if world.options.players > 1 and world.tick < NAME_TAG_TICKS and tank.seat is not None:
            canvas.picture(f"tanks/tag_{tank.seat + 1}", (x, y + 17))

    def _banner(self) -> tuple[str, palette.Colour] | None:
        state = self.world.state
        if state.status is Status.LOST:
            return looks.cause_of_loss(self.world), palette.RED
        if state.won_at is not None:
            return _("Stage clear!"), palette.GOLD
        return None

    def _draw_banner(self, canvas: Canvas) -> None:
        if banner := self._banner():
            opened = min(1, self._banner_ticks / BANNER_TICKS)
            strip = Rect.around(self.size[0] / 2, self.size[1] * 0.62, self.size[0], 26 * opened)
            canvas.rect(strip, palette.faded(palette.INK, 0.8))
            for edge in (strip.bottom, strip.top - 1):
                canvas.rect(Rect(0, edge, strip.width, 1), palette.faded(banner[1], opened))
            if opened == 1:
                canvas.label(banner[0], strip.centre, banner[1], 5 / self.zoom)
