"""The battlefield on screen, layer by layer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import arcade

from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body
from shared.rules.geometry import Point, Rect
from shared.text.i18n import _
from shared.ui.field import ROTA, FieldView, Hud
from shared.ui.shell import Shell
from shared.world import Event, Status
from tanks.rules import darkness, tuning
from tanks.rules.state import Base, Phase
from tanks.rules.world import TankWorld
from tanks.view import looks, notices
from tanks.view.cues import Engine, cue_for
from tanks.view.effects import Effects
from tanks.view.ground import Ground, draw_trees
from tanks.view.hud import draw_panels
from tanks.view.signs import Signs
from tanks.view.twists import draw_dark
from tanks.view.variant_view import view_of

GLIDE = 0.75  # of a rollback's correction that is left after each tick
LONGEST_GLIDE = 32  # px; a tank that is further out was put there
HURT_TICKS = 6
HURT = (255, 130, 110, 255)  # a tint, for what has just been hit and survived


class TankField(FieldView[TankWorld]):
    zoom = looks.ZOOM
    fateful = frozenset(
        ("player_explode", "base_explode", "frag", "cleared", "won", "lost", "match_over")
    )

    def __init__(self, shell: Shell, world: TankWorld) -> None:
        super().__init__(shell, world)
        self.sync = SpriteSync(self._dress, leap=tuning.CELL)
        self.ground = Ground(world)
        self.engine = Engine()
        self._hud = Hud()  # for the players' names
        self.show(world)

    def show(self, world: TankWorld) -> None:
        self.world, self._view = world, view_of(world.variant)
        self.size = (world.terrain.width, world.terrain.height)
        if not self.ground.suits(world):
            self.ground = Ground(world)
        self.effects = Effects(world)
        self._final_ticks = self._passing_ticks = 0
        self._passing: notices.Banner | None = None
        self._hurt_until: dict[int | None, int] = {}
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
        x, y = self.sync.position(body_id, blend)
        dx, dy = self.sync.offsets.get(body_id, (0, 0))
        return x + dx, y + dy

    def follow(self) -> None:
        world = self.world
        self._capture()
        if self.effects.follow(world):
            self.sound("tanks/splash")
        if not self.silent:
            self.engine.follow(world)
            volume = self.engine.volume * (world.status is Status.PLAYING)
            self.shell.audio.loop("tanks/engine", volume, self.engine.pitch)

    def play_events(self, events: Sequence[Event]) -> None:
        for event in events:
            self.effects.react(self.world, event)
            self._view.react(self.effects, self.world, event)
            own = self._view.cues
            if cue := own.get((event.type, event.kind)) or own.get(event.type) or cue_for(event):
                self.sound(f"tanks/{cue.sound}", cue.volume, cue.pitch)
                if cue.jolt:
                    self.jolt(cue.jolt, None if cue.felt_by_all else event.seat)
            if banner := self._view.passing_banner(event):
                self._passing, self._passing_ticks = banner, notices.PASSING_TICKS
            if event.type == "armour_hit" and self.shell.settings.shake:
                self._hurt_until[event.id] = self.age + HURT_TICKS

    def animate(self) -> None:
        super().animate()
        self.sync.offsets = {
            id: (dx * GLIDE, dy * GLIDE)
            for id, (dx, dy) in self.sync.offsets.items()
            if abs(dx) + abs(dy) > 1 / self.zoom
        }
        self._hurt_until = {id: end for id, end in self._hurt_until.items() if end > self.age}
        self._final_ticks = self._final_ticks + 1 if self._final_banner() else 0
        self._passing_ticks = max(0, self._passing_ticks - 1)
        for base in self.world.bases:
            if not self._stands(base):
                self.effects.smoulder((base.x, base.y), self.age)
        self.effects.tick(self.age)

    def draw_border(self, canvas: Canvas) -> None:
        if self.world.boss:  # Its health is above the field.
            canvas.field = self.box.inset(0, -self.box.bottom / 2).moved(0, self.box.bottom / 2)

    def caption(self) -> tuple[str, str] | None:
        return self._view.caption(self.world)

    def draw_hud(self, canvas: Canvas, hud: Hud) -> None:
        self._hud = hud
        draw_panels(canvas, self.box, self.world, hud)

    def draw_field(self, canvas: Canvas, blend: float) -> None:
        world, effects, flashing = self.world, self.effects, self.shell.settings.shake
        position = partial(self.position, blend=blend)
        signs = Signs(canvas, world, self.age, position, self.colours, flashing=flashing)
        ground = self.ground.picture(world, self.age, flashing=flashing)
        canvas.picture(ground, (self.size[0] / 2, self.size[1] / 2))
        marks = (effects, (self.age + ROTA // 2) // ROTA)  # between two turns of the side panels
        canvas.kept(marks, partial(effects.marks.draw, canvas))
        in_teams = world.in_teams
        for base in world.bases:
            crystal = looks.crystal_picture(self.age, base.team if in_teams else None)
            canvas.picture(crystal if self._stands(base) else "tanks/base_fallen", (base.x, base.y))
        signs.under_tanks()
        effects.debris.draw(canvas)
        self.sync.draw(canvas, blend)
        signs.on_tanks()
        draw_trees(canvas, self.ground.trees)
        if world.battle.rules.lamp:
            draw_dark(canvas, self.size, darkness.lights(world.battle))
            for id, bullet in world.bullets.items():  # they glow
                if not world.terrain.hides(bullet.x, bullet.y, tuning.BULLET_SIZE):
                    canvas.picture(looks.bullet_picture(bullet), position(id))
        signs.over_trees()
        effects.flames.draw(canvas)
        signs.in_the_air()
        effects.popups.draw(canvas)
        with canvas.zoomed((0, 0), 1 / self.zoom):
            self._draw_notices(canvas, Rect(0, 0, self.box.width, self.box.height))

    def _draw_notices(self, canvas: Canvas, field: Rect) -> None:
        world, zoom = self.world, self.zoom
        if self.effects.caption:
            words, (x, y) = self.effects.caption
            notices.draw_caption(canvas, field, _(words), (x * zoom, y * zoom), palette.CREAM)
        self._view.draw_notices(canvas, field, world, self.age)
        notices.draw_borrowing(canvas, field, world, self._hud)
        banner, ticks = self._final_banner(), self._final_ticks
        if not banner and self._passing_ticks:
            left = self._passing_ticks
            banner, ticks = self._passing, min(left, notices.PASSING_TICKS - left)
        if banner:
            notices.draw_banner(canvas, field, banner, min(1, ticks / notices.OPENING_TICKS))

    def _final_banner(self) -> notices.Banner | None:
        return None if self.unconfirmed else self._view.final_banner(self.world, self._hud)

    def _stands(self, base: Base) -> bool:
        return base.hits > 0 or any(event.type == "base_explode" for event in self.unconfirmed)

    def _dress(self, body: Body) -> arcade.Sprite:
        """`_capture` gives it the right picture before it is ever drawn."""
        sprite = arcade.Sprite(texture("tanks/twinkle_0"))
        sprite.depth = body.id in self.world.bullets
        return sprite

    def _capture(self, *, jump: bool = False) -> None:
        world, sprites, flashing = self.world, self.sync.sprites, self.shell.settings.shake
        self.sync.capture(world.space, jump=jump)
        not_yet_dead = [event.seat for event in self.unconfirmed if event.type == "player_explode"]
        unseen = darkness.unseen(world.battle)
        for id, tank in world.tanks.items():
            sprite = sprites[id]
            sprite.texture = texture(
                looks.tank_picture(world, tank, self.colours, flashing=flashing)
            )
            whole = tank.phase is not Phase.EXPLODING or tank.seat in not_yet_dead
            sprite.visible = whole and id not in unseen
            if tank.full_hits > 1:
                sprite.color = HURT if id in self._hurt_until else UNTINTED
            if tank.model.size > tuning.TANK_SIZE:
                twinkling = tank.phase is Phase.TWINKLING
                sprite.scale = tank.model.size // tuning.TANK_SIZE if twinkling else 1
        for id, bullet in world.bullets.items():
            sprites[id].texture = texture(looks.bullet_picture(bullet))
