"""How closely Arcade's fair dealer keeps to the table of kinds."""

from collections import Counter
from collections.abc import Iterable

from devtools.sweep_down100.sweep import Sweep
from down100.rules import tuning
from down100.rules.dealer import Dealer, Deck
from down100.rules.kinds import Kind
from down100.variants.arcade.rules import TUNING, ArcadeCourse
from shared.world import Difficulty, Options

GROUPS = ("plain", "spikes", "belt", "spring", "flip")  # the columns of `TUNING.mix`
DEEP_FLOOR, DEEP_SPIKES_TARGET = 80, 0.30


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
    return [share / sum(TUNING.mix[tier]) for share in TUNING.mix[tier]]


def mix(sweep: Sweep) -> bool:
    print("The mix, in %, and the table's" + "".join(f"{group:>14}" for group in GROUPS))
    deep_spikes = 0.0
    for difficulty in Difficulty:
        rows = [
            row for shaft in sweep.each(rows_to_goal, sweep.games(200, difficulty)) for row in shaft
        ]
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
