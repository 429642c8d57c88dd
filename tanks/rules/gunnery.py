"""Firing, and what bullets hit: walls first, then each other, then tanks."""

from shared.world import Difficulty, Event
from tanks.rules import powerups, tuning
from tanks.rules import terrain as ground
from tanks.rules.arena import square
from tanks.rules.battle import Battle
from tanks.rules.state import Bullet, Tank
from tanks.rules.tuning import CHIP

_WALL_EVENTS = {ground.BRICK: "brick", ground.STEEL: "steel"}


def bullet_speed(kind: str, stars: int) -> int:
    if stars >= tuning.STARS_FOR_FAST_BULLETS:
        return tuning.FAST_BULLET_SPEED
    return tuning.MODELS[kind].bullet_speed


def free_slots(tank: Tank, stars: int, tick: int) -> int:
    slots = 2 if stars >= tuning.STARS_FOR_TWO_BULLETS else 1
    return slots - tank.flying - sum(tick < ready for ready in tank.reloads)


def pull_trigger(battle: Battle, tank: Tank) -> None:
    """Fires if a slot is free. A trigger that stays down repeats at a limited rate."""
    tick = battle.state.tick
    stars = 0 if tank.seat is None else battle.state.players[tank.seat].stars
    too_soon = tank.trigger_held and tick - tank.last_shot < tuning.REPEAT_TICKS
    tank.trigger_held = True
    if too_soon or free_slots(tank, stars, tick) <= 0:
        return
    bullet = Bullet(
        id=battle.new_id(),
        owner=tank.id,
        x=tank.x + tank.facing.dx * tuning.MUZZLE,
        y=tank.y + tank.facing.dy * tuning.MUZZLE,
        heading=tank.facing,
        speed=bullet_speed(tank.kind, stars),
        fired=tick,
        seat=tank.seat,
        heavy=stars == tuning.MAX_STARS,
    )
    tank.last_shot = tick
    tank.flying += 1
    tank.reloads = [ready for ready in tank.reloads if tick < ready]
    battle.arena.add_bullet(bullet)
    battle.events.append(Event("shot", bullet.x, bullet.y, tank.seat, tank.id, tank.facing))


def resolve_hits(battle: Battle) -> None:
    """Enemy bullets ignore enemies and each other, so only the players' side asks the space."""
    arena = battle.arena
    ours = []
    for bullet in list(arena.bullets.values()):
        if obstacle := arena.terrain.obstacle(bullet.x, bullet.y, bullet.heading):
            _hit_wall(battle, bullet, obstacle)
        elif bullet.seat is not None:
            ours.append(bullet)
    for meet in (_meet_bullets, _meet_tanks):
        for bullet in ours:
            if bullet.id in arena.bullets:
                meet(battle, bullet)
    for tank in battle.solid_players():
        for bullet in arena.bullets_in(arena.hulls[tank.id].rect):
            if bullet.seat is None and tank.hits:
                _hit_player(battle, bullet, tank)


def _spend(battle: Battle, bullet: Bullet, *, reload: bool) -> None:
    battle.arena.remove_bullet(bullet)
    if owner := battle.arena.tanks.get(bullet.owner):
        owner.flying -= 1
        if reload:
            owner.reloads.append(battle.state.tick + tuning.RELOAD_TICKS)


def _report(battle: Battle, type: str, bullet: Bullet, id: int | None = None) -> None:
    battle.events.append(Event(type, bullet.x, bullet.y, bullet.seat, id, bullet.heading))


def _hit_wall(battle: Battle, bullet: Bullet, obstacle: int) -> None:
    _spend(battle, bullet, reload=True)
    state, terrain = battle.state, battle.arena.terrain
    if obstacle == ground.BASE:
        forgiven = bullet.seat is not None and battle.difficulty is Difficulty.EASY
        if state.base_stands and not forgiven:
            state.base_stands = False
            battle.events.append(Event("base_explode", *terrain.base, bullet.seat))
            return
    _report(battle, _WALL_EVENTS.get(obstacle, "edge"), bullet)
    if obstacle not in _WALL_EVENTS:
        return
    if broken := terrain.blast(bullet.x, bullet.y, bullet.heading, heavy=bullet.heavy):
        battle.arena.terrain = terrain.without(broken)
        for column, row in broken:
            x, y = column * CHIP + CHIP // 2, row * CHIP + CHIP // 2
            material = _WALL_EVENTS[terrain.chip(column, row)]
            battle.events.append(Event("chip", x, y, kind=material))


def _meet_bullets(battle: Battle, bullet: Bullet) -> None:
    reach = square(bullet.x, bullet.y, tuning.DUEL_SIZE)
    for other in battle.arena.bullets_in(reach, tuning.DUEL_SIZE):
        if other.owner != bullet.owner:
            _spend(battle, bullet, reload=False)
            _spend(battle, other, reload=False)
            x, y = (bullet.x + other.x) // 2, (bullet.y + other.y) // 2
            battle.events.append(Event("bullets_cancel", x, y, bullet.seat))
            return


def _meet_tanks(battle: Battle, bullet: Bullet) -> None:
    for tank in battle.arena.tanks_in(square(bullet.x, bullet.y, tuning.BULLET_SIZE)):
        if tank.seat != bullet.seat:
            (_hit_enemy if tank.seat is None else _hit_player)(battle, bullet, tank)
            return


def _hit_enemy(battle: Battle, bullet: Bullet, tank: Tank) -> None:
    _spend(battle, bullet, reload=True)
    if tank.carrier:
        tank.carrier = False
        powerups.drop(battle)
    tank.hits -= 1
    if tank.hits:
        _report(battle, "armour_hit", bullet, tank.id)
    else:
        battle.destroy_enemy(tank, by=bullet.seat)


def _hit_player(battle: Battle, bullet: Bullet, tank: Tank) -> None:
    assert tank.seat is not None
    shielded = battle.state.tick <= tank.shield_until
    _spend(battle, bullet, reload=not shielded)
    if shielded:
        _report(battle, "shield_hit", bullet, tank.id)
    elif bullet.seat is None:
        battle.destroy_player(tank.seat, tank)
    else:
        tank.stun_until = battle.state.tick + tuning.STUN_TICKS
        battle.announce("stun", tank)
