"""A real world on an empty field, where a test places the tanks and gives the enemies' orders."""

from shared.commands import IDLE, Command, Direction
from shared.skill import Skill
from shared.world import Difficulty, Options
from tanks.kinds import KINDS
from tanks.mode import MODE
from tanks.rules import invariants
from tanks.rules.state import Kind, Phase, PowerUp, Prize, Tank
from tanks.rules.terrain import LETTERS
from tanks.stages import Stage

UP, RIGHT, DOWN, LEFT = Direction
FIRE = Command(fire=True)
NEVER = 10**9


def area(letter, left, bottom, width, height):
    """Terrain for `Ground`, in field pixels, y up."""
    columns, rows = (
        range(left // 8, (left + width) // 8),
        range(bottom // 8, (bottom + height) // 8),
    )
    return {(column, 25 - row): letter for column in columns for row in rows}


class Ground:
    """Players are solid and unshielded. With no `brain`, enemies do as `orders` says."""

    def __init__(
        self,
        terrain=(),
        *,
        players=1,
        brain=None,
        difficulty="normal",
        seed=0,
        stage=None,
        **extras,
    ):
        stage = (stage or Stage()).painted(dict(terrain))
        options = Options(seed, players, Difficulty(brain or difficulty), extras)
        self.world = world = MODE.create(options, stage)
        self.state, self.arena = world.state, world.battle.arena
        self.orders, self.events = {}, []
        if not brain:
            world._think = lambda _battle, tank: self.orders.get(tank.id, IDLE)
        for tank in list(world.tanks.values()):
            if tank.seat is None and not tank.model.fixture:
                self.arena.remove_tank(tank)
            else:
                self.arena.set_phase(tank, Phase.SOLID, 0)
        self.state.spawned = self.state.on_field = 0
        self.state.next_spawn, self.state.field_limit = NEVER, 20

    def player(self, x=None, y=None, facing=None, *, seat=0, stars=None):
        tank = self.world.tanks[self.state.players[seat].tank]
        if x is not None:
            assert self.arena.move(tank, x - tank.x, y - tank.y)
        tank.facing = facing or tank.facing
        if stars is not None:
            self.state.players[seat].stars = stars
        return tank

    def enemy(self, x, y, facing=DOWN, kind="basic", *, order=None, carrier=False):
        id, hits = self.world.battle.new_id(), KINDS[kind].hits
        tank = Tank(id, Kind(kind), x, y, facing, Phase.SOLID, 0, hits, carrier=carrier)
        tank.mind.brain, tank.afloat = tank.model.brain, tank.model.floats
        self.arena.add_tank(tank)
        self.state.on_field += 1
        if order:
            self.orders[id] = order
            tank.mind.brain = ""
        return tank

    def run(self, ticks, *commands):
        for _ in range(ticks):
            self.world.step([*commands, *[IDLE] * 4][: self.world.options.players])
            invariants.check(self.world)
            self.events += [(self.world.tick, event) for event in self.world.events]

    def until(self, type, *commands, limit=2000):
        """Runs to the next such event, and returns it."""
        for _ in range(limit):
            self.run(1, *commands)
            for event in self.world.events:
                if event.type == type:
                    return event
        raise AssertionError(f"no {type} in {limit} ticks")

    def ticks_of(self, type):
        return [tick for tick, event in self.events if event.type == type]

    def give(self, prize, seat=0):
        tank = self.player(seat=seat)
        self.state.powerup = PowerUp(Prize(prize), tank.x, tank.y)
        self.run(1)

    def letter(self, x, y):
        return self.world.terrain.letter(x, y)

    def wall(self):
        terrain = self.world.terrain
        return "".join(LETTERS[terrain.cells[cell]] for cell in terrain.base_wall())


def let_play(ground, ticks, seat=0, skill="expert"):
    bot = MODE.bot_of(Skill(skill), ground.world.options, seat)
    for _ in range(ticks):
        ground.run(1, *[IDLE] * seat, bot.think(ground.world.observe(seat)))
