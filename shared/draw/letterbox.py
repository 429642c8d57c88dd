"""Shows the 1280x720 picture in a window of any size, with square, sharp pixels."""

from collections.abc import Callable

from arcade import ArcadeContext
from arcade.gl import Framebuffer, Program, geometry
from PIL import Image

from shared.desktop.viewport import HEIGHT, WIDTH, fitted
from shared.desktop.window import Window
from shared.draw import shaders
from shared.rules.geometry import Rect


def program(ctx: ArcadeContext, vertex: str, fragment: str) -> Program:
    version = "#version 330"
    return ctx.program(vertex_shader=version + vertex, fragment_shader=version + fragment)


class Letterbox:
    def __init__(self, window: Window) -> None:
        self._window, self._ctx = window, window.ctx
        self._offscreen: Framebuffer | None = None

    def show(self, draw: Callable[[], None]) -> None:
        screen, size = self._ctx.screen, self._window.get_framebuffer_size()
        if size == self._window.get_size() == (WIDTH, HEIGHT):
            screen.use()
            screen.viewport = (0, 0, WIDTH, HEIGHT)
            draw()
            return
        picture = self._draw_offscreen(draw)
        box = fitted(*self._window.get_size())
        screen.scissor = None
        if (box.width, box.height) != self._window.get_size() or self._window.scale % 1:
            screen.viewport = (0, 0, *self._window.get_size())
            screen.clear(color=(0, 0, 0, 255))
        screen.viewport = (int(box.left), int(box.bottom), int(box.width), int(box.height))
        self._ctx.disable(self._ctx.BLEND)
        texture, scale = picture.color_attachments[0], fitted(*size).width / WIDTH
        cheap = self._window.lateness.habitual and scale > 1  # Shrinking so would lose pixels.
        texture.filter = (self._ctx.NEAREST if cheap else self._ctx.LINEAR,) * 2
        texture.use(0)
        self._sharp["scale"] = max(1.25, scale)
        self._quad.render(self._cheap if cheap else self._sharp)

    def capture(self, draw: Callable[[], None], part: Rect) -> Image.Image:
        left, bottom, across, up = map(round, (part.left, part.bottom, part.width, part.height))
        pixels = self._draw_offscreen(draw).read(viewport=(left, bottom, across, up), components=4)
        return Image.frombytes("RGB", (across, up), pixels, "raw", "RGBX", 0, -1)

    def _draw_offscreen(self, draw: Callable[[], None]) -> Framebuffer:
        ctx = self._ctx
        if not self._offscreen:
            edge = ctx.CLAMP_TO_EDGE
            texture = ctx.texture((WIDTH, HEIGHT), wrap_x=edge, wrap_y=edge)
            self._offscreen = ctx.framebuffer(color_attachments=[texture])
            self._quad = geometry.quad_2d_fs()
            self._sharp, self._cheap = (
                program(ctx, shaders.SCALE_VERTEX, shader)
                for shader in (shaders.SHARP_FRAGMENT, shaders.CHEAP_FRAGMENT)
            )
        with self._offscreen.activate():
            draw()
        return self._offscreen
