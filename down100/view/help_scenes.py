"""The moving pictures of How to play. In each, the origin is the middle of a platform's top."""

from dataclasses import dataclass
from math import sin

from down100.rules import tuning
from down100.rules.kinds import Kind
from down100.rules.platforms import Heat, heat_at
from down100.view import darkness, fittings, platform_looks, poses
from down100.view.characters import CHARACTERS, Character
from down100.view.platform_looks import Moment
from down100.view.themes import Theme
from resources import palette
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from shared.world import TICK, TICK_RATE

GROUND = 24  # px above the window's bottom
_TOP = 66  # px
LOOP = 90  # ticks that most scenes last
_DROP = 16  # ticks of falling before a landing
_SKEWERED = 44  # ticks of rising before the ceiling is met


@dataclass(frozen=True)
class Set:
    """Where and when a scene is played, and by whom."""

    canvas: Canvas
    theme: Theme
    star: Character
    ticks: int

    def since_landing(self, loop: int = LOOP) -> int:
        return self.ticks % loop - _DROP

    def platform(self, kind: Kind, timer: int = 0, at: Point = (0, 0)) -> None:
        platform_looks.draw(self.canvas, kind, at, Moment(self.ticks, timer, at[0]), self.theme)

    def hero(self, pose: str = "", x: float = 0, feet: float = 0, facing: int = 1) -> None:
        picture = self.star.picture(pose or poses.idling(self.ticks))
        self.canvas.picture(picture, (x, feet + tuning.HERO_SIZE / 2), (facing, 1))

    def partner(self, pose: str, x: float, feet: float = 0) -> None:
        other = CHARACTERS[(CHARACTERS.index(self.star) + 1) % 4]
        Set(self.canvas, self.theme, other, self.ticks).hero(pose, x, feet, -1)

    def drop(self, since: int, then: str = "", x: float = 0, feet: float = 0) -> None:
        """The hero falls in from above, and then holds the pose `then` at `x` and `feet`."""
        if since < 0:
            self.hero(poses.falling(self.ticks), x, (fallen(_DROP) - fallen(_DROP + since)) * 1.4)
        else:
            self.hero(then or ("land" if since < 6 else ""), x, feet)

    def drop_through(self, since: int, hold: int) -> None:
        through = max(0, since - hold)
        self.drop(since, poses.falling(self.ticks) if through else "", feet=-fallen(through))


def fallen(ticks: float) -> float:
    return tuning.GRAVITY * (ticks * TICK) ** 2 / 2


def plain(on: Set) -> None:
    on.platform(Kind.PLAIN)
    on.drop(since := on.since_landing())
    if since >= 6:
        on.canvas.picture("down100/heart_small", (0, 36 + min(since, 24) / 2))


def belt(on: Set) -> None:
    on.platform(Kind.BELT_RIGHT)
    since = on.since_landing()
    on.drop(since, x=max(0, since) * TICK * tuning.BELT_SPEED - 40)


def spring(on: Set) -> None:
    flight = 2 * round((2 * tuning.SPRING_HEIGHT / tuning.GRAVITY) ** 0.5 * TICK_RATE)
    timer = 1 + on.ticks % (tuning.SPRING_HOLD + flight)
    from_peak = timer - tuning.SPRING_HOLD - flight / 2
    feet = max(-5, tuning.SPRING_HEIGHT - fallen(from_peak)) * 0.7
    on.platform(Kind.SPRING, timer)
    on.hero("land" if feet <= 0 else "rise" if from_peak < 0 else poses.falling(on.ticks), 0, feet)


def flip(on: Set) -> None:
    since = on.since_landing(_DROP + tuning.FLIP_HOLD + tuning.FLIP_OPEN)
    on.platform(Kind.FLIP, max(0, since + 1))
    on.drop_through(since, tuning.FLIP_HOLD)


def spikes(on: Set) -> None:
    on.platform(Kind.SPIKES)
    on.drop(on.since_landing(), "hurt")


