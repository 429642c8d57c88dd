from itertools import pairwise
from statistics import fmean, pstdev

import pytest

from shared.commands import IDLE, Command, Direction
from shared.skill import LIMITS, LimitedBot, Skill

HALF_BEAT = 37  # ticks; it shares no factor with either period


class Metronome:
    """Its observation is the tick. It means to hold fire for every other half beat."""

    def __init__(self):
        self.asked = []

    def plan(self, seen, since, ticks):
        now = seen + len(since)
        self.asked.append((now, seen))
        return [Command(fire=tick // HALF_BEAT % 2 == 1) for tick in range(now, now + ticks)]


def presses(skill, seed=0, seat=0, ticks=20_000):
    planner = Metronome()
    bot = LimitedBot(planner, LIMITS[skill], seed, seat)
    return [bot.think(tick).fire for tick in range(ticks)], planner.asked


@pytest.mark.parametrize(
    ("skill", "late_ms", "a_second", "error"),
    [(Skill.NOVICE, 300, 4, 4), (Skill.CASUAL, 250, 5, 3)],
)
def test_a_bot_keeps_to_its_limits(skill, late_ms, a_second, error):
    held, asked = presses(skill)
    assert {now - seen for now, seen in asked[2:]} == {late_ms * 60 // 1000}
    assert {b[0] - a[0] for a, b in pairwise(asked)} == {60 // a_second}
    changes = [tick for tick in range(1, len(held)) if held[tick] != held[tick - 1]]
    errors = [tick - HALF_BEAT * number for number, tick in enumerate(changes, 1)]
    assert len(errors) >= len(held) // HALF_BEAT - 1
    assert abs(fmean(errors)) < 0.5
    assert pstdev(errors) == pytest.approx(error, rel=0.1)


def test_its_noise_follows_from_the_seed_and_the_seat():
    first = presses(Skill.CASUAL, ticks=900)
    assert first == presses(Skill.CASUAL, ticks=900)
    assert first != presses(Skill.CASUAL, seed=1, ticks=900)
    assert first != presses(Skill.CASUAL, seat=1, ticks=900)


def test_a_tap_is_mistimed_but_never_lost():
    class Tapper:
        def plan(self, seen, since, ticks):
            now = seen + len(since)
            tap = Command(Direction.LEFT)
            return [tap if t % 50 == 25 else IDLE for t in range(now, now + ticks)]

    bot = LimitedBot(Tapper(), LIMITS[Skill.NOVICE], 3, 0)
    held = [bot.think(tick).x for tick in range(5000)]
    assert sum(not a and bool(b) for a, b in pairwise(held)) == 100
