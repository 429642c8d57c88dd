"""The bot that can take a player's seat."""

from shared.commands import IDLE, Command
from tanks.sight import Sight


class TankBot:
    def think(self, observation: Sight) -> Command:
        return IDLE
