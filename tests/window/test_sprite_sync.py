from math import degrees

import pytest

from shared.physics import Body, Box, Disc, Space


@pytest.fixture
def sync(app):
    import arcade

    from shared.draw.sprite_sync import SpriteSync, texture

    def dress(body):
        return None if body.kind == "unseen" else arcade.Sprite(texture("ui/icon"))

    return SpriteSync(dress, leap=50)


def moving(id, kind="ball"):
    body = Body(id, kind, Disc(1), (40 * id, 100), velocity=(60 * id, 120))
    body.spin = 6
    return body


def space_of(*bodies):
    space = Space()
    for body in bodies:
        space.add(body)
    return space


def tick(space, sync):
    space.step(1 / 60)
    sync.capture(space)


def test_each_sprite_is_drawn_at_its_own_body_after_removals(app, sync):
    import arcade

    space = space_of(*(moving(id) for id in range(1, 21)), moving(21, "unseen"))
    tick(space, sync)
    for id in (2, 11):  # a removal reorders both pymunk's bodies and arcade's slots
        space.remove(space.bodies[id])
    space.add(moving(22))
    tick(space, sync)
    public = arcade.SpriteList()
    for id, sprite in sync.sprites.items():
        body = space.bodies[id]
        public.append(arcade.Sprite(sprite.texture, 1, *body.position, -degrees(body.angle)))

    def picture(draw):
        from shared.draw.canvas import SCREEN

        return app.compositor.capture(
            lambda canvas: (canvas.rect(SCREEN, (0, 0, 0, 255)), draw(canvas))
        )

    ours = picture(lambda canvas: sync.draw(canvas, 1))
    assert ours.getbbox()
    assert ours.tobytes() == picture(lambda canvas: canvas.sprites(public)).tobytes()
    assert set(sync.sprites) == set(range(1, 23)) - {2, 11, 21}


def test_a_sprite_lies_between_the_last_two_ticks(sync):
    space = space_of(moving(1))
    sync.capture(space)
    assert sync.position(1, 0.25) == (40, 100)
    tick(space, sync)
    assert sync.position(1, 0.25) == pytest.approx((40.25, 100.5))


def test_a_leap_or_a_jump_does_not_glide(sync):
    space = space_of(moving(1))
    sync.capture(space)
    space.bodies[1].position = (300, 300)
    sync.capture(space)
    assert sync.position(1, 0) == (300, 300)
    space.bodies[1].position = (301, 300)
    sync.capture(space, jump=True)
    assert sync.position(1, 0) == (301, 300)


def test_a_rebuilt_space_keeps_the_sprites_of_like_bodies(sync):
    sync.capture(space_of(moving(1), moving(2)))
    before = dict(sync.sprites)
    sync.capture(space_of(moving(1), Body(2, "crate", Box(2, 2), (5, 5))))
    assert sync.sprites[1] is before[1]
    assert sync.sprites[2] is not before[2]
    assert len(sync.sprite_list) == 2
