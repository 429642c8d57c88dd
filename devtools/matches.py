"""Measures any game's Versus: each seat's share, the length of a match, and who beats whom."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from statistics import quantiles
from typing import NamedTuple

from shared.mode import Mode
from shared.skill import LIMITS, Skill
from shared.world import TICK_RATE, Bot, Options, Status

SEAT_EDGE = 0.08  # the most by which a seat's share of wins may differ from an even one
LONGEST = 20 * 60 * TICK_RATE  # ticks


class Entrant(NamedTuple):
    name: str
    skill: Skill = Skill.CASUAL
    """The limits that it plays under."""
    make: Callable[[Options, int], Bot] | None = None
    """Makes its bot for a seat, if that is not the game's own of that skill."""


NOVICE, CASUAL, EXPERT = (Entrant(skill.value, skill) for skill in Skill)


class Match(NamedTuple):
    winners: list[int]
    ticks: int
    events: Counter[str]


def will_be_seen(skill: Skill, tick: int) -> bool:
    """A limited bot reads one observation for each decision, and making the rest takes time."""
    limits = LIMITS.get(skill)
    return not (limits and tick and (tick + limits.lag) % limits.period)


def play(mode: Mode, options: Options, entrants: Sequence[Entrant]) -> Match:
    world, events, bots = mode.create(options), Counter[str](), []
    for seat, (_name, skill, make) in enumerate(entrants):
        bot = make(options, seat) if make else mode.bot_of(skill, options, seat)
        assert bot
        bots.append((seat, skill, bot))
    while world.status is Status.PLAYING and world.tick < LONGEST:
        world.step(
            [
                bot.think(world.observe(seat) if will_be_seen(skill, world.tick) else None)
                for seat, skill, bot in bots
            ]
        )
        if world.events:
            events.update(event.type for event in world.events)
    return Match(world.winners(), world.tick, events)


def lengths(matches: Sequence[Match]) -> str:
    seconds = [match.ticks / TICK_RATE for match in matches]
    low, *_, high = tenths = quantiles(seconds * 2, n=10, method="inclusive")
    return f"median {tenths[4]:.0f} s, 8 in 10 from {low:.0f} to {high:.0f} s"


def seats_are_even(heading: str, matches: Sequence[Match], seats: int) -> bool:
    """Prints each seat's share of the wins."""
    wins = Counter(seat for match in matches for seat in match.winners)
    shares = [wins[seat] / len(matches) for seat in range(seats)]
    print(
        f"{heading}, {len(matches)} matches: the seats won "
        f"{', '.join(f'{share:.1%}' for share in shares)}; {lengths(matches)}"
    )
    even = all(abs(share - sum(shares) / seats) <= SEAT_EDGE for share in shares)
    return even and all(match.winners for match in matches)


def share_won(mode: Mode, games: Iterable[Options], one: Entrant, others: Entrant) -> float:
    """Prints how often `one` wins, from each seat in turn, with `others` in the rest."""
    matches, won = [], 0
    for number, options in enumerate(games):
        seat, seats = number % options.players, range(options.players)
        matches.append(play(mode, options, [one if s == seat else others for s in seats]))
        won += seat in matches[-1].winners
    field = f"{len(seats) - 1} {others.name}"
    print(f"{one.name} against {field} won {won} of {len(matches)}; {lengths(matches)}")
    return won / len(matches)
