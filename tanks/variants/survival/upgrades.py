"""What the upgrades, evolutions and starting tanks do in play."""

from collections.abc import Iterable

from shared.world import Event
from tanks.rules import arsenal, damage, hazards, impacts
from tanks.rules.arena import ENEMY_BULLETS, square
from tanks.rules.battle import Battle, Gun, Hooks
from tanks.rules.gunnery import CROWDED_AIR
from tanks.rules.state import ENEMIES, Bullet, Spot, Tank
from tanks.rules.tuning import TANK_SIZE
from tanks.variants.survival.state import state_of
from tanks.variants.survival.tables import TANKS, Chassis, Upgrade, tank_names
from tanks.variants.survival.tuning import TUNING

EFFECTS = TUNING.effects


def build_of(battle: Battle, seat: int | None) -> dict[Upgrade, int]:
    return {} if seat is None else state_of(battle).players[seat].upgrades


def tank_name(battle: Battle, seat: int) -> str:
    return tank_names(battle.extras.tank, seat + 1)[seat]


def chassis_of(battle: Battle, seat: int) -> Chassis:
    return TANKS[tank_name(battle, seat)]


class Upgraded(Hooks):
    def arm(self, battle: Battle, seat: int | None, gun: Gun) -> Gun:
        if not (build := build_of(battle, seat)):
            return gun
        half_gap, railgun = EFFECTS.twin_gap // 2, Upgrade.RAILGUN in build
        turns = (
            (0, 1, 2, 3) if Upgrade.COMPASS in build else (0, 2) if Upgrade.REAR in build else (0,)
        )
        spread = len(battle.arena.bullets) <= CROWDED_AIR
        return gun._replace(
            slots=gun.slots + build.get(Upgrade.RAPID, 0),
            turns=turns if spread else (0,),
            barrels=(-half_gap, half_gap) if spread and Upgrade.TWIN in build else (0,),
            bounces=build.get(Upgrade.RICOCHET, 0),
            pierces=EFFECTS.rail_pierces if railgun else build.get(Upgrade.PIERCE, 0),
        )

    def most_stars(self, battle: Battle, seat: int) -> int:
        return chassis_of(battle, seat).most_stars

    def fit_out(self, battle: Battle, tank: Tank, seat: int) -> None:
        chassis, build = chassis_of(battle, seat), build_of(battle, seat)
        player = battle.state.players[seat]
        tank.boost = chassis.boost + EFFECTS.engine_boost * build.get(Upgrade.ENGINE, 0)
        player.stars = max(player.stars, chassis.least_stars)
        if not battle.state.tick:  # the first wave began before there was a tank to plate
            tank.plates = build.get(Upgrade.PLATING, 0)

    def after_driving(self, battle: Battle, tank: Tank, seat: int) -> None:
        if level := build_of(battle, seat).get(Upgrade.MINES):
            limit, pause = level * EFFECTS.mines, arsenal.MINE_LAYING_TICKS
            if usual := battle.rules.mine_ticks:  # Everyone lays mines, so the upgrade adds more.
                limit, pause = limit + arsenal.MINE_LIMIT, usual // (1 + level)
            hazards.lay_mine(battle, tank, limit, pause)

    def after_hit(self, battle: Battle, bullet: Bullet, tank: Tank) -> None:
        seat, build, at = bullet.seat, build_of(battle, bullet.seat), (tank.x, tank.y)
        if Upgrade.RAILGUN in build:
            _report(battle, Upgrade.RAILGUN, at, seat)
            if tank.hits:
                damage.strike(battle, tank, seat)
        if level := build.get(Upgrade.BLAST):
            size = TANK_SIZE + level * EFFECTS.blast_size
            _report(battle, Upgrade.BLAST, at, seat, size)
            for foe in _foes(battle, at, size, but=tank):
                damage.strike(battle, foe, seat)
        if level := build.get(Upgrade.FROST):
            _report(battle, Upgrade.FROST, at, seat, EFFECTS.frost_size)
            _freeze(battle, _foes(battle, at, EFFECTS.frost_size), level * EFFECTS.frost_ticks)
        if Upgrade.ARC in build and (other := _nearest(battle, at, EFFECTS.arc_size, but=tank)):
            battle.events.append(Event(Upgrade.ARC.value, other.x, other.y, seat, tank.id))
            damage.strike(battle, other, seat)


def use_weapons(battle: Battle) -> None:
    """Works the evolutions that need no trigger, once a tick."""
    tick = battle.state.tick
    for seat, player in enumerate(state_of(battle).players):
        if Upgrade.BEACON in player.upgrades and tick % EFFECTS.beacon_ticks == 0:
            for at in battle.arena.terrain.bases:
                if foe := _nearest(battle, at, EFFECTS.beacon_size):
                    _report(battle, Upgrade.BEACON, (foe.x, foe.y), seat)
                    damage.strike(battle, foe, seat, EFFECTS.beacon_hits)
    for tank in battle.solid_players():
        build, at = build_of(battle, tank.seat), (tank.x, tank.y)
        due = Upgrade.BLIZZARD in build and tick % EFFECTS.blizzard_ticks == 0
        if due and (foes := _foes(battle, at, EFFECTS.blizzard_size)):
            _report(battle, Upgrade.BLIZZARD, at, tank.seat, EFFECTS.blizzard_size)
            _freeze(battle, foes, EFFECTS.blizzard_freeze)
        for dx, dy in blades(tick) if Upgrade.BLADES in build else ():
            _cut(battle, (tank.x + dx, tank.y + dy), tank.seat)


def blades(tick: int) -> tuple[Spot, Spot]:
    """Where the two blades are, from the centre of their tank."""
    turns, step = divmod(tick // EFFECTS.blade_ticks, len(EFFECTS.orbit))
    x, y = EFFECTS.orbit[step]
    x, y = (y, -x) if turns % 2 else (x, y)
    return (x, y), (-x, -y)


def _cut(battle: Battle, at: Spot, seat: int | None) -> None:
    """A blade stops bullets on every tick, and strikes once at each place on its orbit."""
    bullets = battle.arena.bullets_in(square(*at, EFFECTS.blade_size), ENEMY_BULLETS)
    moved = battle.state.tick % EFFECTS.blade_ticks == 0
    foes = _foes(battle, at, EFFECTS.blade_size) if moved else []
    if bullets or foes:
        _report(battle, Upgrade.BLADES, at, seat)
    for bullet in bullets:
        impacts.spend(battle, bullet, reload=True)
    for foe in foes:
        damage.strike(battle, foe, seat)


def _nearest(battle: Battle, at: Spot, size: int, but: Tank | None = None) -> Tank | None:
    foes = _foes(battle, at, size, but)
    return min(foes, key=lambda foe: abs(foe.x - at[0]) + abs(foe.y - at[1]), default=None)


def _freeze(battle: Battle, foes: Iterable[Tank], ticks: int) -> None:
    for foe in foes:
        if battle.state.tick > foe.stun_until + EFFECTS.thaw_ticks:
            foe.stun_until = battle.state.tick + ticks
            foe.driving = foe.blocked = False


def _foes(battle: Battle, at: Spot, size: int, but: Tank | None = None) -> list[Tank]:
    """The enemies in a square. A boss is hurt only by bullets and mines."""
    near = battle.arena.tanks_in(square(*at, size))
    return [foe for foe in near if foe.team == ENEMIES and not foe.model.fixture and foe is not but]


def _report(battle: Battle, type: str, at: Spot, seat: int | None, size: int | None = None) -> None:
    battle.events.append(Event(str(type), *at, seat, amount=size))
