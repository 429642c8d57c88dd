"""Down 100's long checks: the proof that fair shafts are fair, the bot's record, and the mix.

Each prints a table, and the exit status is 1 if any misses its target.
"""

import argparse
import gc
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import process_time
from typing import NamedTuple, TypeVar

from down100.bot.expert import WALK, ShaftBot
from down100.mode import MODE
from down100.rules import tuning
from down100.rules.course import Course
from down100.rules.dealer import Dealer, Deck
from down100.rules.kinds import KINDS, Kind
from down100.rules.observation import Observation, SeenPlatform
from down100.rules.options import Layout
from down100.rules.platforms import FIRST_ID, Platform, swing
from down100.rules.reach import next_waypoint, steer
from down100.rules.route import Foothold, Hop, first_foothold, next_hop
from down100.rules.world import Down100World
from down100.variants.arcade import ArcadeCourse
from shared.commands import IDLE, Command
from shared.world import Difficulty, Options, Status

T = TypeVar("T")

GROUPS = ("plain", "spikes", "belt", "spring", "flip")  # the columns of `tuning.MIX`
BOT_WINS_TARGET = 0.95
THINK_TARGET = 1.0  # ms a tick
DEEP_FLOOR, DEEP_SPIKES_TARGET = 80, 0.30


class RouteWalker:
    """Walks the fair layout's route from the screen alone, as slowly as its slack allows.

    After each landing he presses nothing for a whole reaction time, and he waits as long again
    after the next platform has come wholly into sight.
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        self._at: Foothold | None = None
        self._hop: Hop | None = None
        self._ticks_in_sight: Counter[int] = Counter()

    def think(self, seen: Observation) -> Command:
        assert seen.me
        me, whole = seen.me, [p for p in seen.platforms if p.top >= tuning.PLATFORM_HEIGHT]
        self._ticks_in_sight.update(p.id for p in whole)
        if self._hop and me.on == self._hop.to.platform.id:
            self._at, self._hop = self._hop.to, None
        if not self._hop:
            rows = {
                p.id: Platform(p.id - FIRST_ID, _column(p), p.kind)
                for p in whole
                if me.on is not None and p.id >= me.on
            }
            if me.on not in rows:
                return IDLE  # He has strayed from the route, and the proof will fail.
            here = rows.pop(me.on)
            self._at = self._at or first_foothold(here)
            reaction = self._course.reaction_on(here.row)
            if me.stood < reaction:
                return IDLE
            if rows and (me.stood == reaction or self._ticks_in_sight[whole[-1].id] == 1):
                self._hop = next_hop(self._at, list(rows.values()), self._course)
        assert self._at
        hop, start = self._hop, self._at.platform
        reaction = self._course.reaction_on(start.row)
        if not hop or self._ticks_in_sight[hop.to.platform.id] <= reaction:
            return WALK[steer(me.x, self._at.x, KINDS[start.kind].drift)]
        if me.on is not None:
            return WALK[hop.side]
        start_top = whole[-1].top + (whole[-1].id - start.id) * tuning.ROW_GAP
        return WALK[steer(me.x, next_waypoint(hop.way, me.feet - start_top)[1])]


def _column(seen: SeenPlatform) -> int:
    x = seen.x - (0 if seen.phase is None else swing(KINDS[seen.kind].travel, seen.phase))
    return round((x - tuning.PLATFORM_WIDTH / 2) / tuning.COLUMN_GAP)


def walk_route(options: Options, to_floor: int = tuning.GOAL_FLOOR) -> Down100World:
    """The world, after the route's commands have taken it to `to_floor` or to the first hurt."""
    world = MODE.create(options).endless()
    walker = RouteWalker(world.course)
    while world.floor < to_floor and world.heroes[0].life == tuning.MAX_LIFE:
        world.step([walker.think(world.observe(0))])
    return world


def route_is_unhurt(options: Options, to_floor: int = tuning.GOAL_FLOOR) -> bool:
    return walk_route(options, to_floor).heroes[0].life == tuning.MAX_LIFE


class BotRun(NamedTuple):
    won: bool
    hurts: int
    mean_ms: float
    longest_ms: float


def run_bot(options: Options) -> BotRun:
    world, bot = MODE.create(options), ShaftBot()
    hurts, total, longest = 0, 0.0, 0.0
    while world.status is Status.PLAYING:
        seen, started = world.observe(0), process_time()
        command = bot.think(seen)
        thought = 1000 * (process_time() - started)
        total, longest = total + thought, max(longest, thought)
        world.step([command])
        hurts += sum(event.type == "hurt" for event in world.events)
    return BotRun(world.status is Status.WON, hurts, total / world.tick, longest)


