"""A replay that runs beside the player's own game, as translucent heroes."""

from functools import cache
from typing import cast

from PIL import Image, ImageOps

from down100.view import poses
from down100.world import Down100World
from resources import palette, sheets
from shared.errors import BumpcadeError
from shared.geometry import Point
from shared.replay import Playback
from shared.replay.model import Replay
from shared.ui.canvas import Canvas

_OPACITY = 0.6


@cache
def spectre(name: str) -> Image.Image:
    """A picture in translucent blues, so that nobody takes it for their own hero."""
    picture = sheets.picture(name)
    pale = ImageOps.colorize(picture.convert("L"), palette.BLUE, palette.WHITE, palette.ICE)
    pale.putalpha(picture.getchannel("A").point(lambda alpha: round(alpha * _OPACITY)))
    return pale


class Ghost:
    def __init__(self, replay: Replay) -> None:
        """Raises `BumpcadeError` if the replay cannot be opened."""
        self.floor = replay.header.score
        """How deep it gets."""
        self._length = replay.header.ticks
        self._playback = Playback(replay)
        self._tick = 0
        self._before: list[Point] = []

    @property
    def gone(self) -> bool:
        return self._tick >= self._length

    @property
    def world(self) -> Down100World:
        return cast(Down100World, self._playback.world)

    def keep_up(self, tick: int) -> None:
        """Goes to this tick of its run, whether that is the next or the player has rewound."""
        is_next, self._tick = tick == self._tick + 1, tick
        if self.gone:
            return
        self._before = [(hero.x, hero.y) for hero in self.world.heroes] if is_next else []
        try:
            if is_next:
                self._playback.step()
            else:
                self._playback.seek(tick)
        except BumpcadeError:  # a damaged replay ends early, and the player's run goes on
            self._length = tick

    def draw(self, canvas: Canvas, blend: float) -> None:
        for hero in () if self.gone else self.world.heroes:
            if hero.alive:
                x, y = self._before[hero.seat] if self._before else (hero.x, hero.y)
                at = (x + (hero.x - x) * blend, y + (hero.y - y) * blend)
                picture = poses.hero_picture(hero.seat, poses.hero_pose(hero, self.world))
                canvas.picture(spectre(picture), at, (hero.facing, 1))
