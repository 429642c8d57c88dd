"""What a learner can change in a scene. Scenes declare these, and the view lays them out."""

from dataclasses import dataclass

from shared.rules.geometry import Pixel, Point, Rect


@dataclass(frozen=True)
class Switch:
    key: str
    label: str
    default: int = False

    @property
    def values(self) -> range:
        return range(2)


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    names: tuple[str, ...]
    default: int = 0

    @property
    def values(self) -> range:
        return range(len(self.names))


@dataclass(frozen=True)
class Dial:
    key: str
    label: str
    low: int
    high: int
    step: int
    default: int
    unit: str = ""

    @property
    def values(self) -> range:
        return range(self.low, self.high + 1, self.step)


@dataclass(frozen=True)
class Button:
    key: str
    label: str


Setting = Switch | Choice | Dial
Control = Setting | Button


@dataclass(frozen=True)
class Handle:
    """A point that moves by whole pixels, by mouse, keys or pad."""

    start: Pixel
    limits: Rect
    grip: Point = (0, 0)
    """The offset from the handle to the centre of the shape that it moves."""
    size: Point = (16, 16)

    def clamped(self, point: Point) -> Pixel:
        x = min(max(point[0], self.limits.left), self.limits.right)
        y = min(max(point[1], self.limits.bottom), self.limits.top)
        return (round(x), round(y))

    def bounds(self, at: Pixel) -> Rect:
        return Rect.around(at[0] + self.grip[0], at[1] + self.grip[1], *self.size)
