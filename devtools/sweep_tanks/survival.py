"""Survival: how soon it presses, how long each bot lasts, and what each choice is worth."""

from collections import Counter, defaultdict
from functools import partial
from statistics import mean, median, stdev
from typing import NamedTuple

from devtools.sweep_tanks.games import MINUTE, Game, Sweep
from shared.commands import IDLE
from shared.rules.rng import Rng
from shared.skill import LIMITS, LimitedBot, Skill
from shared.world import TICK_RATE, Difficulty, Options, Status
from tanks.bot.planner import TankPlanner
from tanks.mode import MODE
from tanks.rules.world import TankWorld
from tanks.variants.survival import Survival
from tanks.variants.survival.offers import wanted
from tanks.variants.survival.tables import EVOLUTIONS, SUPPLIES, TANKS, UPGRADES, Upgrade

HOUR = 60 * MINUTE
LATE_WAVE = 11  # the second boss has fallen; a run of `choices` stops here
EARLY_PICKS = 3
TANK_SPREAD = 1.5  # waves: about twice the standard error of a difference between two tanks
FIELDS = range(1, Survival.stages + 1)


def _options(
    seed: int, field: int = 1, level: Difficulty = Difficulty.NORMAL, tank: str = ""
) -> Options:
    return Options(seed, 1, level, {"variant": Survival.id, "stage": field, "tank": tank})


def opening(sweep: Sweep) -> bool:
    print("Survival, a player who does nothing, every field (target: first harm within 20 s)")
    firsts = {}
    for level in Difficulty:
        runs = [_idle(_options(seed, n, level)) for seed in sweep.tries(3) for n in FIELDS]
        firsts[level], ends = zip(*runs, strict=True)
        print(
            f"  {level:6} first harm: median {median(firsts[level]):.0f} s, latest "
            f"{max(firsts[level]):.0f} s; "
            f"game over: median {median(ends):.0f} s, latest {max(ends):.0f} s"
        )
    return bool(max(firsts[Difficulty.NORMAL]) <= 20)


def _idle(options: Options) -> tuple[float, float]:
    """The seconds until the tank or a base is first hit, and until the end."""
    world, harmed = MODE.create(options), 0
    while world.status is Status.PLAYING and world.tick < 5 * MINUTE:
        world.step([IDLE])
        if not harmed and any(e.type in ("player_explode", "base_hit") for e in world.events):
            harmed = world.tick
    return (harmed or world.tick) / TICK_RATE, world.tick / TICK_RATE


def lasting(sweep: Sweep) -> bool:
    print(
        "Survival, alone, normal, the fields in turn "
        "(targets: casual 5 to 10 minutes; expert loses within an hour)"
    )
    casual = _runs(sweep, Skill.CASUAL, sweep.tries(18))
    expert = _runs(sweep, Skill.EXPERT, sweep.tries(18)[::7])
    in_range = 5 * MINUTE <= median(game.ticks for game in casual) <= 10 * MINUTE
    return in_range and all(game.end != "stalled" for game in casual + expert)


def _runs(sweep: Sweep, skill: Skill, seeds: range) -> list[Game]:
    games = [sweep.play(_options(seed, FIELDS[seed % len(FIELDS)]), skill, HOUR) for seed in seeds]
    minutes, waves = [game.ticks / MINUTE for game in games], [game.reached for game in games]
    print(
        f"  {skill}, {len(games)} runs: median {median(minutes):.1f} minutes "
        f"({min(minutes):.1f} to {max(minutes):.1f}), wave {median(waves):g} "
        f"({min(waves)} to {max(waves)}); ends: {dict(Counter(game.end for game in games))}",
        flush=True,
    )
    return games


class Trial(NamedTuple):
    """One run of the comparison of choices."""

    field: int
    tank: str
    aim: str
    picks: list[Upgrade]
    wave: int

    def choices(self) -> set[tuple[str, str]]:
        """Only early picks are compared, since a run that takes more has already lasted longer."""
        early = [name for name in self.picks[:EARLY_PICKS] if not UPGRADES[name].needs]
        return {("field", str(self.field)), ("tank", self.tank), ("aiming for", self.aim)} | {
            ("taken early", name) for name in early
        }


def choices(sweep: Sweep) -> bool:
    print(
        f"Survival, casual alone, hard, {len(sweep.tries(200))} seeds (targets: with every "
        f"choice some runs beat the median and some do not; three builds reach wave {LATE_WAVE}; "
        f"each tank is within {TANK_SPREAD} waves of the first; at most 5% end in wave 1)"
    )
    return compare([trial(sweep, seed) for seed in sweep.tries(200)])


def trial(sweep: Sweep, seed: int) -> Trial:
    """Each seed has its own field, tank and evolution to aim for, and a random taste beyond it."""
    rng, tank = Rng.seeded(seed), list(TANKS)[seed % len(TANKS)]
    field, aim = FIELDS[seed // len(TANKS) % len(FIELDS)], rng.choice(EVOLUTIONS)
    rest = sorted(Upgrade, key=lambda name: (name in SUPPLIES, rng.next()))
    taste = (*EVOLUTIONS, *UPGRADES[aim].needs, *rest)
    bot = LimitedBot(TankPlanner(partial(wanted, taste=taste)), LIMITS[Skill.CASUAL], seed, 0)
    picks: list[Upgrade] = []

    def note(world: TankWorld) -> bool:
        picks.extend(Upgrade(event.kind or "") for event in world.events if event.type == "upgrade")
        return world.reached >= LATE_WAVE

    game = sweep.play(_options(seed, field, Difficulty.HARD, tank), Skill.CASUAL, HOUR, note, bot)
    return Trial(field, tank, aim, picks, game.reached)


def compare(trials: list[Trial]) -> bool:
    middle = median(run.wave for run in trials)
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for run in trials:
        for key in {("all", ""), *run.choices()}:
            groups[key].append(run.wave)
    for (kind, name), waves in sorted(groups.items()):
        error = stdev(waves) / len(waves) ** 0.5 if len(waves) > 1 else 0
        print(
            f"  {kind:11} {name:9} {len(waves):3} runs, mean wave {mean(waves):4.1f} +- {error:.1f}"
            f", {sum(wave > middle for wave in waves)} past wave {middle:g}, "
            f"{sum(wave >= LATE_WAVE for wave in waves)} late, {waves.count(1)} in wave 1"
        )
    late = Counter(
        " and ".join(name for name in EVOLUTIONS if name in run.picks) or "no evolution"
        for run in trials
        if run.wave >= LATE_WAVE
    )
    print("  late builds:", dict(late.most_common()))
    usual, *others = (mean(groups["tank", name]) for name in TANKS if ("tank", name) in groups)
    return (
        len(late) >= 3
        and all(min(waves) <= middle < max(waves) for waves in groups.values())
        and all(abs(other - usual) <= TANK_SPREAD for other in others)
        and groups["all", ""].count(1) <= len(trials) / 20
    )