def rows_to_goal(options: Options) -> list[tuple[int, Kind]]:
    """The floor and kind of each row below the first, down to the goal."""
    course = ArcadeCourse(options)
    dealer, rows = Dealer(course, Deck.new(options.seed)), list[tuple[int, Kind]]()
    while True:
        platform = dealer.deal()
        floor = course.floor_of_row(platform.row)
        if floor >= tuning.GOAL_FLOOR:
            return rows
        if platform.row > tuning.START_ROW:
            rows.append((floor, platform.kind))


def shares(kinds: Iterable[Kind]) -> list[float]:
    counts = Counter(kind.partition("_")[0] for kind in kinds)
    return [counts[group] / counts.total() for group in GROUPS]


def table_shares(tier: int) -> list[float]:
    return [share / sum(tuning.MIX[tier]) for share in tuning.MIX[tier]]


class Sweep:
    def __init__(self, pool: ProcessPoolExecutor, seeds: int | None, layout: str) -> None:
        self._pool, self._seeds, self._layout = pool, seeds, layout

    def _each(self, job: Callable[[Options], T], difficulty: Difficulty, seeds: int) -> list[T]:
        extras = {"layout": self._layout}
        shafts = [Options(seed, 1, difficulty, extras) for seed in range(self._seeds or seeds)]
        return list(self._pool.map(job, shafts))

    def proof(self, to_floor: int) -> bool:
        print(f"Unhurt routes to floor {to_floor}")
        passed = True
        for difficulty in Difficulty:
            found = self._each(partial(route_is_unhurt, to_floor=to_floor), difficulty, 200)
            failed = [seed for seed, unhurt in enumerate(found) if not unhurt]
            note = f"  first seeds without: {failed[:10]}" if failed else ""
            print(f"  {difficulty:8}{sum(found)} of {len(found)}{note}", flush=True)
            passed &= not failed
        return passed

    def bot(self) -> bool:
        print("The bot     won  unhurt  hurts a run  mean ms  longest ms")
        passed = True
        for difficulty in Difficulty:
            runs = self._each(run_bot, difficulty, 100)
            won, unhurt = sum(r.won for r in runs), sum(r.won and not r.hurts for r in runs)
            hurts = sum(r.hurts for r in runs) / len(runs)
            mean = sum(r.mean_ms for r in runs) / len(runs)
            longest = max(r.longest_ms for r in runs)
            print(
                f"  {difficulty:6}{f'{won}/{len(runs)}':>8}{unhurt:7}{hurts:13.2f}"
                f"{mean:9.3f}{longest:12.1f}",
                flush=True,
            )
            passed &= won >= BOT_WINS_TARGET * len(runs) and mean < THINK_TARGET
        return passed

    def mix(self) -> bool:
        print("The mix, in %, and the table's" + "".join(f"{group:>14}" for group in GROUPS))
        deep_spikes = 0.0
        for difficulty in Difficulty:
            rows = [row for shaft in self._each(rows_to_goal, difficulty, 200) for row in shaft]
            tier_on = ArcadeCourse(Options(difficulty=difficulty)).tier_on
            for tier in sorted({tier_on(floor) for floor, _kind in rows}):
                dealt = shares(kind for floor, kind in rows if tier_on(floor) == tier)
                pairs = zip(dealt, table_shares(tier), strict=True)
                cells = "".join(f"{100 * a:7.1f} ({100 * b:4.1f})" for a, b in pairs)
                print(f"{f'  {difficulty}, tier {tier}':30}{cells}")
            if difficulty is Difficulty.HARD:
                deep = shares(kind for floor, kind in rows if floor > DEEP_FLOOR)
                deep_spikes = deep[GROUPS.index("spikes")]
        print(f"Spikes on hard past floor {DEEP_FLOOR}: {deep_spikes:.1%}", flush=True)
        return deep_spikes >= DEEP_SPIKES_TARGET


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/sweep-down100", description=__doc__)
    parser.add_argument("check", nargs="?", choices=["proof", "bot", "mix"], help="default: all")
    parser.add_argument("--seeds", type=_positive, help="default: 200, or 100 for the bot")
    parser.add_argument("--floor", type=_positive, default=tuning.GOAL_FLOOR, help="of the proof")
    parser.add_argument("--layout", choices=[layout.value for layout in Layout], default="fair")
    parser.add_argument("--jobs", type=_positive, help="processes (default: one for each core)")
    args = parser.parse_args()
    # Unfrozen, a full collection walks every imported module, and is timed as the bot's thought.
    with ProcessPoolExecutor(args.jobs, initializer=gc.freeze) as pool:
        sweep = Sweep(pool, args.seeds, args.layout)
        checks = {"mix": sweep.mix, "proof": lambda: sweep.proof(args.floor), "bot": sweep.bot}
        results = [check() for name, check in checks.items() if args.check in (None, name)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
