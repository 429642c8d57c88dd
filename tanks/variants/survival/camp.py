"""How a wave begins and ends, and the choice of upgrades in the pause between two."""

from shared.world import Difficulty, Event
from tanks.rules import impacts, routes, spawning, tuning, wall
from tanks.rules import terrain as ground
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.deployment import lay_terrain
from tanks.rules.state import PLAYERS, Kind, Spot, Tank
from tanks.variants.survival import waves
from tanks.variants.survival.offers import can_take, deal
from tanks.variants.survival.state import Pad, Waves, state_of
from tanks.variants.survival.tables import UPGRADES, Upgrade
from tanks.variants.survival.tuning import TUNING
from tanks.variants.survival.upgrades import build_of

CAMP = TUNING.camp


def wave_of(battle: Battle) -> waves.Wave:
    """The first enemy that a field's file lists is its own kind."""
    return waves.wave(battle.options, state_of(battle).waves.number, battle.stage.enemies[0])


def begin_wave(battle: Battle, run: Waves) -> None:
    state = state_of(battle)
    run.number, run.offers, run.choosing, run.until = run.number + 1, [], [], 0
    wave = wave_of(battle)
    state.roster, state.carriers, state.spawned = wave.roster, wave.carriers, 0
    state.field_limit = max(wave.field_limit, state.on_field)
    state.spawn_delay, state.next_spawn = wave.spawn_delay, state.tick
    if wave.boss:
        boss = spawning.bring_on(battle, wave.boss, _boss_spot(battle))
        spawning.toughen(boss, boss.hits * wave.boss_hits // 100)
        state.next_spawn += 2 * wave.spawn_delay
    _dig_in(battle)
    battle.events.append(Event("wave", amount=run.number))


def mend_bases(battle: Battle) -> None:
    battle.reinforce_bases(CAMP.base_hits[list(Difficulty).index(battle.difficulty)])


def _from_home(battle: Battle, offset: Spot) -> Spot:
    (x, y), (a, b) = battle.state.player_spots[:2]
    return (x + a) // 2 + offset[0], (y + b) // 2 + offset[1]


def _boss_spot(battle: Battle) -> Spot:
    terrain, margin = battle.arena.terrain, 2 * tuning.TANK_SIZE
    x, y = _from_home(battle, CAMP.boss)
    return min(max(x, margin), terrain.width - margin), min(y, terrain.height - margin)


def _dig_in(battle: Battle) -> None:
    """Applies the upgrades that work once in every wave."""
    state = state_of(battle)
    for tank in battle.solid_players():
        tank.plates = state.players[tank.seat or 0].upgrades.get(Upgrade.PLATING, 0)
    if masons := max(player.upgrades.get(Upgrade.WALL, 0) for player in state.players):
        mend_bases(battle)
        wall.fortify(battle, max(masons * CAMP.steel_ticks, state.shovel_until - state.tick))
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
    taken = [*taken, *state.player_spots, *state.enemy_spots]
    return routes.clear_spot_near(terrain, _from_home(battle, offset), state.player_spots[0], taken)


def call_in_stragglers(battle: Battle) -> None:
    """Enemies that only wander make for the base in the end, so that no wave drags on."""
    for tank in battle.arena.tanks.values():
        if tank.mind.brain in ("classic", "patrol"):
            tank.mind.brain = "besieger"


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
    builds = [build_of(battle, seat) for seat in run.choosing]
    useless = [Upgrade.REAR] if battle.rules.four_ways else []
    dealt = deal(battle.options.seed, run.number, builds, useless)
    # No pad lands under a tank: a choice has to be driven to.
    taken = [(tank.x, tank.y) for tank in battle.arena.tanks.values() if tank.hits]
    for upgrade, offset in zip(dealt, CAMP.pads, strict=True):
        if spot := _place(battle, offset, taken):
            run.offers.append(Pad(upgrade, *spot))
            taken.append(spot)


def _rebuild_field(battle: Battle) -> None:
    """The stage's brick and trees come back, wherever no tank stands."""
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
    """A player who can use none of the offers gets the bounty."""
    for tank in battle.solid_players() if pads_work(run, battle.state.tick) else ():
        if (seat := tank.seat) in run.choosing:
            pads = [pad for pad in run.offers if can_take(build_of(battle, seat), pad.upgrade)]
            for pad in pads or [Pad(Upgrade.BOUNTY, tank.x, tank.y)]:
                if tank in battle.arena.tanks_in(square(pad.x, pad.y, tuning.POWERUP_SIZE)):
                    run.choosing.remove(seat)
                    _take(battle, pad, tank, seat)
                    break
    if not run.choosing:
        run.offers, run.until = [], min(run.until, battle.state.tick + CAMP.breather_ticks)


def _take(battle: Battle, pad: Pad, tank: Tank, seat: int) -> None:
    build, player = build_of(battle, seat), battle.state.players[seat]
    battle.events.append(Event("upgrade", pad.x, pad.y, seat, tank.id, pad.upgrade))
    if UPGRADES[pad.upgrade].levels:
        build[pad.upgrade] = build.get(pad.upgrade, 0) + 1
    match pad.upgrade:
        case Upgrade.SPARE:
            battle.give_life(seat)
        case Upgrade.REPAIRS:
            mend_bases(battle)
            _rebuild_field(battle)
        case Upgrade.STAR:
            player.stars += player.stars < battle.hooks.most_stars(battle, seat)
        case Upgrade.BOUNTY:
            battle.award(seat, TUNING.effects.bounty)
    battle.hooks.fit_out(battle, tank, seat)
