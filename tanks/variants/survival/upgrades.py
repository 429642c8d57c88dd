"""What the upgrades do in play. Each is a level on a player, read by one of these hooks."""

from collections.abc import Mapping

from shared.world import Event
from tanks.rules import damage, hazards
from tanks.rules.arena import square
from tanks.rules.battle import Battle, Gun, Hooks
from tanks.rules.state import ENEMIES, Bullet, Tank
from tanks.rules.tuning import TANK_SIZE
from tanks.variants.survival.state import state_of
from tanks.variants.survival.tuning import TUNING, UPGRADES, Upgrade

EFFECTS = TUNING.effects


def can_take(build: Mapping[Upgrade, int], upgrade: Upgrade) -> bool:
    return build.get(upgrade, 0) < UPGRADES[upgrade].levels


def build_of(battle: Battle, seat: int | None) -> dict[Upgrade, int]:
    return {} if seat is None else state_of(battle).players[seat].upgrades


class Upgraded(Hooks):
    def arm(self, battle: Battle, seat: int | None, gun: Gun) -> Gun:
        if not (build := build_of(battle, seat)):
            return gun
        half_gap = EFFECTS.twin_gap // 2
        return gun._replace(
            slots=gun.slots + build.get(Upgrade.RAPID, 0),
            turns=(0, 2) if Upgrade.REAR in build else (0,),
            barrels=(-half_gap, half_gap) if Upgrade.TWIN in build else (0,),
            bounces=build.get(Upgrade.RICOCHET, 0),
            pierces=build.get(Upgrade.PIERCE, 0),
        )

    def fit_out(self, battle: Battle, tank: Tank, seat: int) -> None:
        tank.boost = EFFECTS.engine_boost * build_of(battle, seat).get(Upgrade.ENGINE, 0)

    def after_driving(self, battle: Battle, tank: Tank, seat: int) -> None:
        if level := build_of(battle, seat).get(Upgrade.MINES):
            hazards.lay_mine(battle, tank, level * EFFECTS.mines)

    def after_hit(self, battle: Battle, bullet: Bullet, tank: Tank) -> None:
        def around(type: str, size: int) -> list[Tank]:
            battle.events.append(Event(type, tank.x, tank.y, bullet.seat, amount=size))
            near = battle.arena.tanks_in(square(tank.x, tank.y, size))
            return [foe for foe in near if foe.team == ENEMIES and not foe.model.fixture]

        build, tick = build_of(battle, bullet.seat), battle.state.tick
        if level := build.get(Upgrade.BLAST):
            for foe in around("blast", TANK_SIZE + level * EFFECTS.blast_size):
                if foe is not tank:
                    damage.strike(battle, foe, bullet.seat)
        if level := build.get(Upgrade.FROST):
            for foe in around("frost", EFFECTS.frost_size):
                if tick > foe.stun_until + EFFECTS.thaw_ticks:
                    foe.stun_until = tick + level * EFFECTS.frost_ticks
                    foe.driving = foe.blocked = False
