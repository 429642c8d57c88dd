"""Versus: that no seat has an edge, that skill tells, and what the shove is worth."""

from collections import Counter
from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

from devtools.sweep_down100.sweep import Sweep
from down100.mode import MODE
from down100.variants.versus.bot import VersusBot, VersusPlanner
from shared.skill import LIMITS, LimitedBot, Skill
from shared.world import MAX_SEATS, TICK_RATE, Bot, Difficulty, Options, Status

SEAT_EDGE = 0.08  # the most by which a seat's share of wins may differ from an even one
ROUND_SECONDS = (20, 60)
ROUNDS_IN_TIME = 0.9
_LONGEST_MATCH = 20 * 60 * TICK_RATE  # ticks


class Entrant(NamedTuple):
    skill: Skill
    shoves: bool = True

    def __str__(self) -> str:
        return self.skill if self.shoves else f"{self.skill} who never shoves"

    def bot(self, options: Options, seat: int) -> Bot:
        if self.skill is Skill.EXPERT:
            return VersusBot(shoves=self.shoves)
        return LimitedBot(VersusPlanner(self.shoves), LIMITS[self.skill], options.seed, seat)


class Outcome(NamedTuple):
    winner: int | None
    round_ticks: list[int]


_EXPERT, _CASUAL, _NOVICE = Entrant(Skill.EXPERT), Entrant(Skill.CASUAL), Entrant(Skill.NOVICE)
DUELS = (  # The first of each pair must win more often.
    (_EXPERT, _CASUAL),
    (_CASUAL, _NOVICE),
    (_CASUAL, Entrant(Skill.CASUAL, shoves=False)),
    (_EXPERT, Entrant(Skill.EXPERT, shoves=False)),
    (Entrant(Skill.EXPERT, shoves=False), _CASUAL),
)


def play_match(game: tuple[Options, Sequence[Entrant]]) -> Outcome:
    options, entrants = game
    world = MODE.create(options)
    bots = [entrant.bot(options, seat) for seat, entrant in enumerate(entrants)]
    round_ticks, began = [], 0
    while world.status is Status.PLAYING and world.tick < _LONGEST_MATCH:
        world.step([bot.think(world.observe(seat)) for seat, bot in enumerate(bots)])
        for event in world.events:
            if event.type == "go":
                began = world.tick
            elif event.type == "round_over":
                round_ticks.append(world.tick - began)
    return Outcome(next(iter(world.winners()), None), round_ticks)


def seats(sweep: Sweep, players: int | None, skill: Skill) -> bool:
    print(f"Matches won by each seat, all {skill}")
    passed = True
    for count in [players] if players else (2, MAX_SEATS):
        games = sweep.games(400, Difficulty.NORMAL, "versus", count)
        outcomes = sweep.each(play_match, [(game, [Entrant(skill)] * count) for game in games])
        wins = Counter(outcome.winner for outcome in outcomes)
        lengths, in_time = _round_lengths(outcomes)
        print(f"  {[wins[seat] for seat in range(count)]} of {len(games)}; {lengths}", flush=True)
        edges = [abs(wins[seat] / len(games) - 1 / count) for seat in range(count)]
        passed &= max(edges) <= SEAT_EDGE and in_time
    return passed


def duels(sweep: Sweep) -> bool:
    print("Duels, with the seats swapped on every other seed")
    passed = True
    for pair in DUELS:
        games = sweep.games(60, Difficulty.NORMAL, "versus", 2)
        outcomes = sweep.each(play_match, [(g, pair[:: -1 if g.seed % 2 else 1]) for g in games])
        won = sum(o.winner == game.seed % 2 for game, o in zip(games, outcomes, strict=True))
        lengths, _in_time = _round_lengths(outcomes)
        print(f"  {pair[0]} beats {pair[1]}: {won} of {len(games)}; {lengths}", flush=True)
        passed &= 2 * won > len(games)
    return passed


def _round_lengths(outcomes: list[Outcome]) -> tuple[str, bool]:
    seconds = [ticks / TICK_RATE for outcome in outcomes for ticks in outcome.round_ticks]
    least, most = ROUND_SECONDS
    share = sum(least <= length <= most for length in seconds) / len(seconds)
    middle = quantiles(seconds, n=2)[0]
    return (
        f"rounds {min(seconds):.0f} to {max(seconds):.0f} s, median {middle:.0f}, "
        f"{share:.0%} within {least} to {most}"
    ), share >= ROUNDS_IN_TIME
