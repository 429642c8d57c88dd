"""How a wave begins and ends, and the choice of upgrades in the pause between two."""

from shared.world import Event
from tanks.rules import impacts, routes, spawning, tuning, wall
from tanks.rules import terrain as ground
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.deployment import lay_terrain
from tanks.rules.state import PLAYERS, Kind, Spot
from tanks.variants.survival import waves
from tanks.variants.survival.state import Pad, Waves, state_of
from tanks.variants.survival.tuning import TUNING, Upgrade
from tanks.variants.survival.upgrades import build_of, can_take

CAMP = TUNING.camp


def begin_wave(battle: Battle, run: Waves) -> None:
    state = state_of(battle)
    run.number, run.offers, run.choosing, run.until = run.number + 1, [], [], 0
    wave = waves.wave(battle.options, run.number)
    state.roster, state.carriers, state.spawned = wave.roster, wave.carriers, 0
    state.field_limit = max(wave.field_limit, state.on_field)
    state.spawn_delay, state.next_spawn = wave.spawn_delay, state.tick
    if wave.boss:
        boss = spawning.bring_on(battle, wave.boss, _boss_spot(battle))
        spawning.toughen(boss, boss.hits * wave.boss_hits // 100)
        state.next_spawn += 2 * wave.spawn_delay
    _dig_in(battle)
    battle.events.append(Event("wave", amount=run.number))


def _boss_spot(battle: Battle) -> Spot:
    terrain, margin = battle.arena.terrain, 2 * tuning.TANK_SIZE
    x, y = terrain.base[0] + CAMP.boss[0], terrain.base[1] + CAMP.boss[1]
    return min(max(x, margin), terrain.width - margin), min(y, terrain.height - margin)


def _dig_in(battle: Battle) -> None:
    """Applies the upgrades that work once in every wave."""
    state = state_of(battle)
    for tank in battle.solid_players():
        tank.plates = state.players[tank.seat or 0].upgrades.get(Upgrade.PLATING, 0)
    if masons := max(player.upgrades.get(Upgrade.WALL, 0) for player in state.players):
        battle.reinforce_bases(CAMP.base_hits)
        wall.fortify(battle, masons * CAMP.steel_ticks)
    for seat, player in enumerate(state.players):
        standing = [turret for turret in battle.living(Kind.TURRET) if turret.patron == seat]
        for turret in standing:
            turret.hits = turret.full_hits
        for _missing in range(len(standing), player.upgrades.get(Upgrade.TURRET, 0)):
            taken = [(turret.x, turret.y) for turret in battle.living(Kind.TURRET)]
            if spot := _place(battle, CAMP.posts[len(taken) % len(CAMP.posts)], taken):
                spawning.bring_on(battle, Kind.TURRET, spot, PLAYERS).patron = seat


def _place(battle: Battle, offset: Spot, taken: list[Spot]) -> Spot | None:
    state, terrain = battle.state, battle.arena.terrain
    wanted = (terrain.base[0] + offset[0], terrain.base[1] + offset[1])
    taken = [*taken, *state.player_spots, *state.enemy_spots]
    return routes.clear_spot_near(terrain, wanted, state.player_spots[0], taken)


def end_wave(battle: Battle, run: Waves) -> None:
    state = state_of(battle)
    impacts.rout(battle)
    battle.events.append(Event("wave_cleared", amount=run.number))
    if run.number % TUNING.growth.boss_every == 0:
        _rebuild_field(battle)
        for seat, player in enumerate(state.players):
            if not player.lives:
                battle.give_life(seat)
    run.choosing = [seat for seat, player in enumerate(state.players) if player.lives]
    run.until = state.tick + CAMP.choosing_ticks
    useful = [
        upgrade
        for upgrade in waves.shuffled_upgrades(battle.options, run.number)
        if any(can_take(build_of(battle, seat), upgrade) for seat in run.choosing)
    ]
    # No pad lands under a tank: a choice has to be driven to.
    taken = [(tank.x, tank.y) for tank in battle.arena.tanks.values() if tank.hits]
    for upgrade, offset in zip(useful, CAMP.pads, strict=False):
        if spot := _place(battle, offset, taken):
            run.offers.append(Pad(upgrade, *spot))
            taken.append(spot)


def _rebuild_field(battle: Battle) -> None:
    """After a boss the stage's brick and trees come back, wherever no tank stands."""
    terrain, fresh = battle.arena.terrain, lay_terrain(battle.stage)
    tanks = battle.arena.tanks.values()
    taken = {cell for tank in tanks for cell in terrain.under(tank.x, tank.y, tank.model.size)}
    cells = {
        cell: code
        for cell, code in enumerate(fresh.cells)
        if code in (ground.BRICK, ground.TREES) and cell not in taken
    }
    battle.arena.terrain = terrain.changed(cells)


def pads_work(run: Waves, tick: int) -> bool:
    return run.until - tick <= CAMP.choosing_ticks - CAMP.arming_ticks


def hand_out(battle: Battle, run: Waves) -> None:
    state = state_of(battle)
    for offer in run.offers if pads_work(run, state.tick) else ():
        for tank in battle.arena.tanks_in(square(offer.x, offer.y, tuning.POWERUP_SIZE)):
            seat, upgrade = tank.seat, offer.upgrade
            if seat in run.choosing and can_take(build := build_of(battle, seat), upgrade):
                run.choosing.remove(seat)
                build[upgrade] = build.get(upgrade, 0) + 1
                battle.hooks.fit_out(battle, tank, seat)
                battle.events.append(Event("upgrade", offer.x, offer.y, seat, tank.id, upgrade))
                if upgrade is Upgrade.SPARE:
                    battle.give_life(seat)
    usable = (can_take(build_of(battle, s), o.upgrade) for s in run.choosing for o in run.offers)
    if not any(usable):
        run.offers, run.choosing = [], []
        run.until = min(run.until, state.tick + CAMP.breather_ticks)
