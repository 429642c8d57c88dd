"""The part of arcade's API that Bumpcade uses, with no OpenGL and no window of its own.

It stands in until arcade's own web back end can. The page delivers the window's events, and
`web.browser.renderer` draws the sprites.
"""

from types import SimpleNamespace
from typing import Any, Generic, TypeVar

MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT = 1, 4
headless = False
hitbox = SimpleNamespace(algo_bounding_box=None)

S = TypeVar("S")


class View:
    def __init__(self, window: "Window") -> None:
        self.window = window

    def on_update(self, seconds: float) -> None:
        pass

    def on_show_view(self) -> None:
        pass

    def on_hide_view(self) -> None:
        pass


class Window:
    """It keeps the size that it was made with, and the page scales the picture."""

    def __init__(self, width: int, height: int, title: str, **options: object) -> None:
        self.width, self.height = width, height
        self.closed = False
        self.current_view: View | None = None

    def get_size(self) -> tuple[int, int]:
        return self.width, self.height

    def set_minimum_size(self, width: int, height: int) -> None:
        pass

    def set_icon(self, *images: object) -> None:
        pass

    def show_view(self, view: View) -> None:
        if self.current_view:
            self.current_view.on_hide_view()
        self.current_view = view
        view.on_show_view()

    def draw(self, seconds: float) -> None:
        self.on_draw()

    def on_draw(self) -> None:
        pass


class Texture:
    def __init__(self, image: Any, *, hit_box_algorithm: None = None, hash: str) -> None:
        self.image, self.cache_name = image, hash
        self.size = self.width, self.height = image.size


class Sprite:
    __slots__ = ("_color", "_scale", "angle", "depth", "position", "texture", "visible")

    def __init__(self, texture: Texture) -> None:
        self.texture = texture
        self.position, self.angle, self.depth = (0.0, 0.0), 0.0, 0.0
        self.visible = True
        self._scale, self._color = (1.0, 1.0), (255, 255, 255, 255)

    @property
    def scale(self) -> tuple[float, float]:
        return self._scale

    @scale.setter
    def scale(self, scale: float | tuple[float, float]) -> None:
        self._scale = scale if isinstance(scale, tuple) else (scale, scale)

    @property
    def color(self) -> tuple[int, int, int, int]:
        return self._color

    @color.setter
    def color(self, colour: Any) -> None:
        """A colour of three parts leaves the alpha as it is."""
        self._color = colour if len(colour) == 4 else (*colour, self._color[3])

    @property
    def alpha(self) -> int:
        return self._color[3]

    @alpha.setter
    def alpha(self, alpha: int) -> None:
        self._color = (*self._color[:3], alpha)


class SpriteList(list[S], Generic[S]):
    alpha_normalized = 1.0

    def __init__(self, *, lazy: bool = False) -> None:
        super().__init__()

    @property
    def alpha(self) -> int:
        return int(self.alpha_normalized * 255)

    @alpha.setter
    def alpha(self, alpha: int) -> None:
        self.alpha_normalized = alpha / 255
