"""The moving pictures of How to play. In each, the origin is the middle of a platform's top."""

from dataclasses import dataclass
from math import sin

from down100.rules import tuning
from down100.rules.platforms import Heat, Kind, heat_at
from down100.rules.quest import Medal
from down100.rules.things import ThingKind
from down100.view import darkness, fittings, platform_looks, poses
from down100.view.characters import CHARACTERS, Character
from down100.view.platform_looks import Moment
from down100.view.themes import Theme
from resources import palette
from shared.draw.canvas import UNTINTED, Canvas
from shared.rules.geometry import Point, Rect
from shared.world import TICK, TICK_RATE

GROUND = 24  # px above the window's bottom
_TOP = 66  # px
_LOOP = 90  # ticks that most scenes last
_DROP = 16  # ticks of falling before a landing
_SKEWERED = 44  # ticks of rising before the ceiling is met


@dataclass(frozen=True)
class Set:
    """Where and when a scene is played, and by whom."""

    canvas: Canvas
    theme: Theme
    star: Character
    ticks: int

    def since_landing(self, loop: int = _LOOP) -> int:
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
        """He falls in from above, and after landing is where and how the rest says."""
        if since < 0:
            self.hero(poses.falling(self.ticks), x, (_fallen(_DROP) - _fallen(_DROP + since)) * 1.4)
        else:
            self.hero(then or ("land" if since < 6 else ""), x, feet)

    def drop_through(self, since: int, hold: int) -> None:
        through = max(0, since - hold)
        self.drop(since, poses.falling(self.ticks) if through else "", feet=-_fallen(through))


def _fallen(ticks: float) -> float:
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
    feet = max(-5, tuning.SPRING_HEIGHT - _fallen(from_peak)) * 0.7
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
        on.hero("hurt", feet=17 - _fallen(since - _SKEWERED) / 3)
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
            height = -5 - _fallen(since - tuning.PLANK_HOLD) - x % 7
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
    on.drop(since, "rise" if flown else "", 3 * flown - 24, 4 * flown - _fallen(flown))


def ice(on: Set) -> None:
    on.platform(Kind.ICE)
    beat = on.ticks % _LOOP
    on.hero(poses.running(beat) if beat < 16 else "fall_0", 1.3 * beat - 50)


def icicle(on: Set) -> None:
    beat = on.ticks % _LOOP
    falling = max(0, beat - 60)
    on.platform(Kind.PLAIN, at=(0, -14))
    fittings.draw_icicle(
        on.canvas, (14, 36 - _fallen(falling)), 0 if falling else max(0, beat - 20)
    )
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
    feet = max(0, 56 - on.ticks % _LOOP * 0.9)
    on.hero("cheer_1" if feet else "", feet=feet)


def gems(on: Set) -> None:
    x = on.ticks % 120 - 56
    on.platform(Kind.PLAIN)
    taken = 0
    for place in (-20, 8, 36):
        if x < place - 14:
            fittings.draw_hovering(on.canvas, ThingKind.GEM, (place, 18), on.ticks + place)
        else:
            taken += 1
    on.hero(poses.running(on.ticks), x)
    if taken > 1:
        on.canvas.label(f"×{taken}", (x, 44), palette.ICE, 1.5)


def pickup(kind: ThingKind, on: Set) -> None:
    beat = on.ticks % 150
    x, taken = min(10, max(-30, beat - 100)), beat > 100
    on.platform(Kind.PLAIN)
    if not taken:
        fittings.draw_hovering(on.canvas, kind, (22, 18), on.ticks)
    elif kind is ThingKind.PARACHUTE:
        on.canvas.picture("down100/parachute_open", (x, 35))
    elif kind is ThingKind.HEART:
        on.canvas.picture("down100/heart", (x, 40 + min(12, (beat - 100) / 2)))
    on.hero(poses.cheering(beat) if taken else poses.running(beat) if beat > 70 else "", x)
    if taken and kind is ThingKind.HELMET:
        on.canvas.picture("down100/helmet", (x, 32))


def checkpoint(on: Set) -> None:
    on.platform(Kind.PLAIN)
    on.canvas.picture("down100/flag", (26, 13), 2)
    on.hero(poses.cheering(on.ticks), -14)


def together(on: Set) -> None:
    on.platform(Kind.PLAIN)
    on.partner(poses.idling(on.ticks), 22)
    on.drop(on.since_landing(), x=-20)


def net(on: Set) -> None:
    beat = on.ticks % 60 - 30
    fittings.draw_net(on.canvas, 0, -10)
    on.hero(poses.falling(on.ticks) if beat < 0 else "rise", feet=40 - (30 - abs(beat)) ** 2 / 19)


def vault(on: Set) -> None:
    on.platform(Kind.GOLD)
    opened = on.ticks % 120 > 50
    fittings.draw_chest(on.canvas, (20, 16), opened=opened)
    on.hero(poses.cheering(on.ticks) if opened else "", -24)


def medal(which: Medal, on: Set) -> None:
    on.canvas.picture(f"down100/medal_{which}", (0, 20 + round(2 * sin(on.ticks / 14))), 2)


def unlocks(on: Set) -> None:
    locked = [character for character in CHARACTERS if character.medals]
    on.platform(Kind.PLAIN)
    hero = locked[on.ticks // _LOOP % len(locked)]
    on.canvas.picture(hero.picture(poses.idling(on.ticks)), (0, 16))
    on.canvas.picture("down100/padlock", (26, 36))


def shove(on: Set) -> None:
    struck = on.ticks % _LOOP - 44
    on.platform(Kind.PLAIN, at=(-14, 0))
    on.hero("wind_up" if -20 < struck < 0 else "shove" if 0 <= struck < 20 else "", -22)
    if struck < 0:
        on.partner("", 14)
    else:
        on.partner("hurt", 14 + 2 * struck, -_fallen(max(0, struck - 14)))
    if 0 <= struck < 10:
        on.canvas.picture("down100/swoosh", (struck - 2, 11))


def stack(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(0, -8))
    on.partner("land", 0, -8)
    on.hero(poses.cheering(on.ticks), 2, 21)


def rounds(on: Set) -> None:
    on.platform(Kind.PLAIN, at=(0, -8))
    on.hero(poses.cheering(on.ticks), feet=-8)
    for place in range(3):
        tint = UNTINTED if place <= on.ticks // 50 % 3 else palette.SLATE
        on.canvas.picture("down100/trophy", (26 * (place - 1), 46), tint=tint)


def places(on: Set) -> None:
    on.platform(Kind.PLAIN)
    for seat, hero in enumerate(CHARACTERS[:3]):
        place = (seat + on.ticks // 60) % 3
        on.canvas.picture(hero.picture(poses.idling(on.ticks)), (32 * (place - 1), 16))


def speed_up(on: Set) -> None:
    risen = (on.ticks % 240) ** 2 / 120
    for row, x in enumerate((-40, 44, -30)):
        on.platform(Kind.PLAIN, at=(x, (risen + 48 * row) % 144 - 48))
    on.hero(poses.falling(on.ticks), 4, 6)
