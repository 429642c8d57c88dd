"""The shove: a wind-up, a strike at whoever is just in front, and a wait."""

from collections.abc import Sequence

from down100.rules import tuning
from down100.rules.heroes import HALF, Hero
from down100.rules.shaft import Shaft
from down100.variants.versus.state import TUNING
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
        elif hero.shove == TUNING.shove_wind_up:
            strikers.append(hero)
    if strikers:
        _strike(shaft, strikers)


def next_count(count: int, fire: bool) -> int:
    """A hero's `shove`, one tick on."""
    return (count + 1) % (TUNING.shove_wind_up + TUNING.shove_wait + 1) if count else int(fire)


def is_winding_up(hero: Hero) -> bool:
    return 0 < hero.shove < TUNING.shove_wind_up


def reaches(ahead: float, above: float) -> bool:
    """Whether a strike hits a hero whose centre is that far in front and up."""
    return 0 < ahead < tuning.HERO_SIZE + TUNING.shove_reach and abs(above) < _LEVEL


def reach_of(hero: Hero) -> Rect:
    """A body that overlaps this is hit."""
    x = hero.x + hero.facing * (HALF + TUNING.shove_reach / 2)
    return Rect.around(x, hero.y, TUNING.shove_reach, 2 * (_LEVEL - HALF))


def _strike(shaft: Shaft, strikers: list[Hero]) -> None:
    for hero in strikers:
        shaft.tell("shove", hero)
    for victim in shaft.living:
        by = [h for h in strikers if reaches((victim.x - h.x) * h.facing, victim.y - h.y)]
        if not by:
            continue
        push = sum(hero.facing for hero in by)  # From both sides at once, the victim stays put.
        victim.slide = TUNING.shove_speed * ((push > 0) - (push < 0))
        victim.stun = TUNING.shove_stun
        if is_winding_up(victim):
            victim.shove = TUNING.shove_wind_up + 1
        for hero in by:
            shaft.tell("shoved", victim, id=hero.seat)
