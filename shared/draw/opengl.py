"""The desktop's renderer: OpenGL through arcade, in as few draws as possible."""

from array import array
from typing import Any, cast

import arcade
from arcade.gl import BufferDescription, Texture2D
from pyglet import gl
from pyglet.math import Mat4

from shared.desktop.viewport import HEIGHT, WIDTH
from shared.desktop.window import Window
from shared.draw import shaders
from shared.draw.batch import QUAD, Batch, Clear, Clip, Light, Region, Shift, Textured, joined
from shared.draw.letterbox import Letterbox, program
from shared.rules.geometry import Point

_FIRST_ROOM = 4096  # quads; the index buffer grows beyond that if it must


class OpenGL(Letterbox):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._light, self._shift = 0.0, Shift()
        self._clip: Region = (0, 0, WIDTH, HEIGHT)
        self._program = program(self._ctx, shaders.QUADS_VERTEX, shaders.QUADS_FRAGMENT)
        self._vertices = self._ctx.buffer(reserve=QUAD.size, usage="stream")
        self._make_room(_FIRST_ROOM)

    def texture(self, size: tuple[int, int], data: bytes | None) -> Texture2D:
        return self._ctx.texture(size, data=data, filter=(self._ctx.NEAREST, self._ctx.NEAREST))

    def sprites(
        self,
        batch: Batch,
        sprites: arcade.SpriteList[Any],
        origin: Point,
        scale: float,
        light: float,
    ) -> None:
        sprites.initialize()  # this may switch framebuffers, which loses the clip, so it is first
        self.play(batch)
        left, bottom = -(origin[0] + self._shift.dx) / scale, -(origin[1] + self._shift.dy) / scale
        self._ctx.projection_matrix = Mat4.orthogonal_projection(
            left, left + WIDTH / scale, bottom, bottom + HEIGHT / scale, -100, 100
        )
        sprites.color_normalized = (light, light, light, sprites.alpha_normalized)
        sprites.draw(pixelated=True)

    def play(self, batch: Batch) -> None:
        """Uploads all the vertices at once. It leaves OpenGL clipped as the steps last said."""
        atlas = batch.atlas.texture
        steps = [Textured(s, atlas, True) if type(s) is bytes else s for s in joined(batch.steps)]
        batch.steps.clear()
        self._upload(b"".join(step.quads for step in steps if type(step) is Textured))
        self._program.use()
        triangles, first = self._geometry.instance(self._program), 0
        blending = None
        _scissor(self._clip)
        for step in steps:
            if type(step) is Textured:
                if step.blend != blending:
                    blending = step.blend
                    (self._ctx.enable if blending else self._ctx.disable)(self._ctx.BLEND)
                cast(Texture2D, step.texture).use(0)
                corners = len(step.quads) // QUAD.size * 6
                triangles.render(self._ctx.TRIANGLES, first, corners)
                first += corners
            elif type(step) is Clip:
                self._clip = self._shift.of(step.region)
                _scissor(self._clip)
            elif type(step) is Shift:
                self._shift, self._program["shift"] = step, (step.dx, step.dy)
            elif type(step) is Clear:
                self._clear(step)
            elif type(step) is Light and step.light != self._light:
                self._program["light"] = self._light = step.light

    def _clear(self, step: Clear) -> None:
        """arcade's own clear would do the depth buffer too."""
        _scissor(self._shift.of(step.region))
        red, green, blue = (part * self._light / 255 for part in step.colour[:3])
        gl.glClearColor(red, green, blue, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        _scissor(self._clip)

    def _upload(self, vertices: bytes) -> None:
        if len(vertices) > self._room * QUAD.size:
            self._make_room(2 * len(vertices) // QUAD.size)
        if vertices:
            self._vertices.orphan(size=len(vertices))
            self._vertices.write(vertices)

    def _make_room(self, quads: int) -> None:
        corners = array("I", [4 * quad + n for quad in range(quads) for n in (0, 1, 2, 0, 2, 3)])
        self._room = quads
        self._geometry = self._ctx.geometry(
            [BufferDescription(self._vertices, "2f 2f 4f1", ["position", "uv", "colour"])],
            index_buffer=self._ctx.buffer(data=corners.tobytes()),
        )


def _scissor(region: Region) -> None:
    left, bottom, right, top = map(int, region)
    gl.glScissor(left, bottom, right - left, top - bottom)
