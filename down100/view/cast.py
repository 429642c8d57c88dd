"""The sprites that the world's bodies wear."""

import arcade

from down100.rules import tuning
from down100.rules.bodies import HERO, PLATFORM
from down100.rules.heroes import Hero
from down100.rules.world import Down100World
from down100.view import poses
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body
from shared.physics.oneway import REST_DEPTH

_BLINK_TICKS = 4


def _dress(body: Body) -> arcade.Sprite | None:
    if body.kind not in (HERO, PLATFORM):
        return None
    sprite = arcade.Sprite(texture("down100/plain"))
    sprite.depth = body.kind == HERO
    return sprite


class Cast(SpriteSync):
    def __init__(self) -> None:
        super().__init__(_dress)

    def follow(self, world: Down100World, *, flashing: bool, jump: bool = False) -> None:
        self.capture(world.space, jump=jump)
        for id, platform in world.platforms.items():
            picture = poses.platform_picture(platform.kind, world.tick, platform.timer)
            self.sprites[id].texture = texture(picture)
            self.offsets[id] = poses.platform_offset(platform.kind, platform.timer)
        for hero in world.heroes:
            if hero.seat in self.sprites:
                self._pose(hero, world, flashing)

    def draw_platforms_fading(self, canvas: Canvas, opacity: float) -> None:
        """Without the heroes, whom the celebration draws itself."""
        if opacity > 0:
            for sprite in self.sprites.values():
                sprite.alpha = 0 if sprite.depth else round(255 * opacity)
            self.draw(canvas, 1.0)
            for sprite in self.sprites.values():
                sprite.alpha = 255

    def _pose(self, hero: Hero, world: Down100World, flashing: bool) -> None:
        sprite = self.sprites[hero.seat]
        sprite.texture = texture(poses.hero_picture(hero.seat, poses.hero_pose(hero, world)))
        sprite.scale = _across, up = poses.hero_stretch(hero, world)
        # His soles stay on the platform, over its outline, however he is stretched.
        lift = (poses.HERO_HEIGHT * up - tuning.HERO_SIZE) / 2 - 1 + REST_DEPTH
        self.offsets[hero.seat] = (0, lift - poses.sag(world.platform_under(hero)))
        if not hero.blink:
            sprite.color = UNTINTED
        elif flashing and hero.blink // _BLINK_TICKS % 2:
            sprite.color = palette.faded(palette.RED, 0.5)
        else:
            sprite.color = UNTINTED if flashing else palette.CORAL
