"""What the bot works out by watching from one tick to the next."""

from msgspec.structs import replace

from tanks.bot.situation import Situation, open_road, top_pace
from tanks.rules import tuning
from tanks.rules.sight import SeenBullet, SeenTank, Sight
from tanks.rules.terrain import relative

FORGET_TICKS = 90  # after an enemy has driven under trees
LONGEST_GLANCE = 30  # ticks between two looks; after more, it starts afresh
_DUEL_REACH = tuning.DUEL_SIZE + 2 * tuning.FAST_BULLET_SPEED  # px, on the tick before two meet


class Memory:
    def __init__(self) -> None:
        self._last: Sight | None = None
        self._last_seen: dict[int, tuple[int, SeenTank]] = {}
        self._bullets: list[SeenBullet] = []
        self._reloads: list[int] = []
        self._halted = self._quiet = 0

    def take_in(self, sight: Sight) -> Situation | None:
        """None while the bot has no tank to drive."""
        last, self._last = self._last, sight
        enemies = self._track_enemies(sight)
        passed = sight.tick - last.tick if last else 0
        passed *= 0 < passed <= LONGEST_GLANCE
        self._bullets = self._track_bullets(sight, passed)
        self._quiet = (
            self._quiet + max(passed, 1) if last and _losses(last) == _losses(sight) else 0
        )
        me = sight.me
        if me is None:
            return None
        if last and last.me and passed:
            self._note_spent_bullets(last, sight)
            stayed = me.driving and (me.x, me.y, me.facing) == (
                last.me.x,
                last.me.y,
                last.me.facing,
            )
            self._halted = self._halted + passed if stayed else 0
        else:
            self._reloads, self._halted = [], 0
        reload = self._reload(sight, me)
        return Situation(
            sight, sight.terrain, me, enemies, self._bullets, reload, self._quiet, self._halted
        )

    def _track_bullets(self, sight: Sight, passed: int) -> list[SeenBullet]:
        bullets, in_view = list(sight.bullets), {bullet.id for bullet in sight.bullets}
        for bullet in self._bullets:
            if bullet.id not in in_view and bullet.team != sight.team:
                x = bullet.x + bullet.heading.dx * bullet.speed * passed
                y = bullet.y + bullet.heading.dy * bullet.speed * passed
                hidden = sight.terrain.holds(x, y, 0) and sight.terrain.hides(
                    x, y, tuning.BULLET_SIZE
                )
                if hidden and not sight.terrain.obstacle(x, y, bullet.heading):
                    bullets.append(replace(bullet, x=x, y=y))
        return bullets

    def _track_enemies(self, sight: Sight) -> list[SeenTank]:
        self._last_seen.update({enemy.id: (sight.tick, enemy) for enemy in sight.enemies})
        enemies = []
        for tick, enemy in list(self._last_seen.values()):
            if tick == sight.tick:
                enemies.append(enemy)
                continue
            way, age = enemy.facing, sight.tick - tick
            run = open_road(
                sight.terrain, enemy, enemy.x, enemy.y, way, 1 + int(age * top_pace(enemy))
            )
            x, y = enemy.x + way.dx * run, enemy.y + way.dy * run
            if 0 < age < FORGET_TICKS and sight.terrain.hides(x, y):
                enemies.append(replace(enemy, x=x, y=y))
            else:
                del self._last_seen[enemy.id]
        return enemies

    def _note_spent_bullets(self, last: Sight, sight: Sight) -> None:
        flying = {bullet.id for bullet in sight.bullets}
        gone = [bullet for bullet in last.bullets if bullet.id not in flying]
        for bullet in gone:
            own = last.me and bullet.owner == last.me.id and not bullet.extra
            if own and not any(_met(bullet, other) for other in gone):
                self._reloads.append(last.tick + 1 + tuning.RELOAD_TICKS)

    def _reload(self, sight: Sight, me: SeenTank) -> int:
        self._reloads = [ready for ready in self._reloads if ready > sight.tick + 1]
        waits = [ready - sight.tick - 1 for ready in self._reloads]
        waits += [
            _flight(sight, bullet) + tuning.RELOAD_TICKS
            for bullet in sight.bullets
            if bullet.owner == me.id and not bullet.extra
        ]
        return 0 if len(waits) < sight.gun.slots else min(waits)


def _losses(sight: Sight) -> int:
    """A figure that changes whenever a foe is destroyed."""
    if sight.rules.endless_lives:
        return sum(player.score for player in sight.players)
    return sight.enemies_left


def _met(bullet: SeenBullet, other: SeenBullet) -> bool:
    near = max(abs(bullet.x - other.x), abs(bullet.y - other.y)) < _DUEL_REACH
    return near and bullet.owner != other.owner


def _flight(sight: Sight, bullet: SeenBullet) -> int:
    """Ticks until a bullet of the bot's hits something."""
    _, distance = sight.terrain.line_of_fire(bullet.x, bullet.y, bullet.heading)
    for enemy in sight.enemies:
        ahead, aside = relative(enemy.x - bullet.x, enemy.y - bullet.y, bullet.heading)
        if ahead > 0 and abs(aside) < tuning.HIT_RANGE:
            distance = min(distance, ahead - tuning.HIT_RANGE)
    return max(0, distance) // bullet.speed
