"""The shove: a wind-up, a strike at whoever is just in front, and a wait.

On the tick of the strike the fist is a body, and it hits whoever the engine finds it touching.
"""

from down100.rules import tuning
from down100.rules.bodies import Prop
from down100.rules.heroes import HALF, Hero
from down100.rules.shaft import Shaft
from down100.variants.versus.state import TUNING, Item, Kit, Shove, by_place, kit_of
from shared.rules.geometry import Rect

_FIRST_FIST = -1  # body ids, counting down by seat
_LEVEL = tuning.HERO_SIZE - 4  # px of height between centres; a rider is out of reach


def wind_up(shaft: Shaft, hero: Hero, fire: bool) -> None:
    hero.shove = next_count(hero.shove, fire and not hero.stun)
    if hero.shove == 1:
        shaft.tell("wind_up", hero)
    elif is_striking(hero):
        shaft.tell("shove", hero)


def next_count(count: int, fire: bool) -> int:
    """A hero's `shove`, one tick on."""
    return (count + 1) % (TUNING.shove_wind_up + TUNING.shove_wait + 1) if count else int(fire)


def is_winding_up(hero: Hero) -> bool:
    return 0 < hero.shove < TUNING.shove_wind_up


def is_striking(hero: Hero) -> bool:
    return hero.shove == TUNING.shove_wind_up


def shove_of(kit: Kit) -> Shove:
    return TUNING.gloved if kit.item is Item.GLOVE else TUNING.bare


def reaches(kit: Kit, ahead: float, above: float) -> bool:
    """Whether a strike would hit a hero whose centre is that far in front and up."""
    return 0 < ahead < tuning.HERO_SIZE + shove_of(kit).reach and abs(above) < _LEVEL


def fist_of(hero: Hero, kit: Kit) -> Rect:
    reach = shove_of(kit).reach
    x = hero.x + hero.facing * (HALF + reach / 2)
    return Rect.around(x, hero.y, reach, 2 * (_LEVEL - HALF))


def fists(shaft: Shaft) -> list[Prop]:
    return [
        Prop(_FIRST_FIST - hero.seat, fist_of(hero, kit_of(shaft, hero)), (0, hero.vy), False)
        for hero in shaft.living
        if is_striking(hero)
    ]


def land_shoves(shaft: Shaft) -> None:
    """Shoves land at once: each is worked out from how things stood before any of them."""
    if not (strikers := by_place([hero for hero in shaft.living if is_striking(hero)])):
        return
    shoves = {hero.seat: shove_of(kit_of(shaft, hero)) for hero in strikers}
    fuses = {hero.seat: kit_of(shaft, hero).fuse for hero in strikers}
    hits = []
    for victim in shaft.living:
        touched = shaft.bodies.touched_props(victim.seat)
        by = [h for h in strikers if h is not victim and _FIRST_FIST - h.seat in touched]
        if by and kit_of(shaft, victim).bubble:
            shaft.tell("resist", victim)
        elif by:
            hits.append((victim, by))
    for hero in (hero for _victim, by in hits for hero in by):
        kit = kit_of(shaft, hero)
        kit.fuse, kit.item = 0, None if kit.item is Item.GLOVE else kit.item
    for victim, by in hits:
        # From both sides at once, the victim stays put.
        push = sum(shoves[hero.seat].speed * side_of(victim, hero.x, hero.facing) for hero in by)
        fastest = max(shoves[hero.seat].speed for hero in by)
        throw(victim, max(-fastest, min(fastest, push)), max(shoves[h.seat].stun for h in by))
        for hero in by:
            kind = Item.GLOVE.value if shoves[hero.seat] is TUNING.gloved else None
            shaft.tell("shoved", victim, id=hero.seat, kind=kind)
            if fuses[hero.seat]:
                stick_bomb(shaft, victim, hero.seat, fuses[hero.seat])


def side_of(victim: Hero, x: float, otherwise: int) -> int:
    """The way that a blow from `x` sends a hero."""
    return (victim.x > x) - (victim.x < x) or otherwise


def throw(victim: Hero, speed: int, stun: int) -> None:
    """Throws the victim, which also cancels the victim's own wind-up."""
    victim.slide, victim.stun = speed, stun
    if is_winding_up(victim):
        victim.shove = TUNING.shove_wind_up + 1


def stick_bomb(shaft: Shaft, victim: Hero, seat: int, fuse: int) -> None:
    """Of two bombs on one hero, the shorter fuse counts."""
    kit = kit_of(shaft, victim)
    if not 0 < kit.fuse <= fuse:
        kit.fuse, kit.bomber = fuse, seat
    shaft.tell("stuck", victim, id=seat)
