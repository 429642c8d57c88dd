"""What bullets hit: walls first, then each other, then mines and tanks."""

from shared.world import Difficulty, Event
from tanks.rules import damage, hazards, tuning
from tanks.rules import terrain as ground
from tanks.rules.battle import Battle
from tanks.rules.state import ENEMIES, Bullet, Tank
from tanks.rules.terrain import HALF, relative
from tanks.rules.tuning import BULLET_SIZE, CHIP, DUEL_SIZE, HIT_RANGE


def resolve(battle: Battle) -> None:
    """The players' bullets act first, and then the enemies' bullets hit whom they have met."""
    arena = battle.arena
    ours: list[Bullet] = []
    teams = {mine.team for mine in battle.state.mines}
    for bullet in list(arena.bullets.values()):
        if obstacle := arena.terrain.obstacle(bullet.x, bullet.y, bullet.heading):
            _hit_wall(battle, bullet, obstacle)
        elif (team := bullet.team) != ENEMIES:
            ours.append(bullet)
            teams.add(team)
    for bullet in ours:
        if bullet.id in arena.contacts and bullet.id in arena.bullets:
            _meet_bullets(battle, bullet)
    is_mined = battle.state.mines and len(teams) > 1  # No team sets off its own.
    for bullet in ours:
        if (is_mined or bullet.cuts or bullet.id in arena.contacts) and bullet.id in arena.bullets:
            _meet_the_rest(battle, bullet)
    for tank in _targets(battle) if arena.contacts else ():
        for bullet in arena.met_by(tank, arena.bullets):
            if bullet.team == ENEMIES and arena.strikes(bullet, tank):
                _hit_tank(battle, bullet, tank)


def _targets(battle: Battle) -> list[Tank]:
    """The players in order of seat, and then their trucks and turrets."""
    allies = [t for t in battle.arena.tanks.values() if t.side is not None and t.seat is None]
    return [tank for tank in battle.solid_players() + allies if tank.id in battle.arena.contacts]


def spend(battle: Battle, bullet: Bullet, *, reload: bool) -> None:
    battle.arena.remove_bullet(bullet)
    if not bullet.extra and (owner := battle.arena.tanks.get(bullet.owner)):
        owner.flying -= 1
        if reload:
            owner.reloads.append(battle.state.tick + tuning.RELOAD_TICKS)


def rout(battle: Battle) -> None:
    """The enemies that are left go up in smoke, for no score, with all that they have fired."""
    for tank in battle.arena.tanks.values():
        if tank.team == ENEMIES and tank.hits:
            battle.destroy(tank)
    for bullet in list(battle.arena.bullets.values()):
        if bullet.team == ENEMIES:
            spend(battle, bullet, reload=False)
    hazards.clear(battle)


def _report(battle: Battle, type: str, bullet: Bullet, id: int | None = None) -> None:
    battle.events.append(Event(type, bullet.x, bullet.y, bullet.seat, id, bullet.heading))


def _hit_wall(battle: Battle, bullet: Bullet, obstacle: int) -> None:
    hard = obstacle == ground.EDGE or (obstacle == ground.STEEL and not bullet.heavy)
    if hard and bullet.bounces and _ricochet(battle, bullet):
        return
    spend(battle, bullet, reload=True)
    if obstacle == ground.BASE and _hit_base(battle, bullet):
        return
    _report(battle, damage.MATERIALS.get(obstacle, "edge"), bullet)
    if obstacle in damage.MATERIALS:
        terrain = battle.arena.terrain
        chips = terrain.blast(bullet.x, bullet.y, bullet.heading, heavy=bullet.heavy)
        if battle.rules.safe_base:
            own = [(base.x, base.y) for base in battle.bases if base.team == bullet.team]
            wall = terrain.base_wall(own)
            chips = [(x, y) for x, y in chips if terrain.cell(x * CHIP, y * CHIP) not in wall]
        damage.break_chips(battle, chips)


