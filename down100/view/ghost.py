"""A replay that runs beside the player's own game, as translucent heroes."""

from functools import cache
from typing import NamedTuple, cast

from PIL import Image, ImageOps

from down100.rules.world import Down100World
from down100.view import poses
from down100.view.characters import CHARACTERS
from resources import palette, sheets
from shared.draw.canvas import Canvas
from shared.errors import BumpcadeError
from shared.party.seats import seat_name
from shared.replay import Playback
from shared.replay.model import Replay
from shared.run import REWIND_TICKS
from shared.text.i18n import _

_OPACITY = 0.6
_NAMED_FOR = 240  # ticks
_TRAIL = REWIND_TICKS + 2  # ticks remembered, or a rewind would seek on every frame


@cache
def spectre(name: str) -> Image.Image:
    """A picture in translucent blues, so that nobody takes it for their own hero."""
    picture = sheets.picture(name)
    pale = ImageOps.colorize(picture.convert("L"), palette.BLUE, palette.WHITE, palette.ICE)
    pale.putalpha(picture.getchannel("A").point(lambda alpha: round(alpha * _OPACITY)))
    return pale


class Sighting(NamedTuple):
    x: float
    y: float
    picture: str
    facing: int


class Ghost:
    def __init__(self, replay: Replay) -> None:
        """Raises `BumpcadeError` if the replay cannot be opened."""
        header, seats = replay.header, replay.header.seats()
        owner = next((seat for seat in seats if seat.bot is None), seats[0])
        self.name = seat_name(owner, 0) if owner.name or owner.bot else _("Ghost")
        self.score = header.score
        self.floor = header.reached or header.score
        """How deep it gets."""
        self._length = replay.header.ticks
        self._playback = Playback(replay)
        self._tick = 0
        self._trail: dict[int, dict[int, Sighting]] = {}

    @property
    def heroes(self) -> dict[int, Sighting]:
        """The living, by seat; none once its run is over."""
        return self._trail.get(self._tick, {})

    def keep_up(self, tick: int) -> None:
        """Goes to this tick of its run, whether that is the next or the player has rewound."""
        self._tick = tick
        if tick in self._trail or tick >= self._length:
            return
        try:
            if tick == self._playback.tick + 1:
                self._playback.step()
            else:
                self._playback.seek(tick)
        except BumpcadeError:  # a damaged replay ends early, and the player's run goes on
            self._length = tick
            return
        world = cast(Down100World, self._playback.world)
        self._trail.pop(tick - _TRAIL, None)
        self._trail[tick] = {
            hero.seat: Sighting(
                hero.x,
                hero.y,
                CHARACTERS[hero.seat].picture(poses.hero_pose(hero, world)),
                hero.facing,
            )
            for hero in world.heroes
            if hero.alive
        }

    def draw(self, canvas: Canvas, blend: float) -> None:
        for seat, now in self.heroes.items():
            was = self._trail.get(self._tick - 1, {}).get(seat, now)
            at = (was.x + (now.x - was.x) * blend, was.y + (now.y - was.y) * blend)
            canvas.picture(spectre(now.picture), at, (now.facing, 1))
            if seat == 0 and self._tick < _NAMED_FOR:
                canvas.label(self.name, (at[0], at[1] + 26), palette.ICE, 1)
