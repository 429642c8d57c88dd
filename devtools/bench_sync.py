"""Our sprite sync against arcade's `resync_sprites`, on the same moving, turning bodies."""

import statistics
from collections.abc import Callable
from time import process_time

import arcade

from shared.draw.sprite_sync import SpriteSync, texture
from shared.physics import Body, Disc, Space
from shared.world import TICK

_VELOCITY = (30, 20)  # px/s
_SPIN = 2  # radians a second


def _ms(work: Callable[[], None]) -> float:
    began = process_time()
    work()
    return 1000 * (process_time() - began)


def sync_ms(bodies: int = 2000, rounds: int = 100) -> tuple[float, float]:
    """Median CPU time for one tick: ours, then arcade's."""
    picture = texture("ui/icon")
    space, sync = Space(), SpriteSync(lambda _body: arcade.Sprite(picture))
    engine = arcade.PymunkPhysicsEngine()
    theirs: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    for number in range(bodies):
        position = (number % 50 * 40, number // 50 * 40)
        space.add(Body(number, "ball", Disc(8), position, velocity=_VELOCITY)).spin = _SPIN
        sprite = arcade.Sprite(picture, 1, *position)
        theirs.append(sprite)
        engine.add_sprite(sprite)
        body = engine.get_physics_object(sprite).body
        assert body
        body.velocity, body.angular_velocity = _VELOCITY, _SPIN

    def ours() -> None:
        sync.capture(space)
        sync.place(0.5)

    times = []
    for _round in range(rounds):
        space.step(TICK)
        engine.step(TICK, resync_sprites=False)
        times.append((_ms(ours), _ms(engine.resync_sprites)))
    ours_ms, arcade_ms = zip(*times, strict=True)
    return statistics.median(ours_ms), statistics.median(arcade_ms)
