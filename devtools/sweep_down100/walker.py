"""The fair route as a player: the proof that a shaft is fair is that he is never hurt."""

from msgspec.structs import replace

from down100.bot.expert import WALK
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.kinds import KINDS
from down100.rules.observation import Observation, SeenPlatform
from down100.rules.platforms import FIRST_ID, Platform, swing
from down100.rules.reach import next_waypoint, steer
from down100.rules.route import Foothold, Hop, first_foothold, next_hop
from shared.commands import IDLE, Command
from shared.world import Bot, Options, Status

_HARMS = ("hurt", "die", "helmet", "chute", "resist", "dive", "buy")  # so that nothing helps it


class RouteWalker:
    """Walks the fair layout's route from the screen alone, as slowly as its slack allows.

    After each landing he presses nothing for a whole reaction time, and he waits as long again
    after the next platform has come wholly into sight.
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        self._at: Foothold | None = None
        self._hop: Hop | None = None
        self._sighted: dict[int, int] = {}
        """By id: the tick on which each platform came wholly into sight."""

    def think(self, seen: Observation) -> Command:
        assert seen.me
        me, whole = seen.me, seen.platforms
        if whole[-1].top < tuning.PLATFORM_HEIGHT:
            whole = whole[:-1]
        if is_new := whole[-1].id not in self._sighted:
            self._sighted = {p.id: self._sighted.get(p.id, seen.tick) for p in whole}
        if self._hop and me.on == self._hop.to.platform.id:
            self._at, self._hop = self._hop.to, None
        if not self._hop:
            if me.on is None or me.on not in self._sighted:
                return IDLE  # He has strayed from the route, and the proof will fail.
            reaction = self._course.reaction_on(me.on - FIRST_ID)
            if me.stood < reaction:
                return IDLE
            if is_new or me.stood == reaction:
                here, *below = (_platform(p) for p in whole if p.id >= me.on)
                self._at = self._at or first_foothold(here)
                self._hop = next_hop(self._at, below, self._course)
        assert self._at
        hop, start = self._hop, self._at.platform
        reaction = self._course.reaction_on(start.row)
        if not hop or seen.tick - self._sighted[hop.to.platform.id] < reaction:
            return WALK[steer(me.x, self._at.x, KINDS[start.kind].drift)]
        if me.on is not None:
            return WALK[hop.side]
        start_top = whole[-1].top + (whole[-1].id - start.id) * tuning.ROW_GAP
        return WALK[steer(me.x, next_waypoint(hop.way, me.feet - start_top)[1])]


def _platform(seen: SeenPlatform) -> Platform:
    x = seen.x - (0 if seen.phase is None else swing(KINDS[seen.kind].travel, seen.phase))
    column = round((x - tuning.PLATFORM_WIDTH / 2) / tuning.COLUMN_GAP)
    return Platform(seen.id - FIRST_ID, column, seen.kind)


def route_is_unhurt(options: Options, to_floor: int = tuning.GOAL_FLOOR) -> bool:
    """Its commands go through the real world. A shaft with a bottom is played to its end."""
    world = MODE.create(options).endless()
    walker, bot = RouteWalker(world.course), _Slow(MODE.bot(options, 0), world.course)
    in_vault = world.course.last_row is not None and to_floor >= tuning.GOAL_FLOOR
    while world.status is Status.PLAYING and (world.floor < to_floor or in_vault):
        if not world.speed:
            walker = RouteWalker(world.course)
        world.step([(walker if world.speed else bot).think(world.observe(0))])
        if world.events and any(event.type in _HARMS for event in world.events):
            return False
    return True


class _Slow:
    """Plays where the shaft is halted. It has no gems, and ignores a warning until it reacts."""

    def __init__(self, bot: Bot, course: Course) -> None:
        self._bot, self._reaction = bot, course.reaction_on(course.start_row)

    def think(self, seen: Observation) -> Command:
        quest, guardian = seen.quest, seen.quest.guardian
        if guardian and guardian.act == "warn" and guardian.clock < self._reaction:
            guardian = replace(guardian, act=type(guardian.act).REEL)
        kits = tuple(replace(kit, purse=0) for kit in quest.kits)
        return self._bot.think(replace(seen, quest=replace(quest, kits=kits, guardian=guardian)))
