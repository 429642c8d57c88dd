"""One field and waves that keep growing, with a choice of upgrades between them."""

from collections.abc import Iterator
from dataclasses import dataclass

from shared.text.i18n import N_, _
from shared.world import TICK_RATE, Event, Options
from tanks.rules import routes, spawning, tuning, upgrades, wall
from tanks.rules import terrain as ground
from tanks.rules.arena import square
from tanks.rules.battle import Battle, Rules, deck
from tanks.rules.deployment import lay_terrain
from tanks.rules.state import PLAYERS, Kind, Offer, Spot, Upgrade, Waves
from tanks.rules.variant import TankVariant, defeat, lose
from tanks.stages import Stage
from tanks.stages.campaign import shipped_stage
from tanks.variants import versions, waves
from tanks.variants.mission import rout

WAVE_SCORE = 1_000_000
"""A run ranks by its wave, and by its points only within that."""


@dataclass(frozen=True)
class Camp:
    base_hits: int = 3
    choosing_ticks: int = 20 * TICK_RATE  # at most
    arming_ticks: int = TICK_RATE  # before the pads work, so that nobody chooses by accident
    breather_ticks: int = 90  # once all have chosen
    steel_ticks: int = 8 * TICK_RATE  # a level of the wall upgrade
    # Where things would best stand, in px from the first base:
    pads: tuple[Spot, ...] = ((-40, 56), (0, 56), (40, 56))
    posts: tuple[Spot, ...] = ((-48, 32), (48, 32), (-80, 8), (80, 8))
    boss: Spot = (0, 152)


CAMP = Camp()


class Survival(TankVariant):
    id = "survival"
    title = N_("Survival")
    pitch = N_("Endless waves, and an upgrade after each.")
    stages = 1
    rules = Rules(
        deck(star=4, grenade=1, helmet=2, clock=2, shovel=2), friendly_fire=False, safe_base=True
    )

    def shipped_stage(self, number: int) -> Stage:
        return shipped_stage("survival", number)

    def set_up(self, battle: Battle) -> None:
        battle.reinforce_bases(CAMP.base_hits)
        battle.state.waves = Waves()
        _begin_wave(battle, battle.state.waves)

    def spawn(self, battle: Battle) -> None:
        state = battle.state
        assert state.waves
        if state.waves.until:
            _hand_out(battle, state.waves)
            if state.tick >= state.waves.until:
                _begin_wave(battle, state.waves)
        while spawning.enemy_is_due(battle):
            wave = waves.wave(battle.options, state.waves.number)
            roll = state.rng.below(100)
            brain = "hunter" if roll < wave.hunters else ("classic", "patrol")[roll % 2]
            enemy = spawning.call_enemy(battle, state.enemy_spots, brain)
            spawning.toughen(enemy, wave.extra_hits)
            enemy.boost = max(0, min(wave.haste, TICK_RATE - enemy.model.speed))  # a px a tick

    def judge(self, battle: Battle) -> None:
        state = battle.state
        assert state.waves
        if cause := defeat(battle):
            lose(battle, cause)
        elif not (state.waves.until or state.on_field or battle.enemies_left()):
            _end_wave(battle, state.waves)

    def reached(self, battle: Battle) -> int:
        return battle.state.waves.number if battle.state.waves else 0

    def score(self, battle: Battle) -> int:
        return self.reached(battle) * WAVE_SCORE + min(super().score(battle), WAVE_SCORE - 1)

    def describe_reached(self, reached: int) -> str:
        return _("Wave {number}").format(number=reached)

    def describe_score(self, score: int) -> str:
        wave, points = divmod(score, WAVE_SCORE)
        return f"{self.describe_reached(wave)} ({points:,})"

    def problems(self, battle: Battle) -> Iterator[str]:
        state = battle.state
        if not state.waves or state.match or state.endless:
            yield "the state is of another way to play"
        elif any(seat >= len(state.players) for seat in state.waves.choosing):
            yield "an empty seat is choosing an upgrade"
        elif not state.enemy_spots:
            yield "the enemies have nowhere to appear"

    def rules_version(self, options: Options) -> str:
        stage = versions.edition_of(self.stage_of(options))
        shared = (versions.new_enemies(), versions.upgrades())
        return versions.version(self.rules, CAMP, waves.GROWTH, stage, shared)


def _begin_wave(battle: Battle, run: Waves) -> None:
    state = battle.state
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
    """The upgrades that work once in every wave."""
    state = battle.state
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


def _end_wave(battle: Battle, run: Waves) -> None:
    state = battle.state
    rout(battle)
    battle.events.append(Event("wave_cleared", amount=run.number))
    if run.number % waves.GROWTH.boss_every == 0:
        _rebuild_field(battle)
        for seat, player in enumerate(state.players):
            if not player.lives:
                battle.give_life(seat)
    run.choosing = [seat for seat, player in enumerate(state.players) if player.lives]
    run.until = state.tick + CAMP.choosing_ticks
    useful = [
        upgrade
        for upgrade in waves.shuffled_upgrades(battle.options, run.number)
        if any(upgrades.can_take(state.players[seat], upgrade) for seat in run.choosing)
    ]
    # No pad lands under a tank: a choice has to be driven to.
    taken = [(tank.x, tank.y) for tank in battle.arena.tanks.values() if tank.hits]
    for upgrade, offset in zip(useful, CAMP.pads, strict=False):
        if spot := _place(battle, offset, taken):
            run.offers.append(Offer(upgrade, *spot))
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


def _hand_out(battle: Battle, run: Waves) -> None:
    state = battle.state
    for offer in run.offers if pads_work(run, state.tick) else ():
        for tank in battle.arena.tanks_in(square(offer.x, offer.y, tuning.POWERUP_SIZE)):
            seat, upgrade = tank.seat, offer.upgrade
            if seat in run.choosing and upgrades.can_take(player := state.players[seat], upgrade):
                run.choosing.remove(seat)
                player.upgrades[upgrade] = player.upgrades.get(upgrade, 0) + 1
                upgrades.fit_out(tank, player)
                battle.events.append(Event("upgrade", offer.x, offer.y, seat, tank.id, upgrade))
                if upgrade is Upgrade.SPARE:
                    battle.give_life(seat)
    usable = (
        upgrades.can_take(state.players[s], o.upgrade) for s in run.choosing for o in run.offers
    )
    if not any(usable):
        run.offers, run.choosing = [], []
        run.until = min(run.until, state.tick + CAMP.breather_ticks)