def _hit_base(battle: Battle, bullet: Bullet) -> bool:
    base = min(battle.bases, key=lambda b: abs(b.x - bullet.x) + abs(b.y - bullet.y), default=None)
    forgiving = battle.rules.safe_base or battle.difficulty is Difficulty.EASY
    if not base or not base.hits or battle.hooks.guards_base(battle):
        return False
    if forgiving and base.team == bullet.team:
        return False
    damage.harm_base(battle, base, bullet.seat)
    return True


def _ricochet(battle: Battle, bullet: Bullet) -> bool:
    """Backs off the wall and runs along it, to the side of the nearest foe."""
    terrain, heading = battle.arena.terrain, bullet.heading
    x, y = bullet.x - heading.dx * HALF, bullet.y - heading.dy * HALF
    foes = [tank for tank in battle.arena.tanks.values() if tank.team != bullet.team and tank.hits]
    offsets = [relative(foe.x - x, foe.y - y, heading) for foe in foes]
    _ahead, aside = min(offsets, key=lambda to: 4 * abs(to[0]) + abs(to[1]), default=(0, 0))
    if not terrain.holds(x, y, CHIP):
        return False
    _report(battle, "ricochet", bullet)
    battle.arena.aim(bullet, x, y, heading.turned(1 if aside >= 0 else -1))
    bullet.bounces -= 1
    return True


def _meet_bullets(battle: Battle, bullet: Bullet) -> None:
    for other in battle.arena.met_by(bullet, battle.arena.bullets):
        touches = abs(other.x - bullet.x) < DUEL_SIZE and abs(other.y - bullet.y) < DUEL_SIZE
        if touches and other.owner != bullet.owner:
            spend(battle, bullet, reload=False)
            spend(battle, other, reload=False)
            between = (bullet.x + other.x) // 2, (bullet.y + other.y) // 2
            battle.events.append(Event("bullets_cancel", *between, bullet.seat))
            return


def _meet_the_rest(battle: Battle, bullet: Bullet) -> None:
    arena = battle.arena
    if bullet.cuts:
        _cut_trees(battle, bullet)
    for tank in arena.met_by(bullet, arena.tanks):
        is_ally = tank.team == bullet.team and tank.seat in (None, bullet.seat)
        if not is_ally and tank.id != bullet.pierced and arena.strikes(bullet, tank):
            _hit_tank(battle, bullet, tank)
            return
    x, y, team = bullet.x, bullet.y, bullet.team
    for mine in battle.state.mines:
        if mine.team != team and abs(mine.x - x) < HIT_RANGE and abs(mine.y - y) < HIT_RANGE:
            spend(battle, bullet, reload=True)
            hazards.set_off(battle, mine)
            return


def _cut_trees(battle: Battle, bullet: Bullet) -> None:
    terrain = battle.arena.terrain
    under = terrain.under(bullet.x, bullet.y, BULLET_SIZE)
    if felled := [cell for cell in under if terrain.cells[cell] == ground.TREES]:
        battle.arena.terrain = terrain.changed(dict.fromkeys(felled, ground.EMPTY))
        battle.events += [Event("chip", *terrain.centre(cell), kind="trees") for cell in felled]


def _hit_tank(battle: Battle, bullet: Bullet, tank: Tank) -> None:
    if battle.state.tick <= tank.shield_until:
        spend(battle, bullet, reload=False)
        _report(battle, "shield_hit", bullet, tank.id)
    elif tank.team == bullet.team:
        spend(battle, bullet, reload=True)
        tank.stun_until = battle.state.tick + tuning.STUN_TICKS
        battle.announce("stun", tank)
    elif _glances_off(bullet, tank):
        spend(battle, bullet, reload=True)
        _report(battle, "deflect", bullet, tank.id)
    else:
        if bullet.pierces and not tank.model.fixture:
            bullet.pierces, bullet.pierced = bullet.pierces - 1, tank.id
        else:
            spend(battle, bullet, reload=True)
        if damage.harm(battle, tank, bullet.seat):
            _report(battle, "armour_hit", bullet, tank.id)
        battle.hooks.after_hit(battle, bullet, tank)


def _glances_off(bullet: Bullet, tank: Tank) -> bool:
    if (bullet.heavy or bullet.pierces) and not tank.boss:
        return False
    return bullet.heading.turned(2) not in damage.weak_sides(tank)
