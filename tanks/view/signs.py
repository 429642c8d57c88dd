"""What the field shows beside its bodies, so that a player sees things coming.

All of it is drawn from the world's state, in field pixels, so replays and network play have it.
"""

from collections.abc import Callable, Iterator, Sequence

from resources import palette
from resources.palette import Colour
from shared.commands import Direction
from shared.draw.canvas import Canvas
from shared.rules.geometry import Point, Rect
from tanks.rules import darkness
from tanks.rules.state import ENEMIES, Act, Kind, Phase, Shell, Tank
from tanks.rules.tuning import CHIP, TANK_SIZE
from tanks.rules.world import TankWorld
from tanks.view import looks, painter
from tanks.view.variant_view import view_of

WARNING_TICKS = 60  # before a shield or a freeze ends, when it begins to flicker
NAME_TAG_TICKS = 120  # after a player appears
ROAD_PITCH = 12  # px between the truck's waymarks
LANE_PITCH = 14  # px between the chevrons in a lane of fire
SHELL_HEIGHT = 44  # px, at the top of its arc
_MOST_PIPS = 10  # on a health bar; with more hits, each stands for several


class Signs:
    """Draws one frame's signs. With `flashing` off nothing blinks, and all can still be read."""

    def __init__(
        self,
        canvas: Canvas,
        world: TankWorld,
        clock: int,
        position: Callable[[int], Point],
        colours: Sequence[int],
        *,
        flashing: bool,
    ) -> None:
        self._canvas, self._world, self._clock = canvas, world, clock
        self._position, self._colours, self._flashing = position, colours, flashing
        unseen, tanks = darkness.unseen(world.battle), world.tanks.values()
        self._tanks = [t for t in tanks if t.phase is Phase.SOLID and t.id not in unseen]
        self._view = view_of(world.variant)
        self._bob = (0, 1, 2, 1)[clock // 8 % 4]

    def under_tanks(self) -> None:
        canvas, world, state = self._canvas, self._world, self._world.state
        self._view.draw_floor(canvas, world)
        for mine in state.mines:
            whose = "mine" if mine.team == ENEMIES else "own_mine"
            lit = world.tick > mine.armed and self._blink(16)
            canvas.picture(f"tanks/{whose}_{lit:d}", (mine.x, mine.y))
            if mine.seat is not None and world.variant.competitive:
                canvas.picture(looks.tag(self._colours[mine.seat]), (mine.x, mine.y), 2 / 3)
        for tank in self._tanks:
            if tank.afloat and not tank.model.floats:
                canvas.picture(f"tanks/boat_{tank.facing}", self._position(tank.id))
            if tank.kind is Kind.TRUCK and state.route:
                self._road(tank)

    def on_tanks(self) -> None:
        """Trees hide these, as they hide the tank."""
        canvas, world = self._canvas, self._world
        stopped = self._holds(world.state.clock_until)
        for tank in self._tanks:
            if tank.team != ENEMIES:
                continue
            x, y = self._position(tank.id)
            back = (x - 3 * tank.facing.dx, y - 3 * tank.facing.dy)
            if tank.carrier:
                canvas.picture(f"tanks/cargo{'_lit' * self._blink(12)}", back)
            if tank.loot:
                canvas.picture(f"tanks/powerup_{tank.loot}", back, 2 / 3)
            if stopped or (not tank.boss and world.ticks_left(tank.stun_until)):
                canvas.picture("tanks/frost", (x, y), tank.model.size // 16)

    def over_trees(self) -> None:
        world = self._world
        self._view.draw_pads(self._canvas, world)
        if boss := world.boss:
            for lane in world.warnings():
                self._lane(lane, _away(boss, lane))
            for lane, way in _lanes_of_fire(world, boss):
                self._lane(lane, way, outlined=False)
        for shell in world.state.shells:
            self._mark(shell)
        for tank in self._tanks:
            if tank.seat is not None:
                self._player(tank, tank.seat)
            elif tank.boss:
                self._boss(tank)
            elif tank.kind in (Kind.FACTORY, Kind.TRUCK):
                x, y = self._position(tank.id)
                size, ours = tank.model.size, tank.team != ENEMIES
                colour = palette.LIME if ours else palette.CORAL
                self._pips((x, y + size / 2 + 3), tank.hits, tank.full_hits, colour)
        for base in world.bases:
            if base.hits and self._view.shows_base_hits:
                self._pips((base.x, base.y - 7), base.hits, base.hits, palette.PINK)
            if base.hits and world.in_teams:
                self._canvas.picture(f"tanks/team_{base.team}", (base.x, base.y + 2))

    def in_the_air(self) -> None:
        canvas, world = self._canvas, self._world
        if prize := world.state.powerup:
            picture = f"tanks/powerup_{prize.kind}{'_lit' * self._blink(12)}"
            canvas.picture(picture, (prize.x, prize.y + self._bob // 2))
        for shell in world.state.shells:
            flown, (a, b) = self._flown(shell), shell.origin
            x, y = a + (shell.x - a) * flown, b + (shell.y - b) * flown
            canvas.picture("tanks/shell_shadow", (x, y), tint=looks.FAINT)
            height = 4 * SHELL_HEIGHT * flown * (1 - flown)
            canvas.picture("tanks/shell", self._inside(x, y + height))

    def _blink(self, ticks: int) -> bool:
        return self._flashing and self._clock // ticks % 2 == 1

    def _holds(self, until: int) -> bool:
        """Whether to show a timed state on this tick: it flickers as it runs out."""
        left = self._world.ticks_left(until)
        return left > 0 and (left > WARNING_TICKS or left % 12 < 8 or not self._flashing)

    def _inside(self, x: float, y: float, margin: int = 5) -> Point:
        ground = self._world.terrain
        return (
            min(max(x, margin), ground.width - margin),
            min(max(y, margin), ground.height - margin),
        )

    def _road(self, truck: Tank) -> None:
        route = self._world.state.route
        self._canvas.picture("tanks/exit", route[-1])
        for at, way in painter.waymarks([(truck.x, truck.y), *route], ROAD_PITCH):
            self._canvas.picture(f"tanks/road_{way}", at)

    def _lane(self, lane: Rect, way: Direction, *, outlined: bool = True) -> None:
        """Chevrons stream along a lane, the way that the attack goes."""
        canvas, (x, y), length = self._canvas, lane.centre, lane.width if way.dx else lane.height
        canvas.rect(lane, palette.faded(palette.RED, 0.5 if outlined and self._blink(6) else 0.35))
        if outlined:
            canvas.outline(lane, palette.CORAL, 3)
        for along in range(4 + self._clock % LANE_PITCH, int(length) - 3, LANE_PITCH):
            out = along - length / 2
            canvas.picture(f"tanks/danger_{way}", (x + way.dx * out, y + way.dy * out))

    def _flown(self, shell: Shell) -> float:
        flown = (self._world.tick - shell.fired) / max(1, shell.lands - shell.fired)
        return min(1, max(0, flown))

    def _mark(self, shell: Shell) -> None:
        """The square fills as the shell comes down."""
        canvas, filled = self._canvas, shell.size * self._flown(shell)
        square = Rect.around(shell.x, shell.y, shell.size, shell.size)
        canvas.rect(square, palette.faded(palette.INK, 0.3))
        canvas.rect(Rect.around(shell.x, shell.y, filled, filled), palette.faded(palette.RED, 0.5))
        canvas.outline(square, palette.WHITE if self._blink(8) else palette.CORAL, 3)
        canvas.picture("tanks/mark", square.centre)
        if shell.seat is not None:
            canvas.picture(looks.tag(self._colours[shell.seat]), square.centre)

    def _boss(self, tank: Tank) -> None:
        canvas, boss, half = self._canvas, tank.boss, tank.model.size / 2
        assert boss
        x, y = self._position(tank.id)
        target = f"tanks/weak_{self._blink(10):d}"
        all_round = len(boss.weak) == len(Direction)
        shielded = self._world.ticks_left(tank.shield_until) > 0
        if shielded:
            canvas.picture(f"tanks/shield_{self._clock // 3 % 4}", (x, y), half / 8)
        if shielded or not boss.weak:
            canvas.picture("tanks/icon_blocked", (x, y))
        for side in () if shielded else boss.weak:
            rim, beyond = (0, half + 3) if all_round else (half - 3, half + 9)
            canvas.picture(
                target, (x + side.dx * rim, y + side.dy * rim), 4 / 3 if all_round else 1
            )
            at = x + side.dx * (beyond + self._bob), y + side.dy * (beyond + self._bob)
            canvas.picture(f"tanks/arrow_{side.turned(2)}", at)
        if boss.act is Act.WARN:
            corner = self._inside(x + half, y + half + self._bob, 8)
            canvas.picture("tanks/icon_warning", corner, 5 / 3)
        elif boss.act is Act.REST and not all_round:
            canvas.picture(f"tanks/stunned_{self._clock // 6 % 4}", (x, y + 4), 2)

    def _player(self, tank: Tank, seat: int) -> None:
        canvas, world = self._canvas, self._world
        x, y = at = self._position(tank.id)
        hidden = world.terrain.hides(tank.x, tank.y, CHIP)
        if hidden:
            canvas.picture("tanks/clearing", at)
        # In the open this lands exactly on the tank itself, and changes nothing.
        canvas.picture(looks.tank_picture(world, tank, self._colours, flashing=False), at)
        if tank.fronted:
            way = tank.facing
            canvas.picture(f"tanks/front_{way}", (x + 6.5 * way.dx, y + 6.5 * way.dy))
        self._view.draw_trim(canvas, world, tank, at)
        if self._holds(tank.shield_until):
            canvas.picture(f"tanks/shield_{self._clock // 3 % 4}", at)
        if world.ticks_left(tank.stun_until):
            canvas.picture(f"tanks/stunned_{self._clock // 6 % 4}", (x, y + 8))
        if tank.plates:
            self._pips((x, y - 10), tank.plates, tank.plates, palette.ICE)
        players = world.options.players
        arriving = players > 1 and world.tick < tank.phase_until + NAME_TAG_TICKS
        badges = [looks.tag(self._colours[seat])] * (hidden or arriving or players > 2)
        badges += [f"tanks/team_{tank.team}"] * world.in_teams
        for place, badge in enumerate(badges):
            above = y + 14 if y + 14 < world.terrain.height else y - 14
            canvas.picture(badge, (x + 9 * place - 4.5 * (len(badges) - 1), above))

    def _pips(self, at: Point, left: int, whole: int, colour: Colour) -> None:
        if whole > _MOST_PIPS:
            left, whole = -(-left * _MOST_PIPS // whole), _MOST_PIPS
        pitch = min(3, 30 / max(1, whole))
        bar = Rect.around(*self._inside(*at, 2), pitch * whole + 1, 4)
        self._canvas.rect(bar, palette.INK)
        for pip in range(whole):
            box = Rect(bar.left + 1 + pitch * pip, bar.bottom + 1, pitch * 2 / 3, 2)
            self._canvas.rect(box, colour if pip < left else palette.SLATE)


def _away(boss: Tank, lane: Rect) -> Direction:
    x, y = lane.centre
    if abs(x - boss.x) > abs(y - boss.y):
        return Direction.RIGHT if x > boss.x else Direction.LEFT
    return Direction.UP if y > boss.y else Direction.DOWN


def _lanes_of_fire(world: TankWorld, boss: Tank) -> Iterator[tuple[Rect, Direction]]:
    """Once the warning is over, the way ahead of each of a boss's bullets stays lit."""
    for bullet in () if world.warnings() else world.bullets.values():
        if bullet.owner == boss.id:
            way = bullet.heading
            _, reach = world.terrain.line_of_fire(bullet.x, bullet.y, way)
            middle = bullet.x + way.dx * reach / 2, bullet.y + way.dy * reach / 2
            yield Rect.around(*middle, *(reach, TANK_SIZE)[:: 1 if way.dx else -1]), way
