"""What a bot does in Adventure besides going down."""

from down100.bot.expert import WALK, ShaftBot
from down100.bot.forecast import WARY, ShaftPlanner
from down100.rules.kinds import Kind
from down100.rules.observation import Observation, SeenHero
from down100.rules.reach import Ledge, steer
from shared.commands import Command


class AdventureBot(ShaftBot):
    def decide(self, seen: Observation, me: SeenHero, under: Ledge | None) -> Command:
        if under and under.kind is Kind.VAULT:
            return WALK[steer(me.x, _next_in_the_vault(seen, me, under))]
        return super().decide(seen, me, under)


class AdventurePlanner(ShaftPlanner):
    def new_bot(self) -> ShaftBot:
        return AdventureBot(WARY)


def _next_in_the_vault(seen: Observation, me: SeenHero, floor: Ledge) -> float:
    """The gems on the hero's side of the chest, and then the chest."""
    gems = [t.x for t in seen.things if t.over == me.on and (t.x - floor.x) * (me.x - floor.x) > 0]
    return min(gems, key=lambda x: abs(x - me.x), default=floor.x)
