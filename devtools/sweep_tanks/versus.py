"""Versus, over all the arenas: do the seats share the wins, does skill tell, does laziness lose?"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from devtools.matches import (
    CASUAL,
    EXPERT,
    NOVICE,
    Entrant,
    lengths,
    play,
    seats_are_even,
    share_won,
)
from devtools.sweep_tanks.games import Sweep
from shared.commands import DIRECTIONS, Command, Direction
from shared.rules.rng import Rng
from shared.skill import LIMITS, LimitedBot, Planner, Skill
from shared.world import MAX_SEATS, Bot, Options
from tanks.bot.planner import TankPlanner
from tanks.mode import MODE
from tanks.rules.sight import Sight
from tanks.variants.versus import Versus

LAZY_SHARE = 0.25  # of duels with `casual`, at most


def _games(sweep: Sweep, usual: int, players: int, **extras: Any) -> list[Options]:
    """Each arena comes twice in a row, so that a duel is played from both seats."""
    extras["variant"] = Versus.id
    return [
        Options(seed, players, extras=extras | {"stage": seed // 2 % Versus.stages + 1})
        for seed in sweep.tries(usual)
    ]


def free_for_all(sweep: Sweep) -> bool:
    """The seats are judged on short matches, in which the start counts most."""
    _is_fair("Free for all", _games(sweep, 32, MAX_SEATS))
    return _is_fair("Free for all to 5", _games(sweep, 400, MAX_SEATS, kills=5))


def teams(sweep: Sweep) -> bool:
    return _is_fair("Teams", _games(sweep, 400, MAX_SEATS, teams=True))


def _is_fair(heading: str, games: Sequence[Options]) -> bool:
    matches = [play(MODE, options, [CASUAL] * MAX_SEATS) for options in games]
    even = seats_are_even(heading, matches, MAX_SEATS)
    prizes, level = (sum(m.events[type] for m in matches) for type in ("powerup", "sudden_death"))
    print(f"  {prizes / len(matches):.1f} power-ups taken a match; {level} sudden deaths")
    return even


def skill(sweep: Sweep) -> bool:
    duels = _games(sweep, 32, 2)
    pairs = ((EXPERT, CASUAL), (CASUAL, NOVICE), (CASUAL, _HUNTER))
    return min(share_won(MODE, duels, *pair) for pair in pairs) > 0.5


def twists(sweep: Sweep) -> bool:
    """Four `casual` play a Cup's round under each."""
    ended = True
    for twist in ("", *Versus.twists):
        games = _games(sweep, 8, MAX_SEATS, kills=Versus.tuning.cup_target, twist=twist)
        matches = [play(MODE, options, [CASUAL] * MAX_SEATS) for options in games]
        kills = sum(match.events["frag"] for match in matches) / len(matches)
        print(f"Twist {twist or 'none'}: {lengths(matches)}; {kills:.0f} kills a round")
        ended &= all(match.winners for match in matches)
    return ended


def lazy(sweep: Sweep) -> bool:
    return max(share_won(MODE, _games(sweep, 32, 2), each, CASUAL) for each in LAZY) <= LAZY_SHARE


class _Camper:
    """Stands still, turns to the nearest foe, and holds fire. With `pace` it also walks a beat."""

    def __init__(self, pace: int = 0) -> None:
        self._pace = pace  # ticks of driving, in every three seconds

    def think(self, seen: Sight) -> Command:
        if not (me := seen.me):
            return Command()
        beat, phase = divmod(seen.tick, 180)
        if phase < self._pace:
            inwards = Direction.UP if me.y < seen.terrain.height // 2 else Direction.DOWN
            return Command(inwards.turned(2 * (beat % 2)), fire=True)
        gaps = [(foe.x - me.x, foe.y - me.y) for foe in seen.enemies]
        dx, dy = min(gaps, key=lambda gap: abs(gap[0]) + abs(gap[1]), default=(0, 0))
        way = max((me.facing, *DIRECTIONS), key=lambda way: way.dx * dx + way.dy * dy)
        return Command(None if way is me.facing else way, fire=True)


class _Sprayer:
    """Drives at random, and holds fire."""

    def __init__(self, options: Options, seat: int) -> None:
        self._rng, self._way = Rng.seeded(options.seed, seat), Direction.UP

    def think(self, seen: Sight) -> Command:
        if self._rng.one_in(40):
            self._way = self._rng.choice(DIRECTIONS)
        return Command(self._way, fire=True)


class _Blinkered:
    """The usual planner, shown only a part of what there is to see."""

    def __init__(self, blinker: Callable[[Sight], Sight]) -> None:
        self._blinker, self._planner = blinker, TankPlanner(Versus().wanted)

    def plan(self, seen: Sight, since: Sequence[Command], ticks: int) -> Sequence[Command]:
        return self._planner.plan(self._blinker(seen), since, ticks)


def _casual_who_sees(blinker: Callable[[Sight], Sight], options: Options, seat: int) -> Bot:
    planner: Planner = _Blinkered(blinker)
    return LimitedBot(planner, LIMITS[Skill.CASUAL], options.seed, seat)


def _no_foes(seen: Sight) -> Sight:
    return replace(seen, enemies=[])


def _no_prizes(seen: Sight) -> Sight:
    return replace(seen, powerup=None, next_powerup=None)


LAZY = (
    Entrant("camper", Skill.EXPERT, lambda _options, _seat: _Camper()),
    Entrant("sentry", Skill.EXPERT, lambda _options, _seat: _Camper(pace=48)),
    Entrant("sprayer", Skill.EXPERT, _Sprayer),
    Entrant("pacifist", make=partial(_casual_who_sees, _no_foes)),
)
"""The first three have no lag. The pacifist is `casual`, after nothing but power-ups."""
_HUNTER = Entrant("casual who ignores power-ups", make=partial(_casual_who_sees, _no_prizes))
