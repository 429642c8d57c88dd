"""What a bot does in Versus besides going down: it shoves, uses items, dodges and haunts."""

from collections.abc import Sequence

from msgspec.structs import replace

from down100.bot.expert import EXACT, WALK, Manner, ShaftBot
from down100.bot.forecast import WARY, Forecast, ShaftPlanner
from down100.rules import tuning
from down100.rules.heroes import HALF
from down100.rules.observation import Observation, SeenHero
from down100.rules.reach import Ledge, steer
from down100.variants.versus.ghosts import floated
from down100.variants.versus.items import THROWN
from down100.variants.versus.shove import next_count, reaches
from down100.variants.versus.state import TUNING, Brawl, Item, Phase
from shared.commands import IDLE, Command, Direction

_SURE_FOOTING = tuning.PLATFORM_WIDTH / 2 - 8  # px from a centre, within which it chases a rival
_LANE_BERTH = HALF + TUNING.missile_size / 2 + 8  # px that it keeps from a missile's lane
_LOW_RIVAL = 130  # px, under which there is little left to land on
_SWAP_TOP = 285  # px, over which the ceiling is too near
_GHOST_AIM = 12  # px from a rival, within which a ghost lets go


class VersusBot(ShaftBot):
    def __init__(self, manner: Manner = EXACT, shoves: bool = True) -> None:
        super().__init__(manner)
        self._shoves = shoves

    def think(self, observation: Observation) -> Command:
        seen = observation
        if seen.match.phase is not Phase.PLAY:
            return IDLE
        if not seen.me:
            self.forget()
            return haunting(seen, seen.brawl.mine.ghost_x)
        command, kit = super().think(seen), seen.brawl.mine
        if kit.item in THROWN:
            return Command(
                command.heading, not kit.firing and self._is_time_for_item(seen, seen.me)
            )
        return command

    def decide(self, seen: Observation, me: SeenHero, under: Ledge | None) -> Command:
        """The bot shoves whoever is in its way. With time to spare, it attacks a neighbour."""
        command = super().decide(seen, me, under)
        if under and self.is_waiting and (refuge := _refuge(seen.brawl, me, under)) is not None:
            return WALK[steer(me.x, refuge)]
        if not self._shoves or me.shove >= TUNING.shove_wind_up:
            return command
        for rival in _targets(seen):
            side = 1 if rival.x > me.x else -1
            if not reaches(seen.brawl.mine, abs(rival.x - me.x), rival.feet - me.feet):
                continue
            if under and self.is_waiting and side * (me.x - under.x) < _SURE_FOOTING:
                return Command(Direction.RIGHT if side > 0 else Direction.LEFT, fire=True)
            if side == (command.x or me.facing):
                return Command(command.heading, fire=True)
        return command

    def _is_time_for_item(self, seen: Observation, me: SeenHero) -> bool:
        """A bomb goes at once, a quake when a rival is low, and a swap to get out of trouble."""
        rivals, item = _targets(seen), seen.brawl.mine.item
        if item is Item.QUAKE:
            return any(rival.on is not None and rival.feet < _LOW_RIVAL for rival in rivals)
        if item is Item.SWAP:
            doomed = me.on is None and me.feet < _LOW_RIVAL / 2 and self.is_lost
            return bool(rivals) and (doomed or me.feet > _SWAP_TOP)
        return bool(rivals)


def _targets(seen: Observation) -> list[SeenHero]:
    """The rivals from left to right, so that no seat is picked on first."""
    rivals = (rival for rival in seen.others if not seen.brawl.kits[rival.seat].bubble)
    return sorted(rivals, key=lambda rival: (rival.x, rival.feet))


def _refuge(brawl: Brawl, me: SeenHero, under: Ledge) -> float | None:
    """Where to stand on this platform, if a missile is coming down on it."""
    for kit in brawl.kits:
        drop = kit.drop
        if (
            drop
            and kit is not brawl.mine
            and drop.y > me.feet
            and abs(drop.x - me.x) < _LANE_BERTH + 8
        ):
            places = (drop.x - _LANE_BERTH, drop.x + _LANE_BERTH)
            return min(places, key=lambda x: abs(x - under.x) + abs(x - me.x) / 2)
    return None


def haunting(seen: Observation, x: float) -> Command:
    """A ghost at `x` goes for the rival with most lives, and of those the nearest."""
    prey = min(_targets(seen), key=lambda rival: (-rival.lives, abs(rival.x - x)), default=None)
    if not prey:
        return IDLE
    return Command(fire=True) if abs(prey.x - x) < _GHOST_AIM else WALK[1 if prey.x > x else -1]


class VersusPlanner(ShaftPlanner):
    def __init__(self, shoves: bool = True) -> None:
        self._shoves = shoves

    def new_bot(self) -> ShaftBot:
        return VersusBot(WARY, self._shoves)

    def new_forecast(self, seen: Observation, me: SeenHero) -> Forecast:
        return _ShovingForecast(seen, me)

    def plan(self, seen: Observation, since: Sequence[Command], ticks: int) -> list[Command]:
        if seen.match.phase is not Phase.PLAY:
            return []
        if seen.me:
            return super().plan(seen, since, ticks)
        x, wishes = seen.brawl.mine.ghost_x, []
        for command in since:
            x = floated(x, command.x)
        for _ in range(ticks):
            wishes.append(haunting(seen, x))
            x = floated(x, wishes[-1].x)
        return wishes


class _ShovingForecast(Forecast):
    def step(self, command: Command) -> None:
        count = next_count(self._me.shove, command.fire and not self._stun)
        self._me = replace(self._me, shove=count)
        super().step(command)
