"""The sprites that the world's bodies wear."""

from collections.abc import Callable

import arcade

from down100.rules import tuning
from down100.rules.bodies import CEILING, HERO, PLATFORM, PROP
from down100.rules.heroes import Hero
from down100.rules.kinds import Kind
from down100.rules.platforms import Platform
from down100.rules.world import Down100World
from down100.view import platform_looks, poses
from down100.view.characters import LineUp
from down100.view.darkness import Dark
from down100.view.platform_looks import Moment
from down100.view.themes import theme_of_platform
from shared.draw.canvas import UNTINTED, Canvas
from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body
from shared.physics.oneway import REST_DEPTH
from shared.rules.geometry import Point

_DEPTHS = {PLATFORM: 0, PROP: 1, HERO: 2}
_BLINK_TICKS = 4
_SORE = (255, 96, 88, 255)
_LEAP = 48  # px; a hero who is suddenly further off than this was put there
_GLIDE = 0.7  # the share of a rollback's correction that is still to come after each tick


def _dress(body: Body) -> arcade.Sprite | None:
    if body.kind == CEILING:
        return None
    sprite = arcade.Sprite(texture("down100/plain"))
    sprite.depth, sprite.visible = _DEPTHS[body.kind], body.kind != PROP
    return sprite


class BodySprites(SpriteSync):
    """A prop's sprite is hidden until its variant's field has called `dress_prop`."""

    def __init__(self, line_up: LineUp, pose: Callable[[Hero], str]) -> None:
        super().__init__(_dress, leap=_LEAP)
        self._line_up, self._pose_of = line_up, pose
        self._lags: dict[int, Point] = {}
        """By seat: how far from its body a hero is still drawn, after a rollback."""
        self._worn: dict[int, object] = {}  # by platform: what its picture was chosen from
        self._was_dark = False

    def follow(self, world: Down100World, *, flashing: bool, jump: bool = False) -> None:
        if jump:
            self._worn.clear()
        self.capture(world.space, jump=jump)
        lags = {} if jump else self._lags
        self._lags = {seat: (x * _GLIDE, y * _GLIDE) for seat, (x, y) in lags.items()}
        self._wear(world, flashing)

    def rebind(self, world: Down100World, *, flashing: bool) -> None:
        """Each hero glides from where it was drawn to where it really is."""
        drawn = {h.seat: self.centre_of(h.seat, 1) for h in world.heroes if h.seat in self.sprites}
        self.capture(world.space, jump=True)
        self._lags = {}
        for seat, (x, y) in drawn.items():
            lag = (x - world.heroes[seat].x, y - world.heroes[seat].y)
            if max(map(abs, lag)) < _LEAP:
                self._lags[seat] = lag
        self._wear(world, flashing)

    def centre_of(self, seat: int, blend: float) -> Point:
        (x, y), (dx, dy) = self.position(seat, blend), self._lags.get(seat, (0, 0))
        return x + dx, y + dy

    def dress_prop(self, id: int, picture: str, facing: int = 1, lift: float = 0) -> None:
        """`lift` is from the body's centre up to the picture's."""
        if sprite := self.sprites.get(id):
            sprite.texture, sprite.scale, sprite.visible = texture(picture), (facing, 1), True
            self.offsets[id] = (0, lift)

    def draw_platforms(self, canvas: Canvas, opacity: float) -> None:
        """Draws the bodies without the heroes, whom an ending draws itself."""
        if opacity > 0:
            for sprite in self.sprites.values():
                sprite.alpha = 0 if sprite.depth else round(255 * opacity)
            self.draw(canvas, 1.0)
            for sprite in self.sprites.values():
                sprite.alpha = 255

    def _wear(self, world: Down100World, flashing: bool) -> None:
        tick, heat, dark = world.tick, world.heat, Dark(world)
        tinted, self._was_dark = dark.depth or self._was_dark, bool(dark.depth)
        worn, self._worn = self._worn, {}
        for id, platform in world.platforms.items():
            if sprite := self.sprites.get(id):
                now = Moment(tick, platform.timer, world.x_of(platform), heat)
                frame = platform_looks.look_of(platform.kind).frame(now)
                # Most platforms look as they did on the last tick.
                self._worn[id] = look = (sprite, platform.row, frame, platform.timer)
                if worn.get(id) != look:
                    self._dress_platform(platform, now, world)
                if tinted:
                    top = (now.x, world.top_of(platform))
                    sprite.color = dark.shade(top, tuning.PLATFORM_WIDTH / 2)
        for hero in world.heroes:
            if hero.seat in self.sprites:
                self._pose(hero, world, flashing)

    def _dress_platform(self, platform: Platform, now: Moment, world: Down100World) -> None:
        sprite, kind = self.sprites[platform.id], platform.kind
        name = platform_looks.picture(kind, now, theme_of_platform(world, platform))
        sprite.texture = texture(name)
        sprite.visible = not (kind is Kind.PLANK and platform.is_open)
        dx, dy = platform_looks.offset(kind, name, platform.timer)
        self.offsets[platform.id] = (dx, dy + tuning.PLATFORM_HEIGHT / 2)

    def _pose(self, hero: Hero, world: Down100World, flashing: bool) -> None:
        sprite = self.sprites[hero.seat]
        sprite.texture = texture(self._line_up[hero.seat].picture(self._pose_of(hero)))
        sprite.scale = _across, up = poses.hero_stretch(hero, world)
        # His soles stay on the platform, over its outline, however he is stretched.
        lift = (poses.HERO_HEIGHT * up - tuning.HERO_SIZE) / 2 - 1 + REST_DEPTH
        dx, dy = self._lags.get(hero.seat, (0, 0))
        self.offsets[hero.seat] = (dx, dy + lift - platform_looks.sag(world.platform_under(hero)))
        lit = not flashing or hero.blink // _BLINK_TICKS % 2
        sprite.color = _SORE if lit and poses.is_smarting(hero) else UNTINTED
