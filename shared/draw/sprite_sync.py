"""Bodies drive sprites: this creates, moves and removes them, for every mode."""

from collections.abc import Callable
from functools import cache
from math import pi

import arcade
import numpy as np

from resources import sheets
from shared.draw.canvas import Canvas
from shared.physics import Body, Space
from shared.rules.geometry import Point

_RADIANS_TO_SPRITE_ANGLE = -180 / pi  # a sprite turns clockwise, in degrees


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

    def __init__(self, dress: Callable[[Body], arcade.Sprite | None], *, leap: float = 0) -> None:
        """A body that moves more than `leap` px in a tick was put there, and does not glide."""
        self._dress, self._leap = dress, leap
        self.sprite_list: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(lazy=True)
        self.sprites: dict[int, arcade.Sprite] = {}
        """By body id."""
        self.offsets: dict[int, Point] = {}
        """By body id: how far from its body's centre a sprite is drawn."""
        self._bodies: dict[int, Body] = {}
        self._rows: dict[int, int] = {}  # by body id: its row in `_before` and `_now`
        self._roster: tuple[Space, int] | None = None
        self._before = self._now = np.zeros((0, 3))

    def capture(self, space: Space, *, jump: bool = False) -> None:
        """`jump` says that this is not the next tick (a seek, a rewind), so nothing glides."""
        engine_ids, raw_poses = space.poses()
        now, before = np.frombuffer(raw_poses).reshape(-1, 3).copy(), self._now
        if self._roster != (space, space.roster_version):
            self._roster = (space, space.roster_version)
            self._match_sprites_to(space)
            # The engine's order changes with its roster, so find each sprite's row again.
            rows = {id: row for row, id in enumerate(np.frombuffer(engine_ids, np.uintp).tolist())}
            old_rows = self._rows
            self._rows = {id: rows[space.bodies[id].engine_id] for id in self.sprites}
            before = now.copy()
            before[[self._rows[id] for id in old_rows]] = self._now[list(old_rows.values())]
        self._before, self._now = now if jump else before, now
        if self._leap:
            leapt = np.abs(self._now - self._before)[:, :2].max(axis=1) > self._leap
            self._before[leapt] = self._now[leapt]

    def position(self, body_id: int, blend: float) -> Point:
        """Where a dressed body is drawn on this frame."""
        row = self._rows[body_id]
        x, y, _angle = (self._before[row] * (1 - blend) + self._now[row] * blend).tolist()
        return x, y

    def place(self, blend: float) -> None:
        """Moves every sprite to `blend` of the way from the last tick but one to the last."""
        poses = self._before + (self._now - self._before) * blend
        poses[:, 2] *= _RADIANS_TO_SPRITE_ANGLE
        for body_id, offset in self.offsets.items():
            if body_id in self.sprites:
                poses[self._rows[body_id], :2] += offset
        by_row = poses.tolist()
        for body_id, sprite in self.sprites.items():
            x, y, angle = by_row[self._rows[body_id]]
            sprite.position, sprite.angle = (x, y), angle

    def draw(self, canvas: Canvas, blend: float) -> None:
        if self.sprites:
            self.place(blend)
            canvas.sprites(self.sprite_list)

    def _match_sprites_to(self, space: Space) -> None:
        for body in [old for id, old in self._bodies.items() if space.bodies.get(id) is not old]:
            del self._bodies[body.id]
            # A rebuilt space has new bodies under the old ids, and they keep their sprites.
            heir = space.bodies.get(body.id)
            if not (heir and heir.kind == body.kind and heir.shape == body.shape):
                self.offsets.pop(body.id, None)
                if sprite := self.sprites.pop(body.id, None):
                    self.sprite_list.remove(sprite)
                    del self._rows[body.id]
        added = False
        for body in [new for id, new in space.bodies.items() if id not in self._bodies]:
            self._bodies[body.id] = body
            if body.id not in self.sprites and (sprite := self._dress(body)):
                self.sprites[body.id] = sprite
                self.sprite_list.append(sprite)
                added = True
        if added and any(sprite.depth for sprite in self.sprite_list):
            self.sprite_list.sort(key=lambda sprite: sprite.depth)
