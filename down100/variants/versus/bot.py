"""What a bot does in Versus besides going down: it waits for the round, and shoves."""

from collections.abc import Sequence

from msgspec.structs import replace

from down100.bot.expert import EXACT, Manner, ShaftBot
from down100.bot.forecast import WARY, Forecast, ShaftPlanner
from down100.rules import tuning
from down100.rules.observation import Observation, SeenHero
from down100.rules.reach import Ledge
from down100.variants.versus.shove import next_count, reaches
from down100.variants.versus.state import TUNING, Phase
from shared.commands import IDLE, Command, Direction

_SURE_FOOTING = tuning.PLATFORM_WIDTH / 2 - 8  # px from a centre, within which it chases a rival


class VersusBot(ShaftBot):
    def __init__(self, manner: Manner = EXACT, shoves: bool = True) -> None:
        super().__init__(manner)
        self._shoves = shoves

    def think(self, observation: Observation) -> Command:
        return super().think(observation) if observation.match.phase is Phase.PLAY else IDLE

    def decide(self, seen: Observation, me: SeenHero, under: Ledge | None) -> Command:
        """On its way it shoves whoever is in front. With time to spare, it turns on a neighbour."""
        command = super().decide(seen, me, under)
        if not self._shoves or me.shove >= TUNING.shove_wind_up:
            return command
        for rival in seen.others:
            side = 1 if rival.x > me.x else -1
            if not reaches(abs(rival.x - me.x), rival.feet - me.feet):
                continue
            if under and self.is_waiting and side * (me.x - under.x) < _SURE_FOOTING:
                return Command(Direction.RIGHT if side > 0 else Direction.LEFT, fire=True)
            if side == (command.x or me.facing):
                return Command(command.heading, fire=True)
        return command


class VersusPlanner(ShaftPlanner):
    def __init__(self, shoves: bool = True) -> None:
        self._shoves = shoves

    def new_bot(self) -> ShaftBot:
        return VersusBot(WARY, self._shoves)

    def new_forecast(self, seen: Observation, me: SeenHero) -> Forecast:
        return _ShovingForecast(seen, me)

    def plan(self, seen: Observation, since: Sequence[Command], ticks: int) -> list[Command]:
        return super().plan(seen, since, ticks) if seen.match.phase is Phase.PLAY else []


class _ShovingForecast(Forecast):
    def step(self, command: Command) -> None:
        count = next_count(self._me.shove, command.fire and not self._stun)
        self._me = replace(self._me, shove=count)
        super().step(command)
