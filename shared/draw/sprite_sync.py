"""Bodies drive sprites: this creates, moves and removes them, for every mode."""

from collections.abc import Callable
from functools import cache
from math import inf, pi
from struct import Struct

import arcade

from resources import sheets
from shared.draw.canvas import Canvas
from shared.physics import Body, Space
from shared.rules.geometry import Point

_RADIANS_TO_SPRITE_ANGLE = -180 / pi  # a sprite turns clockwise, in degrees
_POSE = Struct("3d")

Pose = tuple[float, float, float]  # x, y, radians


@cache
def texture(name: str) -> arcade.Texture:
    """A built picture, for a sprite to wear."""
    box = arcade.hitbox.algo_bounding_box
    return arcade.Texture(sheets.picture(name), hit_box_algorithm=box, hash=name)


class SpriteSync:
    """Call `capture` after each tick and `draw` on each frame.

    `dress` gives a new body its sprite, or None to leave it unseen. A view may then change the
    sprite's texture, scale, colour and visibility; the sync sets its position and angle.
    A greater `depth`, given in `dress`, draws on top.
    """

    def __init__(self, dress: Callable[[Body], arcade.Sprite | None], *, leap: float = inf) -> None:
        """A body that moves more than `leap` px in a tick was put there, and does not glide."""
        self._dress, self._leap = dress, leap
        self.sprite_list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
        self.sprites: dict[int, arcade.Sprite] = {}
        """By body id."""
        self.offsets: dict[int, Point] = {}
        """By body id: how far from its body's centre a sprite is drawn."""
        self._bodies: dict[int, Body] = {}
        self._roster: tuple[Space, int] | None = None
        self._order: list[int] = []  # the bodies' ids, as the engine lists them
        self._before: dict[int, Pose] = {}
        self._now: dict[int, Pose] = {}

    def capture(self, space: Space, *, jump: bool = False) -> None:
        """`jump` says that this is not the next tick (a seek, a rewind), so nothing glides."""
        engine_ids, raw_poses = space.poses()
        if self._roster != (space, space.roster_version):
            self._roster = (space, space.roster_version)
            self._match_sprites_to(space)
            ids = {body.engine_id: id for id, body in space.bodies.items()}
            self._order = [ids[engine_id] for engine_id in engine_ids.cast("P")]
        poses = dict(zip(self._order, _POSE.iter_unpack(raw_poses), strict=True))
        self._before, self._now = poses if jump else self._now, poses

    def position(self, body_id: int, blend: float) -> Point:
        """Where a dressed body is drawn on this frame."""
        return self._pose_at(body_id, blend)[:2]

    def place(self, blend: float) -> None:
        """Moves every sprite to `blend` of the way from the last tick but one to the last."""
        for body_id, sprite in self.sprites.items():
            x, y, angle = self._pose_at(body_id, blend)
            dx, dy = self.offsets.get(body_id, (0, 0))
            sprite.position, sprite.angle = (x + dx, y + dy), angle * _RADIANS_TO_SPRITE_ANGLE

    def draw(self, canvas: Canvas, blend: float) -> None:
        if self.sprites:
            self.place(blend)
            canvas.sprites(self.sprite_list)

    def _pose_at(self, body_id: int, blend: float) -> Pose:
        now = self._now[body_id]
        x, y, angle = self._before.get(body_id, now)
        dx, dy, leap = now[0] - x, now[1] - y, self._leap
        if -leap <= dx <= leap and -leap <= dy <= leap:
            return x + dx * blend, y + dy * blend, angle + (now[2] - angle) * blend
        return now

    def _match_sprites_to(self, space: Space) -> None:
        for id in [id for id, old in self._bodies.items() if space.bodies.get(id) is not old]:
            # A rebuilt space has new bodies under the old ids, and they keep their sprites.
            body, heir = self._bodies.pop(id), space.bodies.get(id)
            if not (heir and heir.kind == body.kind and heir.shape == body.shape):
                self.offsets.pop(id, None)
                self._now.pop(id, None)
                if sprite := self.sprites.pop(id, None):
                    self.sprite_list.remove(sprite)
        added = False
        for body in [new for id, new in space.bodies.items() if id not in self._bodies]:
            self._bodies[body.id] = body
            if body.id not in self.sprites and (sprite := self._dress(body)):
                self.sprites[body.id] = sprite
                self.sprite_list.append(sprite)
                added = True
        if added and any(sprite.depth for sprite in self.sprite_list):
            self.sprite_list.sort(key=lambda sprite: sprite.depth)
