"""The bot that can take a player's seat. It sees what a player sees, and presses what one can."""

from shared.commands import IDLE, Command
from tanks.bot import aiming, dodging
from tanks.bot.errands import Taste
from tanks.bot.memory import Memory
from tanks.bot.navigation import Navigator
from tanks.rules.sight import Sight


class TankBot:
    def __init__(self, taste: Taste) -> None:
        self._memory = Memory()
        self._navigator = Navigator(taste)

    def think(self, observation: Sight) -> Command:
        """Stop a bullet, or else shoot an enemy, or else drive on; but get out of harm's way."""
        now = self._memory.take_in(observation)
        if now is None:
            return IDLE
        if parry := aiming.parry(now):
            return parry
        attack = None if now.on_a_mark() else aiming.attack(now)
        return dodging.safest(now, attack or self._navigator.steer(now))
