"""What each of the world's events looks like. Nothing here is read by the rules."""

from math import atan2, dist, pi

from shared.commands import DIRECTIONS, Direction
from shared.rules.geometry import Point, Rect
from shared.rules.rng import Rng
from shared.text.i18n import N_
from shared.world import Event
from tanks.kinds import KINDS
from tanks.rules.state import Kind, Phase, Prize, Tank
from tanks.rules.world import TankWorld
from tanks.stages.stage import WATER
from tanks.view.debris import STRIDE, Debris
from tanks.view.flipbooks import Flipbook, Flipbooks
from tanks.view.looks import PRIZE_NAMES

BLAST = Flipbook.numbered("blast", 8, ticks=32)
BURST = Flipbook.numbered("burst", 4, ticks=14)
SPARK = Flipbook.numbered("spark", 3, ticks=9)
GLEAM = Flipbook.numbered("twinkle", 4, ticks=8)
SMOKE = Flipbook.numbered("smoke", 3, ticks=36, rise=12)
SCORCH = Flipbook(("tanks/scorch",), ticks=900, fade=240, opacity=0.8)
GLOW = Flipbook(("tanks/glow",), ticks=22, fade=18, opacity=0.22)
BLOCKED = Flipbook(("tanks/icon_blocked",), ticks=26, rise=6, fade=10)
WAKE = Flipbook.numbered("wake", 3, ticks=24)
MUZZLES = {way: Flipbook.numbered(f"muzzle_{way}", 2, ticks=6) for way in Direction}
TRACKS = [Flipbook((f"tanks/track_{way}",), 80, fade=60, opacity=0.7) for way in ("up", "right")]

TRACK_SPACING = 4  # px
TRACE_PITCH = 10  # px
SMOKE_TICKS = 12  # between puffs
POPUP_DELAY = 18  # ticks after a kill, so that the fireball has thinned
POPUP_MARGIN = 12  # px from the field's edge
DIGIT_PITCH = 4  # px
CAPTION_TICKS = 70
CAPTION_DROP = 13  # px
BASE_BLASTS = 6
BLASTS = {Kind.ARMOUR: 1, Kind.FACTORY: 4, Kind.TRUCK: 4}  # after the first
COSMETIC_STREAM = 1 << 40  # far from any stream that the rules draw on


def _popup(picture: str) -> Flipbook:
    return Flipbook((f"tanks/{picture}",), ticks=54, rise=8, fade=12)


def _within(room: Rect, at: Point) -> Point:
    return min(max(at[0], room.left), room.right), min(max(at[1], room.bottom), room.top)


