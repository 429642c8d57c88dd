"""Survival on normal: how long each bot lasts, and what each upgrade is worth."""

from collections import Counter
from functools import partial
from statistics import mean, median, stdev

from devtools.sweep_tanks.games import MINUTE, Game, Sweep
from shared.skill import Skill
from shared.world import Options
from tanks.rules.world import TankWorld
from tanks.variants.survival import Survival
from tanks.variants.survival.state import Pad, state_of
from tanks.variants.survival.tuning import Upgrade

HOUR = 60 * MINUTE
PICKS = 2  # of the upgrade on trial


def _options(seed: int) -> Options:
    return Options(seed, extras={"variant": Survival.id})


def lasting(sweep: Sweep) -> bool:
    print("Survival, alone, normal (targets: casual 5 to 10 minutes; expert loses within an hour)")
    casual, expert = _runs(sweep, Skill.CASUAL, 30), _runs(sweep, Skill.EXPERT, 10)
    in_range = 5 * MINUTE <= median(game.ticks for game in casual) <= 10 * MINUTE
    return in_range and all(game.end != "stalled" for game in casual + expert)


def _runs(sweep: Sweep, skill: Skill, usual: int) -> list[Game]:
    games = [sweep.play(_options(seed), skill, HOUR) for seed in sweep.tries(usual)]
    minutes, waves = [game.ticks / MINUTE for game in games], [game.reached for game in games]
    print(
        f"  {skill}, {len(games)} runs: median {median(minutes):.1f} minutes "
        f"({min(minutes):.1f} to {max(minutes):.1f}), wave {median(waves):g} "
        f"({min(waves)} to {max(waves)}); ends: {dict(Counter(game.end for game in games))}"
    )
    return games


def upgrades(sweep: Sweep) -> bool:
    tries = sweep.tries(12)
    print(
        f"Survival, casual alone, normal, offered one upgrade {PICKS} times and then nothing, "
        f"{len(tries)} seeds each (target: none goes farthest on more than half of the seeds)"
    )
    runs = {
        upgrade: [
            sweep.play(_options(seed), Skill.CASUAL, HOUR, partial(_offer_only, upgrade))
            for seed in tries
        ]
        for upgrade in (None, *Upgrade)
    }
    best = Counter(
        max(runs, key=lambda upgrade: (runs[upgrade][seed].reached, runs[upgrade][seed].ticks))
        for seed in tries
    )
    for upgrade, games in runs.items():
        waves = [game.reached for game in games]
        error = stdev(waves) / len(waves) ** 0.5 if len(waves) > 1 else 0
        print(
            f"  {upgrade or 'nothing':9} mean wave {mean(waves):4.1f} +- {error:.1f}, "
            f"farthest on {best[upgrade]}"
        )
    return max(best.values()) <= len(tries) / 2


def _offer_only(upgrade: Upgrade | None, world: TankWorld) -> None:
    waves = state_of(world.battle).waves
    if any(event.type == "wave_cleared" for event in world.events):
        pads = waves.offers[:1] if waves.number <= PICKS else []
        waves.offers = [Pad(upgrade, pad.x, pad.y) for pad in pads] if upgrade else []
