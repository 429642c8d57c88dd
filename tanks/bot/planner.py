"""The planner for the bots with a person's limits: the expert's judgement, on a guessed present.

It carries an old observation forward, then plays the next moments out in its mind, a beat at a
time. Since its keys will be mistimed, it lets a turn settle before it fires, as a person does.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from shared.commands import IDLE, Command, Direction
from shared.world import TICK_RATE
from tanks.bot import aiming, dodging
from tanks.bot.errands import Taste
from tanks.bot.memory import Memory
from tanks.bot.navigation import Navigator
from tanks.bot.situation import PLAYER_PACE, Situation, Wariness
from tanks.rules import tuning
from tanks.rules.sight import Sight

WARINESS = Wariness(margin=3, blind=20, least_run=8, stand_off=16)
BEAT = 3  # ticks for which it keeps to each wish
CAUTION = 9  # ticks between a shot and a turn, when firing the other way would do harm
FIRST_SLACK = 4  # px off the grid from which it will turn at once: the snap does the rest


class TankPlanner:
    def __init__(self, taste: Taste) -> None:
        self._memory = Memory()
        self._navigator = Navigator(taste)

    def plan(self, seen: Sight, since: Sequence[Command], ticks: int) -> list[Command]:
        now = self._memory.take_in(seen)
        if now is None:
            return [IDLE] * ticks
        now.wariness = WARINESS
        guess = _Guess(now)
        for command in since:
            guess.press(command)
        guess.let_pass(len(since))
        wishes: list[Command] = []
        while len(wishes) < ticks:
            wish = guess.with_care(self._wish(now, slack=1 if wishes else FIRST_SLACK))
            for _tick in range(BEAT):
                guess.press(wish)
            guess.let_pass(BEAT)
            wishes += [wish] * BEAT
        return wishes[:ticks]

    def _wish(self, now: Situation, slack: int) -> Command:
        # It keeps the trigger down on a target, and leaves the timing to the gun.
        reload, now.reload = now.reload, 0
        wish = None if now.on_a_mark() else aiming.attack(now)
        wish = wish or self._navigator.steer(now, slack)
        now.reload = reload
        parry = aiming.parry(now)
        return parry if parry and not parry.heading else dodging.safest(now, wish)


class _Guess:
    """Moves a situation on in time: everything keeps going, and the bot does as it means to."""

    def __init__(self, now: Situation) -> None:
        self._now = now
        self._owed = 0.0  # px
        self._coast = 0  # px
        self._was_facing = now.me.facing
        self._since_turn = self._since_shot = CAUTION  # ticks

    def press(self, command: Command) -> None:
        """Simulates one tick of the bot's own tank."""
        now, me = self._now, self._now.me
        self._since_turn += 1
        self._since_shot = 0 if command.fire else self._since_shot + 1
        heading = None if me.stunned else command.heading
        if heading or self._coast:
            x, y = me.x, me.y
            if heading and heading is not me.facing:
                (x, y), self._was_facing, self._since_turn = now.after_turn(heading), me.facing, 0
            self._roll(x, y, heading or me.facing, driving=heading is not None)
        elif me.driving:
            now.me = replace(me, driving=False)

    def _roll(self, x: int, y: int, way: Direction, *, driving: bool) -> None:
        now = self._now
        self._owed += PLAYER_PACE + now.me.boost / TICK_RATE
        step, self._owed = int(self._owed), self._owed % 1
        run = now.room_to_drive(x, y, way, step) if step else 0
        x, y = x + way.dx * run, y + way.dy * run
        left = tuning.ICE_COAST if driving else self._coast - step
        self._coast = max(0, left) if now.terrain.is_icy(x, y) else 0
        now.me = replace(now.me, x=x, y=y, facing=way, driving=driving)

    def let_pass(self, ticks: int) -> None:
        """Moves the bullets and the enemies on."""
        now, bullets = self._now, []
        for bullet in now.bullets:
            way, flown = bullet.heading, bullet.speed * ticks
            if now.terrain.line_of_fire(bullet.x, bullet.y, way)[1] > flown:
                bullets.append(
                    replace(bullet, x=bullet.x + way.dx * flown, y=bullet.y + way.dy * flown)
                )
        now.bullets, now.reload = bullets, max(0, now.reload - ticks)
        for place, enemy in enumerate(now.enemies):
            if enemy.driving:
                x, y = now.foresee(enemy, ticks + 1)
                now.enemies[place] = replace(enemy, x=x, y=y)

    def with_care(self, wish: Command) -> Command:
        """Keeps a shot and a turn apart, since either key may come first."""
        facing = self._now.me.facing
        if wish.heading and wish.heading is not facing:
            too_soon = self._since_shot < CAUTION and self._is_risky(wish.heading)
            return IDLE if too_soon else Command(wish.heading)
        if wish.fire and self._since_turn < CAUTION and self._is_risky(self._was_facing):
            return Command(wish.heading)
        return wish

    def _is_risky(self, heading: Direction) -> bool:
        return not aiming.is_harmless(self._now, aiming.Shot.toward(self._now, heading))