def ceiling(on: Set) -> None:
    since = on.since_landing()
    top = (since - 12) * 0.6
    on.platform(Kind.PLAIN, at=(0, top))
    if since > _SKEWERED:
        on.hero("hurt", feet=17 - fallen(since - _SKEWERED) / 3)
    else:
        on.hero(feet=top)
    on.canvas.tiled("down100/ceiling", Rect(-56, _TOP - 17, 112, 17))


def cart(on: Set) -> None:
    x = round(24 * sin(on.ticks / 24))
    fittings.draw_rail(on.canvas, (0, 4), on.ticks)
    on.platform(Kind.CART, at=(x, 4))
    on.hero(x=x, feet=4)


def plank(on: Set) -> None:
    since = on.since_landing()
    if since < tuning.PLANK_HOLD:
        on.platform(Kind.PLANK, max(0, since + 1))
    else:
        for x in range(-42, 43, 12):
            height = -5 - fallen(since - tuning.PLANK_HOLD) - x % 7
            on.canvas.picture("down100/splinter", (x, height), angle=x + since / 5)
    on.drop_through(since, tuning.PLANK_HOLD)


def dark(on: Set) -> None:
    on.canvas.rect(Rect(-96, -GROUND, 192, GROUND + _TOP), palette.faded(palette.INK, 0.8))
    x = -30 + round(6 * sin(on.ticks / 20))
    with on.canvas.zoomed((x, 16), 0.4):
        darkness.draw_lamps(on.canvas, [(0, 0)], 1)
    on.platform(Kind.PLAIN, at=(-50, 0))
    fittings.draw_lit_edge(on.canvas, Kind.PLAIN, (62, 40), palette.INK)
    fittings.draw_lit_edge(on.canvas, Kind.SPIKES, (66, -14), palette.INK)
    on.hero(x=x)


def mushroom(on: Set) -> None:
    since = on.since_landing(60)
    flown = max(0, since - tuning.SPRING_HOLD)
    on.platform(Kind.MUSHROOM_RIGHT, max(0, since + 1))
    on.drop(since, "rise" if flown else "", 3 * flown - 24, 4 * flown - fallen(flown))


def ice(on: Set) -> None:
    on.platform(Kind.ICE)
    beat = on.ticks % LOOP
    on.hero(poses.running(beat) if beat < 16 else "fall_0", 1.3 * beat - 50)


def icicle(on: Set) -> None:
    beat = on.ticks % LOOP
    falling = max(0, beat - 60)
    on.platform(Kind.PLAIN, at=(0, -14))
    fittings.draw_icicle(on.canvas, (14, 36 - fallen(falling)), 0 if falling else max(0, beat - 20))
    on.platform(Kind.PLAIN, at=(0, 62))
    fled = min(16, max(0, beat - 36))
    on.hero(poses.running(beat) if 0 < fled < 16 else "", 14 - 2.5 * fled, -14, -1 if fled else 1)


def plate(on: Set) -> None:
    beat, heat = on.ticks % tuning.BEAT, heat_at(on.ticks)
    platform_looks.draw(on.canvas, Kind.PLATE, (0, 0), Moment(heat=heat), on.theme)
    on.hero("hurt" if heat is Heat.HOT else "")
    fittings.draw_heat(on.canvas, (0, 0), heat, beat)


def vent(on: Set) -> None:
    fittings.draw_steam(on.canvas, (0, 0), on.ticks)
    on.platform(Kind.VENT)
    feet = max(0, 56 - on.ticks % LOOP * 0.9)
    on.hero("cheer_1" if feet else "", feet=feet)


def net(on: Set) -> None:
    beat = on.ticks % 60 - 30
    fittings.draw_net(on.canvas, 0, -10)
    on.hero(poses.falling(on.ticks) if beat < 0 else "rise", feet=40 - (30 - abs(beat)) ** 2 / 19)
