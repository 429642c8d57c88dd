"""Bodies drive sprites: this creates, moves and removes them, for every mode."""

from collections.abc import Callable
from functools import cache
from math import pi

import arcade
import numpy as np
from numpy.typing import NDArray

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


def _write_poses(sprites: arcade.SpriteList[arcade.Sprite], poses: NDArray[np.float64]) -> None:
    """Sets x, y and angle for every slot at once: the only use of arcade's private buffers."""
    buffer = np.frombuffer(sprites._sprite_pos_angle_data, np.float32).reshape(-1, 4)
    buffer[: len(poses), :2] = poses[:, :2]
    buffer[: len(poses), 3] = poses[:, 2] * _RADIANS_TO_SPRITE_ANGLE
    sprites._sprite_pos_angle_changed = True


class SpriteSync:
    """Call `capture` after each tick and `draw` on each frame.

    `dress` gives a new body its sprite, or None to leave it unseen. A view may then change the
    sprite's texture, scale, colour and visibility; its `position` is not kept up, so ask ours.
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
        self._slot_by_engine_id: dict[int, int] = {}
        self._roster: tuple[Space, int] | None = None
        self._rows = self._slots = np.zeros(0, np.intp)
        self._before = self._now = np.zeros((0, 3))

    def capture(self, space: Space, *, jump: bool = False) -> None:
        """`jump` says that this is not the next tick (a seek, a rewind), so nothing glides."""
        engine_ids, raw_poses = space.poses()
        new_slots: list[int] = []
        if self._roster != (space, space.roster_version):
            self._roster = (space, space.roster_version)
            new_slots = self._match_sprites_to(space)
            order = np.frombuffer(engine_ids, np.uintp).tolist()
            slots = np.array([self._slot_by_engine_id.get(id, -1) for id in order], np.intp)
            self._rows = np.flatnonzero(slots >= 0)
            self._slots = slots[self._rows]
            missing = self._slots.max(initial=-1) + 1 - len(self._now)
            if missing > 0:
                self._now = np.concatenate([self._now, np.zeros((missing, 3))])
        self._before, self._now = self._now, self._now.copy()
        self._now[self._slots] = np.frombuffer(raw_poses).reshape(-1, 3).take(self._rows, axis=0)
        if jump:
            self._before = self._now
            return
        if new_slots:
            self._before[new_slots] = self._now[new_slots]
        if self._leap:
            leapt = np.abs(self._now - self._before)[:, :2].max(axis=1) > self._leap
            self._before[leapt] = self._now[leapt]

    def position(self, body_id: int, blend: float) -> Point:
        """Where a dressed body is drawn on this frame."""
        slot = self.sprite_list.sprite_slot[self.sprites[body_id]]
        x, y, _angle = (self._before[slot] * (1 - blend) + self._now[slot] * blend).tolist()
        return x, y

    def place(self, blend: float) -> None:
        poses = self._before + (self._now - self._before) * blend
        for body_id, offset in self.offsets.items():
            if sprite := self.sprites.get(body_id):
                poses[self.sprite_list.sprite_slot[sprite], :2] += offset
        _write_poses(self.sprite_list, poses)

    def draw(self, canvas: Canvas, blend: float) -> None:
        if self.sprites:
            self.place(blend)
            canvas.sprites(self.sprite_list)

    def _match_sprites_to(self, space: Space) -> list[int]:
        """Returns the slots of the sprites that it added."""
        for body in [old for id, old in self._bodies.items() if space.bodies.get(id) is not old]:
            self._slot_by_engine_id.pop(body.engine_id, None)
            del self._bodies[body.id]
            # A rebuilt space has new bodies under the old ids, and they keep their sprites.
            heir = space.bodies.get(body.id)
            if not (heir and heir.kind == body.kind and heir.shape == body.shape):
                self.offsets.pop(body.id, None)
                if sprite := self.sprites.pop(body.id, None):
                    self.sprite_list.remove(sprite)
        added = []
        for body in [new for id, new in space.bodies.items() if id not in self._bodies]:
            self._bodies[body.id] = body
            if body.id not in self.sprites and (sprite := self._dress(body)):
                self.sprites[body.id] = sprite
                self.sprite_list.append(sprite)
                added.append(sprite)
            if sprite := self.sprites.get(body.id):
                self._slot_by_engine_id[body.engine_id] = self.sprite_list.sprite_slot[sprite]
        if added and any(sprite.depth for sprite in self.sprite_list):
            self.sprite_list.sort(key=lambda sprite: sprite.depth)
        return [self.sprite_list.sprite_slot[sprite] for sprite in added]
