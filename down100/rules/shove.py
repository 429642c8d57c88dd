"""The shove: a wind-up, a strike at whoever is just in front, and a wait."""

from collections.abc import Sequence

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.shaft import Shaft
from shared.commands import Command
from shared.rules.geometry import Rect

_LEVEL = tuning.HERO_SIZE - 4  # px of height between centres; a rider is out of reach


def run_shoves(shaft: Shaft, commands: Sequence[Command]) -> None:
    """All strike at once, so no seat is quicker than another."""
    strikers = []
    for hero in shaft.living:
        hero.shove = next_count(hero.shove, commands[hero.seat].fire and not hero.stun)
        if hero.shove == 1:
            shaft.tell("wind_up", hero)
        elif hero.shove == tuning.SHOVE_WIND_UP:
            strikers.append(hero)
    if strikers:
        _strike(shaft, strikers)


def next_count(count: int, fire: bool) -> int:
    """A hero's `shove`, one tick on."""
    return (count + 1) % (tuning.SHOVE_WIND_UP + tuning.SHOVE_WAIT + 1) if count else int(fire)


def reaches(ahead: float, above: float) -> bool:
    """Whether a strike hits a hero whose centre is that far in front and up."""
    return 0 < ahead < tuning.HERO_SIZE + tuning.SHOVE_REACH and abs(above) < _LEVEL


def reach_of(hero: Hero) -> Rect:
    """A body that overlaps this is hit."""
    x = hero.x + hero.facing * (HALF + tuning.SHOVE_REACH / 2)
    return Rect.around(x, hero.y, tuning.SHOVE_REACH, 2 * (_LEVEL - HALF))


def _strike(shaft: Shaft, strikers: list[Hero]) -> None:
    for hero in strikers:
        shaft.tell("shove", hero)
    for victim in shaft.living:
        by = [h for h in strikers if reaches((victim.x - h.x) * h.facing, victim.y - h.y)]
        if not by:
            continue
        push = sum(hero.facing for hero in by)  # From both sides at once, he stays put.
        victim.slide = tuning.SHOVE_SPEED * ((push > 0) - (push < 0))
        victim.stun = tuning.SHOVE_STUN
        if victim.winding_up:
            victim.shove = tuning.SHOVE_WIND_UP + 1
        for hero in by:
            shaft.tell("shoved", victim, id=hero.seat)