class Effects:
    def __init__(self, world: TankWorld) -> None:
        self._field = Rect(0, 0, world.terrain.width, world.terrain.height)
        self._rng = Rng.seeded(world.options.seed, COSMETIC_STREAM)
        self.marks, self.flames, self.popups = Flipbooks(), Flipbooks(), Flipbooks()
        self.debris = Debris(self._field, self._rng)
        self.caption: tuple[str, Point] | None = None
        """A word in English on what has just been taken, and where to write it."""
        self._caption_ticks = 0
        self._on_water: set[int] = set()
        self._backwards = 0.0  # radians: the way that the last bullet to hit a wall came from

    def follow(self, world: TankWorld) -> bool:
        """Call once after each of the world's ticks. True if a tank has just taken to the water."""
        before, self._on_water = self._on_water, set()
        for tank in world.tanks.values():
            if tank.phase is Phase.SOLID:
                if tank.afloat and world.terrain.letter(tank.x, tank.y) == WATER:
                    self._on_water.add(tank.id)
                self._trail(tank, world.tick)
        return bool(self._on_water - before)

    def tick(self, clock: int) -> None:
        for layer in (self.marks, self.flames, self.popups):
            layer.tick()
        if clock % STRIDE:  # The even ticks are the turns of the side panels and the marks.
            self.debris.step()
        self._caption_ticks -= 1
        if not self._caption_ticks:
            self.caption = None

    def smoulder(self, at: Point, clock: int) -> None:
        if clock % SMOKE_TICKS == 0:
            self.flames.play(SMOKE, self._around(at, 3))

    def react(self, world: TankWorld, event: Event) -> None:
        """The event may be some ticks old, and its tank gone."""
        tanks = (tank for tank in world.tanks.values() if tank.seat == event.seat)
        if event.x is not None and event.y is not None:
            at = event.x, event.y
        elif event.seat is not None and (tank := next(tanks, None)):
            at = tank.x, tank.y + 8
        else:
            return
        self._gunfire(event, at)
        self._destruction(event, at)
        self._reward(event, at)

    def _gunfire(self, event: Event, at: Point) -> None:
        match event.type:
            case "shot":
                way = Direction(event.kind or "")
                self.flames.play(MUZZLES[way], (at[0] + 2 * way.dx, at[1] + 2 * way.dy))
            case "brick" | "steel" | "armour_hit":
                if event.kind in DIRECTIONS:
                    way = Direction(event.kind)
                    self._backwards = atan2(-way.dy, -way.dx)
                self.flames.play(SPARK if event.type == "steel" else BURST, at)
                if event.type != "brick":
                    metal = "ember" if event.type == "steel" else "steel"
                    self.debris.throw(metal, at, 2, self._backwards, pi)
            case "chip":
                self.debris.throw(event.kind or "", at, 2, self._backwards, 0.9 * pi)
            case "edge" | "shield_hit" | "stun" | "ricochet":
                self.flames.play(SPARK, at)
            case "bullets_cancel":
                self.flames.play(SPARK, at)
                self.debris.throw("ember", at, 3)
            case "deflect":
                self.flames.play(SPARK, at)
                self.popups.play(BLOCKED, at)
            case "slide" | "mine_laid":
                self.flames.play(SMOKE, at)

    def _destruction(self, event: Event, at: Point) -> None:
        match event.type:
            case "explode":
                kind = Kind(event.kind or "")
                self._blow_up(at, BASE_BLASTS + 3 if KINDS[kind].boss else BLASTS.get(kind, 0))
                if KINDS[kind].boss:
                    self.scatter(BLAST, at, 8, KINDS[kind].size // 2)
                self._score(event.amount or 0, at, POPUP_DELAY)
            case "player_explode":
                self._blow_up(at, more=2)
            case "base_explode":
                self._blow_up(at, more=BASE_BLASTS)
            case "mine_explode" | "shell_explode":
                self._blow_up(at, more=0)
            case "base_hit" | "plate_lost":
                self.flames.play(BURST, at)
                self.debris.throw("steel", at, 6)
            case "boss_crash" | "boss_phase":
                self.scatter(BURST, at, 8, 18)
                self.debris.blast(at)
                self.debris.throw("steel", at, 10)

    def _reward(self, event: Event, at: Point) -> None:
        match event.type:
            case "powerup_appear" | "truck_arrived":
                self.glitter(at)
            case "powerup":
                self.glitter(at)
                self._score(event.amount or 0, at)
                self.say(PRIZE_NAMES[Prize(event.kind or "")], at)
            case "stolen":
                self.say(N_("Stolen!"), at)
            case "extra_life":
                self.pop_up("popup_1up", at)
            case "life_borrowed":
                self.pop_up("icon_heart", at)

    def say(self, words: str, at: Point) -> None:
        self.caption, self._caption_ticks = (words, (at[0], at[1] - CAPTION_DROP)), CAPTION_TICKS

    def scatter(self, book: Flipbook, at: Point, count: int, reach: int) -> None:
        for later in range(count):
            self.flames.play(book, self._around(at, reach), delay=2 * later)

    def trace(self, book: Flipbook, start: Point, end: Point) -> None:
        """Plays it all along a line, over any fire, so that a strike shows where it came from."""
        steps = max(1, round(dist(start, end) / TRACE_PITCH))
        for step in range(steps + 1):
            x, y = (a + (b - a) * step // steps for a, b in zip(start, end, strict=True))
            self.popups.play(book, (x, y), delay=step // 2)

    def _blow_up(self, at: Point, more: int) -> None:
        self.marks.play(SCORCH, at)
        self.marks.play(GLOW, at)
        self.flames.play(BLAST, at)
        for later in range(1, more + 1):
            self.flames.play(BLAST, self._around(at, 6 + 2 * later), delay=8 * later)
        self.debris.blast(at)
        self.debris.throw("ember", at, 6 + 2 * more)
        self.debris.throw("steel", at, 4)

    def glitter(self, at: Point) -> None:
        self.popups.play(GLEAM, at)
        for later in range(5):
            self.popups.play(SPARK, self._around(at, 12), delay=3 * later)

    def pop_up(self, picture: str, at: Point) -> None:
        self.popups.play(_popup(picture), _within(self._field.inset(POPUP_MARGIN), at))

    def _score(self, points: int, at: Point, delay: int = 0) -> None:
        digits, (x, y) = str(points or ""), _within(self._field.inset(POPUP_MARGIN), at)
        for place, digit in enumerate(digits):
            across = DIGIT_PITCH * (place - (len(digits) - 1) / 2)
            self.popups.play(_popup(f"digit_{digit}"), (x + across, y), delay)

    def _trail(self, tank: Tank, tick: int) -> None:
        way = tank.facing
        if (
            tank.driving
            and tank.still == 0
            and (tank.x * way.dx + tank.y * way.dy) % TRACK_SPACING == 0
        ):
            book = WAKE if tank.id in self._on_water else TRACKS[abs(way.dx)]
            back = tank.model.size // 2 - 3
            self.marks.play(book, (tank.x - back * way.dx, tank.y - back * way.dy))
        if tank.hits <= tank.full_hits // 2:
            self.smoulder((tank.x, tank.y), tick)

    def _around(self, at: Point, reach: int) -> Point:
        x, y = (part + self._rng.below(2 * reach + 1) - reach for part in at)
        return x, y
