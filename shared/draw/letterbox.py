"""Shows the 1280x720 picture in a window of any size, with square, sharp pixels."""

from collections.abc import Callable

from arcade.gl import Framebuffer, geometry
from PIL import Image

from shared.desktop.viewport import HEIGHT, WIDTH, fitted
from shared.desktop.window import Window
from shared.rules.geometry import Rect

_VERTEX_SHADER = """#version 330
in vec2 in_vert; in vec2 in_uv; out vec2 uv;
void main() { gl_Position = vec4(in_vert, 0.0, 1.0); uv = in_uv; }"""
# Nearest-neighbour makes uneven pixels at 1.5x, and bilinear blurs them. This blends only the
# one screen pixel that straddles the edge between two of ours.
_FRAGMENT_SHADER = """#version 330
uniform sampler2D picture; uniform float scale;
in vec2 uv; out vec4 result;
void main() {
    vec2 size = vec2(textureSize(picture, 0));
    vec2 edge = floor(uv * size + 0.5);
    vec2 texel = edge + clamp((uv * size - edge) * scale, -0.5, 0.5);
    result = vec4(texture(picture, texel / size).rgb, 1.0);
}"""
# Plain nearest-neighbour, which costs software rendering far less.
_CHEAP_FRAGMENT_SHADER = """#version 330
uniform sampler2D picture;
in vec2 uv; out vec4 result;
void main() { result = vec4(texture(picture, uv).rgb, 1.0); }"""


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
        self._program["scale"] = max(1.25, scale)
        self._quad.render(self._cheap_program if cheap else self._program)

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
            self._program, self._cheap_program = (
                ctx.program(vertex_shader=_VERTEX_SHADER, fragment_shader=shader)
                for shader in (_FRAGMENT_SHADER, _CHEAP_FRAGMENT_SHADER)
            )
        with self._offscreen.activate():
            draw()
        return self._offscreen
