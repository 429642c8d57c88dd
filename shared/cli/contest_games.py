"""Bots on the same seeds, on every core."""

import signal
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field, replace
from itertools import permutations
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from shared.errors import BumpcadeError
from shared.mods import installed_modes
from shared.party.seats import seat_for
from shared.party.user_code import UserCodeError
from shared.run import Run
from shared.world import Options, Status

_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # Student's t, by degrees of freedom


class Game(NamedTuple):
    mode_id: str
    options: Options
    sitters: tuple[str, ...]
    """A skill or a file, for each seat."""
    entrants: tuple[int | None, ...]
    """The index of the entrant in each seat. None for a seat that is the same in every game."""
    tick_limit: int


class Outcome(NamedTuple):
    game: Game
    scores: dict[int, float]
    """Each entrant's score, by index."""
    winners: set[int]
    ticks: int
    finished: bool
    replay: bytes


class Loss(NamedTuple):
    score: float
    ticks: int
    seed: int
    rivals: tuple[int, ...]
    replay: bytes


@dataclass
class Standing:
    by_seed: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    wins: int = 0
    unfinished: int = 0
    beat: Counter[int] = field(default_factory=Counter)
    """Wins over each other entrant."""
    worst: list[Loss] = field(default_factory=list)

    @property
    def games(self) -> int:
        return sum(map(len, self.by_seed.values()))

    def interval(self) -> tuple[float, float, float]:
        """The mean score and its 95% confidence interval. A seed's games count as one sample."""
        samples = [fmean(scores) for _seed, scores in sorted(self.by_seed.items())]
        mean, count = fmean(samples), len(samples)
        reach = _student_t(count - 1) * stdev(samples) / sqrt(count) if count > 1 else 0.0
        return mean, mean - reach, mean + reach


def schedule(
    mode_id: str,
    options: Options,
    entrants: Sequence[str],
    fixed: Mapping[int, str],
    seeds: int,
    tick_limit: int,
) -> list[Game]:
    """An entrant takes every open seat; in Versus each pair shares them, both ways round."""
    variant = installed_modes()[mode_id].variant(options)
    open_seats = [seat for seat in range(options.players) if seat not in fixed]
    paired = variant and variant.competitive and len(entrants) > 1 and len(open_seats) > 1
    games = []
    for seed in range(options.seed, options.seed + seeds):
        for group in permutations(range(len(entrants)), 2 if paired else 1):
            whose = {seat: group[place % len(group)] for place, seat in enumerate(open_seats)}
            seats = range(options.players)
            sitters = tuple(fixed.get(seat) or entrants[whose[seat]] for seat in seats)
            seeded = replace(options, seed=seed)
            games.append(Game(mode_id, seeded, sitters, tuple(map(whose.get, seats)), tick_limit))
    return games


def play(game: Game) -> Outcome:
    mode = installed_modes()[game.mode_id]
    try:
        run = Run(mode, game.options, [seat_for(who) for who in game.sitters])
        run.recorder.checked = False
        while run.world.status is Status.PLAYING and run.ticks < game.tick_limit:
            run.step()
    except UserCodeError as problem:
        raise UserCodeError(f"{problem}\nThat was on seed {game.options.seed}.") from None
    world, variant = run.world, mode.variant(game.options)
    seats = {
        entrant: [seat for seat, whose in enumerate(game.entrants) if whose == entrant]
        for entrant in game.entrants
        if entrant is not None
    }
    if variant and variant.competitive:
        results, won = world.seat_results(), set(world.winners())
        scores = {e: fmean(results[seat].score for seat in own) for e, own in seats.items()}
        winners = {entrant for entrant, own in seats.items() if won.intersection(own)}
    else:
        scores = dict.fromkeys(seats, float(world.score))
        winners = set(seats) if world.status is Status.WON else set()
    finished = world.status is not Status.PLAYING
    replay = b"" if winners == set(seats) else run.replay().to_bytes()
    return Outcome(game, scores, winners, run.ticks, finished, replay)


def play_all(games: Sequence[Game], workers: int) -> Iterator[Outcome]:
    """Plays the games, and gives their outcomes in the order that they finish."""
    pool = ProcessPoolExecutor(min(workers, len(games)), initializer=_die_quietly_on_ctrl_c)
    try:
        for future in as_completed([pool.submit(play, game) for game in games]):
            yield future.result()
    except BrokenProcessPool:
        raise BumpcadeError(
            "A game's process was ended, perhaps by a bot. Try it in `sim`."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def tally(standings: Sequence[Standing], outcome: Outcome, losses_kept: int) -> None:
    seed = outcome.game.options.seed
    for entrant, score in outcome.scores.items():
        standing = standings[entrant]
        rivals = tuple(other for other in outcome.game.entrants if other is not None)
        standing.by_seed[seed].append(score)
        standing.unfinished += not outcome.finished
        if entrant in outcome.winners:
            standing.wins += 1
            standing.beat.update(set(outcome.scores) - outcome.winners)
        else:
            loss = Loss(score, outcome.ticks, seed, rivals, outcome.replay)
            standing.worst = sorted([*standing.worst, loss])[:losses_kept]


def _student_t(degrees: int) -> float:
    """Student's t for 95%, two-sided. The series is within 0.2% from 5 degrees of freedom on."""
    z = NormalDist().inv_cdf(0.975)
    terms = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, 2.555
    return _T_FOR_FEW.get(degrees) or z + sum(t / degrees**n for n, t in enumerate(terms, 1))


def _die_quietly_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
